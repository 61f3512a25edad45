#pragma once

#include <stop_token>
#include <vector>

#include "analysis/census/escaping_ships.hpp"

namespace lifelab {

/// The fast path for an ordinary soup. It is exact, and gives up on any soup that it cannot decide.
class SoupRunner {
 public:
  SoupRunner(const Kernel& kernel, const Rule& rule, Catalogue& catalogue)
      : arena_(kernel, rule), catalogue_(catalogue), escaping_(arena_, catalogue) {}
  SoupRunner(const SoupRunner&) = delete;
  SoupRunner& operator=(const SoupRunner&) = delete;
  ~SoupRunner() = default;

  /// Whether the soup was seen to settle within `limit` generations.
  bool run(std::span<const Cell> soup, std::int64_t limit, const std::stop_token& stop = {});

  /// After a run that settled: its objects, and a generation at which it was stable.
  [[nodiscard]] const std::vector<Catalogue::Object>& objects() const { return objects_; }
  [[nodiscard]] std::int64_t generation() const { return stable_at_; }

 private:
  struct Snapshot {
    Word blocks_hash;
    Word cells_hash;
    std::int64_t generation;
  };

  std::int64_t apparent_period();
  bool trace_cycle(std::int64_t period);
  bool count_ash(std::int64_t period);
  bool count_rest_from_lists(std::int64_t period);
  bool add(const Catalogue::Entry* entry);

  Arena arena_;
  Catalogue& catalogue_;
  EscapingShips escaping_;
  ArenaCluster cluster_;
  std::vector<Snapshot> snapshots_;
  std::int64_t stable_at_ = 0;
  std::vector<Catalogue::Object> objects_;
};

}  // namespace lifelab
