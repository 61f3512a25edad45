#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include <lifelab/cell.hpp>

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// The bytes that one or more builders may use together.
struct MemoryBudget {
  double limit = 0;
  double spent = 0;

  /// Throws `MemoryError` if `bytes` are over the limit.
  void check(double bytes) const;
  void spend(double bytes) { check(spent += bytes); }
};

/// Collects cells in any order, writing them directly into the new tree's leaves.
class QuadtreeBuilder {
 public:
  /// The leaf whose top-left cell is (64 * `column`, 64 * `row`). The reference stays valid.
  Bitmap& leaf(std::int64_t column, std::int64_t row);

  void add(const Cell& cell) { add_word(cell.x >> leaf_level, cell.y, Word{1} << (cell.x & 63)); }

  /// Adds up to 64 cells of row `y`, starting at x = 64 * `column`.
  void add_word(std::int64_t column, std::int64_t y, Word cells) {
    if (cells == 0) return;
    const auto slot = static_cast<std::uint64_t>(column);
    const bool known = slot < latest_.size() && latest_[slot].row == y >> leaf_level;
    (known ? *latest_[slot].rows : leaf(column, y >> leaf_level))[y & 63] |= cells;
  }

  /// Charges later additions and `finish` to `budget`, which must outlive those calls.
  void charge_to(MemoryBudget& budget) { budget_ = &budget; }

  /// Returns the cells and leaves the builder empty.
  Quadtree finish();

 private:
  struct Entry;
  struct Latest {
    std::int64_t row = std::numeric_limits<std::int64_t>::min();  // no leaf has this one
    Bitmap* rows = nullptr;
  };

  void spend(double bytes);
  NodePtr join(std::span<Entry> entries, int depth, std::span<NodePtr> previous);

  std::unordered_map<Cell, std::shared_ptr<Leaf>> leaves_;
  std::vector<Latest> latest_;  // per column, so that adding row by row needs few lookups
  MemoryBudget* budget_ = nullptr;
};

}  // namespace lifelab
