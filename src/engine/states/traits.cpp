#include <bit>
#include <limits>

#include "engine/hashlife/hashlife.hpp"
#include "engine/profile.hpp"
#include "engine/states/state_tiles.hpp"
#include "engine/states/state_worker.hpp"
#include "engine/states/states.hpp"
#include "world/rule/next_state.hpp"

namespace lifelab {
namespace {

Prospect state_tile_prospect(const Profile& pattern, const EngineContext& context) {
  constexpr double setup_seconds = 1e-4;
  constexpr double setup_seconds_per_tile = 1e-5;
  const RuleDefinition& rule = RuleDefinition::of(context.rule);
  const double planes =
      rule.has_dying_states() ? 1 + static_cast<int>(std::bit_width<unsigned>(rule.states - 2)) : 9;
  const Quadtree& cells = pattern.cells();
  const double tiles = 2 * cells.leaves() + 8;
  // On a finite grid all tiles may sleep. On the plane, a mostly sleeping pattern suits HashLife.
  const double least_awake = 1 + (context.grid.is_finite() ? 0 : cells.leaves() / 8);
  const double seconds_per_tile = has_live_states(rule) ? 1e-7 : 2e-6;
  const bool is_too_wide = is_too_wide_to_tile(cells.bounds().value_or(Window{}));
  return {
      is_too_wide ? std::numeric_limits<double>::infinity() : tiles * 3 * planes * bytes_per_leaf,
      setup_seconds + tiles * setup_seconds_per_tile,
      context.pool.size() / (least_awake * seconds_per_tile)};
}

std::unique_ptr<EngineBase> make_state_hashlife(const StateTree& cells,
                                                const EngineContext& context) {
  return std::make_unique<HashLifeEngine>(cells, context,
                                          hashlife::WorkerKind{hashlife::make_worker<StateWorker>});
}

Prospect state_hashlife_prospect(const Profile& pattern, const EngineContext& context) {
  constexpr double times_two_states = 4;  // each square of the world needs many more records
  Prospect prospect = hashlife_traits.prospect(pattern, context);
  prospect.bytes *= times_two_states;
  prospect.setup_seconds *= 2;
  return prospect;
}

/// Most tables are written for machines, which are crowded but orderly. Most other rules are
/// chaotic, and bit planes are far better at that. A long tape is too large for tiles even in a
/// short run, and so is the trail of a spaceship that has flown far under History or Super.
bool suits_state_hashlife(const Profile& pattern, const BigInt& generations,
                          const EngineContext& context) {
  constexpr int long_run = 3000;
  const RuleDefinition& rule = RuleDefinition::of(context.rule);
  if (context.grid != Grid::plane()) return false;
  if (rule.has_marks())
    return pattern.is_repetitive() || (generations >= long_run && !pattern.is_soup());
  return !has_live_states(rule) && (generations >= long_run || pattern.is_repetitive());
}

}  // namespace

constinit const EngineTraits state_tile_traits{.make = make_engine<StateTileEngine>,
                                               .prospect = state_tile_prospect};

constinit const EngineTraits state_hashlife_traits{
    .make = make_state_hashlife,
    .runs = HashLifeEngine::runs,
    .what_it_runs = HashLifeEngine::what_it_runs,
    .prospect = state_hashlife_prospect,
    .suits = suits_state_hashlife,
    .learns = true,
};

}  // namespace lifelab
