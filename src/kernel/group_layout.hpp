#pragma once

#include <cstdint>

#include "support/bits.hpp"

namespace lifelab {

/// Boards side by side: a vector holds the same cell of every board, one per bit.
struct GroupCells {
  /// `height` rows of `width` vectors, with a border of ghost cells all around.
  Word* const* rows = nullptr;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// A rule for each board of a group, as a polynomial modulo 2. Term n is the product of the
/// variables whose bits are set in n, and its coefficient is a vector with a bit for each board.
struct GroupRules {
  /// The variables of Life-like rules are the cell, then the binary digits of its block's count.
  static constexpr int life_like_terms = 20;
  /// Those of any other rules are the nine cells of the block, as `Rule::next_state` takes them.
  static constexpr int table_terms = 512;

  const Word* coefficients = nullptr;
  int terms = 0;
};

}  // namespace lifelab
