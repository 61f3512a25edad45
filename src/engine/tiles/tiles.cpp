#include "engine/tiles/tiles.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lifelab {

TileEngine::TileEngine(const Quadtree& cells, const EngineContext& context)
    : PassEngine(context), rules_(context.kernel_rules()), map_(cells, context), awake_(map_) {}

PassEngine::Pass TileEngine::pass(int most) {
  const int generations = current_ == 0 ? std::min(most, 2) : 1;
  if (current_ == 0) wake_for_changes();
  const Pass made{.generations = generations,
                  .nanoseconds = 50 + nanoseconds_for_awake(),
                  .period = current_ == 0 && awake_.size() == 0 ? 2 : 0};
  for (int i = 0; i < generations; ++i) step_awake();
  return made;
}

/// For two generations.
double TileEngine::nanoseconds_for_awake() const {
  return static_cast<double>(awake_.size()) * (10 + 10 * rules_.cost()) +
         150 * static_cast<double>(awake_at_edge_.size());
}

void TileEngine::wake_for_changes() {
  // If memory runs out in here, the next pass restarts.
  if (!std::exchange(knows_changes_, false)) restart();
  awake_.catch_up();
  for (const auto [block, pairs] : awake_at_edge_) {
    if (pairs == 0) continue;
    awake_.spread(block->id(), pairs);
    for (const BlockId other : block->across()) awake_.wake_block(other);
  }
  const bool tidies = map_.all().size() > tidy_above_;  // spaceships leave empty tiles behind
  if (tidies) {
    edge_blocks_.clear();
    map_.remove_empty();
  }
  if (context().grid.width() != 0 || context().grid.height() != 0) list_edge_blocks();
  if (tidies) tidy_above_ = map_.all().size() * 3 / 2 + 64;

  constexpr unsigned rounds_per_review = 64;
  if (rounds_++ % rounds_per_review == 0) {
    const double worthwhile = nanoseconds_for_awake() / (2 * context().tuning.share_nanoseconds);
    awake_.divide(static_cast<unsigned>(std::clamp<double>(worthwhile, 1, context().pool.size())));
  }
  rules_.add_work(static_cast<double>(awake_.size()) * tile_height * strip_width);
  awake_.prepare();
  knows_changes_ = true;
}

void TileEngine::restart() {
  rounds_ = 0;
  awake_.restart();
  list_edge_blocks();
  for (auto& [block, pairs] : awake_at_edge_) pairs = 1;  // so that they wake those across the edge
}

void TileEngine::list_edge_blocks() {
  awake_at_edge_.clear();
  for (unsigned share = 0; share < awake_.shares(); ++share) {
    for (const TileId tile : awake_.tiles(share)) {
      const unsigned blocks = awake_blocks(map_.woken(tile)) & map_.edge_blocks(tile);
      for (unsigned rest = blocks; rest != 0; rest &= rest - 1) {
        const BlockId id = block_of(tile, std::countr_zero(rest));
        awake_at_edge_.push_back(
            {&edge_blocks_.try_emplace(id, id, map_, context().grid).first->second, 0});
      }
    }
  }
}

void TileEngine::step_awake() {
  const Kernel& kernel = context().kernel;
  const KernelRule& rule = rules_.at(current_ != 0);
  const auto step = [&](unsigned share) { kernel.step_blocks(awake_.pass(share), current_, rule); };
  awake_.shares() == 1 ? step(0) : context().pool.run(awake_.shares(), std::ref(step));
  for (auto& [block, pairs] : awake_at_edge_) {
    const BlockRows next = block->next(map_, current_, kernel, rule);
    if (current_ == 0) {
      map_.block(block->id()).buffers[1] = next;
    } else {
      pairs = awake_.set_cells(block->id(), next);
    }
  }
  current_ = 1 - current_;
}

bool TileEngine::take_snapshot() {
  snapshot_.clear();
  // A snapshot is less than a third of the tiles' own memory.
  const bool has_room = map_.bytes() * 2 < static_cast<double>(context().memory);
  map_.set_aside(has_room ? map_.bytes() / 3 : 0);
  if (!has_room) return false;
  for (const TileId id : map_.all()) {
    const TileRows rows = map_.rows(id, current_);
    if (live_columns(rows) != 0) snapshot_[map_.place(id)] = rows;
  }
  return true;
}

bool TileEngine::is_as_in_snapshot(const Cell& place) const {
  const auto then = snapshot_.find(place);
  const TileRows now = map_.rows(map_.find(place), current_);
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
         std::ranges::all_of(map_.all(), [&](TileId id) { return is_same(map_.place(id)); });
}

}  // namespace lifelab
