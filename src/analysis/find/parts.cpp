// Splits a world into its objects.
#include "analysis/find/parts.hpp"

#include <unordered_set>
#include <utility>

#include <lifelab/find.hpp>

#include "analysis/find/course.hpp"
#include "analysis/find/listing.hpp"
#include "analysis/objects/edges.hpp"
#include "analysis/objects/objects.hpp"
#include "analysis/objects/orbit.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// Collects the parts on a grid. On a torus they include copies, and a part can wrap all the way
/// around. So it keeps the parts that overlap no other, and makes clusters of the remaining cells.
class PartList {
 public:
  PartList(World world, PartNamer& namer, const AnalysisContext& context)
      : world_(std::move(world)), namer_(namer), context_(context) {}

  void add(const Part& part, const Offset& origin) {
    if (objects_.size() == most_listed_results)
      throw Error(fmt::format("there are more than {} objects to list", most_listed_results));
    if (objects_.size() % 4096 == 0) {
      context_.check();
      check_room_for_results(objects_.size(), context_);
    }
    if (world_.grid() != Grid::plane() && !claim(part, origin)) return;
    const Cell corner = box_of(part.cells).first;
    const Offset place = on_grid({origin.dx + corner.x, origin.dy + corner.y}, world_.grid());
    PlacedObject& object = objects_.emplace_back(*part.kind);
    object.x = place.dx;
    object.y = place.dy;
    object.cells = placed_in(world_, object.cells, place);
    if (object.dx != 0 || object.dy != 0) courses_.set(object, part.kind->cells, *object.period);
  }

  std::vector<PlacedObject> finish() {
    const std::vector<World> islands = world_.grid() == Grid::plane()
                                           ? std::vector<World>{}
                                           : islands_of(world_.on(Grid::plane()), context_);
    for (const World& island : islands) {
      const Window bounds = *island.bounds();
      const Offset origin{bounds.x, bounds.y};
      Cells left = list_cells(island, origin);
      std::erase_if(left,
                    [&](const Cell& cell) { return taken_.contains(place_of(cell, origin)); });
      for (const Cells& cluster : clusters_of(left, left, reach_of(world_.rule())))
        add(namer_.cluster(cluster), origin);
    }
    put_in_reading_order(objects_);
    return std::move(objects_);
  }

 private:
  [[nodiscard]] Offset place_of(const Cell& cell, const Offset& origin) const {
    return on_grid({origin.dx + cell.x, origin.dy + cell.y}, world_.grid());
  }

  bool claim(const Part& part, const Offset& origin) {
    const Grid& grid = world_.grid();
    const Offset first{origin.dx + part.cells.front().x, origin.dy + part.cells.front().y};
    const auto is_taken = [&](const Cell& cell) { return taken_.contains(place_of(cell, origin)); };
    if (on_grid(first, grid) != first || std::ranges::any_of(part.cells, is_taken)) return false;
    if ((grid.width() != 0 && part.kind->width > grid.width()) ||
        (grid.height() != 0 && part.kind->height > grid.height()))
      return false;
    if (part.kind->period && is_twisted(grid) &&
        reaches_across(moved(part.cells, {origin.dx.to_int64(), origin.dy.to_int64()}), world_))
      return false;
    for (const Cell& cell : part.cells) taken_.insert(place_of(cell, origin));
    return true;
  }

  World world_;
  PartNamer& namer_;
  const AnalysisContext& context_;
  Courses courses_{world_};
  std::vector<PlacedObject> objects_;
  std::unordered_set<Offset> taken_;
};

std::vector<PlacedObject> list_objects(const World& given, AnalysisContext& context) {
  const World world = without_annotations(given);
  require_empty_space(world.rule());
  const World flat = unrolled(world);
  if (flat.population() > most_listed_cells) {
    throw Error(fmt::format(
        "objects are listed for at most {} cells; crop the world, or use find for one kind",
        most_listed_cells));
  }
  context.check_room(3 * flat.population());
  PartNamer namer{world, context};
  PartList list{with_states(given.with_info({}), states_of(world)), namer, context};
  for (const World& island : islands_of(flat, context)) {
    const Window bounds = *island.bounds();
    const Offset origin{bounds.x, bounds.y};
    for (const Part& part : divide(island.moved(-origin.dx, -origin.dy), namer, context))
      list.add(part, origin);
  }
  return list.finish();
}

}  // namespace

std::vector<PlacedObject> objects(const World& world, const SimulationOptions& options,
                                  const Control& control) {
  // The cells are run on the plane, which not every engine can do.
  SimulationOptions any_engine = options;
  any_engine.engine = Engine::automatic;
  AnalysisContext context{any_engine, control};
  const Control polling{.on_progress = [&](const Progress&) { context.check(); }};
  return with_control(polling, [&] { return list_objects(world, context); });
}

}  // namespace lifelab
