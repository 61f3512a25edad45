#include "support/thread_pool.hpp"

#include <cassert>
#include <chrono>
#include <system_error>
#include <utility>

namespace lifelab {
namespace {

/// Waking a sleeping thread takes as long as a small job, so a thread spins briefly first.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::microseconds{200};
  while (Clock::now() < deadline) {
    if (value != old) return;
  }
  value.wait(old);
}

}  // namespace

ThreadPool::~ThreadPool() {
  closing_ = true;
  ++round_;
  round_.notify_all();
}

void ThreadPool::run(unsigned parts, const Job& job) {
  assert(parts <= size());
  if (parts <= 1) return job(0);
  start_threads(parts - 1);
  job_ = &job;
  unfinished_ = parts;
  for (unsigned part = 1; part < parts; ++part) unclaimed_[part] = true;
  ++round_;
  round_.notify_all();
  run_part(0);
  claim_parts(1);
  for (std::uint32_t left = unfinished_; left != 0; left = unfinished_) {
    await_change(unfinished_, left);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::start_threads(unsigned count) {
  try {
    while (threads_.size() < count) {
      threads_.emplace_back([this, thread = threads_.size() + 1] { serve(thread); });
    }
  } catch (const std::system_error&) {
    // The system cannot start more threads. The existing ones claim the other parts.
  }
}

void ThreadPool::serve(unsigned thread) {
  for (std::uint32_t seen = round_; !closing_; seen = round_) {
    claim_parts(thread);
    await_change(round_, seen);
  }
}

void ThreadPool::claim_parts(unsigned first) {
  for (unsigned i = 0; i < size(); ++i) {
    const unsigned part = (first + i) % size();
    if (unclaimed_[part] && unclaimed_[part].exchange(false)) run_part(part);
  }
}

void ThreadPool::run_part(unsigned part) {
  try {
    (*job_)(part);
  } catch (...) {
    const std::scoped_lock lock{failure_mutex_};
    if (!failure_) failure_ = std::current_exception();
  }
  if (--unfinished_ == 0) unfinished_.notify_all();
}

}  // namespace lifelab
