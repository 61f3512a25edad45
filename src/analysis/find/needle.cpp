#include <unordered_set>

#include "analysis/find/search.hpp"
#include "analysis/objects/objects.hpp"
#include "analysis/objects/orbit.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

constexpr int longest_needle_period = 1024;
constexpr int longest_needle_side = 4096;
constexpr int most_needle_cells = 1 << 18;
constexpr int most_cells_in_phases = 1 << 21;

bool has_needle_size(const World& world) {
  const auto bounds = world.bounds();
  return bounds && std::max(bounds->width, bounds->height) <= longest_needle_side;
}

/// If a run's last generation is its first plus some spaceships, returns the phases of that gun,
/// each without the ships that have left it by then.
std::optional<std::vector<World>> phases_of_gun(const std::vector<World>& run,
                                                const Stepper& stepper) {
  const auto is_odd_at = [&](std::size_t time) { return is_odd(run[time].generation()); };
  const std::size_t period = run.size() - 1;
  const Cells output = without(list_cells(run.back()), list_cells(run.front()));
  if (output.empty() || !stepper.is_isolated(list_cells(run.front()), output, is_odd_at(period)))
    return std::nullopt;
  std::vector<Orbit> ships;
  for (const Cells& cluster : clusters_of(output, output, stepper.reach())) {
    auto orbit = find_orbit(cluster, stepper, is_odd_at(period), std::ssize(run));
    if (!orbit || !orbit->moves()) return std::nullopt;
    ships.push_back(std::move(*orbit));
  }
  std::vector<World> phases{run.begin(), run.end() - 1};
  for (const Orbit& ship : ships) {
    for (std::size_t time = period - 1; time > 0; --time) {
      const Cells cells = ship.at(static_cast<std::int64_t>(time) - std::ssize(phases));
      const Cells all = list_cells(phases[time]);
      const Cells rest = without(all, cells);
      if (rest.size() + cells.size() != all.size() ||
          !stepper.is_isolated(cells, rest, is_odd_at(time)))
        break;
      phases[time] = world_of(rest, phases[time]);
    }
  }
  return phases;
}

/// One period, or just `start` if it does not repeat.
std::vector<World> phases_of(const World& start, const AnalysisContext& context) {
  const Stepper stepper{start.rule()};
  const Cells first = list_cells(start);
  Driver driver{start, context.options_for_short_steps(start)};
  std::vector<World> run{start};
  BigInt cells = start.population();
  while (std::ssize(run) <= longest_needle_period && cells <= most_cells_in_phases) {
    context.advance(driver, 1);
    const World next = driver.world();
    if (!has_needle_size(next)) break;
    if (next.population() == start.population() && at_origin(next) == start) return run;
    run.push_back(next);
    cells += next.population();
    if (next.background_is_live() == start.background_is_live() &&
        std::ranges::all_of(
            first, [&](const StateCell& cell) { return next.state_at(cell) == cell.state; })) {
      if (auto phases = phases_of_gun(run, stepper)) return std::move(*phases);
    }
  }
  return {start};
}

/// The shapes of the first `generations` after `start`.
std::vector<World> shapes_after(const World& start, std::size_t generations,
                                const AnalysisContext& context) {
  Driver driver{start, context.options_for_short_steps(start)};
  std::vector<World> shapes;
  while (shapes.size() < generations) {
    context.advance(driver, 1);
    shapes.push_back(at_origin(driver.world()));
  }
  return shapes;
}

/// Under a non-isotropic rule, a rotated needle may behave completely differently.
std::vector<Pose> poses_that_act_alike(const World& start, std::size_t generations,
                                       const AnalysisContext& context) {
  if (start.rule() == Rule{}) return {all_poses.begin(), all_poses.end()};
  const std::vector<World> shapes = shapes_after(start, generations, context);
  std::vector<Pose> poses;
  for (const Pose& pose : all_poses) {
    const auto is_image = [&](const World& a, const World& b) { return pose.of(a) == b; };
    if (std::ranges::equal(shapes, shapes_after(pose.of(start), generations, context), is_image))
      poses.push_back(pose);
  }
  return poses;
}

}  // namespace

Needle Needle::of(const World& pattern, const World& world, const AnalysisContext& context) {
  require_empty_space(world.rule());
  const bool is_annotated = RuleDefinition::of(world.rule()).has_annotations();
  const World given = is_annotated ? pattern : without_annotations(pattern);
  if (given.empty()) throw Error("the needle is empty, so there is nothing to find");
  if (given.population() > most_needle_cells || !has_needle_size(given)) {
    throw Error(fmt::format("a needle may have at most {} cells, and be at most {} wide and high",
                            most_needle_cells, longest_needle_side));
  }
  const World start = at_origin(given).with_rule(world.rule());
  const std::vector<World> phases = phases_of(start, context);
  // A non-periodic needle is compared as given, whatever the background.
  const auto can_occur = [&](const World& phase) {
    return phases.size() == 1 || phase.background_is_live() == world.background_is_live();
  };
  Needle needle{{}, std::ssize(phases)};
  std::unordered_set<World> seen;
  for (const Pose& pose : poses_that_act_alike(start, phases.size(), context)) {
    for (std::size_t time = 0; time < phases.size(); ++time) {
      context.check();
      const World shape = pose.of(at_origin(phases[time]));
      if (!can_occur(shape) || !seen.insert(shape).second) continue;
      const Window bounds = *shape.bounds();
      needle.forms.push_back({.shape = shape,
                              .cells = list_cells(shape),
                              .size = {bounds.width.to_int64(), bounds.height.to_int64()},
                              .phase = static_cast<std::int64_t>(time),
                              .pose = pose});
    }
  }
  return needle;
}

}  // namespace lifelab
