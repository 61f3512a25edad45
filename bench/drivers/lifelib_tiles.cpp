// Advances a B3/S23 pattern with lifelib's tile engine and reports as `lifelab run --json` does.
// Usage: lifelib_tiles [ROWS FILE.rle GENERATIONS]
// Without arguments it lists the tile heights that lifelib has for this processor.

#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

#include "upattern.h"

namespace {

// lifelib numbers rules in the order in which it was asked to compile them.
constexpr int kLife = 0;
constexpr int kNoHistory = 0;

// The engine takes the runs alone, without comments or the header.
std::string read_runs(std::istream& rle) {
  std::string runs;
  for (std::string line; std::getline(rle, line);) {
    if (!line.starts_with('#') && !line.starts_with('x')) runs += line;
  }
  return runs;
}

template <int kTileRows>
void run(std::istream& rle, std::uint64_t generations) {
  apg::upattern<apg::VTile<kTileRows>, 28, kTileRows> universe;
  universe.insertPattern(read_runs(rle));

  const auto start = std::chrono::steady_clock::now();
  universe.advance(kLife, kNoHistory, generations);
  const std::chrono::duration<double> step = std::chrono::steady_clock::now() - start;

  std::cout << R"({"population": ")" << universe.totalPopulation() << R"(", "seconds": {"step": )"
            << step.count() << "}}\n";
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)(std::istream&, std::uint64_t)> engines{
      {"28", run<28>},
#ifdef __AVX512F__
      {"44", run<44>},
#endif
  };
  if (argc == 1) {
    for (const auto& [rows, engine] : engines) std::cout << rows << '\n';
    return 0;
  }
  std::ifstream rle(argc == 4 ? argv[2] : "");
  if (!rle || !engines.contains(argv[1])) {
    std::cerr << "usage: lifelib_tiles [ROWS FILE.rle GENERATIONS]\n";
    return 2;
  }
  engines.at(argv[1])(rle, std::stoull(argv[3]));
}
