#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/census/soup_counter.hpp"

namespace lifelab {

/// Counts ranges of soups on several threads, each of which keeps what it has learnt.
class SoupTeam {
 public:
  /// Throws `Error` for a negative limit or too many threads.
  SoupTeam(SoupFamily family, unsigned threads);

  [[nodiscard]] unsigned threads() const { return static_cast<unsigned>(counters_.size()); }
  /// How many soups make a range that is soon done, to judge by the last one.
  [[nodiscard]] std::uint64_t good_size() const { return good_size_; }

  /// The tally of `size` soups from `first`, or nothing after a stop. `on_wait` hears how many are
  /// done.
  std::optional<Tally> count(std::uint64_t first, std::uint64_t size,
                             std::int64_t lifespan_to_match, const std::stop_token& stop,
                             const std::function<void(std::uint64_t)>& on_wait);

 private:
  SoupFamily family_;
  std::vector<std::unique_ptr<SoupCounter>> counters_;
  std::uint64_t good_size_;
};

}  // namespace lifelab
