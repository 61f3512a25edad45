#include "analysis/census/soup_runner.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>

namespace lifelab {

bool SoupRunner::run(std::span<const Cell> soup, std::int64_t limit, const std::stop_token& stop) {
  constexpr std::int64_t longest_period = 4096;
  catalogue_.limit_size();
  arena_.start(soup);
  escaping_.start();
  snapshots_.clear();
  while (arena_.generation() < limit && !stop.stop_requested()) {
    arena_.advance(EscapingShips::interval);
    if (arena_.is_overrun()) return false;
    if (const std::int64_t period = apparent_period(); period != 0) {
      const std::size_t ships = escaping_.ships().size();
      if (period > longest_period || !escaping_.recall_blocked()) return false;
      stable_at_ = arena_.generation();
      if (escaping_.ships().size() == ships)
        return stable_at_ <= limit && trace_cycle(period) && count_ash(period);
      snapshots_.clear();
    }
    if (!escaping_.update()) return false;
  }
  return false;
}

/// A multiple of the period if the arena seems to repeat, or else 0. Ash of period 1 or 2 falls
/// asleep. A longer period shows when the awake blocks match a snapshot. All of those are kept, so
/// that a cycle is seen on its first return, and the bound on the lifespan is close.
std::int64_t SoupRunner::apparent_period() {
  if (arena_.is_asleep()) return 2;
  const std::int64_t now = arena_.generation();
  const Word blocks_hash = arena_.awake_blocks_hash();
  std::optional<Word> known_hash;
  const auto cells_hash = [&] {
    if (!known_hash) known_hash = arena_.awake_hash();
    return *known_hash;
  };
  for (const Snapshot& snapshot : snapshots_) {
    if (snapshot.blocks_hash == blocks_hash && snapshot.cells_hash == cells_hash())
      return now - snapshot.generation;
  }
  const std::int64_t latest = snapshots_.empty() ? 0 : snapshots_.back().generation;
  if (now - latest >= std::max<std::int64_t>(now / 8, 64))
    snapshots_.push_back({blocks_hash, cells_hash(), now});
  return 0;
}

/// Runs one more `period` and collects its cells in the envelope. Returns whether the cells really
/// repeated and no removed ship's path is blocked.
bool SoupRunner::trace_cycle(std::int64_t period) {
  arena_.extend_envelope();
  if (arena_.is_asleep()) return true;
  const Cells before = arena_.cells();
  for (std::int64_t done = 0; done < period; done += 2) {
    arena_.advance(2);
    arena_.extend_envelope();
  }
  const auto stays_clear = [&](const EscapingShips::Ship& ship) {
    return escaping_.is_path_clear(ship, stable_at_, Arena::Layer::envelope);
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
  return std::ranges::all_of(
      clusters_of(rest, envelope, out_of_reach - 1),
      [&](const Cells& cluster) { return add(catalogue_.find(cluster, period)); });
}

/// Returns false if the catalogue had no entry, which means that the cluster is not periodic.
bool SoupRunner::add(const Catalogue::Entry* entry) {
  if (entry == nullptr) return false;
  for (const Catalogue::Object object : entry->objects) objects_.push_back(object);
  return true;
}

}  // namespace lifelab
