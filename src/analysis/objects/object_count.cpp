// What an object's code tells about it.
#include <algorithm>
#include <cstdlib>
#include <numeric>

#include <fmt/core.h>

#include "analysis/objects/naming.hpp"
#include "analysis/objects/objects.hpp"
#include "format/codecs/apgcode.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

std::optional<Orbit> orbit_of_code(std::string_view code, const Rule& rule, std::int64_t period) {
  World object;
  try {
    object = decode_apgcode(code, rule);
  } catch (const Error&) {
    return std::nullopt;  // a stored census may hold any code
  }
  return find_orbit(object, period);
}

}  // namespace

std::string speed_of(std::int64_t dx, std::int64_t dy, std::int64_t period) {
  const std::int64_t common = std::gcd(std::gcd(dx, dy), period);
  const std::int64_t along = std::max(std::abs(dx), std::abs(dy)) / common;
  const std::int64_t across = std::min(std::abs(dx), std::abs(dy)) / common;
  const std::string per = period == common ? "c" : fmt::format("c/{}", period / common);
  if (across != 0 && across != along) return fmt::format("({},{}){} oblique", along, across, per);
  return fmt::format("{}{} {}", along == 1 ? "" : std::to_string(along), per,
                     across == 0 ? "orthogonal" : "diagonal");
}

ObjectCount ObjectCount::of(const std::string& apgcode, const Rule& rule) {
  ObjectCount object{apgcode, object_name(apgcode, rule)};
  std::string_view rest = apgcode;
  const bool has_cells = consume(rest, "x");
  if (!has_cells && !consume(rest, "ov_")) return object;
  const bool is_still = consume(rest, "s");
  if (!is_still && !consume(rest, "p")) consume(rest, "q");
  const auto number = parse_number<std::int64_t>(consume_digits(rest));
  object.period = is_still ? 1 : number;
  if (is_still) object.population = number;
  if (is_still || !has_cells || !number) return object;
  if (const auto orbit = orbit_of_code(apgcode, rule, *number)) {
    object.population = std::ssize(*std::ranges::min_element(orbit->phases, {}, std::ranges::size));
    if (orbit->moves()) object.speed = speed_of(orbit->shift.x, orbit->shift.y, orbit->period());
  }
  return object;
}

}  // namespace lifelab
