// Prints how many three-input logic instructions of AVX-512 this core does in a second.
#include <algorithm>
#include <chrono>
#include <iostream>

int main() {
  constexpr int rounds = 1'000'000;
  constexpr int chains = 12;  // independent ones, so that no instruction waits for another
  double best = 0;
  for (int attempt = 0; attempt < 500; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < rounds; ++round) {
      asm volatile(
          ".irp chain, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11\n"
          "vpternlogq $0x96, %%zmm14, %%zmm15, %%zmm\\chain\n"
          ".endr" ::
              : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                "xmm10", "xmm11");
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    best = std::max(best, rounds * chains / seconds.count());
  }
  std::cout << best << '\n';
}
