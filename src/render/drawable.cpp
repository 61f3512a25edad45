#include "render/drawable.hpp"

#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

View view_of(const Drawable& drawable, View asked) {
  if (std::holds_alternative<World>(drawable)) return asked;
  const auto* history = std::get_if<History>(&drawable);
  const View own = history != nullptr ? history->view() : View::diff;
  if (asked == own || asked == View::cells) return own;
  throw Error(fmt::format("{} can be drawn only in the {} view, not as {}",
                          history != nullptr ? "this history" : "a diff", to_string(own),
                          to_string(asked)));
}

World world_of(const Drawable& drawable) {
  if (const auto* world = std::get_if<World>(&drawable)) return *world;
  if (const auto* history = std::get_if<History>(&drawable)) return history->world();
  const auto& [births, deaths, survivors] = std::get<Diff>(drawable);
  const auto has_same_edges = [&grid = survivors.grid()](const World& part) {
    return part.grid().width() == grid.width() && part.grid().height() == grid.height();
  };
  // The legend must not mention live cells if either world has a rule with B0.
  const World world = background_is_live(deaths.rule(), true) && survivors.rule().states() == 2
                          ? survivors.with_rule(deaths.rule())
                          : survivors;
  return has_same_edges(births) && has_same_edges(deaths) ? world : world.on(Grid::plane());
}

Diff next_diff(const World& world) {
  const World next = next_generation(world);
  if (RuleDefinition::of(world.rule()).reads_states()) return diff(world, next);
  return diff(with_cells(world, live_cells(world)), with_cells(next, live_cells(next)));
}

std::string status_line(const BigInt& generation, const BigInt& population) {
  return fmt::format("Generation {}, Population {}", brief_number(generation),
                     brief_number(population));
}

std::string status_line(const Drawable& drawable, bool as_mistakes) {
  const auto* change = std::get_if<Diff>(&drawable);
  if (change == nullptr) {
    const World world = world_of(drawable);
    return status_line(world.generation(), world.population());
  }
  const BigInt& before = change->deaths.generation();
  const BigInt& after = change->births.generation();
  if (as_mistakes) {
    return fmt::format("Generation {}, Missing {}, Extra {}", brief_number(before),
                       brief_number(change->deaths.population()),
                       brief_number(change->births.population()));
  }
  return fmt::format("Generation {}{}, Births {}, Deaths {}", brief_number(before),
                     after == before ? "" : " to " + brief_number(after),
                     brief_number(change->births.population()),
                     brief_number(change->deaths.population()));
}

std::string brief_number(const BigInt& number) {
  std::string digits = number.to_string();
  if (digits.size() <= 20) return digits;
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 3), digits.size() - 1);
}

}  // namespace lifelab
