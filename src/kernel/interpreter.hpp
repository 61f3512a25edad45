// Runs a `Program` in either layout of cells: by calling its machine code, or else by interpreting
// it on several vectors at once, which spreads the cost of reading the instructions.
#pragma once

#include <algorithm>
#include <bit>

#include "kernel/circuit/program.hpp"
#include "support/platform/compiler.hpp"
#include "support/platform/vectors.hpp"

namespace lifelab::LIFELAB_BUILD {
namespace {  // some of this is not inlined, and no other file may get this build's copy

/// The same vector of three consecutive rows.
struct Column {
  Vector above;
  Vector here;
  Vector below;

  [[nodiscard]] Vector at(int dy) const { return dy < 0 ? above : (dy > 0 ? below : here); }
  template <typename Change>
  [[nodiscard]] Column with(const Change& change) const {
    return {change(above), change(here), change(below)};
  }
};

/// Three rows in which the cells to the left and right of a vector are the adjacent vectors.
struct Line {
  Word* above;
  const Word* here;
  const Word* below;
  std::int64_t vectors;

  [[nodiscard]] Column operator[](std::int64_t i) const {
    return {load(above, i), load(here, i), load(below, i)};
  }
};

class Interpreter {
 public:
  static constexpr int batch = vectors_per_slot(lanes);
  using Slot = std::array<Vector, batch>;

  Interpreter(const Program& program, Slot* slots) : program_(program), slots_(slots) {}

  /// For vectors in which the cells of a row are adjacent bits. It steps `count` groups of `Parts`
  /// vectors, and calls `emit(i, next)` for each at some time after `column_at(i, part)`.
  template <int Parts, typename ColumnAt, typename Emit>
  void step_rows(std::size_t count, const ColumnAt& column_at, const Emit& emit) const {
    std::array<Vector, Parts> next;
    if (lanes >= 4 && program_.code) {
      const auto step = std::bit_cast<StepRows>(program_.code->step_rows);
      for (std::size_t i = 0; i < count; ++i) {
        LIFELAB_UNROLL(2)
        for (int part = 0; part < Parts; ++part) {
          const auto [above, here, below] = column_at(i, part);
          next[part] = step(above, here, below, slots_);
        }
        emit(i, next);
      }
      return;
    }
    for (std::size_t first = 0; first < count; first += batch / Parts) {
      const std::size_t size = std::min<std::size_t>(count - first, batch / Parts);
      const Slot& results = run(size * Parts, [&](std::size_t i) {
        const Column column = column_at(first + i / Parts, static_cast<int>(i % Parts));
        return std::array{column.with([](Vector v) { return v << 1; }), column,
                          column.with([](Vector v) { return v >> 1; })};
      });
      for (std::size_t i = 0; i < size; ++i) {
        for (int part = 0; part < Parts; ++part) next[part] = results[i * Parts + part];
        emit(first + i, next);
      }
    }
  }

  /// Writes the next generation of the middle row over the row above. `ends(line)` gives the
  /// columns past its left and its right end.
  template <typename Ends>
  void step_line(const Line& line, const Ends& ends) const {
    const auto vectors = static_cast<std::size_t>(line.vectors);
    const bool is_one_call = lanes >= 4 && program_.code && (vectors & (vectors - 1)) == 0 &&
                             vectors < 1 << MachineCode::scales;
    if (!is_one_call)
      return step_in_pieces(*this, line.above, line.here, line.below, line.vectors, ends);
    const auto [left, right] = ends(line);
    call(std::countr_zero(vectors), line, 0, left, right);
  }

 private:
  using StepRows = Vector(LIFELAB_SYSTEM_V*)(Vector, Vector, Vector, Slot*);
  using StepColumns = void(LIFELAB_SYSTEM_V*)(Vector, Vector, Vector, Vector, Vector, Vector, Slot*,
                                              Word*, const Word*, const Word*);

  void call(int scale, const Line& line, std::int64_t first, const Column& left,
            const Column& right) const {
    std::bit_cast<StepColumns>(program_.code->step_columns[scale])(
        left.above, left.here, left.below, right.above, right.here, right.below, slots_,
        line.above + first * lanes, line.here + first * lanes, line.below + first * lanes);
  }

  /// Not inlined, because what it must keep across calls would push a short row out of registers.
  template <typename Ends>
  LIFELAB_NOINLINE LIFELAB_FLATTEN static void step_in_pieces(Interpreter self, Word* above,
                                                              const Word* here, const Word* below,
                                                              std::int64_t vectors,
                                                              const Ends& ends) {
    const Line line{above, here, below, vectors};
    const bool is_compiled = lanes >= 4 && self.program_.code;
    const std::array<Column, 2> outside = ends(line);
    Vector left_above = outside[0].above;  // by the time it is read, its row has been overwritten
    for (std::int64_t first = 0; first < vectors;) {
      const auto rest = static_cast<std::size_t>(vectors - first);
      const int scale = std::min<int>(std::bit_width(rest), MachineCode::scales) - 1;
      const std::int64_t size = is_compiled ? 1 << scale : std::min<std::size_t>(rest, batch);
      const Column left = first == 0
                              ? outside[0]
                              : Column{left_above, load(here, first - 1), load(below, first - 1)};
      const Column right = first + size < vectors ? line[first + size] : outside[1];
      left_above = load(above, first + size - 1);
      if (is_compiled) {
        self.call(scale, line, first, left, right);
      } else {
        const Slot& next = self.run(size, [&](std::int64_t i) {
          return std::array{i > 0 ? line[first + i - 1] : left, line[first + i],
                            i + 1 < size ? line[first + i + 1] : right};
        });
        for (std::int64_t i = 0; i < size; ++i) store(above, first + i, next[i]);
      }
      first += size;
    }
  }

  /// `block_at(i)` gives the three columns around vector i.
  template <typename BlockAt>
  const Slot& run(std::size_t count, const BlockAt& block_at) const {
    for (std::size_t i = 0; i < count; ++i) {
      const std::array<Column, 3> block = block_at(i);
      LIFELAB_UNROLL(9)
      for (Signal cell = 0; cell < block_cells; ++cell)
        slots_[cell][i] = block[dx_of(cell) + 1].at(dy_of(cell));
    }
    count <= 2 ? interpret<2>(program_, slots_) : interpret<batch>(program_, slots_);
    return slots_[program_.result];
  }

  template <int Count>
  LIFELAB_NOINLINE LIFELAB_FLATTEN static void interpret(const Program& program, Slot* slots) {
    for (const auto [table, a, b, result] : program.instructions) {
      const auto apply = [&, from = &slots[a], with = &slots[b], to = &slots[result]](auto gate) {
        std::array<Vector, Count> values;
        LIFELAB_UNROLL(8)
        for (int i = 0; i < Count; ++i) values[i] = gate((*from)[i], (*with)[i]);
        LIFELAB_UNROLL(8)
        for (int i = 0; i < Count; ++i) (*to)[i] = values[i];
      };
      switch (table) {
        case Gate::always:
          apply([](Vector, Vector) { return ~Vector{}; });
          break;
        case Gate::a_and_b:
          apply([](Vector p, Vector q) { return p & q; });
          break;
        case Gate::a_or_b:
          apply([](Vector p, Vector q) { return p | q; });
          break;
        case Gate::a_xor_b:
          apply([](Vector p, Vector q) { return p ^ q; });
          break;
        default:
          apply([](Vector p, Vector q) { return but_not(p, q); });
      }
    }
  }

  const Program& program_;
  Slot* slots_;
};

}  // namespace
}  // namespace lifelab::LIFELAB_BUILD
