// The driver of all searches over a `SearchSpace`. It lends batches of tasks from its pool to
// threads or to other processes. A loan stays on record until it is settled, which adds its further
// tasks and its finds in one step. So a snapshot at any moment covers all the remaining work.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "search/plan.hpp"
#include "search/searcher.hpp"
#include "search/task_pool.hpp"

namespace lifelab {

/// It opens no file. With one thread it starts none, and a stop ends `run` within milliseconds.
class TreeSearch : public Searcher {
 public:
  /// Makes the plan's first space, and so throws `Error` for a bad query.
  TreeSearch(SearchPlan plan, const SearchOptions& options);

  void run(const Receiver& receive, const Control& control) override;

  // These exchange work as bytes. Call them between runs, or from the progress handler.

  /// Names the query, the rule and the options that a snapshot depends on, in one line.
  [[nodiscard]] std::string identity() const;
  std::string snapshot();
  /// For a search that has not run yet.
  void restore(std::string_view snapshot);

  /// Lends a share of the tasks to `helper`, one of `helpers` processes, numbered from 1. Returns
  /// no bytes if there are none to spare.
  std::string lend_to(int helper, int helpers);
  /// In the helper: works on a loan until it is done or stopped, and returns the settlement.
  std::string work_on(std::string_view loan, const Control& control);
  void settle_with(int helper, std::string_view settlement);

 private:
  /// What exploring a loan produced.
  struct Harvest {
    std::vector<Task> rest{};
    std::vector<VerifiedFind> finds{};
    PackedCells partial{};
    std::uint64_t tasks_done = 0;
  };
  /// Delivers results and reports progress. Returns whether to continue.
  using Report = std::function<bool()>;

  void enter_stage(std::size_t stage);
  void finish_stage();
  void split(const Report& report);
  void work_together(const Report& report);
  void work(unsigned thread, const Report& report);
  void explore(Explorer& explorer, const Task& task, Exploration limits, Harvest& harvest) const;
  bool deliver_and_report(const Receiver& receive, const Control& control);

  // These need the lock while threads are working.
  [[nodiscard]] bool has_work() const;
  const std::vector<Task>& lend(int borrower, std::size_t most, std::size_t borrowers);
  void settle(Harvest harvest);
  void append_heading(std::string& bytes, std::size_t first_find) const;
  Harvest read_share(std::string_view bytes, bool adopts_stage);

  SearchPlan plan_;
  SearchOptions options_;
  std::size_t stage_ = 0;
  std::unique_ptr<SearchSpace> space_;
  std::vector<std::unique_ptr<Explorer>> explorers_;
  /// The tasks of all the parts, until there are enough of them to deal out.
  std::deque<Task> unsplit_;
  bool is_exhausted_ = false;
  bool is_helper_ = false;

  std::mutex mutex_;  // guards the members below
  std::condition_variable changed_;
  TaskPool pool_;
  std::map<int, std::vector<Task>> loans_;  // thread n is borrower -n
  Finds finds_;
  PackedCells partial_;
  bool has_new_partial_ = false;
  std::uint64_t tasks_done_ = 0;
  bool is_pausing_ = false;
  /// A failed search cannot continue, because the space may remember states it did not finish.
  std::exception_ptr failure_;
};

}  // namespace lifelab
