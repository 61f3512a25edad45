#include "engine/profile.hpp"

#include <unordered_set>

#include "support/stack.hpp"

namespace lifelab {
namespace {

constexpr double many_leaves = 100;  // below this, every engine is fast enough

Word hash_of(const Bitmap& rows) {
  Word hash = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) hash += mix(rows[y] + y);
  return hash;
}

/// The share of a leaf's 8×8 blocks that have a live cell.
double coverage(const Bitmap& rows) {
  int blocks = 0;
  for (std::size_t y = 0; y < rows.size(); y += 8) {
    const Word columns = any_bits(std::span{rows}.subspan(y, 8));
    for (int x = 0; x < leaf_size; x += 8) blocks += (columns >> x & 0xFF) != 0 ? 1 : 0;
  }
  return blocks / 64.0;
}

}  // namespace

const Profile::Counts& Profile::counts() const {
  if (counts_) return *counts_;
  Counts counts;
  std::unordered_set<const Node*> shared;
  std::unordered_set<Word> hashes;
  const auto visit = [&](const auto& self, const NodePtr& node, int level) -> void {
    if (!node || (node.use_count() > 1 && !shared.insert(node.get()).second)) return;
    if (level > leaf_level) {
      ++counts.branches;
      for (const NodePtr& quadrant : quadrants_of(node.get())) self(self, quadrant, level - 1);
    } else if (hashes.insert(hash_of(rows_of(node.get()))).second) {
      ++counts.distinct_leaves;
      counts.covered_leaves += coverage(rows_of(node.get()));
    }
  };
  with_stack_for(cells().level, [&] { visit(visit, cells().root, cells().level); });
  return *(counts_ = counts);
}

bool Profile::is_threadlike() const {
  constexpr double cells_in_each = 25;     // five gliders
  constexpr double branches_for_each = 3;  // an isolated leaf has many branches to itself
  const double leaves = cells().leaves();
  return leaves > many_leaves && cells().population().to_double() < cells_in_each * leaves &&
         counts().branches < branches_for_each * leaves;
}

bool Profile::is_repetitive() const {
  constexpr double copies_of_each = 3;  // where HashLife and `tiles` break even
  const double leaves = cells().leaves();
  return leaves > many_leaves && leaves > copies_of_each * distinct_leaves();
}

bool Profile::is_soup() const {
  // A gun or a spaceship can be as dense as a soup, but it leaves wider gaps, and so does ash.
  const double leaves = cells().leaves();
  return !is_small() && counts().covered_leaves > leaves / 2;
}

}  // namespace lifelab
