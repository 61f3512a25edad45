// Steps a patch of a range rule, row by row. See range_layout.hpp for the method.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>
#include <utility>

#include "kernel/range_layout.hpp"
#include "support/platform/compiler.hpp"
#include "support/platform/vectors.hpp"

namespace lifelab::LIFELAB_BUILD {
namespace {

/// AVX-512 needs an extension for byte operations, which its build does not enable.
inline constexpr int vector_bytes = lanes >= 4 ? 32 : 16;
inline constexpr int vectors_in_tile = range_tile_side / vector_bytes;

using Bytes = VectorOf<std::uint8_t, vector_bytes>;
using Shorts = VectorOf<std::uint16_t, vector_bytes / 2>;
using Longs = VectorOf<std::uint32_t, vector_bytes / 4>;

template <typename Elements>
using ElementOf = std::remove_cvref_t<decltype(Elements{}[0])>;

template <typename Elements = Bytes>
Elements read_at(const std::uint8_t* bytes) {
  Elements elements;
  std::memcpy(&elements, bytes, sizeof elements);
  return elements;
}

template <typename Elements>
void write_at(std::uint8_t* bytes, Elements elements) {
  std::memcpy(bytes, &elements, sizeof elements);
}

/// All ones in each byte that equals `value`.
inline Bytes where(Bytes bytes, std::uint8_t value) {
  return reinterpret_cast<Bytes>(bytes == Bytes{} + value);
}

/// Widens the elements of `narrow` that are in one phase. `Wide`'s elements are at least as large.
template <typename Wide, typename Narrow>
Wide phase_of(Narrow narrow, int phase) {
  constexpr int bits = 8 * sizeof(ElementOf<Narrow>);
  return reinterpret_cast<Wide>(narrow) >> bits * phase &
         static_cast<ElementOf<Wide>>((1 << bits) - 1);
}

inline bool has_any(Bytes bytes) {
  const auto words = reinterpret_cast<VectorOf<Word, vector_bytes / 8>>(bytes);
  Word any = 0;
  LIFELAB_UNROLL(4)
  for (int i = 0; i < vector_bytes / 8; ++i) any |= words[i];
  return any != 0;
}

/// Iterates over the rows that a patch reads, which are split into pieces across its tiles.
class RowCursor {
 public:
  explicit RowCursor(const RangePatch& patch) : patch_(patch), pieces_(patch.pieces.data()) {}

  [[nodiscard]] const std::uint8_t* const* pieces() const { return pieces_; }
  /// The row's offset from the start of each piece.
  [[nodiscard]] std::ptrdiff_t offset() const { return y_ * range_tile_side; }

  void advance() {
    if (++y_ < patch_.heights[band_]) return;
    y_ = 0;
    ++band_;
    pieces_ += patch_.widths.size();
  }

 private:
  const RangePatch& patch_;
  const std::uint8_t* const* pieces_;
  std::size_t band_ = 0;
  int y_ = 0;
};

/// Hardware prefetchers are slow to follow this many tiles at once.
inline void prefetch_rows_below(const std::uint8_t* row) {
  prefetch(row[range_rows_ahead * range_tile_side]);
}

/// Joins the pieces of a row, which `vector_at(piece, x)` returns. Anything written past the end of
/// one piece is overwritten by the next.
template <typename VectorAt>
void join_pieces(std::span<const int> widths, std::uint8_t* row, const VectorAt& vector_at) {
  for (std::size_t piece = 0; const int width : widths) {
    std::array<Bytes, vectors_in_tile> vectors;
    LIFELAB_UNROLL(4)
    for (int i = 0; i < vectors_in_tile; ++i) vectors[i] = vector_at(piece, i * vector_bytes);
    LIFELAB_UNROLL(4)
    for (int i = 0; i < vectors_in_tile; ++i) write_at(row + i * vector_bytes, vectors[i]);
    row += width;
    ++piece;
  }
}

/// `Sums` is the vector whose elements are just large enough for a count.
template <typename Sums>
class PatchStepper {
 public:
  PatchStepper(const RangePatch& patch, const RangeProgram& program)
      : patch_(patch),
        program_(program),
        stride_(program.stride),
        width_(patch.columns * range_tile_side + 2 * program.reach),
        changed_(patch.scratch),
        // This aligns every piece but the first to a vector.
        bytes_(changed_ + stride_ + (-program.reach & (vector_bytes - 1))),
        ring_(changed_ + 2 * stride_),
        downward_(ring_ + program.depth * program.row_bytes()) {}

  RangeChanges step() {
    std::memset(changed_, 0, patch_.columns * range_tile_side);
    for (int x = 0; x < range_tile_side; ++x) inside_[x] = x < patch_.last_width ? 0xFF : 0;
    program_.is_square ? step_square() : step_any_shape();
    if (changes_.bottom == 0) return {};
    changes_.right = patch_.columns * range_tile_side;
    while (changed_[changes_.left] == 0) ++changes_.left;
    while (changed_[changes_.right - 1] == 0) --changes_.right;
    return changes_;
  }

 private:
  using Sum = ElementOf<Sums>;
  static constexpr int phases = sizeof(Sum);
  static constexpr int elements = vector_bytes / phases;
  /// Processors move elements cheaply only within 16 bytes.
  static constexpr int block = 16 / phases;

  /// The column sums of a square, which never need more than two bytes.
  using Columns = std::conditional_t<phases == 1, Bytes, Shorts>;
  static constexpr int column_phases = sizeof(ElementOf<Columns>);
  /// The counts of one row of a tile.
  using Counts = std::array<std::array<Sums, phases>, vectors_in_tile>;

  static Sums all(std::uint32_t value) { return Sums{} + static_cast<Sum>(value); }

  /// Element i of the result is element `from(i)` of `sums`, or 0 if that is `elements` or more.
  template <typename From>
  static Sums picked_from(Sums sums, From /*from*/) {
    return [&]<int... Index>(std::integer_sequence<int, Index...>) {
      return shuffled<From{}(Index)...>(sums, Sums{});
    }(std::make_integer_sequence<int, elements>{});
  }

  /// Computes the prefix sums of the elements.
  template <int Distance = 1>
  static Sums running_sums(Sums sums) {
    if constexpr (Distance < block) {
      const auto before = [](int i) {
        return i % block >= Distance ? i - Distance : elements + i + block - Distance;
      };
      return running_sums<2 * Distance>(sums + picked_from(sums, before));
    } else if constexpr (block < elements) {
      const Sums ends = picked_from(sums, [](int i) { return i | (block - 1); });
      return sums + picked_from(ends, [](int i) { return i >= block ? i - block : elements + i; });
    } else {
      return sums;
    }
  }

  /// `sums_at(x, phase)` returns the row to sum, which may be `result` itself.
  template <typename SumsAt>
  void sum_across(std::uint8_t* result, const SumsAt& sums_at) const {
    const std::ptrdiff_t stride = stride_;
    Sums carried{};
    for (int x = 0, end = width_; x < end; x += vector_bytes) {
      std::array<Sums, phases> own;
      Sums together{};
      LIFELAB_UNROLL(4)
      for (int p = 0; p < phases; ++p) together += own[p] = sums_at(x, p);
      const Sums within = running_sums(together);
      Sums sums = carried + within;
      carried += picked_from(within, [](int /*i*/) { return elements - 1; });
      LIFELAB_UNROLL(4)
      for (int p = phases - 1; p >= 0; sums -= own[p--]) write_at(result + p * stride + x, sums);
    }
  }

  /// Puts the weights of the states of the next row into `bytes_`.
  void read_weights(RowCursor& cursor) const {
    const std::span states{program_.state_weights};
    const auto weights_at = [&, pieces = cursor.pieces(), offset = cursor.offset()](
                                std::size_t piece, int x) {
      if (x == 0) prefetch_rows_below(pieces[piece] + offset);
      const Bytes cells = read_at(pieces[piece] + offset + x);
      Bytes weights{};
      for (const StateWeight& each : states) weights |= where(cells, each.state) & each.weight;
      return weights;
    };
    join_pieces(patch_.widths, bytes_, weights_at);
    cursor.advance();
  }

  /// Adds `bytes_` to the downward sums. Each has one row for even `y` and one for odd.
  template <int Slants>
  void sum_down(int y, std::uint8_t* result) const {
    const std::ptrdiff_t row_bytes = program_.row_bytes();
    const std::uint8_t* const weights = bytes_;
    for (int p = 0; p < phases; ++p, result += stride_) {
      std::array<const std::uint8_t*, Slants> above{};
      std::array<std::uint8_t*, Slants> own{};
      for (int i = 0; i < Slants; ++i) {
        above[i] =
            downward_ + (2 * i + (y & 1)) * row_bytes + program_.start_of(p - program_.slants[i]);
        own[i] = downward_ + (2 * i + (~y & 1)) * row_bytes + p * stride_;
      }
      for (int x = 0, end = width_; x < end; x += vector_bytes) {
        Sums sums = phase_of<Sums>(read_at(weights + x), p);
        LIFELAB_UNROLL(4)
        for (int i = 0; i < Slants; ++i) write_at(own[i] + x, sums += read_at<Sums>(above[i] + x));
        write_at(result + x, sums);
      }
    }
  }

  // Both of these read a row one iteration before summing it, and sum it one iteration before using
  // it, because a load stalls on recent stores that cover it in different pieces.

  /// Values left in the sums by an earlier patch appear at both ends of each run, and cancel.
  void step_any_shape() {
    const int row_bytes = program_.row_bytes();
    RowCursor cursor{patch_};
    read_weights(cursor);
    for (int y = -program_.reach - program_.range, latest = 0; y <= patch_.height; ++y) {
      const int before = latest;
      latest = latest + row_bytes < downward_ - ring_ ? latest + row_bytes : 0;
      std::uint8_t* const row = ring_ + latest;
      const std::size_t slants = program_.slants.size();
      if (slants == 0) sum_down<0>(y, row);
      if (slants == 1) sum_down<1>(y, row);
      if (slants == 2) sum_down<2>(y, row);
      if (slants == 3) sum_down<3>(y, row);
      const auto sums_at = [row, stride = stride_](int x, int p) {
        return read_at<Sums>(row + p * stride + x);
      };
      for (int i = 0; i < program_.sums_across; ++i) sum_across(row, sums_at);
      if (y + 1 < patch_.height) read_weights(cursor);
      if (y > 0) finish_row<false>(y - 1, before);
    }
  }

  /// Writes to `bytes_` the change in each column's sum, plus 1, as a row enters the square and,
  /// with `Leaves`, another leaves it.
  template <bool Leaves>
  void read_changes(RowCursor& entering, RowCursor& leaving) const {
    const auto changes_at = [in = entering.pieces(), in_offset = entering.offset(),
                             out = leaving.pieces(),
                             out_offset = leaving.offset()](std::size_t piece, int x) {
      if (x == 0) prefetch_rows_below(in[piece] + in_offset);
      const Bytes changes = 1 - where(read_at(in[piece] + in_offset + x), 1);
      return Leaves ? changes + where(read_at(out[piece] + out_offset + x), 1) : changes;
    };
    join_pieces(patch_.widths, bytes_, changes_at);
    entering.advance();
    if (Leaves) leaving.advance();
  }

  void add_changes(std::uint8_t* columns) const {
    const std::uint8_t* const changes = bytes_;
    const std::ptrdiff_t stride = stride_;
    for (int x = 0, end = width_; x < end; x += vector_bytes) {
      const Bytes one_more = read_at(changes + x);
      LIFELAB_UNROLL(4)
      for (int p = 0; p < column_phases; ++p) {
        std::uint8_t* const place = columns + p * stride + x;
        write_at(place, read_at<Columns>(place) + phase_of<Columns>(one_more, p) - 1);
      }
    }
  }

  void step_square() {
    const int row_bytes = program_.row_bytes();
    std::memset(downward_, 0, row_bytes);
    const auto columns_at = [columns = downward_, stride = stride_](int x, int p) {
      return phase_of<Sums>(read_at<Columns>(columns + p % column_phases * stride + x),
                            p / column_phases);
    };
    RowCursor entering{patch_};
    RowCursor leaving{patch_};
    read_changes<false>(entering, leaving);
    for (int y = -program_.reach - program_.range; y <= patch_.height; ++y) {
      add_changes(downward_);
      if (y >= 0) sum_across(ring_ + y % 2 * row_bytes, columns_at);
      if (y + 1 < patch_.height) {
        y + program_.reach >= program_.range ? read_changes<true>(entering, leaving)
                                             : read_changes<false>(entering, leaving);
      }
      if (y > 0) finish_row<true>(y - 1, (y - 1) % 2 * row_bytes);
    }
  }

  /// Calls `add(count, sums)` for each vector of the counts, with the sums at the tap.
  template <typename Add>
  static void take(Counts& counts, const RangeTap& tap, const std::uint8_t* row, const Add& add) {
    LIFELAB_UNROLL(4)
    for (int p = 0; p < phases; ++p) {
      LIFELAB_UNROLL(4)
      for (int i = 0; i < vectors_in_tile; ++i)
        add(counts[i][p], read_at<Sums>(row + tap.starts[p] + i * vector_bytes));
    }
  }

  template <bool IsSquare>
  [[nodiscard]] Counts count(int x, int latest) const {
    const auto plus = [](Sums& total, Sums sums) { total += sums; };
    const auto minus = [](Sums& total, Sums sums) { total -= sums; };
    const std::uint8_t* const ring = ring_ + x;
    Counts counts;  // cleared one by one, or the compiler would keep them in memory
    LIFELAB_UNROLL(16)
    for (int i = 0; i < vectors_in_tile * phases; ++i) counts[i / phases][i % phases] = Sums{};
    if constexpr (IsSquare) {
      take(counts, program_.taps[0].front(), ring + latest, plus);
      take(counts, program_.taps[1].front(), ring + latest, minus);
    } else {
      const auto row_of = [&, all_rows = downward_ - ring_](const RangeTap& tap) {
        return ring + (latest - tap.back) + (latest < tap.back ? all_rows : 0);
      };
      for (const RangeTap& tap : program_.taps[0]) take(counts, tap, row_of(tap), plus);
      for (const RangeTap& tap : program_.taps[1]) take(counts, tap, row_of(tap), minus);
      for (const RangeTap& tap : program_.taps[2]) {
        const Sums weight = all(static_cast<std::uint32_t>(tap.weight));
        take(counts, tap, row_of(tap), [&](Sums& total, Sums sums) { total += sums * weight; });
      }
    }
    return counts;
  }

  /// All ones in the byte of each cell whose count passes any of the tests.
  static std::array<Bytes, vectors_in_tile> passing(const Counts& counts,
                                                    std::span<const CountTest> tests) {
    std::array<Bytes, vectors_in_tile> cells{};
    for (const CountTest& test : tests) {
      LIFELAB_UNROLL(4)
      for (int i = 0; i < vectors_in_tile; ++i) {
        LIFELAB_UNROLL(4)
        for (int p = 0; p < phases; ++p) {
          const auto passes = counts[i][p] - all(test.first) <= all(test.length);
          cells[i] |= reinterpret_cast<Bytes>(reinterpret_cast<Sums>(passes) & all(0xFFU << 8 * p));
        }
      }
    }
    return cells;
  }

  static void hand_over(const Counts& counts, std::uint32_t* row) {
    std::array<Sum, range_tile_side> sums;
    LIFELAB_UNROLL(16)
    for (int i = 0; i < vectors_in_tile * phases; ++i)
      write_at(reinterpret_cast<std::uint8_t*>(&sums[i * elements]),
               counts[i / phases][i % phases]);
    for (int x = 0; x < range_tile_side; ++x)
      row[x] = sums[(x & -vector_bytes) + x % phases * elements + x % vector_bytes / phases];
  }

  template <bool IsSquare>
  void finish_row(int y, int latest) {
    const int columns = patch_.columns;
    const int start = (patch_.top + y) % range_tile_side * range_tile_side;
    const RangePatch::Target* target =
        &patch_.targets[(patch_.top + y) / range_tile_side * columns];
    const std::span births{program_.births};
    const std::span survivals{program_.survivals};
    const std::uint8_t last_state = program_.last_state;
    std::uint32_t* const wanted = patch_.counts;
    std::uint8_t* const changed = changed_;
    Bytes any{};
    for (int x = 0, end = columns * range_tile_side; x < end; x += range_tile_side, ++target) {
      const Counts counts = count<IsSquare>(x, latest);
      if (wanted != nullptr) [[unlikely]] {
        hand_over(counts, wanted + y * end + x);
        continue;
      }
      const auto born = passing(counts, births);
      const auto survives = passing(counts, survivals);
      const std::uint8_t* const cells = target->cells + start;
      std::uint8_t* const result = target->next + start;
      prefetch_rows_below(result);
      LIFELAB_UNROLL(4)
      for (int i = 0; i < vectors_in_tile; ++i) {
        const int at = i * vector_bytes;
        const Bytes states = read_at(cells + at);
        const Bytes lives = (where(states, 0) & born[i]) | (where(states, 1) & survives[i]);
        const Bytes ages = ~(lives | where(states, 0) | where(states, last_state));
        Bytes next = ((states + 1) & ages) - lives;
        if (x + range_tile_side == end) next &= read_at(&inside_[at]);
        const Bytes differences = next ^ read_at(result + at);
        write_at(result + at, next);
        write_at(changed + x + at, read_at(changed + x + at) | differences);
        any |= differences;
      }
    }
    if (!has_any(any)) return;
    if (changes_.bottom == 0) changes_.top = y;
    changes_.bottom = y + 1;
  }

  const RangePatch& patch_;
  const RangeProgram& program_;
  std::ptrdiff_t stride_;
  int width_;              // the width of the rows that are read
  std::uint8_t* changed_;  // not 0 for the columns in which a cell has changed
  std::uint8_t* bytes_;    // the latest row that was read
  std::uint8_t* ring_;
  std::uint8_t* downward_;
  std::array<std::uint8_t, range_tile_side> inside_{};  // all ones for the last cells on the grid
  RangeChanges changes_;
};

}  // namespace
}  // namespace lifelab::LIFELAB_BUILD
