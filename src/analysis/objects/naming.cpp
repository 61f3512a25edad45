#include "analysis/objects/naming.hpp"

#include <lifelab/identify.hpp>

#include "analysis/objects/separation.hpp"
#include "analysis/objects/states.hpp"
#include "format/codecs/apgcode.hpp"
#include "support/big_math.hpp"

namespace lifelab {
namespace {

/// The first `turns` powers of `turn`, and their reflections, that preserve the rule.
std::vector<Orientation> symmetries_of(const Rule& rule, const Orientation& turn, int turns) {
  std::vector<Orientation> kept;
  Orientation turned{{1, 0}, {0, 1}};
  for (int i = 0; i < turns; ++i) {
    for (const Orientation& each : {turned, Orientation{turned.down, turned.right}}) {
      if (RuleDefinition::of(rule).is_symmetric_under(each)) kept.push_back(each);
    }
    turned = {turn.of(turned.right), turn.of(turned.down)};
  }
  return kept;
}

/// Above this size, an object is neither encoded nor split.
constexpr std::size_t most_cells = 1 << 20;
std::size_t cells_in(const Orbit& orbit) {
  return orbit.phases.front().size() * orbit.phases.size();
}

bool is_oversized(const Orbit& orbit) {
  const Box box = box_of(orbit.phases.front());
  const auto area = static_cast<double>(box.last.x - box.first.x + 1) *
                    static_cast<double>(box.last.y - box.first.y + 1);
  return area > 0x1p22 || cells_in(orbit) > most_cells;
}

}  // namespace

std::string apgcode_prefix(const BigInt& period, bool moves, const BigInt& population) {
  if (moves) return fmt::format("xq{}_", period);
  return period == 1 ? fmt::format("xs{}_", population) : fmt::format("xp{}_", period);
}

std::string oversized_code(const BigInt& period, bool moves, const BigInt& population) {
  if (moves) return fmt::format("ov_q{}", period);
  return period == 1 ? fmt::format("ov_s{}", population) : fmt::format("ov_p{}", period);
}

Namer::Namer(const Rule& rule)
    : stepper_(rule), orientations_(symmetries_of(rule, {{0, 1}, {-1, 0}}, 4)) {
  // A hexagonal grid is a sheared square one, in which a sixth of a turn takes east to south-east.
  auto of_hexagon = symmetries_of(rule, {{1, 1}, {-1, 0}}, 6);
  // A rule that ignores all neighbors has both sets of symmetries, so its rule string decides.
  is_hexagonal_ = of_hexagon.size() > orientations_.size() &&
                  (orientations_.size() < 8 || RuleDefinition::of(rule).neighborhood == hexagonal);
  if (is_hexagonal_) orientations_ = std::move(of_hexagon);
}

std::string Namer::apgcode(const Orbit& orbit) const {
  const std::size_t population = orbit.phases.front().size();
  if (is_oversized(orbit)) return oversized_code(orbit.period(), orbit.moves(), population);
  std::string best;
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    if (stepper_.blinks() && orbit.is_odd_at(time)) continue;  // a code is read as generation 0
    keep_better_body({&orbit.phases[time], 1}, best);
  }
  return apgcode_prefix(orbit.period(), orbit.moves(), population) + best;
}

void Namer::keep_better_body(std::span<const Cells> layers, std::string& best) const {
  for (const Orientation& orientation : orientations_) {
    std::vector<Cells> images{layers.begin(), layers.end()};
    std::optional<Cell> corner;
    for (Cells& image : images) {
      for (Cell& cell : image) {
        cell = orientation.of(cell);
        corner = corner ? Cell{std::min(corner->x, cell.x), std::min(corner->y, cell.y)} : cell;
      }
    }
    std::string code;
    for (Cells& image : images) {
      if (!code.empty()) code += '_';
      code += image.empty() ? "0" : apgcode_body(moved(in_order(std::move(image)), -1 * *corner));
    }
    if (best.empty() || code.size() < best.size() || (code.size() == best.size() && code < best))
      best = std::move(code);
  }
}

std::string apgcode(const World& world, const BigInt& limit) {
  if (const World live = without_annotations(world); live.rule() != world.rule())
    return apgcode(live, limit);
  const auto bounds = world.bounds();
  if (!bounds) return "xs0_0";
  if (auto code = layered_apgcode(world.on(Grid::plane()), limit)) return *code;
  if (!has_layered_codes(world.rule()))
    require_two_states(world.rule(), "apart from Generations, an apgcode");
  const Namer namer{world.rule()};
  const auto orbit = is_listable(world) && is_two_state_3x3(world.rule())
                         ? find_orbit(list_cells(world, {bounds->x, bounds->y}), namer.stepper(),
                                      is_odd(world.generation()),
                                      std::clamp<BigInt>(limit, 0, power_of_two(62)).to_int64())
                         : std::nullopt;
  if (orbit) return namer.apgcode(*orbit);
  throw Error(
      fmt::format("the pattern has no apgcode: it is very large, or its shape is not back within "
                  "{} generations; identify says more",
                  limit));
}

std::int64_t Namer::phase(const Orbit& orbit, std::string_view apgcode) const {
  if (!looks_like_apgcode(apgcode)) return 0;
  const World decoded = decode_apgcode(apgcode);
  const auto from_first = [](const Cells& cells) { return moved(cells, -1 * cells.front()); };
  for (const Orientation& orientation : orientations_) {
    Cells spelled;
    for (const Cell& cell : decoded) spelled.push_back(orientation.of(cell));
    spelled = from_first(in_order(std::move(spelled)));
    for (std::int64_t time = 0; time < orbit.period(); ++time) {
      if (stepper_.blinks() && orbit.is_odd_at(time)) continue;
      if (from_first(orbit.at(-time)) == spelled) return time;
    }
  }
  return 0;
}

std::vector<Orbit> Namer::split(const Orbit& orbit) const {
  if (cells_in(orbit) > most_cells) return {orbit};
  const std::vector<Cells> objects = strict_objects(orbit, stepper_);
  if (objects.size() == 1) return {orbit};
  std::vector<Orbit> orbits;
  orbits.reserve(objects.size());
  for (const Cells& cells : objects)
    orbits.push_back(find_orbit(cells, stepper_, orbit.starts_odd, orbit.period()).value());
  return orbits;
}

std::vector<std::string> Namer::object_codes(const Orbit& orbit) const {
  if (cells_in(orbit) > most_cells) return {apgcode(orbit)};  // avoids copying a huge orbit
  std::vector<std::string> codes;
  for (const Orbit& object : split(orbit)) codes.push_back(apgcode(object));
  return codes;
}

}  // namespace lifelab
