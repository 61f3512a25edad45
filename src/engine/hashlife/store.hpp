#pragma once

#include <vector>

#include "engine/engine.hpp"
#include "engine/hashlife/records.hpp"

namespace lifelab::hashlife {

/// Pointers to all the ids in use. A collection renumbers them.
using Roots = std::vector<Id*>;

/// The two tables, which share one memory budget. Only one thread at a time may call its functions,
/// and only while no other thread uses the tables and every worker has returned its `Block`s.
class Store {
 public:
  /// With `has_notes`, each node has a `Table::note`.
  Store(const EngineContext& context, bool has_notes);

  [[nodiscard]] const Children& children(Id node) const { return nodes[node].key; }
  [[nodiscard]] const LeafCells& cells(Id leaf) const { return leaves[leaf & ~leaf_bit].key; }
  [[nodiscard]] LeafQuadrants quadrants(const Children& four) const {
    return {&cells(four[0]), &cells(four[1]), &cells(four[2]), &cells(four[3])};
  }
  /// For each of the four nodes, the child that touches the other three.
  [[nodiscard]] Children innermost(const Children& four) const {
    return {children(four[0])[3], children(four[1])[2], children(four[2])[1], children(four[3])[0]};
  }
  void prefetch_leaves(Id square) const {
    for (const Id leaf : children(square)) leaves.prefetch_id(leaf & ~leaf_bit);
  }
  [[nodiscard]] double bytes() const { return nodes.bytes() + leaves.bytes(); }

  /// The number of ids in a block.
  [[nodiscard]] Id node_block() const { return node_block_; }
  [[nodiscard]] Id leaf_block() const { return node_block_ / 4; }

  /// Makes room for `blocks` blocks in each table. It grows them if the budget allows, and
  /// otherwise collects garbage, unless `roots` is null. Throws `MemoryError` if neither is enough.
  void make_room(unsigned blocks, const Roots* roots, const Poll& poll);

  /// Drops all futures and frees all memory that `roots` do not need.
  void shrink(const Roots& roots);

  Table<NodeRecord> nodes;
  Table<LeafRecord> leaves;

 private:
  template <typename Record>
  bool grow(Table<Record>& table, Id wanted);
  void collect(Id wanted_nodes, Id wanted_leaves, const Roots& roots, const Poll& poll);
  [[nodiscard]] double budget() const { return static_cast<double>(context_.memory); }

  const EngineContext& context_;
  Id node_block_;
};

}  // namespace lifelab::hashlife
