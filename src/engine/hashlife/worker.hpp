#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/hashlife/store.hpp"
#include "kernel/kernel_rule.hpp"

namespace lifelab::hashlife {

class WorkerTeam;

/// How many futures a step had to work out.
struct Effort {
  double whole = 0;    ///< of nodes small enough to be advanced as far as they can be
  double partial = 0;  ///< of larger ones: a longer step would have needed fewer of these
};

/// One thread's way through the recursion. Wherever it calls `make_room`, the tables may move and
/// be renumbered, so every id that it needs afterwards is kept in a frame.
class alignas(64) Worker {
 public:
  Worker(WorkerTeam& team, Store& store, const EngineContext& context, unsigned number);

  /// Sets up for advancing `root` by a step of at most a quarter of its side.
  void prepare(Id root, int level, Step step, bool is_shared);
  /// The central half of that root, advanced.
  Id step();
  [[nodiscard]] const Effort& effort() const { return effort_; }

  /// Makes sure that a few nodes and leaves can be added.
  void make_room();
  Id join(const Children& children);
  Id add_leaf(const LeafCells& cells);

  void add_roots(Roots& roots);
  void forget_step() { frames_.clear(); }

  Block node_block;
  Block leaf_block;
  /// Below these, `make_room` asks the team.
  static constexpr Id nodes_needed = 16;
  static constexpr Id leaves_needed = 9;

 private:
  /// The recursion has one batch of nodes in hand on each level.
  struct Frame {
    std::array<Id, 9> nodes{};
    std::array<Id, 9> memos{};  // the records that hold their futures for this step
    std::array<Id, 9> futures{};
  };

  template <std::size_t Count>
  std::array<Id, Count> join_all(const std::array<Children, Count>& keys);
  template <std::size_t Count>
  void find_futures(int level);
  void step_nodes(int level, unsigned missing);
  void step_squares(unsigned missing);
  Id step_node(int level, unsigned index);
  Id centre(const Children& children, int level);
  void step_square(const Children& leaves, int generations, LeafCells& result) const;
  Id intern_leaf(const LeafCells& cells, Word hash);
  [[nodiscard]] std::atomic_ref<Id> future_of(Id memo) const {
    return std::atomic_ref{store_.nodes[memo].future};
  }
  [[nodiscard]] bool is_whole(int level) const { return step_.exponent >= level - 2; }

  WorkerTeam& team_;
  Store& store_;
  const Kernel& kernel_;
  const KernelRules& rules_;
  unsigned number_;
  int poll_spacing_;

  std::vector<Frame> frames_;
  Step step_;
  bool is_shared_ = false;
  int until_poll_ = 0;
  Effort effort_;
};

}  // namespace lifelab::hashlife
