#include "analysis/objects/objects.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lifelab/find.hpp>

#include "analysis/objects/edges.hpp"
#include "analysis/objects/naming.hpp"
#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

ObjectCounts count_objects(const std::vector<Body>& bodies, const Rule& rule,
                           const AnalysisContext& context) {
  std::unordered_map<const Orbit*, std::uint64_t> shapes;
  for (const Body& body : bodies) ++shapes[body.orbit.get()];
  const Namer namer{rule};
  ObjectCounts counts;
  for (const auto& [orbit, count] : shapes) {
    context.check();
    for (const std::string& code : namer.object_codes(*orbit)) counts[code] += count;
  }
  return counts;
}

/// Whether a body, in any of its phases, comes within reach of any cell across a joined edge.
bool ever_reaches_across(const Body& body, const Offset& origin, const World& envelope) {
  const Cell place = body.place + Cell{origin.dx.to_int64(), origin.dy.to_int64()};
  return std::ranges::any_of(body.orbit->phases, [&](const Cells& phase) {
    return reaches_across(moved(phase, place), envelope);
  });
}

struct Split {
  std::vector<Body> bodies;
  BigInt cells_left;
  std::uint64_t clusters_left = 0;
};

/// The clusters of a world that are periodic on the plane, and the remaining cells.
Split split_up(const World& world, std::int64_t longest_period, const AnalysisContext& context) {
  Split parts{.bodies = {}, .cells_left = world.population()};
  const World envelope = envelope_of(world, longest_period, context);
  const World flat = unrolled(envelope);
  if (!is_listable(flat)) return parts;
  context.check_room(world.population() + flat.population());
  const Window bounds = *flat.bounds();
  const Offset origin{bounds.x, bounds.y};
  const World own = world.on(Grid::plane()).moved(-origin.dx, -origin.dy);
  BodyFinder finder{world, longest_period, context};
  for (const Cells& cluster : clusters_of(list_cells(unrolled(world), origin),
                                          list_cells(flat, origin), reach_of(world.rule()))) {
    if (!own.contains(cluster.front())) continue;  // a copy
    context.check();
    auto body = finder.find(cluster);
    if (body && !(is_twisted(world.grid()) && ever_reaches_across(*body, origin, envelope))) {
      parts.cells_left -= cluster.size();
      parts.bodies.push_back(std::move(*body));
    } else {
      ++parts.clusters_left;
    }
  }
  return parts;
}

/// Splits the world by its envelope over some generations. With too few, an oscillator's envelope
/// is incomplete, and with too many a ship's runs into something. So this tries several lengths and
/// starting phases, until one accounts for all the cells.
Split best_split(const World& world, const BigInt& period, const AnalysisContext& context) {
  Split best{.bodies = {}, .cells_left = world.population() + 1};
  const double work =
      std::max(occupied_cells(world).leaves() + 4, world.population().to_double() / 256);
  for (std::int64_t time = 4; time / 4 <= period; time *= 4) {
    // Off the plane, ships that wrap around can make the period far longer than any object's.
    if (world.grid() != Grid::plane() && time > 1024 && static_cast<double>(time) * work > 0x1p18)
      break;
    const std::int64_t longest = std::min<BigInt>(time, period).to_int64();
    for (const int delay : {0, 24, 64}) {
      if (delay != 0 && (time > 64 || delay >= period)) break;
      Split parts = split_up(context.run(world, delay), longest, context);
      if (parts.cells_left < best.cells_left) best = std::move(parts);
      if (best.cells_left == 0) return best;
    }
  }
  return best;
}

/// For a world whose clusters are not periodic in isolation. A Cordership is an example: debris
/// that dies in one cluster is recreated in another.
ObjectCounts objects_of_whole(const World& world, const Cycle& cycle,
                              const AnalysisContext& context) {
  const bool moves = cycle.moves();
  if (auto whole = moves ? find_orbit(world, cycle.period, &context) : std::nullopt) {
    ObjectCounts counts;
    for (const std::string& code : Namer{world.rule()}.object_codes(*whole)) ++counts[code];
    return counts;
  }
  return {{oversized_code(cycle.period, moves, world.population()), 1}};
}

/// The same on a grid, where `objects` finds such ships too. Empty if there is no ship, or if any
/// cell belongs to no object.
std::optional<ObjectCounts> objects_on_grid(const World& world, const AnalysisContext& context) {
  if (unrolled(world).population() > most_listed_cells) return std::nullopt;
  ObjectCounts counts;
  const Control control{.on_progress = [&](const Progress&) { context.check(); }};
  for (const PlacedObject& object : objects(world, context.options(), control)) {
    if (!object.period) return std::nullopt;
    ++counts[object.apgcode];
  }
  const auto is_ship = [](const auto& count) { return count.first.starts_with("xq"); };
  return std::ranges::any_of(counts, is_ship) ? std::optional{counts} : std::nullopt;
}

}  // namespace

std::optional<ObjectCounts> objects_of(const Settling& settled) {
  const World world = settled.world();
  const AnalysisContext& context = settled.context();
  if (RuleDefinition::of(world.rule()).fills_empty_space()) return std::nullopt;
  if (settled.ash()) return count_objects(settled.ash()->bodies(), world.rule(), context);
  if (world.empty()) return ObjectCounts{};
  const Cycle& cycle = *settled.cycle();
  if (!is_listable(world)) {
    const auto scattered = world.grid() == Grid::plane()
                               ? Constellation::of(world, cycle.period.to_int64(), context)
                               : std::nullopt;
    if (!scattered) return std::nullopt;
    return count_objects(scattered->bodies(), world.rule(), context);
  }
  const Split parts = best_split(world, cycle.period, context);
  if (parts.cells_left != 0) {
    if (world.grid() == Grid::plane()) return objects_of_whole(world, cycle, context);
    if (auto counts = objects_on_grid(world, context)) return counts;
  }
  ObjectCounts counts = count_objects(parts.bodies, world.rule(), context);
  if (parts.cells_left != 0)
    counts[std::string{edge_bound_code}] = std::max<std::uint64_t>(parts.clusters_left, 1);
  return counts;
}

void require_empty_space(const Rule& rule) {
  if (!RuleDefinition::of(rule).fills_empty_space()) return;
  throw Error(fmt::format(
      "under {} a cell with no neighbors is born (B0), so there are no separate objects",
      abbreviate(rule.to_string())));
}

std::vector<ObjectCount> ranked(const ObjectCounts& counts, const Rule& rule) {
  std::vector<ObjectCount> objects;
  for (const auto& [code, count] : counts)
    objects.emplace_back(ObjectCount::of(code, rule)).count = count;
  rank(objects);
  return objects;
}

void rank(std::vector<ObjectCount>& objects) {
  std::ranges::sort(objects, [](const ObjectCount& a, const ObjectCount& b) {
    return a.count != b.count ? a.count > b.count : a.apgcode < b.apgcode;
  });
}

}  // namespace lifelab
