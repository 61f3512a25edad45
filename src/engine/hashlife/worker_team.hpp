#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "engine/hashlife/worker.hpp"

namespace lifelab::hashlife {

/// Thrown through the recursion to abandon a step.
struct Abandoned {};

/// Owns the workers, and coordinates when the tables may move. Worker 0, the leader, runs on the
/// caller's thread. Only the leader reports progress and grows or collects the tables, while the
/// helpers wait in `supply`.
class WorkerTeam {
 public:
  /// The ids in `kept` survive every collection.
  WorkerTeam(Store& store, Roots kept, const EngineContext& context, WorkerKind kind);

  [[nodiscard]] const KernelRules& rules() const { return rules_; }
  Worker& leader() { return *workers_.front(); }

  /// Until `finish`, `poll` is called periodically and garbage may be collected.
  void start(Poll poll) { poll_ = std::move(poll); }
  void finish();

  /// Computes the future of `root` on `threads` threads.
  Id step(Id root, int level, Step length, unsigned threads);
  /// The number of steps started.
  [[nodiscard]] unsigned steps() const { return steps_; }
  [[nodiscard]] Effort effort() const { return effort_; }

  void shrink_store();
  /// Takes back the workers' unused records, and returns all the ids in use.
  Roots give_back_blocks();

  /// Workers call this periodically. For the leader it calls the `poll` passed to `start`.
  void poll(unsigned worker);
  /// Gives a worker another block when it has fewer free records than requested. If the tables are
  /// full, it first waits until the leader has grown or collected them.
  void supply(unsigned worker, std::size_t nodes, std::size_t leaves);

 private:
  void help(unsigned worker, int level);
  void dismiss_helpers();
  bool refill(Worker& worker, std::size_t nodes, std::size_t leaves);
  void grow_or_collect(std::unique_lock<std::mutex>& lock);

  Store& store_;
  Roots kept_;
  const EngineContext& context_;
  KernelRules rules_;
  WorkerKind kind_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Poll poll_;
  Effort effort_;
  unsigned steps_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  unsigned helpers_at_work_ = 0;
  bool tables_are_full_ = false;
  bool is_dismissed_ = false;
};

}  // namespace lifelab::hashlife
