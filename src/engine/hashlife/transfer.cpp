#include "engine/hashlife/transfer.hpp"

#include <unordered_map>

#include "support/stack.hpp"

namespace lifelab::hashlife {
namespace {

static_assert(square_level == leaf_level);

struct Importer {
  Worker& worker;
  RowOrder order;
  const std::function<void()>& check_stop;
  Memo<1, Id> memo{};
  std::size_t imported = 0;

  Id import(const Node* node, int level) {
    if (node == nullptr) return 0;
    return memo.recall({node}, [&] {
      constexpr std::size_t nodes_between_checks = 1 << 14;
      if (++imported % nodes_between_checks == 0) on_calling_thread(check_stop);
      Children children{};
      for (int i = 0; i < 4; ++i) {
        children[i] = level == square_level ? import_leaf(rows_of(node), i)
                                            : import(quadrants_of(node)[i].get(), level - 1);
      }
      worker.make_room();
      return worker.join(children);
    });
  }

  Id import_leaf(const Bitmap& rows, int quadrant) {
    LeafCells cells;
    for (int y = 0; y < 32; ++y) {
      cells.rows[order[y]] = static_cast<LeafRow>(rows[quadrant / 2 * 32 + y] >> quadrant % 2 * 32);
    }
    worker.make_room();
    return worker.add_leaf(cells);
  }
};

struct Exporter {
  const Store& store;
  RowOrder order;
  std::unordered_map<Id, NodePtr> done{};

  NodePtr node_of(Id id, int level) {
    if (id == 0) return nullptr;
    NodePtr& node = done[id];
    if (node) return node;
    const Children& children = store.children(id);
    if (level == square_level) return node = make_leaf(bitmap_of(store.quadrants(children), order));
    Quadrants quadrants;
    for (int i = 0; i < 4; ++i) quadrants[i] = node_of(children[i], level - 1);
    return node = make_branch(std::move(quadrants));
  }
};

double unseen_bytes(Id id, const Store& store, std::vector<bool>& seen) {
  constexpr double memo_entry = 56;
  if (id == 0 || seen[id]) return 0;
  seen[id] = true;
  const Children& children = store.children(id);
  if (((children[0] | children[1] | children[2] | children[3]) & leaf_bit) != 0)
    return bytes_per_leaf + memo_entry;
  double bytes = bytes_per_branch + memo_entry;
  for (const Id child : children) bytes += unseen_bytes(child, store, seen);
  return bytes;
}

}  // namespace

RowOrder row_order(int lanes) {
  RowOrder order{};
  for (int y = 0; y < 32; ++y) order[y] = leaf_slot_of_row(y, lanes);
  return order;
}

Bitmap bitmap_of(const LeafQuadrants& leaves, const RowOrder& order) {
  const auto [nw, ne, sw, se] = leaves;
  Bitmap rows;
  for (int y = 0; y < 32; ++y) {
    const int slot = order[y];
    rows[y] = nw->rows[slot] | Word{ne->rows[slot]} << 32;
    rows[y + 32] = sw->rows[slot] | Word{se->rows[slot]} << 32;
  }
  return rows;
}

Id Worker::import_root(const StateNodes& nodes, int level, const EngineContext& context) {
  Importer importer{*this, row_order(kernel_.lanes), context.check_stop};
  return with_stack_for(level, [&] { return importer.import(nodes[0].get(), level); });
}

StateNodes Worker::export_root(Id root, int level) const {
  Exporter exporter{store_, row_order(kernel_.lanes)};
  return {with_stack_for(level, [&] { return exporter.node_of(root, level); })};
}

double export_bytes(Id node, int level, const Store& store) {
  std::vector<bool> seen(store.nodes.size());
  return with_stack_for(level, [&] { return unseen_bytes(node, store, seen); });
}

}  // namespace lifelab::hashlife
