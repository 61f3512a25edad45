#include "analysis/census/soup_runner.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

namespace lifelab {

bool SoupRunner::run(std::span<const Cell> soup, std::int64_t limit, const std::stop_token& stop) {
  constexpr std::int64_t longest_period = 4096;
  catalogue_.limit_size();
  arena_.start(soup);
  escaping_.start();
  // Ash of period 1 or 2 falls asleep. A longer period is found when the hash of the awake blocks
  // equals `saved_hash`, an earlier hash that is renewed at growing intervals (Brent's method).
  Word saved_hash = 0;
  ArenaBlocks saved_blocks{};
  std::int64_t saved_at = 0;
  while (generation() < limit && !stop.stop_requested()) {
    arena_.advance(EscapingShips::interval);
    if (arena_.is_overrun()) return false;
    const std::int64_t period = arena_.is_asleep() ? 2 : generation() - saved_at;
    if (arena_.is_asleep() ||
        (arena_.awake() == saved_blocks && arena_.awake_hash() == saved_hash)) {
      const std::size_t ships = escaping_.ships().size();
      if (period > longest_period || !escaping_.recall_blocked()) return false;
      if (escaping_.ships().size() == ships)
        return trace_cycle(period) && count_ash(period) && generation() <= limit;
    }
    if (generation() - saved_at >= std::max<std::int64_t>(generation() / 8, 64)) {
      saved_hash = arena_.awake_hash();
      saved_blocks = arena_.awake();
      saved_at = generation();
    }
    if (!escaping_.update()) return false;
  }
  return false;
}

/// Runs one more `period` and collects its cells in the envelope. Returns whether the cells really
/// repeated and no removed ship's path is blocked.
bool SoupRunner::trace_cycle(std::int64_t period) {
  arena_.extend_envelope();
  if (arena_.is_asleep()) return true;
  const Cells before = arena_.cells();
  const std::int64_t from = generation();
  for (std::int64_t done = 0; done < period; done += 2) {
    arena_.advance(2);
    arena_.extend_envelope();
  }
  const auto stays_clear = [&](const EscapingShips::Ship& ship) {
    return escaping_.is_path_clear(ship, from, Arena::Layer::envelope);
  };
  return !arena_.is_overrun() && arena_.cells() == before &&
         std::ranges::all_of(escaping_.ships(), stays_clear);
}

/// The clusters of the envelope never meet, so each can be looked up alone. It is then erased.
bool SoupRunner::count_ash(std::int64_t period) {
  objects_.clear();
  for (const EscapingShips::Ship& ship : escaping_.ships()) add(ship.entry);
  for (int strip = 0; strip < arena_strips; ++strip) {
    if (arena_.touched()[strip] == 0) continue;
    for (auto seed = arena_.next_in_envelope(strip, 0); seed;
         seed = arena_.next_in_envelope(strip, seed->y)) {
      if (const auto shape = arena_.take_small(*seed)) {
        if (!add(catalogue_.find(*shape, period))) return false;
        continue;
      }
      if (!arena_.flood(Arena::Layer::envelope, *seed, 64, cluster_))
        return count_rest_from_lists(period);
      arena_.toggle(Arena::Layer::envelope, cluster_);
      arena_.keep_even(cluster_);
      if (!add(catalogue_.find(cluster_, period).entry)) return false;
    }
  }
  return true;
}

/// For ash with a cluster too large for an `ArenaCluster`, which is common with symmetric soups.
bool SoupRunner::count_rest_from_lists(std::int64_t period) {
  const Cells envelope = arena_.cells(Arena::Layer::envelope);
  Cells rest;
  std::ranges::set_intersection(arena_.cells(), envelope, std::back_inserter(rest), std::less{});
  return std::ranges::all_of(clusters_of(rest, envelope), [&](const Cells& cluster) {
    return add(catalogue_.find(cluster, period));
  });
}

/// Returns false if the catalogue had no entry, which means that the cluster is not periodic.
bool SoupRunner::add(const Catalogue::Entry* entry) {
  if (entry == nullptr) return false;
  for (const Catalogue::Object object : entry->objects) objects_.push_back(object);
  return true;
}

}  // namespace lifelab
