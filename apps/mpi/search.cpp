// The root runs the search, and lends tasks to the other ranks, its helpers. A helper settles its
// loan when it is done, after a second, or when it is recalled because another has no work. Each
// message starts with one letter that says what it is.
#include <set>

#include <fmt/core.h>

#include "commands.hpp"
#include "common/search_request.hpp"
#include "common/signals.hpp"
#include "job/resumable_search.hpp"

namespace lifelab::mpi {
namespace {

using namespace cli;

enum MessageKind : char {
  loan = 'L',
  recall = 'R',
  dismissal = 'D',
  settlement = 'S',
  fault = 'F'
};

void send_message(int to, MessageKind kind, const std::string& text = "") {
  Ranks::send(to, static_cast<char>(kind) + text);
}

void help_search(TreeSearch& search) {
  defer_interrupt();  // the root decides when to stop
  for (std::string text; (text = Ranks::receive(0).text).front() != dismissal;) {
    if (text.front() != loan) continue;  // a recall that came too late
    std::stop_source source;
    const auto watch = [&source, stopwatch = Stopwatch{}](const Progress& progress) {
      // Without this minimum, a task could go back and forth and never be worked on.
      if (progress.done == 0 || stopwatch.seconds() < 0.01) return;
      if (stopwatch.seconds() > 1 || Ranks::try_receive(0)) source.request_stop();
    };
    try {
      send_message(0, settlement, search.work_on(text.substr(1), {source.get_token(), watch}));
    } catch (...) {
      send_message(0, fault, current_failure().message);
    }
  }
}

class RootSearch : public ResumableSearch {
 public:
  RootSearch(SearchPlan plan, const SearchOptions& options, int ranks)
      : ResumableSearch(std::move(plan), options), ranks_(ranks) {}

  /// Runs only once: it dismisses the helpers, even after a failure.
  void run(const Receiver& receive, const Control& control) override {
    Control dealing = control;
    dealing.on_progress = [&](const Progress& progress) {
      control.report(progress);
      deal();
    };
    try {
      ResumableSearch::run(receive, dealing);
    } catch (...) {
      dismiss();
      throw;
    }
    dismiss();
  }

 private:
  void deal() {
    while (const auto message = Ranks::try_receive()) {
      const auto& [helper, text] = *message;
      busy_.erase(helper);
      unrecalled_.erase(helper);
      if (text.front() == fault) throw Error(fmt::format("rank {}: {}", helper, text.substr(1)));
      settle_with(helper, std::string_view{text}.substr(1));
    }
    for (int helper = 1; helper < ranks_; ++helper) {
      if (busy_.contains(helper)) continue;
      const std::string tasks = lend_to(helper, ranks_);
      if (tasks.empty()) return recall_one();
      send_message(helper, loan, tasks);
      busy_.insert(helper);
      unrecalled_.insert(helper);
    }
    if (status.tasks_left <= busy_.size()) recall_one();  // the root itself has no work
  }

  void recall_one() {
    if (!unrecalled_.empty())
      send_message(unrecalled_.extract(unrecalled_.begin()).value(), recall);
  }

  /// The last settlements are not needed, because the checkpoint includes the loans.
  void dismiss() {
    while (!unrecalled_.empty()) recall_one();
    for (const int helper : busy_) Ranks::receive(helper);
    for (int helper = 1; helper < ranks_; ++helper) send_message(helper, dismissal);
  }

  int ranks_;
  std::set<int> busy_;
  std::set<int> unrecalled_;
};

}  // namespace

ExitCode execute_search(const Ranks& ranks, const Arguments& arguments) {
  std::optional<SearchRequest> request;
  std::optional<Search> whole;
  std::optional<TreeSearch> helper;
  ranks.together([&] {
    SearchOptions& options = request.emplace(arguments, ranks.is_root()).options;
    if (options.threads == 0) options.threads = ranks.cores();
    if (options.memory == 0) options.memory = ranks.memory();
    SearchPlan plan = std::visit(
        [&](const auto& query) -> SearchPlan {
          if constexpr (requires { plan_search(query, options); })
            return plan_search(query, options);
          throw UsageError("'search complete' uses one thread, so run it with lifelab");
        },
        request->query);
    if (ranks.is_root()) {
      whole.emplace(std::make_unique<RootSearch>(std::move(plan), options, ranks.size()));
    } else {
      helper.emplace(std::move(plan), options);
    }
  });
  if (helper) help_search(*helper);
  ExitCode code = done;
  ranks.on_root([&] { code = follow_search(*whole, *request); });
  return static_cast<ExitCode>(ranks.greatest({code}).front());
}

}  // namespace lifelab::mpi
