// A range rule has far more counts than the neighbors view has colors. So its counts are sorted
// into five classes by their effect, and each class has the color of the count with that effect in
// Life.
#pragma once

#include <string>
#include <vector>

#include <lifelab/world.hpp>

#include "world/rule/range_rule.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

class CountClasses {
 public:
  enum Class { none, too_few, survival, birth, other };

  explicit CountClasses(const RangeRule& rule);

  /// Such as `34-45 birth`; empty if no count is in the class.
  [[nodiscard]] std::string label(int number) const;
  /// The cells in `window`, and perhaps more, each with its class as its state.
  [[nodiscard]] StateTree of_cells(const World& world, const Window& window) const;

 private:
  struct Band {
    CountInterval counts;
    Class number;
  };

  std::vector<Band> bands_;  // all possible counts, in rising order
};

}  // namespace lifelab
