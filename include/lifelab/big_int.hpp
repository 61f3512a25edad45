#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace lifelab {

/// An integer of any size: a generation, a population, a position. Values that fit 64 bits
/// allocate nothing. Division truncates as it does for `int`, and `>>` rounds down.
class BigInt {
 public:
  BigInt() = default;
  BigInt(const BigInt& other)
      : small_(other.small_), large_(other.large_ ? other.share() : nullptr) {}
  BigInt(BigInt&&) noexcept = default;
  BigInt& operator=(const BigInt& other) { return *this = BigInt{other}; }
  BigInt& operator=(BigInt&&) noexcept = default;

  template <std::integral T>
    requires(sizeof(T) <= sizeof(std::int64_t))
  BigInt(T value) : small_(static_cast<std::int64_t>(value)) {
    if constexpr (std::unsigned_integral<T>) {
      if (small_ < 0) *this = from_unsigned(value);
    }
  }

  /// Reads decimal digits with an optional sign; throws `Error` on anything else.
  explicit BigInt(std::string_view decimal);

  [[nodiscard]] bool fits_int64() const { return !large_; }
  /// Throws `Error` unless `fits_int64()`.
  [[nodiscard]] std::int64_t to_int64() const;
  /// The nearest double, or an infinity.
  [[nodiscard]] double to_double() const;
  [[nodiscard]] std::string to_string() const;
  /// The number of binary digits of the absolute value.
  [[nodiscard]] std::size_t bit_width() const;

  friend BigInt operator+(const BigInt& a, const BigInt& b);
  friend BigInt operator-(const BigInt& a, const BigInt& b);
  friend BigInt operator*(const BigInt& a, const BigInt& b);
  friend BigInt operator/(const BigInt& a, const BigInt& b);
  friend BigInt operator%(const BigInt& a, const BigInt& b);
  friend BigInt operator<<(const BigInt& a, std::size_t bits);
  friend BigInt operator>>(const BigInt& a, std::size_t bits);
  friend BigInt operator-(const BigInt& a) { return BigInt{} - a; }
  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b);
  friend bool operator==(const BigInt& a, const BigInt& b) { return std::is_eq(a <=> b); }

  BigInt& operator+=(const BigInt& other) { return *this = *this + other; }
  BigInt& operator-=(const BigInt& other) { return *this = *this - other; }
  BigInt& operator*=(const BigInt& other) { return *this = *this * other; }
  BigInt& operator/=(const BigInt& other) { return *this = *this / other; }
  BigInt& operator%=(const BigInt& other) { return *this = *this % other; }
  BigInt& operator<<=(std::size_t bits) { return *this = *this << bits; }
  BigInt& operator>>=(std::size_t bits) { return *this = *this >> bits; }
  BigInt& operator++() { return *this += 1; }
  BigInt& operator--() { return *this -= 1; }

 private:
  // Copies share a `Large`, which counts them. A `shared_ptr` would put that code in every function
  // that has a `BigInt`.
  struct Large;
  struct Release {
    void operator()(const Large* large) const;
  };
  [[nodiscard]] const Large* share() const;
  static BigInt from_unsigned(std::uint64_t value);

  std::int64_t small_ = 0;
  std::unique_ptr<const Large, Release> large_;  // set only when the value does not fit `small_`
};

std::ostream& operator<<(std::ostream& out, const BigInt& value);

}  // namespace lifelab

template <>
struct std::hash<lifelab::BigInt> {
  std::size_t operator()(const lifelab::BigInt& value) const;
};
