// Sequences of worlds that were computed elsewhere, such as by a student's own code.
#include <algorithm>

#include <lifelab/diff.hpp>

#include "job/observed_run.hpp"
#include "world/background.hpp"

namespace lifelab {
namespace {

/// `world` under another rule and in another generation. If that flips the background of a finite
/// grid, the stored cells are inverted, so that the same cells stay live.
World relabelled(const World& world, const Rule& rule, const BigInt& generation) {
  const Window all = world.grid().window().value_or(Window{});
  return against_background(
      against_background(world, all).with_rule(rule).with_generation(generation), all);
}

}  // namespace

std::vector<World> numbered(std::span<const World> worlds) {
  std::vector<World> result{worlds.begin(), worlds.end()};
  const auto has_own_number = [&](const World& world) {
    return world.generation() != 0 && world.generation() != worlds.front().generation();
  };
  if (std::ranges::any_of(worlds, has_own_number)) return result;
  for (std::size_t i = 1; i < result.size(); ++i)
    result[i] = relabelled(worlds[i], worlds[i].rule(), result[i - 1].generation() + 1);
  return result;
}

std::optional<Difference> first_difference(std::span<const World> worlds) {
  if (worlds.empty()) return std::nullopt;
  Simulation simulation{worlds.front()};
  for (const World& world : worlds.subspan(1)) {
    simulation.advance(1);
    const World expected = simulation.world();
    const World found = relabelled(world, expected.rule(), expected.generation());
    const Diff change = diff(expected, found);
    if (!change.births.empty() || !change.deaths.empty())
      return Difference{expected.generation(), expected, found, change};
  }
  return std::nullopt;
}

}  // namespace lifelab
