// The root hands out ranges of soups to the ranks that ask, and counts ranges of its own meanwhile.
// Messages are lines of words. A request is `SIZE FIRST STATUS`, then the tally of the last range
// or an error. An answer is `FIRST SIZE LIFESPAN`, and a size of 0 ends the work.
#include "job/census.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "commands.hpp"
#include "common/census_request.hpp"

namespace lifelab::mpi {
namespace {

using namespace cli;

enum Status : std::uint64_t { fine, halted, broken };

/// The root answers only periodically, so the other ranks ask for larger ranges.
constexpr std::uint64_t ranges_at_once = 4;

std::array<std::uint64_t, 3> first_line_of(std::string_view text) {
  const auto words = words_of(text.substr(0, text.find('\n')));
  std::array<std::uint64_t, 3> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = parse_number<std::uint64_t>(words.at(i)).value();
  return numbers;
}

void work_for_root(SoupTeam& team, Watch& watch) {
  std::string report = "0 0\n";
  while (true) {
    Ranks::send(0, fmt::format("{} {}", ranges_at_once * team.good_size(), report));
    const auto [first, size, lifespan] = first_line_of(Ranks::receive(0).text);
    if (size == 0) return;
    try {
      const auto tally =
          team.count(first, size, static_cast<std::int64_t>(lifespan), watch.control().stop,
                     [&](std::uint64_t /*done*/) { watch.update({}); });
      report = fmt::format("{} {}\n{}", first, std::uint64_t{tally ? fine : halted},
                           tally ? tally->to_text() : "");
    } catch (...) {
      report = fmt::format("{} {}\n{}", first, std::uint64_t{broken}, current_failure().message);
    }
  }
}

class Dealer {
 public:
  Dealer(const Ranks& ranks, CensusLedger& ledger, std::uint64_t soups, Watch& watch)
      : ranks_(ranks),
        ledger_(ledger),
        soups_(soups),
        watch_(watch),
        next_(ledger.next()),
        end_(ledger.next() - ledger.soups() + soups),
        working_(ranks.size() - 1) {}

  /// Returns only when every other rank has been told that the work is over, even after a failure.
  void run(SoupTeam& team) {
    const auto answer_all = [this](std::uint64_t own) {
      watch_.update({ledger_.soups() + own, soups_});
      while (const auto message = Ranks::try_receive()) answer(*message);
    };
    guarded([&] {
      for (answer_all(0); has_more(); answer_all(0)) {
        const auto [first, size] = deal(team.good_size());
        auto tally =
            team.count(first, size, ledger_.lifespan_to_match(), watch_.control().stop, answer_all);
        if (tally) ledger_.add(first, std::move(*tally));
      }
    });
    while (working_ > 0) answer(Ranks::receive());
  }

  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

 private:
  [[nodiscard]] bool has_more() const {
    return next_ < end_ && !is_halted_ && !failure_ && !watch_.stop();
  }

  /// Ranges shrink towards the end, so that all finish at about the same time.
  std::pair<std::uint64_t, std::uint64_t> deal(std::uint64_t wanted) {
    const std::uint64_t left = has_more() ? end_ - next_ : 0;
    const std::uint64_t size = std::min({wanted, left, 64 + left / 2 / ranks_.size()});
    return {std::exchange(next_, next_ + size), size};
  }

  void guarded(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      if (!failure_) failure_ = current_failure();
    }
  }

  void answer(const Ranks::Message& message) {
    const auto request = first_line_of(message.text);
    const std::string rest = message.text.substr(message.text.find('\n') + 1);
    is_halted_ = is_halted_ || request[2] != fine;
    const auto [first, size] = deal(request[0]);
    Ranks::send(message.from, fmt::format("{} {} {}\n", first, size, ledger_.lifespan_to_match()));
    working_ -= size == 0 ? 1 : 0;
    guarded([&] {
      if (request[2] == broken) throw Error(fmt::format("rank {}: {}", message.from, rest));
      if (!rest.empty()) ledger_.add(request[1], Tally::from_text(rest));
    });
  }

  const Ranks& ranks_;
  CensusLedger& ledger_;
  std::uint64_t soups_;
  Watch& watch_;
  std::uint64_t next_;  // these two bound the soups that are not yet assigned
  std::uint64_t end_;
  int working_;
  bool is_halted_ = false;
  std::optional<Failure> failure_;
};

}  // namespace

ExitCode execute_census(const Ranks& ranks, const Arguments& arguments) {
  if (arguments.has("--merge")) {
    ranks.on_root([&] { merge_censuses(arguments); });
    return done;
  }
  SoupRequest request{};
  std::optional<SteppingOptions> options;
  std::optional<TableOutput> output;
  ranks.together([&] {
    if (arguments.has("PATTERN") || arguments.has("--random"))
      throw UsageError("lifelab-mpi counts soups; for one pattern use lifelab");
    request = parse_soup_request(arguments);
    options.emplace(arguments);
    if (ranks.is_root()) output.emplace(arguments);
  });
  ranks.broadcast(request.seed);  // each rank may have picked its own
  const SoupFamily family{request.seed, request.options};
  Watch watch{*options, "soups"};
  std::optional<SoupTeam> team;
  std::optional<CensusLedger> ledger;
  ranks.together([&] {
    team.emplace(family, request.options.threads != 0 ? request.options.threads : ranks.cores());
    if (ranks.is_root())
      ledger.emplace(family, request.soups, request.options, team->threads(), watch.control());
  });

  std::optional<Dealer> dealer;
  if (ranks.is_root()) {
    dealer.emplace(ranks, *ledger, request.soups, watch).run(*team);
  } else {
    work_for_root(*team, watch);
  }
  watch.clear_progress();
  const auto stop_code = ranks.greatest({watch.stop() ? watch.stop()->code : done}).front();
  ExitCode code = done;
  ranks.on_root([&] {
    const SoupCensus result = ledger->close();
    if (const auto& failure = dealer->failure()) throw Failure{*failure};
    const Stop stop = options->stop(stop_code == interrupted);
    code = present(result, true,
                   result.census.soups < request.soups ? std::optional{stop} : std::nullopt,
                   *output, arguments);
  });
  return static_cast<ExitCode>(ranks.greatest({code}).front());
}

}  // namespace lifelab::mpi
