#include "world/tree/node.hpp"

#include <algorithm>
#include <utility>

namespace lifelab {

NodePtr seal(std::shared_ptr<Leaf> leaf) {
  const std::uint64_t population = count_bits(leaf->rows);
  if (population == 0) return nullptr;
  leaf->population = population;
  leaf->leaves = 1;
  return leaf;
}

NodePtr make_leaf(const Bitmap& rows) {
  if (any_bits(rows) == 0) return nullptr;
  return seal(std::make_shared<Leaf>(Leaf{{}, rows}));
}

NodePtr make_branch(Quadrants quadrants) {
  Node totals;
  for (const NodePtr& quadrant : quadrants) {
    if (!quadrant) continue;
    totals.population += quadrant->population;
    totals.leaves += quadrant->leaves;
  }
  if (totals.leaves == 0) return nullptr;
  return std::make_shared<Branch>(Branch{std::move(totals), std::move(quadrants)});
}

const Bitmap& rows_of(const Node* leaf) {
  static constexpr Bitmap empty{};
  return leaf != nullptr ? static_cast<const Leaf*>(leaf)->rows : empty;
}

const Quadrants& quadrants_of(const Node* branch) {
  static const Quadrants empty{};
  return branch != nullptr ? static_cast<const Branch*>(branch)->quadrants : empty;
}

}  // namespace lifelab
