#include "engine/hashlife/store.hpp"

#include "engine/hashlife/survivors.hpp"

namespace lifelab::hashlife {
namespace {

constexpr std::uint64_t roomy = 256 << 20;

Id as_capacity(double records) { return static_cast<Id>(std::min<double>(records, first_marker)); }

}  // namespace

Store::Store(const EngineContext& context, bool has_notes)
    : nodes(context.memory >= roomy, has_notes),
      leaves(context.memory >= roomy, false),
      context_(context),
      node_block_(
          static_cast<Id>(std::clamp(budget() / 8192 / context.pool.size(), 64.0, 1024.0))) {
  nodes.resize(4 * node_block());
  leaves.resize(4 * leaf_block());
}

template <typename Record>
bool Store::grow(Table<Record>& table, Id wanted) {
  if (table.size() + wanted <= table.capacity()) return true;
  const double spare = (budget() - bytes()) / table.bytes_per_record();
  const double more =
      std::max<double>(table.capacity() * (table.bytes() < 1e6 ? 3.0 : 1.0), wanted);
  const Id capacity = as_capacity(table.capacity() + std::clamp(spare, 0.0, more));
  // Growing rebuilds the index, which is not worthwhile for less than an eighth more room.
  if (capacity < table.size() + std::max(wanted, table.size() / 8)) return false;
  table.resize(capacity);
  return true;
}

void Store::make_room(unsigned blocks, const Roots* roots, const Poll& poll) {
  const Id wanted_nodes = blocks * node_block();
  const Id wanted_leaves = blocks * leaf_block();
  if (!grow(nodes, wanted_nodes) || !grow(leaves, wanted_leaves)) {
    if (roots == nullptr) context_.refuse_memory();
    collect(wanted_nodes, wanted_leaves, *roots, context_.is_sliced ? Poll{[] {}} : poll);
  }
  if (!nodes.is_indexed()) nodes.reindex(poll);
  if (!leaves.is_indexed()) leaves.reindex(poll);
}

void Store::collect(Id wanted_nodes, Id wanted_leaves, const Roots& roots, const Poll& poll) {
  nodes.drop_index();
  leaves.drop_index();
  const double node_bytes = nodes.bytes_per_record();
  const double leaf_bytes = leaves.bytes_per_record();
  const auto bytes_of = [&](const Survivors& kept) {
    return kept.nodes() * node_bytes + kept.leaves() * leaf_bytes;
  };
  const double wanted = wanted_nodes * node_bytes + wanted_leaves * leaf_bytes;
  const double room = std::min(budget(), 2 * bytes() + 2 * wanted) - wanted;
  Survivors survivors{*this, roots, Keep::futures, poll};
  if (bytes_of(survivors) > room / 2) survivors = Survivors{*this, roots, Keep::cells, poll};
  // With less free room, a collection would run every few nodes.
  if (bytes_of(survivors) > room * 0.8) context_.refuse_memory();

  // Split the free memory between the tables in proportion to what each used up last time.
  const double dead_nodes = nodes.size() - survivors.nodes() + wanted_nodes;
  const double dead_leaves = leaves.size() - survivors.leaves() + wanted_leaves;
  const double factor =
      (room - bytes_of(survivors)) / (dead_nodes * node_bytes + dead_leaves * leaf_bytes);
  survivors.compact(roots);
  nodes.resize(as_capacity(nodes.size() + wanted_nodes + factor * dead_nodes));
  leaves.resize(as_capacity(leaves.size() + wanted_leaves + factor * dead_leaves));
  if (nodes.size() + wanted_nodes > nodes.capacity()) context_.refuse_memory();
}

void Store::shrink(const Roots& roots) {
  nodes.drop_index();
  leaves.drop_index();
  Survivors{*this, roots, Keep::cells, [] {}}.compact(roots);
  nodes.resize(nodes.size());
  leaves.resize(leaves.size());
}

}  // namespace lifelab::hashlife
