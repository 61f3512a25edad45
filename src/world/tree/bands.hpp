// Walks through a quadtree in reading order.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "support/big_math.hpp"
#include "world/tree/quadtree.hpp"

namespace lifelab {

/// Yields the leaves one band of 64 rows at a time, skipping empty bands. Columns and rows of
/// leaves are relative to the leaf that holds the top-left of the bounds.
class Bands {
 public:
  struct Entry {
    std::uint64_t column;
    const Node* node;
  };

  /// The bounds may be up to 2^`max_extent_bits` cells wide and high; more throws `Error`.
  static constexpr int max_extent_bits = 66;
  explicit Bands(const Quadtree& tree);

  /// Moves to the next band, or to the first; false at the end.
  bool next();

  [[nodiscard]] std::uint64_t row() const { return band_.row; }
  /// From left to right.
  [[nodiscard]] std::span<const Entry> leaves() const { return *band_.entries; }
  /// The position of the top-left cell of leaf (0, 0).
  [[nodiscard]] const Offset& origin() const { return origin_; }

 private:
  /// A row of nodes of one level. Copies of a `Bands` share the entries.
  struct Strip {
    int level = 0;
    std::uint64_t row = 0;
    std::shared_ptr<const std::vector<Entry>> entries;
  };

  NodePtr root_;
  Offset origin_;
  std::vector<Strip> pending_;  // the topmost strip is last
  Strip band_;
};

/// Throws `Error` if there are too many cells to iterate over, or they are more than 2^64 apart.
void check_listable(const Quadtree& tree);
/// Calls `check_listable`, and checks that every live cell's position fits in a `Cell`.
void check_cells_fit(const Quadtree& tree);

/// Calls `visit(y, row)` for each row of `area` that has live cells, from the top, with the row as
/// words. All the cells must lie in `area`.
void for_each_row(const Quadtree& tree, const Window& area,
                  const std::function<void(std::uint64_t, std::span<const Word>)>& visit);

/// Calls `visit(x, y, length)` for each horizontal run of live cells, in reading order. Positions
/// are relative to (`left`, `top`), modulo 2^64.
template <typename Visit>
void for_each_run(const Quadtree& tree, const BigInt& left, const BigInt& top, Visit visit) {
  Bands bands{tree};
  const std::uint64_t x0 = low_word(bands.origin().dx - left);
  const std::uint64_t y0 = low_word(bands.origin().dy - top);
  while (bands.next()) {
    for (int row = 0; row < leaf_size; ++row) {
      const std::uint64_t y = y0 + bands.row() * leaf_size + row;
      std::uint64_t start = 0;
      std::uint64_t end = 0;
      for (const auto& [column, leaf] : bands.leaves()) {
        const std::uint64_t x = x0 + column * leaf_size;
        const Word cells = static_cast<const Leaf*>(leaf)->rows[row];
        Word lasts = cells & ~(cells >> 1);
        for (Word firsts = cells & ~(cells << 1); firsts != 0; firsts &= firsts - 1) {
          const std::uint64_t first = x + std::countr_zero(firsts);
          if (first != end) {
            if (end != start) visit(start, y, end - start);
            start = first;
          }
          end = x + std::countr_zero(lasts) + 1;
          lasts &= lasts - 1;
        }
      }
      if (end != start) visit(start, y, end - start);
    }
  }
}

}  // namespace lifelab
