#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "search/box/box_cells.hpp"
#include "search/space.hpp"
#include "support/bits.hpp"

namespace lifelab {

/// What the explorers of one space share.
struct BoxProblem {
  /// One for each way in which the symmetry can lie in the box.
  std::vector<BoxLayout> layouts;
  BoxDeductions deductions;
  /// A hash table of the frontiers that lead to no result. Its size is a power of two.
  std::span<std::atomic<Word>> dead_ends;
  bool stops_at_find = false;
};

/// A task is the number of a layout, and then two words for each guess: the quotient and remainder
/// of 2 × variable + is_dead, divided by 65,536. The problem must outlive the explorer.
std::unique_ptr<Explorer> box_explorer(const BoxProblem& problem);

}  // namespace lifelab
