#include "world/background.hpp"

#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/window.hpp"

namespace lifelab {

bool has_live_background(const Rule& rule) { return background_is_live(rule, true); }

Rule without_background(const Rule& rule) {
  if (!has_live_background(rule)) return rule;
  RuleDefinition definition = RuleDefinition::of(rule);
  definition.has_background = false;
  definition.text += " without a background";
  definition.source = definition.golly_text = "";
  return RuleDefinition::to_rule(std::move(definition));
}

BigInt earlier_generation(const World& world, const BigInt& generations) {
  BigInt generation = world.generation() - generations;
  if (generation >= 0) return generation;
  const Rule& rule = world.rule();
  const bool blinks = background_is_live(rule, false) != background_is_live(rule, true);
  return blinks && is_odd(generation) ? 1 : 0;
}

World inverted(const World& world, const Window& window) {
  return world ^
         with_cells(world, crop(full_square(level_for(window), window.x, window.y), window));
}

World against_background(const World& world, const Window& window) {
  return world.background_is_live() && !is_empty(window) ? inverted(world, window) : world;
}

BigInt against_background(const World& setting, const BigInt& population) {
  const auto all = setting.grid().window();
  return all && setting.background_is_live() ? all->width * all->height - population : population;
}

}  // namespace lifelab
