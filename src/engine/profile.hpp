// Quick measures of a pattern, from which the engines estimate their speed.
#pragma once

#include <optional>
#include <utility>

#include "kernel/kernel.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

/// A pattern, with measures of how repetitive and how crowded it is. Measuring walks the whole
/// tree, so it is done on first use and only once.
class Profile {
 public:
  Profile() = default;
  explicit Profile(StateTree states) : states_(std::move(states)) {}

  [[nodiscard]] const StateTree& states() const { return states_; }
  [[nodiscard]] const Quadtree& cells() const { return states_.occupied; }

  /// Leaves with the same cells count once, whether or not the tree shares them.
  [[nodiscard]] double distinct_leaves() const { return counts().distinct_leaves; }
  /// Whether the pattern is too small for its looks to tell a methuselah from a gun.
  [[nodiscard]] bool is_small() const { return cells().leaves() <= 16; }
  /// Whether the pattern is large and consists mostly of copies of the same leaves.
  [[nodiscard]] bool is_repetitive() const;
  /// Whether the pattern looks like a machine's streams: many adjacent leaves with few cells each.
  [[nodiscard]] bool is_threadlike() const;
  /// Whether the cells look too crowded and disorderly for anything to repeat yet.
  [[nodiscard]] bool is_soup() const;

 private:
  struct Counts {
    double branches = 0;  ///< a shared branch counts once
    double distinct_leaves = 0;
    double covered_leaves = 0;  ///< the distinct leaves, each weighted by the share of it in use
  };

  [[nodiscard]] const Counts& counts() const;

  StateTree states_;
  mutable std::optional<Counts> counts_;
};

/// Seconds for a generation of 64×64 cells on a fast core.
inline double square_seconds(const Kernel& kernel) { return 8e-8 / kernel.lanes; }

}  // namespace lifelab
