// Internal BigInt functions, beyond its public arithmetic.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <vector>

#include <fmt/core.h>

#include <lifelab/big_int.hpp>

namespace lifelab {

inline BigInt power_of_two(int exponent) { return BigInt{1} << static_cast<std::size_t>(exponent); }

/// The remainder in [0, modulus).
inline BigInt floor_mod(const BigInt& value, const BigInt& modulus) {
  assert(modulus > 0);
  const BigInt rest = value % modulus;
  return rest < 0 ? rest + modulus : rest;
}

/// The value modulo 2^64.
inline std::uint64_t low_word(const BigInt& value) {
  if (value.fits_int64()) return static_cast<std::uint64_t>(value.to_int64());
  const BigInt wrapped = value - (((value + power_of_two(63)) >> 64) << 64);
  return static_cast<std::uint64_t>(wrapped.to_int64());
}

/// The size of something to be held in memory. In a browser a size has only 32 bits, and a cast
/// would turn a large one into a small one.
inline std::size_t as_size(const BigInt& count) {
  if (count > std::numeric_limits<std::ptrdiff_t>::max()) throw std::bad_alloc{};
  return static_cast<std::size_t>(count.to_int64());
}

/// The lowest bits of a number in two's complement, to steer a descent through a quadtree
/// without arithmetic on each level.
class Bits {
 public:
  Bits(BigInt value, int count) {
    for (int done = 0; done < count; done += 64, value >>= 64) words_.push_back(low_word(value));
  }

  unsigned operator[](int index) const { return (words_[index / 64] >> (index % 64)) & 1U; }
  /// The value of the lowest `count` bits, for `count` below 32.
  [[nodiscard]] int lowest(int count) const {
    assert(count >= 0 && count < 32);
    return static_cast<int>(words_[0] & ((1U << count) - 1));
  }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace lifelab

template <>
struct fmt::formatter<lifelab::BigInt> {
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
  static auto format(const lifelab::BigInt& value, fmt::format_context& context) {
    // Avoids `format_to`: Clang cannot link that to an fmt library that GCC built.
    const std::string digits = value.to_string();
    return std::copy(digits.begin(), digits.end(), context.out());
  }
};
