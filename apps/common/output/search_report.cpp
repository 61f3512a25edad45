// What `search` prints. Patterns go to standard output unless there is a file for them; the verdict
// then goes to standard error, so that the patterns can be piped.
#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include <lifelab/file.hpp>

#include "common/output/console.hpp"
#include "common/search_request.hpp"
#include "support/big_math.hpp"

namespace lifelab::cli {
namespace {

/// Puts the finds in a square array, far enough apart that they never interact.
World stamp_collection(const std::vector<World>& finds, std::int64_t period) {
  if (finds.size() == 1) return finds.front();
  // In half a period no phase can grow further than this from the one that is shown.
  const std::int64_t gap = std::max<std::int64_t>(6, period + 3);
  Cell step;
  for (const World& find : finds) {
    const Window bounds = *find.bounds();
    step = {std::max(step.x, bounds.width.to_int64() + gap),
            std::max(step.y, bounds.height.to_int64() + gap)};
  }
  const auto columns = static_cast<std::int64_t>(std::ceil(std::sqrt(finds.size())));
  std::vector<Cell> cells;
  for (std::int64_t i = 0; i < std::ssize(finds); ++i) {
    const Window bounds = *finds[i].bounds();
    for (const auto& [x, y] : finds[i].moved(-bounds.x, -bounds.y))
      cells.push_back({x + i % columns * step.x, y + i / columns * step.y});
  }
  return World{cells}.with_rule(finds.front().rule());
}

std::string describe_find(const World& find) {
  const Info& info = find.info();
  return fmt::format("{}, with {} cells", info.name.empty() ? info.comments.front() : info.name,
                     find.population());
}

/// RLE on one line, without its header.
std::string bare_rle(const World& world) {
  std::string text = to_text(world.with_info({}));
  text.erase(0, text.find('\n', text.find("x = ")));
  std::erase(text, '\n');
  return text;
}

class SearchPrinter {
 public:
  SearchPrinter(const SearchStatus& status, const SearchRequest& request)
      : status_(status),
        request_(request),
        watch_(request.limits),
        wants_json_(request.arguments.has("--json")),
        is_piped_(request.output && request.output->is_standard_output()) {
    watch_.describe_with([&] {
      return fmt::format("{} found, {} tasks done, {} left: {}", status.count, status.tasks_done,
                         status.tasks_left, status.space);
    });
  }

  Control control() {
    Control watched = watch_.control();
    watched.on_progress = [this](const Progress& progress) {
      flush_output();
      // A search that ends quickly needs no commentary.
      const double seconds = request_.limits.since_start.seconds();
      if (seconds > 1) note_spaces();
      if (seconds > partial_due_ && note_partial()) partial_due_ = seconds * 1.5;
      watch_.update(progress);
    };
    return watched;
  }

  void receive(const World& find) {
    watch_.clear_progress();
    if (request_.options.smallest) finds_json_.clear();
    if (wants_json_) finds_json_.push_back(search_find_json(find));
    if (request_.options.smallest) {
      finds_ = {find};
      return note(fmt::format("found {}: {}", describe_find(find), bare_rle(find)));
    }
    if (finds_.empty() || (request_.output && !is_piped_)) finds_.push_back(find);
    if (is_piped_) request_.output->write(find, request_.limits);
    if (!is_piped_ && !wants_json_ && request_.options.all) print(describe_find(find) + '\n');
  }

  ExitCode conclude(std::optional<Stop> stop) {
    watch_.clear_progress();
    if (!stop && !status_.is_finished) stop = watch_.stop();
    if (stop) {
      note_spaces();
      note_partial();
    }
    if (request_.output && !finds_.empty() && (!is_piped_ || request_.options.smallest)) {
      const std::int64_t period = std::visit(
          [](const auto& query) -> std::int64_t {
            if constexpr (requires { query.period; }) return query.period;
            return 1;
          },
          request_.query);
      request_.output->write(stamp_collection(finds_, period), request_.limits);
    }
    flush_output();
    const bool is_aside = is_piped_ && (wants_json_ || !finds_.empty());
    (is_aside ? print_error : print)(wants_json_ ? search_json(status_, finds_json_, stop)
                                                 : verdict() + '\n');
    if (!stop) return done;
    return stop->report(
        request_.options.checkpoint.empty() ? "" : "; the search can resume from its checkpoint");
  }

 private:
  [[nodiscard]] std::string verdict() const {
    if (finds_.empty())
      return (status_.is_finished ? "No " : "Not known whether there is any ") + status_.space;
    const bool is_all = request_.options.all;
    std::string found =
        "Found " + (is_all ? std::to_string(status_.count) : describe_find(finds_.front()));
    if (!is_all && !request_.options.smallest) return found;
    const bool omits_longer =
        is_all && status_.is_finished && std::holds_alternative<SpaceshipQuery>(request_.query);
    return fmt::format("{}; {} {} {}{}", found,
                       status_.is_finished ? "there is no" : "not known whether there is any",
                       is_all ? "other" : "smaller", status_.space,
                       omits_longer ? ", except by inserting a repeatable section" : "");
  }

  void note(const std::string& message) {
    watch_.clear_progress();
    messages(request_.arguments, "note")(message);
  }

  void note_spaces() {
    constexpr std::size_t symmetries = 4;  // the latest space of each includes its earlier ones
    const auto& spaces = status_.earlier_spaces;
    for (; spaces_noted_ < spaces.size(); ++spaces_noted_) {
      if (spaces_noted_ + symmetries < spaces.size()) continue;
      const char* further = request_.options.all ? "no other" : "no smaller";
      note(fmt::format("{} {}", status_.count == 0 ? "no" : further, spaces[spaces_noted_]));
    }
  }

  bool note_partial() {
    if (status_.count != 0 || status_.partial == partial_noted_ || status_.partial.empty())
      return false;
    partial_noted_ = status_.partial;
    note("the longest partial ship so far: " + bare_rle(partial_noted_));
    return true;
  }

  const SearchStatus& status_;
  const SearchRequest& request_;
  Watch watch_;
  bool wants_json_;
  bool is_piped_;
  std::vector<World> finds_;  // those that the end needs
  std::vector<std::string> finds_json_;
  std::size_t spaces_noted_ = 0;
  World partial_noted_;
  double partial_due_ = 5;
};

}  // namespace

ExitCode follow_search(Search& search, const SearchRequest& request) {
  SearchPrinter printer{search.status(), request};
  return printer.conclude(stop_for_memory(
      [&] { search.run([&](const World& find) { printer.receive(find); }, printer.control()); }));
}

}  // namespace lifelab::cli
