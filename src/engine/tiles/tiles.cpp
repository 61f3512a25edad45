#include "engine/tiles/tiles.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "world/topology.hpp"

namespace lifelab {
namespace {

/// Appends at `end` the tiles not yet woken in this round. That is unpredictable, so the code does
/// not branch on it. Reading a group of tiles before writing any is twice as fast, since no load
/// then waits for the address of a store.
template <std::size_t Group = 8>
TileId* list_once(std::span<const TileId> tiles, std::uint64_t* last_woken, std::uint64_t round,
                  TileId* end) {
  for (; tiles.size() >= Group; tiles = tiles.subspan(Group)) {
    std::array<TileId, Group> ids;
    std::array<std::uint64_t, Group> rounds;
    for (std::size_t i = 0; i < Group; ++i) ids[i] = tiles[i];
    for (std::size_t i = 0; i < Group; ++i) rounds[i] = std::exchange(last_woken[ids[i]], round);
    for (std::size_t i = 0; i < Group; ++i) {
      *end = ids[i];
      end += rounds[i] != round ? 1 : 0;
    }
  }
  if constexpr (Group > 1) return list_once<1>(tiles, last_woken, round, end);
  return end;
}

}  // namespace

TileEngine::TileEngine(const Quadtree& cells, const EngineContext& context)
    : PassEngine(context), rules_(context.rule, context.starts_odd), map_(cells, context) {}

PassEngine::Pass TileEngine::pass(int most) {
  const int generations = std::min(most, Topology::is_plain(context().grid) ? tile_halo : 1);
  // If memory runs out here, the stride stays 0 and the next pass restarts.
  if (std::exchange(stride_, 0) != generations) restart();
  wake_for_changes();
  step_awake(generations);
  // Tiles may sleep only while all passes apply the same rule. Under B0, one-generation passes
  // alternate between two rules, so the stride stays 0 and the next pass restarts too.
  if (!rules_.alternate() || generations % 2 == 0) stride_ = generations;
  return {.generations = generations,
          .nanoseconds = 50 + nanoseconds_for_awake(),
          .period = awake_.size + awake_at_edge_.size() == 0 ? 2 * generations : 0};
}

double TileEngine::nanoseconds_for_awake() const {
  const auto at_edge = static_cast<double>(awake_at_edge_.size());
  return (static_cast<double>(awake_.size) + at_edge) * (15 + 10 * rules_.cost()) + 200 * at_edge;
}

// A tile sleeps if it is the same as two passes ago, so changing the pass length must wake all
// tiles. This runs a pass of zero generations into a cleared buffer, which reports every live cell
// as a change and leaves the current generation in both buffers.
void TileEngine::restart() {
  for (const TileId id : map_.all()) map_[id].buffers[1 - current_] = {};
  awake_.end_at(std::ranges::copy(map_.all(), awake_.start(map_.all().size())).out);
  take_out_edge_tiles();
  step_awake(0);
}

void TileEngine::wake_for_changes() {
  std::size_t mentions = 0;
  for (Changes& changes : changes_) {
    for (const auto [tile, sides] : changes.frontier.items()) {
      for (unsigned rest = sides; rest != 0; rest &= rest - 1)
        added_.push_back(map_.neighbor(tile, std::countr_zero(rest)));
    }
    mentions += changes.woken.size;
  }
  last_woken_.resize(map_.end_of_ids());
  const std::uint64_t round = last_woken_[no_tile] = ++round_;
  TileId* end = awake_.start(std::min(mentions + added_.size(), map_.end_of_ids()));
  for (Changes& changes : changes_)
    end = list_once(changes.woken.items(), last_woken_.data(), round, end);
  end = list_once(added_, last_woken_.data(), round, end);
  added_.clear();
  awake_.end_at(end);
  // Tiles are read faster in memory order, and the list drifts out of that order.
  if (round % 64 == 0 && awake_.size > TilePass::most_in_cache) std::ranges::sort(awake_.items());

  // Spaceships leave empty tiles behind.
  const bool tidies = map_.all().size() > tidy_above_;
  if (tidies) {
    edge_tiles_.clear();
    map_.remove_empty([this](TileId id) { return last_woken_[id] == round_; });
  }
  take_out_edge_tiles();
  if (tidies) tidy_above_ = map_.all().size() * 3 / 2 + 256;
}

void TileEngine::take_out_edge_tiles() {
  awake_at_edge_.clear();
  if (context().grid.width() == 0 && context().grid.height() == 0) return;
  TileId* end = awake_.room.data();
  for (const TileId id : awake_.items()) {
    if (map_[id].at_edge) {
      awake_at_edge_.push_back(&edge_tiles_.try_emplace(id, id, map_, context()).first->second);
    } else {
      *end++ = id;
    }
  }
  awake_.end_at(end);
}

void TileEngine::step_awake(int generations) {
  const auto parts = static_cast<unsigned>(std::clamp<double>(
      nanoseconds_for_awake() * generations / tile_halo / context().tuning.share_nanoseconds, 1,
      context().pool.size()));
  changes_.resize(parts);
  const auto step = [&](unsigned part) { step_part(part, parts, generations); };
  context().pool.run(parts, std::ref(step));
  current_ = 1 - current_;
}

void TileEngine::step_part(unsigned part, unsigned parts, int generations) {
  const auto share = [&](auto all) {
    const std::size_t first = parts == 1 ? 0 : all.size() * part / parts;
    return parts == 1 ? all : all.subspan(first, all.size() * (part + 1) / parts - first);
  };
  const std::span<const TileId> inner = share(awake_.items());
  const std::span<const EdgeTile*> at_edge = share(std::span{awake_at_edge_});
  std::size_t most_woken = TilePass::most_woken * inner.size();
  for (const EdgeTile* tile : at_edge) most_woken += tile->in_sight().size();

  auto& [woken, frontier] = changes_[part];
  TilePass pass{&map_[no_tile],
                inner,
                current_,
                generations,
                woken.start(most_woken),
                frontier.start(inner.size())};
  context().kernel.step_tiles(pass, rules_.at(generation_is_odd()));
  for (const EdgeTile* tile : at_edge) {
    if (tile->step(map_, {current_, generations, generation_is_odd()}, rules_))
      pass.woken = std::ranges::copy(tile->in_sight(), pass.woken).out;
  }
  woken.end_at(pass.woken);
  frontier.end_at(pass.frontier);
}

bool TileEngine::take_snapshot() {
  snapshot_.clear();
  // A snapshot is less than a third of the tiles' own memory.
  const bool has_room = map_.bytes() * 2 < static_cast<double>(context().memory);
  map_.set_aside(has_room ? map_.bytes() / 3 : 0);
  if (!has_room) return false;
  for (const TileId id : map_.all()) {
    const Tile& tile = map_[id];
    if (live_columns(tile.buffers[current_]) != 0) snapshot_[tile.place] = tile.buffers[current_];
  }
  return true;
}

bool TileEngine::is_as_in_snapshot(const Cell& place) const {
  const auto then = snapshot_.find(place);
  const TileRows& now = map_[map_.find(place)].buffers[current_];
  return then != snapshot_.end() ? now == then->second : live_columns(now) == 0;
}

bool TileEngine::matches_snapshot() {
  const auto is_same = [this](const Cell& place) {
    return is_as_in_snapshot(unequal_tile_ = place);
  };
  // `unequal_tile_` remembers a difference, which is checked first next time. The snapshot's tiles
  // are compared before the map's, because a tile that a spaceship has left stays different, while
  // one that it has just entered is soon empty again.
  return is_as_in_snapshot(unequal_tile_) &&
         std::ranges::all_of(snapshot_, [&](const auto& then) { return is_same(then.first); }) &&
         std::ranges::all_of(map_.all(), [&](TileId id) { return is_same(map_[id].place); });
}

}  // namespace lifelab
