// Everything specific to a compiler or processor, except the kernels' vectors (vectors.hpp). The
// compilers are GCC and Clang.
#pragma once

#ifdef __x86_64__
#include <cpuid.h>
#undef __cpuid  // Windows has a function of that name
#endif

#include <cstdint>

#define LIFELAB_PRAGMA(text) _Pragma(#text)
/// Before a loop: unrolls it `times` times.
#define LIFELAB_UNROLL(times) LIFELAB_PRAGMA(GCC unroll times)
/// Before a function: inlines all the calls in it.
#define LIFELAB_FLATTEN [[gnu::flatten]]
/// Before a function: keeps its variables out of the stack frames of its callers.
#define LIFELAB_NOINLINE [[gnu::noinline]]

/// Before a function: lets it use x86's popcnt instruction. Call it only if `has_popcnt()`.
#ifdef __x86_64__
#define LIFELAB_USES_POPCNT [[gnu::target("popcnt")]]
#else
#define LIFELAB_USES_POPCNT
#endif

/// Before the `*` of a pointer to generated code, which has one calling convention on all systems.
#ifdef __x86_64__
#define LIFELAB_SYSTEM_V __attribute__((sysv_abi))
#else
#define LIFELAB_SYSTEM_V
#endif

namespace lifelab {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

// These three store the exact result if it fits, and return true if it overflows.
template <typename A, typename B, typename Result>
[[nodiscard]] bool add_overflows(A a, B b, Result& sum) {
  return __builtin_add_overflow(a, b, &sum);
}
template <typename A, typename B, typename Result>
[[nodiscard]] bool subtract_overflows(A a, B b, Result& difference) {
  return __builtin_sub_overflow(a, b, &difference);
}
template <typename A, typename B, typename Result>
[[nodiscard]] bool multiply_overflows(A a, B b, Result& product) {
  return __builtin_mul_overflow(a, b, &product);
}

constexpr std::uint64_t reversed_bytes(std::uint64_t word) { return __builtin_bswap64(word); }

/// Prefetches `object`, one cache line per 64 bytes.
template <typename Object>
void prefetch(const Object& object) {
  for (unsigned offset = 0; offset < sizeof object; offset += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset);
  // GCC drops the call of a function that does nothing but prefetch.
  asm volatile("");
}

/// Prefetches one line into the second-level cache, for writing.
[[gnu::always_inline]] inline void prefetch_to_write(const void* line) {
  __builtin_prefetch(line, 1, 2);
}

enum class Processor { x86, arm, wasm, other };

#if defined(__x86_64__)

inline constexpr Processor processor = Processor::x86;

struct X86Features {
  bool popcnt = false;
  bool avx2 = false;
  bool avx512 = false;
};

/// `__builtin_cpu_supports` would need a runtime library that some Clangs for Windows lack.
inline X86Features ask_processor() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __get_cpuid(1, &eax, &ebx, &ecx, &edx);
  X86Features features{.popcnt = (ecx & bit_POPCNT) != 0};
  if ((ecx & bit_OSXSAVE) == 0 || __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0)
    return features;
  // Wide registers can be used only if the system saves them when it switches threads.
  constexpr unsigned avx_registers = 0x06;
  constexpr unsigned avx512_registers = 0xE6;
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  features.avx2 = (saved & avx_registers) == avx_registers && (ebx & bit_AVX2) != 0;
  features.avx512 = (saved & avx512_registers) == avx512_registers && (ebx & bit_AVX512F) != 0 &&
                    (ebx & bit_AVX512VL) != 0;
  return features;
}

inline const X86Features& x86_features() {
  static const X86Features features = ask_processor();
  return features;
}

inline bool has_popcnt() { return x86_features().popcnt; }
inline bool has_avx2() { return x86_features().avx2; }
inline bool has_avx512() { return x86_features().avx512; }

#else

#if defined(__aarch64__)
inline constexpr Processor processor = Processor::arm;
#elif defined(__wasm__)
inline constexpr Processor processor = Processor::wasm;
#else
inline constexpr Processor processor = Processor::other;
#endif

inline bool has_popcnt() { return false; }
inline bool has_avx2() { return false; }
inline bool has_avx512() { return false; }

#endif

}  // namespace lifelab
