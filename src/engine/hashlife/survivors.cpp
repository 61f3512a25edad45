#include "engine/hashlife/survivors.hpp"

namespace lifelab::hashlife {

Survivors::Marks::Marks(Id size) : bits(size / 64 + 1), before(bits.size()) { add(0); }

bool Survivors::Marks::add(Id id) {
  if (has(id)) return false;
  bits[id / 64] |= Word{1} << id % 64;
  ++count;
  return true;
}

void Survivors::Marks::count_before() {
  for (std::size_t i = 1; i < bits.size(); ++i)
    before[i] = before[i - 1] + std::popcount(bits[i - 1]);
}

Id Survivors::Marks::new_id(Id id) const {
  return before[id / 64] + std::popcount(bits[id / 64] & low_bits(static_cast<int>(id % 64)));
}

template <typename Visit>
void Survivors::Marks::for_each(const Visit& visit) const {
  Id next = 0;
  for (Id word = 0; word < bits.size(); ++word) {
    for (Word rest = bits[word]; rest != 0; rest &= rest - 1)
      visit(64 * word + std::countr_zero(rest), next++);
  }
}

Survivors::Survivors(Store& store, const Roots& roots, Keep keep, const Poll& poll)
    : store_(&store), nodes_(store.nodes.size()), leaves_(store.leaves.size()) {
  // An explicit stack instead of recursion, since a collection may start deep inside a step.
  std::vector<Id> unvisited;
  const auto mark = [&](Id id) {
    if ((id & leaf_bit) != 0) {
      leaves_.add(id & ~leaf_bit);
    } else if (!is_marker(id) && nodes_.add(id)) {
      if (nodes_.count % 8192 == 0) poll();
      unvisited.push_back(id);
    }
  };
  for (const Id* root : roots) mark(*root);
  while (!unvisited.empty()) {
    const NodeRecord& node = store.nodes[unvisited.back()];
    unvisited.pop_back();
    for (const Id child : node.key) mark(child);
    if (keep == Keep::futures) mark(node.future);
  }
}

Id Survivors::renumbered(Id id) const {
  if (is_marker(id)) return id;
  const Marks& marks = (id & leaf_bit) != 0 ? leaves_ : nodes_;
  return marks.has(id & ~leaf_bit) ? marks.new_id(id & ~leaf_bit) | (id & leaf_bit) : unknown;
}

void Survivors::compact(const Roots& roots) {
  nodes_.count_before();
  leaves_.count_before();
  nodes_.for_each([this](Id from, Id to) {
    NodeRecord node = store_->nodes[from];
    for (Id& child : node.key) child = renumbered(child);
    node.future = renumbered(node.future);
    store_->nodes[to] = node;
  });
  leaves_.for_each([this](Id from, Id to) { store_->leaves[to] = store_->leaves[from]; });
  store_->nodes.truncate(nodes_.count);
  store_->leaves.truncate(leaves_.count);
  for (Id* root : roots) *root = renumbered(*root);
}

}  // namespace lifelab::hashlife
