#include "world/tree/node.hpp"

#include <utility>
#include <vector>

#include "support/poll.hpp"

namespace lifelab {
namespace {

/// Freeing a branch recursively frees its quadrants, which for a huge tree would overflow a small
/// stack. So nodes below a certain depth are deferred until the outermost branch has freed the
/// rest.
struct SafelyFreedBranch : Branch {
  explicit SafelyFreedBranch(Branch branch) : Branch(std::move(branch)) {}

  ~SafelyFreedBranch() {
    constexpr int most_nested = 64;
    thread_local int nested = 0;
    thread_local std::vector<Quadrants>* outermost_list = nullptr;
    if (nested == most_nested) {
      outermost_list->push_back(std::move(quadrants));
      return;
    }
    std::vector<Quadrants> deferred;
    if (nested++ == 0) outermost_list = &deferred;
    for (NodePtr& quadrant : quadrants) quadrant.reset();
    while (!deferred.empty()) {
      const Quadrants freed_next = std::move(deferred.back());
      deferred.pop_back();
    }
    if (--nested == 0) outermost_list = nullptr;
  }
};

}  // namespace

NodePtr seal(std::shared_ptr<Leaf> leaf) {
  poll_control(1);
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
  return std::make_shared<SafelyFreedBranch>(Branch{std::move(totals), std::move(quadrants)});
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
