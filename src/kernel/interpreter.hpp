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

inline constexpr int batch = vectors_per_slot(lanes);
using Slot = std::array<Vector, batch>;

/// One of `MachineCode::step_columns`, with its scratch memory.
struct CompiledColumns {
  void(LIFELAB_SYSTEM_V* code)(Vector, Vector, Vector, Vector, Vector, Vector, Slot*, Word*,
                               const Word*, const Word*);
  Slot* slots;

  /// Steps the line's vectors from `first` on, which lie between these two columns.
  void step(const Line& line, std::int64_t first, const Column& left, const Column& right) const {
    code(left.above, left.here, left.below, right.above, right.here, right.below, slots,
         line.above + first * lanes, line.here + first * lanes, line.below + first * lanes);
  }
};

class Interpreter {
 public:
  Interpreter(const Program& program, Slot* slots) : program_(program), slots_(slots) {}

  [[nodiscard]] bool is_compiled() const { return lanes >= 4 && program_.code; }
  /// The code for the most vectors that one call can step, up to `vectors`, and how many they are.
  [[nodiscard]] std::pair<CompiledColumns, std::int64_t> code_for(std::size_t vectors) const {
    const int scale = std::min<int>(std::bit_width(vectors), MachineCode::scales) - 1;
    const void* const code = program_.code->step_columns[scale];
    return {{std::bit_cast<decltype(CompiledColumns::code)>(code), slots_}, 1 << scale};
  }

  /// For vectors in which the cells of a row are adjacent bits. It steps `count` groups of `Parts`
  /// vectors, and calls `emit(i, next)` for each at some time after `column_at(i, part)`.
  template <int Parts, typename ColumnAt, typename Emit>
  void step_rows(std::size_t count, const ColumnAt& column_at, const Emit& emit) const {
    std::array<Vector, Parts> next;
    if (is_compiled()) {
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

  /// Writes the next generation of the middle row over the row above. `ends` are the columns past
  /// its left and its right end.
  void step_line(const Line& line, const std::array<Column, 2>& ends) const {
    Vector left_above = ends[0].above;  // by the time it is read, its row has been overwritten
    for (std::int64_t first = 0; first < line.vectors;) {
      const std::int64_t rest = line.vectors - first;
      const std::int64_t size =
          is_compiled() ? code_for(rest).second : std::min<std::int64_t>(rest, batch);
      Column left = first == 0 ? ends[0] : line[first - 1];
      left.above = std::exchange(left_above, load(line.above, first + size - 1));
      const Column right = size < rest ? line[first + size] : ends[1];
      if (is_compiled()) {
        code_for(rest).first.step(line, first, left, right);
      } else {
        const Slot& next = run(size, [&](std::int64_t i) {
          return std::array{i > 0 ? line[first + i - 1] : left, line[first + i],
                            i + 1 < size ? line[first + i + 1] : right};
        });
        for (std::int64_t i = 0; i < size; ++i) store(line.above, first + i, next[i]);
      }
      first += size;
    }
  }

 private:
  using StepRows = Vector(LIFELAB_SYSTEM_V*)(Vector, Vector, Vector, Slot*);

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
