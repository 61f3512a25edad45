#include <unordered_map>

#include <lifelab/synthesis.hpp>

#include "analysis/objects/naming.hpp"
#include "analysis/objects/objects.hpp"
#include "construction/past.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// Everything but what it makes.
SynthesisCheck check_ingredients(const World& recipe, const Control& control) {
  SynthesisCheck check{.world = recipe};
  const Constellation all = constellation_of(recipe, control, &check.loose_cells);
  const Namer namer{recipe.rule()};
  std::unordered_map<const Orbit*, std::uint64_t> shapes;
  for (const Body& body : all.bodies()) ++shapes[body.orbit.get()];
  ObjectCounts counts;
  for (const auto& [orbit, count] : shapes) counts[namer.apgcode(*orbit)] += count;
  if (const auto gliders = counts.extract("xq4_153"))
    check.gliders = static_cast<std::int64_t>(gliders.mapped());
  check.others = ranked(counts, recipe.rule());
  if (const auto clash = last_clash(all)) {
    check.from_afar = false;
    check.obstacle =
        fmt::format("{} and {} would have met in generation {}", name_and_place(all, *clash->first),
                    name_and_place(all, *clash->second), recipe.generation() + clash->time);
  } else if (check.loose_cells == 0) {
    check.from_afar = true;
  }
  return check;
}

/// The groups of cells that stay out of each other's reach until the recipe is stable, if there are
/// several.
std::vector<World> separate_reactions(const World& recipe, const Identity& makes,
                                      const AnalysisContext& context) {
  if (!makes.lifespan || *makes.lifespan + *makes.period > 10'000) return {};
  const World envelope = envelope_of(recipe, makes.lifespan->to_int64() + *makes.period, context);
  if (!is_listable(envelope)) return {};
  const Offset origin{recipe.bounds()->x, recipe.bounds()->y};
  std::vector<World> groups;
  for (const Cells& cells : clusters_of(list_cells(recipe, origin), list_cells(envelope, origin),
                                        reach_of(recipe.rule())))
    groups.push_back(world_of(cells, recipe).moved(origin).with_info({}));
  if (groups.size() == 1) groups.clear();
  return groups;
}

}  // namespace

SynthesisCheck check_synthesis(const World& recipe, const BigInt& limit,
                               const SimulationOptions& options, const Control& control) {
  if (recipe.grid() != Grid::plane())
    throw Error("gliders can come from afar only on the plane, not on " +
                recipe.grid().to_string());
  const World live = without_annotations(recipe);
  return with_control(control, [&] {
    SynthesisCheck check = check_ingredients(live, control);
    check.makes = identify(live, limit, options, control);
    for (const World& group : separate_reactions(live, check.makes, {options, control})) {
      SynthesisCheck part = check_ingredients(group, control);
      if (part.gliders == 0) continue;
      part.makes = identify(group, limit, options, control);
      check.parts.push_back(std::move(part));
    }
    if (control.is_stopped()) throw StoppedError{};
    return check;
  });
}

}  // namespace lifelab
