#include "support/count.hpp"

#include <algorithm>

#include <lifelab/error.hpp>

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

[[noreturn]] void fail_too_large(std::string_view text) {
  throw Error(fmt::format("{} is above the limit of 10^{}", quote(text), limits::digits - 1));
}

/// Commas must separate thousands, so that `1,5` is not read as fifteen.
std::optional<BigInt> parse_grouped(std::string_view text) {
  const bool has_commas = text.find(',') != nowhere;
  std::string digits;
  for (const std::string_view group : split(text, has_commas ? ',' : '_')) {
    const bool misplaced = has_commas && (digits.empty() ? group.size() > 3 : group.size() != 3);
    if (!is_digits(group) || misplaced) return std::nullopt;
    digits += group;
  }
  if (digits.size() > limits::digits) fail_too_large(text);
  return BigInt{digits};
}

BigInt power(const BigInt& base, const BigInt& exponent, std::string_view text) {
  if (base <= 1) return exponent == 0 ? 1 : base;
  if (exponent * (base.bit_width() - 1) > 4 * limits::digits) fail_too_large(text);
  BigInt result = 1;
  for (BigInt i = 0; i < exponent; ++i) result *= base;
  return result;
}

std::optional<BigInt> parse_scientific(std::string_view mantissa, std::string_view exponent,
                                       std::string_view text) {
  consume(exponent, "+");
  const std::size_t point = mantissa.find('.');
  const std::string_view fraction = point == nowhere ? "" : mantissa.substr(point + 1);
  const std::string digits = std::string{mantissa.substr(0, point)}.append(fraction);
  if (!is_digits(digits) || !is_digits(exponent)) return std::nullopt;
  if (digits.size() > limits::digits || exponent.size() > 9) fail_too_large(text);
  const BigInt scaled = BigInt{digits} * power(10, BigInt{exponent}, text);
  const BigInt divisor = power(10, fraction.size(), text);
  return scaled % divisor == 0 ? std::optional{scaled / divisor} : std::nullopt;
}

}  // namespace

std::optional<BigInt> parse_natural(std::string_view text) {
  std::optional<BigInt> value;
  const std::size_t stars = text.find("**");
  if (const std::size_t caret = std::min(text.find('^'), stars); caret != nowhere) {
    const auto base = parse_grouped(text.substr(0, caret));
    const auto exponent = parse_grouped(text.substr(caret + (caret == stars ? 2 : 1)));
    if (base && exponent) value = power(*base, *exponent, text);
  } else if (const std::size_t e = text.find_first_of("eE"); e != nowhere) {
    value = parse_scientific(text.substr(0, e), text.substr(e + 1), text);
  } else {
    value = parse_grouped(text);
  }
  if (value && !value->fits_int64() && *value > power(10, limits::digits - 1, text))
    fail_too_large(text);
  return value;
}

BigInt parse_count(std::string_view text) {
  if (const auto count = parse_natural(trim(text))) return *count;
  throw Error(quote(text) + " is not a whole number from 0 up, such as 1000, 1_000, 1e6 or 2^64");
}

BigInt parse_positive_count(std::string_view text) {
  if (const auto count = parse_natural(trim(text)); count && *count > 0) return *count;
  throw Error(quote(text) + " is not a whole number from 1 up");
}

}  // namespace lifelab
