// Steps a square of cells in registers. See `slot_of_row` for the layout.
#pragma once

#include <algorithm>

#include "kernel/logic.hpp"
#include "kernel/square_layout.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {

/// `Side` is 32 or 64.
template <int Side>
struct Square {
  static constexpr int vectors = Side * Side / (64 * lanes);

  /// The values beyond the square's top and bottom do not matter, since those rows become invalid.
  static Vector above_first(Vector last) {
    return Side == 64 ? lanes_up(last, last) : rows_across<narrow_rows - 1>(last, last);
  }
  static Vector below_last(Vector first) {
    return Side == 64 ? lanes_down(first, first) : rows_across<1>(first, first);
  }

  std::array<Vector, vectors> rows;
};

/// A shift carries a cell from one narrow row into the next, but only into the outer column.
inline Sum sum_across(Vector cells) { return add(cells << 1, cells, cells >> 1); }

template <int Side, typename Logic>
void step_once(Square<Side>& square, const Logic& logic) {
  constexpr int vectors = Square<Side>::vectors;
  auto& rows = square.rows;
  const Sum first = sum_across(rows.front());
  const Sum last = sum_across(rows.back());
  const Sum beyond{square.below_last(first.ones), square.below_last(first.twos)};
  Sum above{square.above_first(last.ones), square.above_first(last.twos)};
  Sum here = first;
  LIFELAB_UNROLL(8)
  for (int i = 0; i < vectors - 2; i += 2) {
    const Sum below = sum_across(rows[i + 1]);
    const Sum further = sum_across(rows[i + 2]);
    step_two(logic, rows[i], rows[i + 1], {above, here, below, further});
    above = below;
    here = further;
  }
  step_two(logic, rows[vectors - 2], rows.back(), {above, here, last, beyond});
}

template <int Side>
void step_once(Square<Side>& square, const Interpreter& logic) {
  constexpr int vectors = Square<Side>::vectors;
  std::array<Vector, vectors + 2> before;
  before.front() = square.above_first(square.rows.back());
  LIFELAB_UNROLL(8)
  for (int i = 0; i < vectors; ++i) before[i + 1] = square.rows[i];
  before.back() = square.below_last(square.rows.front());
  logic.step_rows<1>(
      vectors,
      [&](std::size_t i, int /*part*/) {
        return Column{before[i], before[i + 1], before[i + 2]};
      },
      [&](std::size_t i, const auto& next) { square.rows[i] = next[0]; });
}

template <int Side, typename LogicAt>
void step(Square<Side>& square, int generations, const LogicAt& logic_at) {
  for (int generation = 0; generation < generations; ++generation)
    step_once(square, logic_at(generation));
}

}  // namespace lifelab::LIFELAB_BUILD
