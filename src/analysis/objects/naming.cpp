#include "analysis/objects/naming.hpp"

#include <lifelab/identify.hpp>

#include "format/codecs/apgcode.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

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

bool is_smaller_code(const std::string& a, const std::string& b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

/// With more than two states a code has several layers, separated by `_`.
std::string layered_body(const Cells& cells, const RuleDefinition& rule) {
  std::vector<std::vector<Cell>> layers;
  for (const StateCell& cell : cells) {
    const int bits = apgcode_layers(cell.state, rule);
    for (std::size_t i = 0; bits >> i != 0; ++i) {
      if (i == layers.size()) layers.emplace_back().reserve(cells.size());
      if ((bits >> i & 1) != 0) layers[i].push_back(cell);
    }
  }
  std::string body;
  for (const auto& layer : layers)
    body.append(body.empty() ? "" : "_").append(layer.empty() ? "0" : apgcode_body(layer));
  return body;
}

/// The image of `cells`, with its bounds at (0, 0).
Cells oriented(const Cells& cells, const Orientation& orientation) {
  Cells image = image_of(cells, orientation);
  const Cell corner = box_of(image).first;
  return moved(std::move(image), -1 * corner);
}

std::string smallest_body(const Cells& cells, const std::vector<Orientation>& orientations,
                          const Rule& rule) {
  std::vector<std::string> bodies;
  bodies.reserve(orientations.size());
  for (const Orientation& orientation : orientations)
    bodies.push_back(layered_body(oriented(cells, orientation), RuleDefinition::of(rule)));
  return std::ranges::min(bodies, is_smaller_code);
}

}  // namespace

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

// The symmetries of a table are not known, so each image of the object is run to see if it works.
std::vector<Orientation> Namer::orientations_of(const Orbit& orbit) const {
  std::vector<Orientation> kept = orientations_;
  if (!RuleDefinition::of(stepper_.rule()).reads_states()) return kept;
  for (std::int64_t time = 0; time < orbit.period() && kept.size() > 1; ++time) {
    std::erase_if(kept, [&](const Orientation& each) {
      return stepper_.next(image_of(orbit.phases[time], each), false) !=
             image_of(orbit.at(time + 1), each);
    });
  }
  return kept;
}

std::string Namer::apgcode(const Orbit& orbit) const {
  const std::size_t population = orbit.phases.front().size();
  if (is_oversized(orbit)) return oversized_code(orbit.period(), orbit.moves(), population);
  const std::vector<Orientation> allowed = orientations_of(orbit);
  std::string best;
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    if (stepper_.blinks() && orbit.is_odd_at(time)) continue;  // a code is read as generation 0
    std::string body = smallest_body(orbit.phases[time], allowed, stepper_.rule());
    if (best.empty() || is_smaller_code(body, best)) best = std::move(body);
  }
  if (orbit.period() == 1 && !orbit.moves()) return fmt::format("xs{}_{}", population, best);
  return fmt::format("x{}{}_{}", orbit.moves() ? 'q' : 'p', orbit.period(), best);
}

std::string Namer::body_of(const Cells& cells) const {
  return smallest_body(cells, orientations_, stepper_.rule());
}

std::string apgcode(const World& world, const BigInt& limit) {
  const World live = without_annotations(world);
  if (live.empty()) return "xs0_0";
  if (const auto orbit = find_orbit(live, limit)) return Namer{live.rule()}.apgcode(*orbit);
  throw Error(
      fmt::format("the pattern has no apgcode: it is too large, or does not repeat within {} "
                  "generations; try identify",
                  limit));
}

std::int64_t Namer::phase(const Orbit& orbit, std::string_view apgcode) const {
  if (!looks_like_apgcode(apgcode)) return 0;
  const Cells decoded = list_cells(decode_apgcode(apgcode, stepper_.rule()));
  const auto from_first = [](const Cells& cells) { return moved(cells, -1 * cells.front()); };
  for (const Orientation& orientation : orientations_) {
    const Cells encoded = from_first(oriented(decoded, orientation));
    for (std::int64_t time = 0; time < orbit.period(); ++time) {
      if (stepper_.blinks() && orbit.is_odd_at(time)) continue;
      if (from_first(orbit.at(-time)) == encoded) return time;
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
