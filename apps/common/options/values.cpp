#include "common/options/values.hpp"

#include <algorithm>
#include <cmath>

#include <lifelab/error.hpp>

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw Error(fmt::format("{} is not {}", quote(text), expected));
}

std::vector<BigInt> parse_integers(std::string_view text, std::size_t count,
                                   std::string_view expected) {
  std::vector<BigInt> numbers;
  for (std::string_view field : split(text, ',')) {
    field = trim(field);
    const bool negative = consume(field, "-");
    if (!negative) consume(field, "+");
    const auto number = parse_natural(field);
    if (!number) refuse(text, expected);
    numbers.push_back(negative ? -*number : *number);
  }
  if (numbers.size() != count) refuse(text, expected);
  return numbers;
}

}  // namespace

std::int64_t parse_small_count(std::string_view text) {
  const BigInt count = parse_count(text);
  if (!count.fits_int64()) throw Error(fmt::format("{} is too large", quote(text)));
  return count.to_int64();
}

Cell parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const auto width = parse_number<std::int64_t>(text.substr(0, cross));
  const auto height = parse_number<std::int64_t>(text.substr(cross + 1));
  if (!width || !height || *width < 1 || *height < 1) refuse(text, "a size such as 64x32");
  return {*width, *height};
}

Window parse_window(std::string_view text) {
  const auto numbers = parse_integers(text, 4, "a window X,Y,WIDTH,HEIGHT such as -10,-10,20,20");
  if (numbers[2] < 1 || numbers[3] < 1)
    refuse(text, "a window: its width and height must be at least 1");
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Offset parse_offset(std::string_view text) {
  const auto numbers = parse_integers(text, 2, "an offset DX,DY such as 10,-5");
  return {numbers[0], numbers[1]};
}

double parse_density(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const auto number = parse_number<double>(text.substr(0, text.size() - (is_percent ? 1 : 0)));
  const double density = number.value_or(-1) / (is_percent ? 100 : 1);
  if (density >= 0 && density <= 1) return density;
  refuse(text, "a density from 0 to 1, such as 0.35 or 35%");
}

double parse_seconds(std::string_view text) {
  const double seconds = parse_number<double>(text).value_or(-1);
  if (seconds > 0) return seconds;
  refuse(text, "a number of seconds above 0");
}

std::uint64_t parse_bytes(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  double bytes = parse_number<double>(text.substr(0, end)).value_or(0);
  std::string_view unit = trim(text.substr(end));
  if (const std::size_t step =
          unit.empty() ? nowhere : std::string_view{"kmgt"}.find(to_lower(unit[0]));
      step != nowhere) {
    bytes = std::ldexp(bytes, 10 * static_cast<int>(step + 1));
    unit.remove_prefix(1);
    consume(unit, "i");
  }
  consume(unit, "b");
  if (!unit.empty() || bytes < 1 || bytes > 0x1p62)
    refuse(text, "an amount of memory such as 512M or 2G");
  return static_cast<std::uint64_t>(bytes);
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto seed = parse_number<std::uint64_t>(text)) return *seed;
  refuse(text, "a whole number from 0 to 2^64 - 1");
}

unsigned parse_threads(std::string_view text) {
  const unsigned threads = parse_number<unsigned>(text).value_or(0);
  if (threads >= 1 && threads <= limits::threads) return threads;
  refuse(text, fmt::format("a number from 1 to {}", limits::threads));
}

int parse_pixels(std::string_view text) {
  const int pixels = parse_number<int>(text).value_or(0);
  if (pixels >= 1 && pixels <= limits::image_side) return pixels;
  refuse(text, fmt::format("a number of pixels from 1 to {}", limits::image_side));
}

}  // namespace lifelab::cli
