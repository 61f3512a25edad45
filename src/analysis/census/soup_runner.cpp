#include "analysis/census/soup_runner.hpp"

#include <algorithm>

namespace lifelab {
namespace {

using Layer = Arena::Layer;

constexpr int interval = 16;  // generations between two looks
/// The odd generations, which are not looked at, reach one cell further than the even ones.
constexpr int tripwire_margin = out_of_reach;
/// Room that a ship must have about its path, so that the wire is seldom tripped.
constexpr int clearance = 8;
constexpr int common_ship_rows = 8;
constexpr int longest_ship_period = 64;
constexpr std::int64_t longest_period = 4096;

bool overlap(const ArenaBlocks& a, const ArenaBlocks& b) {
  Word common = 0;
  for (int strip = 0; strip < arena_strips; ++strip) common |= a[strip] & b[strip];
  return common != 0;
}

}  // namespace

bool SoupRunner::run(const SoupRows& soup, std::int64_t limit) {
  catalogue_.tidy();
  End end = attempt(soup, limit, false);
  if (end == End::tripped) end = attempt(soup, limit, true);
  return end == End::settled && generation() <= limit;
}

SoupRunner::End SoupRunner::attempt(const SoupRows& soup, std::int64_t limit, bool is_patient) {
  arena_.start(soup);
  ships_.clear();
  tripwires_ = {};
  examined_ = arena_.touched();
  // Brent's method, on a hash of all that is awake, suggests the periods above 2.
  Word mark = 0;
  std::int64_t marked_at = 0;
  while (generation() < limit) {
    if (!advance(interval)) return End::tripped;
    if (arena_.is_overrun()) return End::declined;
    if (arena_.is_asleep()) return finish(2);
    const Word hash = arena_.awake_hash();
    if (hash == mark) return finish(generation() - marked_at);
    if (generation() - marked_at >= std::max<std::int64_t>(generation() / 8, 4 * interval)) {
      mark = hash;
      marked_at = generation();
    }
    look_for_ships(is_patient);
  }
  return End::declined;
}

/// False if something came near a ship that is off the arena.
bool SoupRunner::advance(int generations) {
  const std::int64_t before = generation();
  arena_.advance(generations);
  if (ships_.empty() || !overlap(arena_.visited(), tripwires_)) return true;
  tripwires_ = {};  // what the ships have passed no longer matters
  for (const Ship& ship : ships_) arena_.add_path(ship.track, before, tripwire_margin, tripwires_);
  return !overlap(arena_.visited(), tripwires_);
}

/// A ship that leaves keeps coming to blocks that never had a cell, and little else does.
void SoupRunner::look_for_ships(bool is_patient) {
  ArenaBlocks fresh;
  for (int strip = 0; strip < arena_strips; ++strip)
    fresh[strip] = arena_.awake()[strip] & ~examined_[strip];
  all_blocks(fresh, [&](int strip, int block) {
    const auto seed = arena_.first_cell(Layer::even, strip, block);
    if (!seed) return true;
    examined_[strip] |= Word{1} << block;
    const bool is_leaving = arena_.is_near_border(strip, block);
    if (is_leaving || !is_patient) take_ships(*seed, is_leaving);
    return true;
  });
}

bool SoupRunner::lift_ship(const Cell& seed, bool may_study) {
  if (!arena_.flood(Layer::even, seed, may_study ? 64 : common_ship_rows, patch_)) return false;
  const auto [entry, corner] = catalogue_.find(patch_, may_study ? longest_ship_period : 0);
  if (entry == nullptr || !entry->moves) return false;
  arena_.toggle(Layer::even, patch_);
  lifted_.push_back(patch_);
  ships_.push_back({entry, entry->track.moved(corner, generation()), generation()});
  return true;
}

/// Takes the ship at `seed` and all on its path, provided that those are ships too.
void SoupRunner::take_ships(const Cell& seed, bool may_study) {
  const std::size_t first = ships_.size();
  lifted_.clear();
  if (!lift_ship(seed, may_study)) return;
  const auto is_cleared = [&](int strip, int block) {
    while (const auto cell = arena_.first_cell(Layer::even, strip, block)) {
      if (!lift_ship(*cell, may_study)) return false;
    }
    return true;
  };
  for (std::size_t i = first; i < ships_.size(); ++i) {
    ArenaBlocks path{};
    arena_.add_path(ships_[i].track, generation(), may_study ? tripwire_margin : clearance, path);
    for (int strip = 0; strip < arena_strips; ++strip) path[strip] &= arena_.touched()[strip];
    if (all_blocks(path, is_cleared)) continue;
    for (const Patch& patch : lifted_) arena_.toggle(Layer::even, patch);
    ships_.erase(ships_.begin() + static_cast<std::ptrdiff_t>(first), ships_.end());
    return;
  }
  ArenaBlocks paths{};
  for (const Ship& ship : std::span{ships_}.subspan(first))
    arena_.add_path(ship.track, generation(), tripwire_margin, paths);
  arena_.wake(paths);
  for (int strip = 0; strip < arena_strips; ++strip) tripwires_[strip] |= paths[strip];
}

bool SoupRunner::may_ships_meet() const {
  for (std::size_t later = 0; later < ships_.size(); ++later) {
    for (const Ship& earlier : std::span{ships_}.first(later)) {
      const auto meeting = encounter(earlier.track, ships_[later].track);
      if (meeting && meeting->end >= static_cast<double>(ships_[later].taken_at)) return true;
    }
  }
  return false;
}

/// The arena seems to repeat after `period`. If it does, the clusters of its envelope never meet.
SoupRunner::End SoupRunner::finish(std::int64_t period) {
  if (period > longest_period || may_ships_meet()) return End::declined;
  const Arena::Snapshot before = arena_.is_asleep() ? Arena::Snapshot{} : arena_.snapshot();
  arena_.extend_envelope();
  for (std::int64_t done = 0; done < period && !arena_.is_asleep(); done += 2) {
    if (!advance(2)) return End::tripped;
    if (arena_.is_overrun()) return End::declined;
    arena_.extend_envelope();
  }
  if (!before.empty() && arena_.snapshot() != before) return End::declined;  // the hash misled
  objects_.clear();
  const auto add = [this](const Catalogue::Entry& entry) {
    objects_.insert(objects_.end(), entry.objects.begin(), entry.objects.end());
  };
  for (const Ship& ship : ships_) add(*ship.entry);
  const bool is_ash = all_blocks(arena_.touched(), [&](int strip, int block) {
    while (const auto seed = arena_.first_cell(Layer::envelope, strip, block)) {
      if (!arena_.flood(Layer::envelope, *seed, 64, patch_)) return false;
      arena_.toggle(Layer::envelope, patch_);
      arena_.keep_even(patch_);
      const Catalogue::Entry* entry = catalogue_.find(patch_, period).entry;
      if (entry == nullptr) return false;
      add(*entry);
    }
    return true;
  });
  return is_ash ? End::settled : End::declined;
}

}  // namespace lifelab
