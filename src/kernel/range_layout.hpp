// What the kernel needs to step a range rule, with one byte per cell.
//
// The kernel does not add up a cell's neighbors one by one. It keeps running sums along rows,
// columns or diagonals. A run of neighbors is then the difference of the sums at its two ends, a
// square needs four sums, and so on. Each position read is a *tap*. The sums overflow, which is
// harmless as long as the count itself fits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lifelab {

/// The side of a tile. Its cells are in reading order.
inline constexpr int range_tile_side = 64;
/// The kernel reads past the end of a row and prefetches the rows below, so a tile's memory needs
/// this many extra rows.
inline constexpr int range_rows_ahead = 4;

/// A row of n-byte sums is stored in n *phases*: for 2 bytes, the even columns and then the odd
/// ones. Shifts alone can then turn a vector of cells into n vectors of sums.
inline constexpr int most_phases = 4;

struct RangeTap {
  int back;  ///< bytes from the latest row of sums back to the tap's row
  int weight;
  std::array<int, most_phases> starts;  ///< bytes into that row, for each phase of the counts
};

/// The counts from `first` to `first + length`, modulo the size of a sum.
struct CountTest {
  std::uint32_t first;
  std::uint32_t length;
};

struct StateWeight {
  std::uint8_t state;
  std::uint8_t weight;
};

struct RangeProgram {
  int range = 0;
  /// How far the kernel reads to the left, to the right and above. Below, it reads `range`.
  int reach = 0;
  int phases = 1;
  /// The bytes in one phase, and in a row of cells.
  int stride = 0;
  /// The number of rows of sums in the ring buffer.
  int depth = 1;

  /// If set, the column sums slide down with the square, so all taps are in one row.
  bool is_square = false;
  /// How many times the cells are summed along the rows.
  int sums_across = 0;
  /// The slope of each downward sum, in columns to the right per row: -1, 0 or 1.
  std::vector<int> slants{};
  /// The taps of weight 1, those of weight -1, and the rest.
  std::array<std::vector<RangeTap>, 3> taps{};

  std::vector<StateWeight> state_weights{};  ///< only the nonzero weights
  std::vector<CountTest> births{};
  std::vector<CountTest> survivals{};
  std::uint8_t last_state = 1;

  /// The offset of column `x` in a row of sums. `x` may be -1.
  [[nodiscard]] int start_of(int x) const { return (x & (phases - 1)) * stride + (x & -phases); }
  [[nodiscard]] int row_bytes() const { return phases * stride; }
  /// Two rows of cells, the ring buffer, and two rows for each downward sum.
  [[nodiscard]] std::size_t scratch_bytes() const {
    return (2 + (depth + 2 * slants.size()) * phases) * stride;
  }
};

/// A rectangle to step. Its width is whole tiles, but it can start and end at any row.
struct RangePatch {
  struct Target {
    const std::uint8_t* cells;
    /// Holds the previous generation, until it is overwritten with the next.
    std::uint8_t* next;
  };

  /// The area that the patch reads is split into pieces that each lie in one tile. These are their
  /// widths, their heights, and their top-left cells in reading order.
  std::span<const int> widths;
  std::span<const int> heights;
  std::span<const std::uint8_t* const> pieces;

  std::span<const Target> targets;  ///< its tiles in reading order
  int columns;                      ///< the width in tiles
  int last_width;                   ///< how many cells of the last tile's width are on the grid
  int top;                          ///< the first row, in its tile
  int height;

  std::uint8_t* scratch;
  /// If set, the kernel steps nothing and writes the counts here in reading order, modulo a sum's
  /// size.
  std::uint32_t* counts;
};

/// The bounds of the cells that differ from those they overwrote, relative to the patch's top-left.
/// `right` and `bottom` are exclusive, so `bottom` is 0 if nothing changed.
struct RangeChanges {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

}  // namespace lifelab
