#pragma once

#include <memory>
#include <utility>

#include "engine/hashlife/held_ids.hpp"
#include "engine/hashlife/lookups.hpp"
#include "kernel/kernel_rule.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab::hashlife {

class WorkerTeam;

/// How many futures a step had to compute.
struct Effort {
  double whole = 0;    ///< for nodes small enough to take their longest step
  double partial = 0;  ///< for larger nodes; a longer step would have needed fewer of these
};

/// Runs the recursion on one thread. It advances a batch of nodes of one level at a time, so that
/// it can batch their `Lookups`. Any call to `make_room` may move and renumber the tables, so every
/// id needed afterwards must be in its `HeldIds`. StreamLife's worker overrides how a batch is
/// advanced, and `StateWorker` overrides what a leaf holds.
class alignas(64) Worker {
 public:
  Worker(WorkerTeam& team, Store& store, const EngineContext& context, unsigned number);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  /// Sets up for advancing `root` by a step of at most a quarter of its side.
  void prepare(Id root, Step step, unsigned threads);
  /// Returns the central half of that root after the step.
  virtual Id step(int level);
  void forget_step() { root_ = 0; }
  /// The effort since the last call, so that a step counts in full even if it was interrupted.
  Effort take_effort() { return std::exchange(effort_, {}); }

  /// Makes sure that this many nodes and leaves can be added.
  void make_room(std::size_t nodes = 20, std::size_t leaves = 1);
  Id join(const Children& children);
  Id add_leaf(const LeafCells& cells);

  /// These convert from and to a world's nodes. Garbage must not be collected during an import.
  virtual Id import_root(const StateNodes& nodes, int level, const EngineContext& context);
  [[nodiscard]] virtual StateNodes export_root(Id root, int level) const;

  void add_roots(Roots& roots);

  Block node_block;
  Block leaf_block;

 protected:
  static constexpr std::size_t largest_batch = 16;

  void find_futures(int level, Ids nodes, Ids futures);
  /// Computes the centre of four leaves after `generations`.
  virtual void step_leaves(const Children& leaves, int generations, LeafCells& result) const;
  virtual void step_squares(Ids squares, Ids futures);
  virtual void step_nodes(int level, Ids nodes, Ids futures);

  // Each of these makes one list from another. Blocks of 3×3 and 2×2 are in reading order.

  /// For each node, the nine overlapping nodes of half its size.
  void find_ninths(Ids nodes, Ids nines);
  /// For each block of 3×3, the nodes that its four blocks of 2×2 make.
  void join_quarters(Ids nines, Ids fours);
  /// The central halves of those nodes, without advancing them. The nodes are of `level`.
  void find_centres(int level, Ids nines, Ids fours);
  /// For each block of 2×2, its node.
  void join_fours(Ids fours, Ids nodes);

  void finish_lookups();
  [[nodiscard]] int square_generations() const {
    return 1 << std::min(step_.exponent, lowest_level_ - 2);
  }
  [[nodiscard]] std::atomic_ref<Id> future_of(Id memo) const {
    return std::atomic_ref{store_.nodes[memo].future};
  }
  [[nodiscard]] bool is_whole(int level) const { return step_.exponent >= level - 2; }

  Store& store_;
  const Kernel& kernel_;
  const KernelRules& rules_;
  Step step_;
  int lowest_level_ = square_level;  ///< the level of the nodes whose children are leaves
  HeldIds held_;
  // Enough for a batch in StreamLife's two layers.
  Lookups<NodeRecord, 10 * largest_batch> node_lookups_;
  Lookups<LeafRecord, 8 * largest_batch> leaf_lookups_;

 private:
  /// Indices into a list of nodes.
  using Places = std::span<std::uint8_t>;

  Places step_missing(int level, Places missing, bool may_defer, Ids nodes, Ids memos, Ids futures);

  WorkerTeam& team_;
  unsigned number_;
  std::size_t batch_size_ = 1;
  int poll_spacing_;
  int until_poll_ = 0;
  Id root_ = 0;
  Id claim_ = 0;
  bool is_shared_ = false;
  Effort effort_;
};

/// What an engine needs to know about `Worker` or a class derived from it.
struct WorkerKind {
  std::unique_ptr<Worker> (*make)(WorkerTeam& team, Store& store, const EngineContext& context,
                                  unsigned number);
  bool takes_notes = false;  ///< whether it uses `Table::note` on nodes
};

template <typename Concrete>
std::unique_ptr<Worker> make_worker(WorkerTeam& team, Store& store, const EngineContext& context,
                                    unsigned number) {
  return std::make_unique<Concrete>(team, store, context, number);
}

}  // namespace lifelab::hashlife
