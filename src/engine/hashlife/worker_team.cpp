#include "engine/hashlife/worker_team.hpp"

#include <cassert>
#include <new>

namespace lifelab::hashlife {

WorkerTeam::WorkerTeam(Store& store, Roots kept, const EngineContext& context, WorkerKind kind)
    : store_(store),
      kept_(std::move(kept)),
      context_(context),
      rules_(context.kernel_rules()),
      kind_(kind) {
  workers_.push_back(kind.make(*this, store, context, 0));
}

void WorkerTeam::finish() {
  poll_ = nullptr;
  for (const auto& worker : workers_) worker->forget_step();
}

Id WorkerTeam::step(Id root, int level, Step length, unsigned threads) {
  assert(length.exponent <= level - 2);
  while (workers_.size() < threads)
    workers_.push_back(kind_.make(*this, store_, context_, workers_.size()));
  ++steps_;
  if (context_.rule.states() == 2)
    rules_.add_work((effort_.whole + effort_.partial) * 64 * 64 * 16);
  for (unsigned i = 0; i < threads; ++i) workers_[i]->prepare(root, length, threads);
  is_dismissed_ = false;
  Id future = 0;
  context_.pool.run(threads, [&](unsigned worker) {
    if (worker != 0) return help(worker, level);
    try {
      future = leader().step(level);
    } catch (...) {
      dismiss_helpers();
      throw;
    }
    dismiss_helpers();
  });
  effort_ = {};
  for (unsigned i = 0; i < threads; ++i) {
    const auto [whole, partial] = workers_[i]->take_effort();
    effort_.whole += whole;
    effort_.partial += partial;
    workers_[i]->forget_step();
  }
  return future;
}

void WorkerTeam::help(unsigned worker, int level) {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return !tables_are_full_ || is_dismissed_; });
  if (is_dismissed_) return;
  ++helpers_at_work_;
  lock.unlock();
  try {
    workers_[worker]->step(level);
  } catch (const Abandoned&) {
    // The leader has finished or abandoned the step, so this helper's work is not needed.
  } catch (const std::bad_alloc&) {
    // The other workers continue without this one.
  }
  lock.lock();
  --helpers_at_work_;
  changed_.notify_all();
}

void WorkerTeam::dismiss_helpers() {
  const std::scoped_lock lock{mutex_};
  is_dismissed_ = true;
  changed_.notify_all();
}

void WorkerTeam::poll(unsigned worker) {
  if (worker == 0 && poll_) poll_();
}

bool WorkerTeam::refill(Worker& worker, std::size_t nodes, std::size_t leaves) {
  return store_.nodes.is_indexed() && store_.leaves.is_indexed() &&
         (worker.node_block.room() >= nodes ||
          store_.nodes.refill(worker.node_block, store_.node_block())) &&
         (worker.leaf_block.room() >= leaves ||
          store_.leaves.refill(worker.leaf_block, store_.leaf_block()));
}

void WorkerTeam::supply(unsigned worker, std::size_t nodes, std::size_t leaves) {
  std::unique_lock lock{mutex_};
  for (;;) {
    if (worker != 0 && is_dismissed_) throw Abandoned{};
    if (!tables_are_full_ && refill(*workers_[worker], nodes, leaves)) return;
    tables_are_full_ = true;
    if (worker == 0) {
      grow_or_collect(lock);
      continue;
    }
    --helpers_at_work_;
    changed_.notify_all();
    changed_.wait(lock, [this] { return !tables_are_full_ || is_dismissed_; });
    ++helpers_at_work_;
  }
}

// Waits for the helpers to pause, and then grows or collects the tables. If that throws,
// `tables_are_full_` stays set, so no worker uses them until a later call has succeeded.
void WorkerTeam::grow_or_collect(std::unique_lock<std::mutex>& lock) {
  changed_.wait(lock, [this] { return helpers_at_work_ == 0; });
  const Roots roots = give_back_blocks();
  store_.make_room(
      workers_.size(), poll_ ? &roots : nullptr, poll_ ? poll_ : [] {});
  tables_are_full_ = false;
  changed_.notify_all();
}

Roots WorkerTeam::give_back_blocks() {
  Roots roots = kept_;
  for (const auto& worker : workers_) {
    store_.nodes.give_back(worker->node_block);
    store_.leaves.give_back(worker->leaf_block);
    worker->add_roots(roots);
  }
  return roots;
}

void WorkerTeam::shrink_store() { store_.shrink(give_back_blocks()); }

}  // namespace lifelab::hashlife
