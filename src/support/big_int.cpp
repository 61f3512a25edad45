#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <ostream>

#include <boost/multiprecision/cpp_int.hpp>

#include <lifelab/big_int.hpp>
#include <lifelab/error.hpp>

#include "support/platform/compiler.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using Wide = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                           boost::multiprecision::et_off>;
using Limits = std::numeric_limits<std::int64_t>;

void check_divisor(const BigInt& divisor) {
  if (divisor == 0) throw Error("division by zero");
}

}  // namespace

struct BigInt::Large {
  Wide value;
  mutable std::atomic<std::size_t> owners = 1;

  static Wide widen(const BigInt& n) { return n.large_ ? n.large_->value : Wide{n.small_}; }

  static BigInt narrow(Wide value) {
    if (value >= Limits::min() && value <= Limits::max()) return value.convert_to<std::int64_t>();
    BigInt result;
    result.large_.reset(new Large{std::move(value)});
    return result;
  }
};

const BigInt::Large* BigInt::share() const {
  ++large_->owners;
  return large_.get();
}

void BigInt::Release::operator()(const Large* large) const {
  if (--large->owners == 0) delete large;
}

BigInt BigInt::from_unsigned(std::uint64_t value) { return Large::narrow(Wide{value}); }

BigInt::BigInt(std::string_view decimal) {
  std::string_view digits = decimal;
  const bool negative = consume(digits, "-");
  if (!negative) consume(digits, "+");
  if (!is_digits(digits)) throw Error(quote(decimal) + " is not a whole number");
  // Boost's own parser would treat a leading zero as octal.
  Wide value;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  *this = Large::narrow(negative ? -value : value);
}

std::int64_t BigInt::to_int64() const {
  if (large_) throw Error(abbreviate(to_string()) + " does not fit 64 bits");
  return small_;
}

double BigInt::to_double() const {
  return large_ ? large_->value.convert_to<double>() : static_cast<double>(small_);
}

std::string BigInt::to_string() const {
  return large_ ? large_->value.str() : std::to_string(small_);
}

std::size_t BigInt::bit_width() const {
  if (large_) return msb(abs(large_->value)) + 1;
  const auto bits = static_cast<std::uint64_t>(small_);
  return static_cast<std::size_t>(std::bit_width(small_ < 0 ? 0 - bits : bits));
}

BigInt operator+(const BigInt& a, const BigInt& b) {
  std::int64_t sum = 0;
  if (!a.large_ && !b.large_ && !add_overflows(a.small_, b.small_, sum)) return sum;
  return BigInt::Large::narrow(BigInt::Large::widen(a) + BigInt::Large::widen(b));
}

BigInt operator-(const BigInt& a, const BigInt& b) {
  std::int64_t rest = 0;
  if (!a.large_ && !b.large_ && !subtract_overflows(a.small_, b.small_, rest)) return rest;
  return BigInt::Large::narrow(BigInt::Large::widen(a) - BigInt::Large::widen(b));
}

BigInt operator*(const BigInt& a, const BigInt& b) {
  std::int64_t both = 0;
  if (!a.large_ && !b.large_ && !multiply_overflows(a.small_, b.small_, both)) return both;
  return BigInt::Large::narrow(BigInt::Large::widen(a) * BigInt::Large::widen(b));
}

BigInt operator/(const BigInt& a, const BigInt& b) {
  check_divisor(b);
  if (!a.large_ && !b.large_ && b.small_ != -1) return a.small_ / b.small_;
  return BigInt::Large::narrow(BigInt::Large::widen(a) / BigInt::Large::widen(b));
}

BigInt operator%(const BigInt& a, const BigInt& b) {
  check_divisor(b);
  if (!a.large_ && !b.large_ && b.small_ != -1) return a.small_ % b.small_;
  return BigInt::Large::narrow(BigInt::Large::widen(a) % BigInt::Large::widen(b));
}

BigInt operator<<(const BigInt& a, std::size_t bits) {
  // A negative count arrives here as a huge one.
  if (bits > std::numeric_limits<std::int32_t>::max()) throw Error("the shift is too large");
  if (a.bit_width() + bits < 64) return a.small_ << bits;
  return BigInt::Large::narrow(BigInt::Large::widen(a) * (Wide{1} << bits));
}

BigInt operator>>(const BigInt& a, std::size_t bits) {
  if (!a.large_) return a.small_ >> std::min<std::size_t>(bits, 63);
  const Wide& value = a.large_->value;
  bits = std::min(bits, a.bit_width());
  return BigInt::Large::narrow(value >= 0 ? value >> bits : -((-value - 1) >> bits) - 1);
}

std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
  if (a.large_ && b.large_) return a.large_->value.compare(b.large_->value) <=> 0;
  if (a.large_) return a.large_->value.sign() <=> 0;
  if (b.large_) return 0 <=> b.large_->value.sign();
  return a.small_ <=> b.small_;
}

std::ostream& operator<<(std::ostream& out, const BigInt& value) {
  return out << value.to_string();
}

}  // namespace lifelab
