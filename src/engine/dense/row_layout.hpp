#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernel/sweep_layout.hpp"

namespace lifelab {

/// Maps the cells of a row to the interleaved words that `Sweep` describes.
class RowLayout {
 public:
  RowLayout(std::int64_t width, std::int64_t vectors, int lanes);

  [[nodiscard]] std::int64_t vectors() const { return vectors_; }
  [[nodiscard]] std::int64_t words() const { return vectors_ * lanes_; }
  /// The number of unused positions after the grid's last column.
  [[nodiscard]] std::int64_t slack() const { return 64 * words() - width_; }
  /// The bits that are cells of the grid.
  [[nodiscard]] const std::vector<Word>& inside() const { return inside_; }

  /// The word of a row that has cell `x`, and the bit of that word.
  [[nodiscard]] std::size_t word_of(std::int64_t x) const {
    return order_[x - bit_of(x) * words()];
  }
  [[nodiscard]] int bit_of(std::int64_t x) const { return static_cast<int>(x / words()); }
  [[nodiscard]] bool get(const Word* row, std::int64_t x) const {
    return (row[word_of(x)] >> bit_of(x) & 1) != 0;
  }

  /// These convert up to 64 rows at once, from and to `words()` plain squares side by side.
  /// `interleave` overwrites the squares, and `deinterleave` drops anything past the last column.
  void interleave(std::span<Bitmap> squares, std::span<Word* const> rows) const;
  void deinterleave(std::span<Word* const> rows, std::span<Bitmap> squares) const;

  /// The moves that copy `depth` columns from each edge of a torus to just beyond the opposite
  /// edge.
  [[nodiscard]] std::vector<BitMove> ghost_columns(int depth) const;

 private:
  std::int64_t width_;
  std::int64_t vectors_;
  int lanes_;
  std::vector<std::size_t> order_;  // the word for each x below `words()`
  std::vector<Word> inside_;
};

}  // namespace lifelab
