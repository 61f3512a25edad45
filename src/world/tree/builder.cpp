#include "world/tree/builder.hpp"

#include <algorithm>
#include <bit>

#include <lifelab/error.hpp>

#include "support/text.hpp"

namespace lifelab {

struct QuadtreeBuilder::Entry {
  std::uint64_t column;
  std::uint64_t row;
  NodePtr leaf;
};

/// Joins leaves whose columns and rows differ only in their lowest `depth` bits. `previous` holds
/// the last node at each depth, which is reused if equal, so that a long run takes few nodes.
NodePtr QuadtreeBuilder::join(std::span<Entry> entries, int depth, std::span<NodePtr> previous) {
  if (entries.empty()) return nullptr;
  NodePtr& node = previous[depth];
  if (depth == 0) {
    NodePtr leaf = std::move(entries.front().leaf);
    return rows_of(leaf.get()) == rows_of(node.get()) ? node : node = std::move(leaf);
  }
  spend(bytes_per_branch);
  const std::uint64_t half = std::uint64_t{1} << (depth - 1);
  const auto is_north = [half](const Entry& entry) { return (entry.row & half) == 0; };
  const auto is_west = [half](const Entry& entry) { return (entry.column & half) == 0; };
  const auto south = std::partition(entries.begin(), entries.end(), is_north);
  const auto north_east = std::partition(entries.begin(), south, is_west);
  const auto south_east = std::partition(south, entries.end(), is_west);
  const auto part = [&](auto first, auto last) { return join({first, last}, depth - 1, previous); };
  Quadrants quadrants{part(entries.begin(), north_east), part(north_east, south),
                      part(south, south_east), part(south_east, entries.end())};
  return quadrants == quadrants_of(node.get()) ? node : node = make_branch(std::move(quadrants));
}

void MemoryBudget::check(double bytes) const {
  if (bytes > limit) throw MemoryError("the pattern needs more than " + describe_bytes(limit));
}

void QuadtreeBuilder::spend(double bytes) {
  if (budget_ != nullptr) budget_->spend(bytes);
}

Bitmap& QuadtreeBuilder::leaf(std::int64_t column, std::int64_t row) {
  std::shared_ptr<Leaf>& leaf = leaves_[{column, row}];
  if (!leaf) {
    leaf = std::make_shared<Leaf>();
    spend(bytes_per_leaf);
  }
  if (const auto slot = static_cast<std::uint64_t>(column); slot < 2 * leaves_.size() + 64) {
    if (slot >= latest_.size()) latest_.resize(slot + 1);
    latest_[slot] = {row, &leaf->rows};
  }
  return leaf->rows;
}

Quadtree QuadtreeBuilder::finish() {
  Cell corner{std::numeric_limits<std::int64_t>::max(), std::numeric_limits<std::int64_t>::max()};
  for (const auto& [place, leaf] : leaves_) {
    corner = {std::min(corner.x, place.x), std::min(corner.y, place.y)};
  }
  std::vector<Entry> entries;
  entries.reserve(leaves_.size());
  std::uint64_t bits_in_use = 0;
  for (auto& [place, leaf] : leaves_) {
    const std::uint64_t column = static_cast<Word>(place.x) - static_cast<Word>(corner.x);
    const std::uint64_t row = static_cast<Word>(place.y) - static_cast<Word>(corner.y);
    bits_in_use |= column | row;
    entries.push_back({column, row, seal(std::move(leaf))});
  }
  leaves_.clear();
  latest_.clear();
  const int depth = static_cast<int>(std::bit_width(bits_in_use));
  std::vector<NodePtr> previous(depth + 1);
  return Quadtree{join(entries, depth, previous), leaf_level + depth,
                  BigInt{corner.x} << leaf_level, BigInt{corner.y} << leaf_level}
      .trimmed();
}

}  // namespace lifelab
