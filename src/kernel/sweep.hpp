// Steps a band of a finite grid in place. See `Sweep` for the layout.
#pragma once

#include <algorithm>
#include <bit>

#include "kernel/logic.hpp"
#include "kernel/sweep_layout.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {

template <bool Wraps>
Vector from_left(Vector last) {
  return lanes_up(last, Wraps ? last << 1 | last >> 63 : last << 1);
}

template <bool Wraps>
Vector from_right(Vector first) {
  return lanes_down(first, Wraps ? first >> 1 | first << 63 : first >> 1);
}

/// Reads rows 0 to 2 and writes the next generation of row 1 over row 0, which no later row needs.
template <bool Wraps, typename Logic>
void step_row(Word* const* rows, std::int64_t vectors, const Logic& logic) {
  Word* const above = rows[0];
  const Word* const row = rows[1];
  const Word* const below = rows[2];
  const auto column_at = [&](std::int64_t i) {
    return add(load(above, i), load(row, i), load(below, i));
  };
  const auto emit_two = [&](std::int64_t i, const std::array<Sum, 4>& columns) {
    Vector first = load(row, i);
    Vector second = load(row, i + 1);
    step_two(logic, first, second, columns);
    store(above, i, first);
    store(above, i + 1, second);
  };

  const Sum last = column_at(vectors - 1);
  Sum left{from_left<Wraps>(last.ones), from_left<Wraps>(last.twos)};
  Sum here = column_at(0);
  const Sum beyond{from_right<Wraps>(here.ones), from_right<Wraps>(here.twos)};
  std::int64_t i = 0;
  LIFELAB_UNROLL(2)
  for (; i + 2 < vectors; i += 2) {
    const Sum right = column_at(i + 1);
    const Sum further = column_at(i + 2);
    emit_two(i, {left, here, right, further});
    left = right;
    here = further;
  }
  if (i + 1 < vectors) return emit_two(i, {left, here, last, beyond});
  store(above, i, logic.finish(load(row, i), logic.share(left, here), beyond));
}

template <bool Wraps>
std::array<Column, 2> ends_of(const Line& line) {
  return {line[line.vectors - 1].with([](Vector last) { return from_left<Wraps>(last); }),
          line[0].with([](Vector first) { return from_right<Wraps>(first); })};
}

/// The same for a program, which needs the cells themselves instead of their sums.
template <bool Wraps>
void step_row(Word* const* rows, std::int64_t vectors, const Interpreter& logic) {
  const Line line{rows[0], rows[1], rows[2], vectors};
  logic.step_line(line, ends_of<Wraps>(line));
}

/// The same for machine code that steps a whole row.
template <bool Wraps>
void step_row(Word* const* rows, std::int64_t vectors, const CompiledColumns& logic) {
  const Line line{rows[0], rows[1], rows[2], vectors};
  const auto [left, right] = ends_of<Wraps>(line);
  logic.step(line, 0, left, right);
}

inline void fill_ghost_columns(Word* row, std::span<const BitMove> moves) {
  for (const BitMove& move : moves) {
    row[move.to] ^= (row[move.to] ^ std::rotl(row[move.from], move.rotation)) & move.mask;
  }
}

/// Kills the cells just born outside a box. `y` is the row's index in the band.
inline void clear_beyond_box(const Sweep& sweep, Word* row, std::int64_t y) {
  const std::int64_t edge = sweep.edge_vector;
  store(row, edge, load(row, edge) & load(sweep.inside, edge));
  if ((y == -1 && sweep.dead_above) || (y == sweep.height && sweep.dead_below)) {
    std::memset(row, 0, sweep.vectors * sizeof(Vector));
  }
}

/// A wavefront: each generation follows a pair of rows behind the one before it, so a row goes
/// through all of them while it is in the cache. Short rows are finished too soon for the next step
/// to read them without waiting, so there it follows two pairs behind.
template <bool Wraps, typename LogicAt>
void sweep_rows(const Sweep& shared, const LogicAt& logic_at) {
  const Sweep sweep = shared;  // a local copy, which stores to the rows cannot alias
  const std::int64_t depth = sweep.generations;
  const std::int64_t row_count = sweep.height + 2 * depth;
  const std::int64_t lines = (sweep.vectors * lanes + 7) / 8;
  const std::int64_t lines_per_step = (lines + depth - 1) / depth;
  std::int64_t ready = 0;
  const std::int64_t extra_lag = lines <= 4 ? 2 : 0;
  for (std::int64_t front = 0; front + 2 < row_count + extra_lag * (depth - 1); front += 2) {
    // One pair early, because a vector load stalls behind a narrower store to the same place.
    for (; ready < std::min(front + 6, row_count); ++ready) {
      fill_ghost_columns(sweep.rows[ready], sweep.ghost_columns);
    }
    const Word* const* coming = sweep.rows + std::min(front + 6, row_count - 1);
    std::int64_t line = 0;
    const std::int64_t finished = std::max<std::int64_t>(front + 4 - row_count, 0) / 2;
    for (std::int64_t done = finished; done < depth; ++done) {
      const std::int64_t top = front - (2 + extra_lag) * done;
      if (top < 0) break;
      // Prefetch a little in every step, so that memory access and arithmetic overlap.
      for (const std::int64_t end = std::min(line + lines_per_step, lines); line < end; ++line) {
        prefetch_to_write(coming[0] + 8 * line);
        prefetch_to_write(coming[1] + 8 * line);
      }
      step_row<Wraps>(sweep.rows + top, sweep.vectors, logic_at(done));
      step_row<Wraps>(sweep.rows + top + 1, sweep.vectors, logic_at(done));
      if constexpr (!Wraps) {
        const std::int64_t y = top + done + 1 - depth;
        clear_beyond_box(sweep, sweep.rows[top], y);
        clear_beyond_box(sweep, sweep.rows[top + 1], y + 1);
      }
    }
  }
}

template <typename LogicAt>
void sweep_band(const Sweep& sweep, const LogicAt& logic_at) {
  if constexpr (lanes >= 4 && std::is_same_v<decltype(logic_at(0)), Interpreter>) {
    // For short rows, choosing the code would take as long as running it.
    if (logic_at(0).is_compiled() && logic_at(1).is_compiled()) {
      const std::array code{logic_at(0).code_for(sweep.vectors),
                            logic_at(1).code_for(sweep.vectors)};
      if (code[0].second == sweep.vectors)
        return sweep_band(sweep,
                          [&](std::int64_t generation) { return code[generation & 1].first; });
    }
  }
  sweep.wraps ? sweep_rows<true>(sweep, logic_at) : sweep_rows<false>(sweep, logic_at);
}

}  // namespace lifelab::LIFELAB_BUILD
