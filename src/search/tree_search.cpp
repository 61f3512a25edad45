#include "search/tree_search.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "engine/driver.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "support/thread_pool.hpp"

namespace lifelab {
namespace {

/// The budget of one call of `explore`, and a smaller one for when other threads have no tasks.
constexpr std::int64_t usual_task_budget = 30'000;
constexpr std::int64_t hurried_task_budget = 1'000;
/// A call can leave this many bytes of tasks for each unit of its budget. So where memory is short,
/// the budget is smaller.
constexpr std::uint64_t task_bytes_per_unit = 128;
/// A batch of small tasks ends after this time, and the calling thread reports this often.
constexpr double batch_seconds = 0.001;
/// Tasks differ greatly in size, so each part needs many to get an even share.
constexpr std::size_t tasks_per_part = 1024;
constexpr int most_search_parts = 4096;

SearchOptions resolved_search_options(SearchOptions options) {
  if (options.part < 1 || options.part > options.parts || options.parts > most_search_parts) {
    throw Error(fmt::format("there is no part {} of {}; parts count from 1, up to {}", options.part,
                            options.parts, most_search_parts));
  }
  const SimulationOptions limits = resolved({.threads = options.threads, .memory = options.memory});
  options.threads = limits.threads;
  options.memory = limits.memory;
  return options;
}

int packed_length(const PackedCells& cells) {
  return cells.empty() ? 0 : std::ranges::max(cells) + 1;
}

}  // namespace

TreeSearch::TreeSearch(SearchPlan plan, const SearchOptions& options)
    : plan_(std::move(plan)),
      options_(resolved_search_options(options)),
      explorers_(options_.threads),
      finds_(plan_.goal, options_) {
  enter_stage(0);
}

void TreeSearch::enter_stage(std::size_t stage) {
  for (auto& explorer : explorers_) explorer.reset();
  space_.reset();
  space_ = plan_.stages.at(stage)(options_);
  if (stage != stage_) status.earlier_spaces.push_back(status.space);
  stage_ = stage;
  status.space = fmt::format("{} in {}", space_->description(), options_.rule.to_string());
  // The pool and the finds share a quarter of the memory.
  pool_ = {space_->prefers_breadth(), options_.memory / 8};
  if (options_.parts == 1) return pool_.push({Task{}});
  status.space += fmt::format(", part {} of {}", options_.part, options_.parts);
  unsplit_ = {Task{}};
}

void TreeSearch::finish_stage() {
  is_exhausted_ = stage_ + 1 == plan_.stages.size();
  try {
    if (!is_exhausted_) enter_stage(stage_ + 1);
  } catch (const Error& error) {
    status.earlier_spaces.push_back(std::exchange(status.space, "spaceship beyond those widths"));
    throw MemoryError(error.what());
  }
}

void TreeSearch::run(const Receiver& receive, const Control& control) {
  bool continues = true;
  const Report report = [&] {
    const auto pass_on = [&](const World& find) { return continues = receive(find); };
    return continues && deliver_and_report(pass_on, control);
  };
  while (report() && !status.is_finished) {
    if (failure_) std::rethrow_exception(failure_);
    if (!unsplit_.empty()) {
      split(report);
    } else if (has_work()) {
      work_together(report);
    } else if (is_helper_) {
      return;
    } else {
      try {
        finish_stage();
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
  }
}

bool TreeSearch::deliver_and_report(const Receiver& receive, const Control& control) {
  std::unique_lock lock{mutex_};
  bool continues = true;
  // Later finds wait, so that a flood of them cannot delay a stop.
  for (const std::size_t end = finds_.kept().size(); continues && status.count < end;) {
    const VerifiedFind& find = finds_.kept()[status.count++];
    lock.unlock();
    continues = is_helper_ || receive(finds_.world(find));
    lock.lock();
  }
  if (std::exchange(has_new_partial_, false))
    status.partial = world_of(unpack_cells(partial_), World{}.with_rule(options_.rule));
  status.is_finished =
      (is_exhausted_ || !finds_.wants_more()) && status.count == finds_.kept().size();
  status.tasks_done = tasks_done_;
  status.tasks_left = status.is_finished ? 0 : pool_.size() + loans_.size() + unsplit_.size();
  lock.unlock();
  if (continues) control.report({status.tasks_done, 0});
  return continues && !control.is_stopped();
}

// Every part must arrive at the same tasks, so this takes one step at a time on a fresh space.
void TreeSearch::split(const Report& report) {
  const auto parts = static_cast<std::size_t>(options_.parts);
  const std::size_t enough = std::min<std::size_t>(tasks_per_part * parts, 1 << 20);
  if (!explorers_[0]) explorers_[0] = space_->explorer();
  for (Stopwatch since_report; !unsplit_.empty() && unsplit_.size() < enough;) {
    Harvest harvest;
    try {
      explore(*explorers_[0], unsplit_.front(), {.budget = 1, .is_splitting = true}, harvest);
    } catch (...) {
      failure_ = std::current_exception();
      return;
    }
    unsplit_.pop_front();
    for (Task& task : std::exchange(harvest.rest, {})) unsplit_.push_back(std::move(task));
    if (options_.part != 1) harvest.finds.clear();
    settle(std::move(harvest));
    if (unsplit_.empty() || since_report.seconds() < batch_seconds) continue;
    if (!report() || status.is_finished) return;
    since_report = {};
  }
  std::vector<Task> own;
  for (std::size_t i = 0; i < unsplit_.size(); ++i) {
    // Each round starts at another part, or one part might always get the same kind of sibling.
    if ((i + mix(i / parts) % parts) % parts + 1 == static_cast<std::size_t>(options_.part))
      own.push_back(std::move(unsplit_[i]));
  }
  unsplit_.clear();
  pool_.push(std::move(own));
}

bool TreeSearch::has_work() const {
  return finds_.wants_more() && !failure_ && (!pool_.empty() || !loans_.empty());
}

void TreeSearch::work_together(const Report& report) {
  is_pausing_ = false;
  // No thread outlives a run, so a paused search survives `fork`.
  ThreadPool{options_.threads}.run(options_.threads, [&](unsigned thread) {
    const auto end_with = [&](std::exception_ptr failure) {
      const std::scoped_lock lock{mutex_};
      is_pausing_ = true;
      if (!failure_) failure_ = std::move(failure);
      changed_.notify_all();
    };
    std::exception_ptr handler_failure;  // the search itself can continue after this
    const auto report_safely = [&] {
      try {
        return report();
      } catch (...) {
        handler_failure = std::current_exception();
        return false;
      }
    };
    try {
      work(thread, report_safely);
      end_with(nullptr);
    } catch (...) {
      end_with(std::current_exception());
    }
    if (handler_failure) std::rethrow_exception(handler_failure);
  });
}

void TreeSearch::work(unsigned thread, const Report& report) {
  const int borrower = -static_cast<int>(thread);
  const auto budget = static_cast<std::int64_t>(std::clamp<std::uint64_t>(
      options_.memory / 16 / options_.threads / task_bytes_per_unit, 1, usual_task_budget));
  std::size_t batch = 1;
  Stopwatch since_report;
  for (std::unique_lock lock{mutex_}; !is_pausing_ && has_work();) {
    if (pool_.empty()) {
      changed_.wait_for(lock, std::chrono::milliseconds{thread == 0 ? 1 : 1000});
    } else {
      if (!explorers_[thread]) explorers_[thread] = space_->explorer();
      const bool is_cramped = space_->prefers_breadth() && pool_.is_cramped();
      const std::vector<Task>& loan = lend(borrower, is_cramped ? 1 : batch, options_.threads);
      const bool is_hurried = pool_.size() + 1 < options_.threads;
      const Exploration limits{
          .budget = is_hurried ? std::min(budget, hurried_task_budget) : budget,
          .population_bound = finds_.bound(),
          .is_cramped = is_cramped};
      lock.unlock();
      Harvest harvest;
      const Stopwatch stopwatch;
      auto task = loan.begin();
      do explore(*explorers_[thread], *task, limits, harvest);
      while (++task != loan.end() && std::ssize(harvest.rest) < budget / 8 &&
             stopwatch.seconds() < batch_seconds);
      harvest.rest.insert(harvest.rest.end(), task, loan.end());
      // A lone thread takes single tasks, so that their order does not depend on the clock.
      if (options_.threads > 1)
        batch = harvest.tasks_done * (stopwatch.seconds() < batch_seconds ? 2 : 1);
      lock.lock();
      settle(std::move(harvest));
      loans_.erase(borrower);
    }
    if (thread != 0 || since_report.seconds() < batch_seconds) continue;
    lock.unlock();
    if (!report()) return;
    since_report = {};
    lock.lock();
  }
}

void TreeSearch::explore(Explorer& explorer, const Task& task, Exploration limits,
                         Harvest& harvest) const {
  explorer.explore(task, limits);
  ++harvest.tasks_done;
  std::ranges::move(limits.rest, std::back_inserter(harvest.rest));
  for (const Cells& cells : limits.found)
    std::ranges::move(finds_.results_in(cells), std::back_inserter(harvest.finds));
  if (!limits.partial.empty()) harvest.partial = pack_cells(limits.partial);
}

const std::vector<Task>& TreeSearch::lend(int borrower, std::size_t most, std::size_t borrowers) {
  std::vector<Task>& loan = loans_[borrower];
  loan.resize(std::clamp<std::size_t>(pool_.size() / (2 * borrowers), 1, most));
  for (Task& task : loan) task = pool_.pop();
  return loan;
}

void TreeSearch::settle(Harvest harvest) {
  if (pool_.empty()) changed_.notify_all();
  for (VerifiedFind& find : harvest.finds) finds_.add(std::move(find));
  pool_.push(std::move(harvest.rest));
  tasks_done_ += harvest.tasks_done;
  if (packed_length(harvest.partial) > packed_length(partial_)) {
    partial_ = std::move(harvest.partial);
    has_new_partial_ = true;
  }
  if (pool_.bytes() + finds_.bytes() <= options_.memory / 4) return;
  failure_ = std::make_exception_ptr(MemoryError(fmt::format(
      "the search needs more than {}", describe_bytes(static_cast<double>(options_.memory)))));
}

}  // namespace lifelab
