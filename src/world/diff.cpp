#include <lifelab/diff.hpp>

#include "world/access.hpp"

namespace lifelab {

Diff diff(const World& before, const World& after) {
  const StateTree same{unchanged_cells(states_of(before), states_of(after))};
  const auto part = [&](const World& of, SetOperation operation) {
    return with_states(of, combine(states_of(of), same, operation));
  };
  return {.births = part(after, set_difference),
          .deaths = part(before, set_difference),
          .survivors = part(after, set_intersection)};
}

}  // namespace lifelab
