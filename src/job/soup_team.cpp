#include "job/soup_team.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "engine/driver.hpp"
#include "kernel/dispatch.hpp"
#include "support/side_by_side.hpp"
#include "support/stopwatch.hpp"

namespace lifelab {

SoupTeam::SoupTeam(SoupFamily family, unsigned threads)
    : family_(std::move(family)),
      counters_(resolved({.threads = threads}).threads),
      good_size_(counters_.size()) {
  if (family_.limit < 0) throw Error(fmt::format("a limit cannot be negative: {}", family_.limit));
}

std::optional<Tally> SoupTeam::count(std::uint64_t first, std::uint64_t size,
                                     std::int64_t lifespan_to_match, const std::stop_token& stop,
                                     const std::function<void(std::uint64_t)>& on_wait) {
  const Stopwatch stopwatch;
  const std::uint64_t piece_size = 1 + size / counters_.size() / 256;
  std::atomic<std::uint64_t> done = 0;
  const auto count_piece = [&](std::uint64_t piece, unsigned thread, const std::stop_token& halt) {
    auto& counter = counters_[thread];
    if (!counter) counter = std::make_unique<SoupCounter>(family_, chosen_kernel());
    const std::uint64_t end = std::min((piece + 1) * piece_size, size);
    for (std::uint64_t i = piece * piece_size; i < end && !halt.stop_requested(); ++i) {
      counter->count(first + i, lifespan_to_match, halt);
    }
    done += end - piece * piece_size;
  };
  side_by_side((size + piece_size - 1) / piece_size, counters_.size(), count_piece, stop,
               [&] { on_wait(done); });
  Tally tally;
  for (const auto& counter : counters_) {
    if (counter) tally.add(counter->take());
  }
  if (tally.soups != size) return std::nullopt;
  // Aim at ranges of about this long. With shorter ones the threads often wait for each other at
  // the end of a range, and with longer ones a stop loses more work.
  constexpr double good_seconds = 0.5;
  const double fitting = static_cast<double>(size) * good_seconds / (stopwatch.seconds() + 1e-6);
  good_size_ = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(fitting), 4 * counters_.size(),
                                         8 * std::max(good_size_, size));
  return tally;
}

}  // namespace lifelab
