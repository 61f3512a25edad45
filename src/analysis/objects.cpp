#include "analysis/objects.hpp"

#include "analysis/naming.hpp"

namespace lifelab {
namespace {

ObjectCounts count_objects(const std::vector<Body>& bodies, const Rule& rule,
                           const Lookout& lookout) {
  std::unordered_map<const Orbit*, std::uint64_t> shapes;
  for (const Body& body : bodies) ++shapes[body.orbit.get()];
  const Namer namer{rule};
  ObjectCounts counts;
  for (const auto& [orbit, count] : shapes) {
    lookout.check();
    for (const std::string& code : namer.object_codes(*orbit)) counts[code] += count;
  }
  return counts;
}

/// The cells on the plane. Those of a torus get a margin of copies, so that each object lies whole
/// somewhere, whichever edge it crosses.
World unrolled(const World& world) {
  const Grid& grid = world.grid();
  World plane = world.on(Grid::plane());
  if (grid.kind() != Grid::Kind::torus || grid != Grid::torus(grid.width(), grid.height()))
    return plane;
  plane |= plane.moved(grid.width(), 0) | plane.moved(-grid.width(), 0);
  plane |= plane.moved(0, grid.height()) | plane.moved(0, -grid.height());
  const auto area = grid.window();
  constexpr int margin = 512;
  if (!area) return plane;
  return plane.cropped(
      {area->x - margin, area->y - margin, area->width + 2 * margin, area->height + 2 * margin});
}

struct Split {
  std::vector<Body> bodies;
  BigInt cells_left;
  std::uint64_t clusters_left = 0;
};

/// The clusters of a world that are periodic on the plane, and what is left.
Split split(const World& world, std::int64_t longest_period, const Lookout& lookout) {
  Split parts{.bodies = {}, .cells_left = world.population()};
  const World envelope = unrolled(envelope_of(world, longest_period, lookout));
  if (!is_listable(envelope)) return parts;
  const Window bounds = *envelope.bounds();
  const Offset origin{bounds.x, bounds.y};
  const World own = world.on(Grid::plane()).moved(-origin.dx, -origin.dy);
  BodyFinder finder{world, longest_period};
  for (const Cells& cluster :
       clusters_of(list_cells(unrolled(world), origin), list_cells(envelope, origin))) {
    if (!own.contains(cluster.front())) continue;  // a copy
    lookout.check();
    auto body = finder.find(cluster);
    parts.clusters_left += body ? 0 : 1;
    if (!body) continue;
    parts.cells_left -= cluster.size();
    parts.bodies.push_back(std::move(*body));
  }
  return parts;
}

/// Over a long time a ship's envelope runs into everything, and over a short one an oscillator's is
/// not whole. So the times grow until all the cells are accounted for.
ObjectCounts objects_in_cycle(const World& world, const Cycle& cycle, const Lookout& lookout) {
  if (world.empty()) return {};
  const bool is_on_plane = world.grid() == Grid::plane();
  const std::int64_t longest =
      std::min<BigInt>(cycle.period, is_on_plane ? 1 << 16 : 256).to_int64();
  Split best{.bodies = {}, .cells_left = world.population() + 1};
  for (std::int64_t time = 1; best.cells_left != 0 && time < 4 * longest; time *= 4) {
    if (time > 1 && time * world.population() > 1 << 26) break;
    Split parts = split(world, std::min(4 * time, longest), lookout);
    if (parts.cells_left < best.cells_left) best = std::move(parts);
  }
  if (best.cells_left != 0 && is_on_plane) {
    return {{oversized_code(cycle.period, cycle.shift != Offset{}, world.population()), 1}};
  }
  ObjectCounts counts = count_objects(best.bodies, world.rule(), lookout);
  if (best.cells_left != 0)
    counts[std::string{edge_bound_code}] = std::max<std::uint64_t>(best.clusters_left, 1);
  return counts;
}

}  // namespace

ObjectCounts objects_of(const Settling& settled) {
  const World world = settled.world();
  if (settled.ash()) return count_objects(settled.ash()->bodies(), world.rule(), settled.lookout());
  return objects_in_cycle(world, *settled.cycle(), settled.lookout());
}

std::vector<ObjectCount> ranked(const ObjectCounts& counts) {
  std::vector<ObjectCount> objects;
  for (const auto& [code, count] : counts) objects.push_back({code, object_name(code), count});
  rank(objects);
  return objects;
}

void rank(std::vector<ObjectCount>& objects) {
  std::ranges::sort(objects, [](const ObjectCount& a, const ObjectCount& b) {
    return a.count != b.count ? a.count > b.count : a.apgcode < b.apgcode;
  });
}

}  // namespace lifelab
