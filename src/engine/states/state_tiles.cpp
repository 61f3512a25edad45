#include "engine/states/state_tiles.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/states/tile_links.hpp"
#include "support/big_math.hpp"
#include "world/rule/next_state.hpp"

namespace lifelab {
namespace {

std::unique_ptr<TileStepper> stepper_for(const StateTree& cells, const EngineContext& context) {
  // Walls never come or go, so a world that has none now never will.
  const RuleKind kind = RuleDefinition::of(context.rule).kind;
  const bool fits_planes = kind == RuleKind::generations ||
                           (kind == RuleKind::history && !cells.in_state(wall_state).root);
  return fits_planes ? make_plane_stepper(context) : make_byte_stepper(context);
}

bool is_blank(std::span<const Plane> planes) {
  return std::ranges::all_of(planes, [](const Plane& plane) { return any_bits(plane.rows) == 0; });
}

}  // namespace

StateTileEngine::StateTileEngine(const StateTree& cells, const EngineContext& context)
    : PassEngine(context),
      stepper_(stepper_for(cells, context)),
      empty_memory_(stepper_->all_planes()) {
  const Window bounds = cells.occupied.bounds().value_or(Window{});
  if (std::max(bounds.width, bounds.height) > power_of_two(most_level)) {
    throw Error(fmt::format(
        "the cells are more than 2^{} apart, which is too far for the tiles engine", most_level));
  }
  context.check_memory(cells.occupied.leaves() *
                       static_cast<double>(sizeof(Plane) * empty_memory_.size()));
  // Along an infinite side the tiles lie as the leaves do, so that no cell has to be shifted.
  const auto start = [](std::int64_t side, const BigInt& corner, const BigInt& first) {
    return side != 0 ? -(side / 2) : first - floor_mod(first - corner, leaf_size);
  };
  origin_ = {start(context.grid.width(), cells.occupied.x, bounds.x),
             start(context.grid.height(), cells.occupied.y, bounds.y)};
  for_each_leaf(cells, origin_,
                [&](std::uint64_t column, std::uint64_t row, const StateLeaf& leaf) {
                  if (tiles_.size() % 1024 == 1023) context.check_stop();
                  StateTile& tile =
                      tile_at({static_cast<std::int64_t>(column), static_cast<std::int64_t>(row)});
                  stepper_->load(leaf, tile);
                  changed_.push_back(&tile);
                });
}

double StateTileEngine::bytes() const {
  constexpr double bookkeeping = 700;
  // A third generation is for the snapshot, or the quadtree that is handed back.
  const std::size_t planes = stepper_->all_planes() + stepper_->planes();
  return static_cast<double>(tiles_.size()) *
         (static_cast<double>(planes * sizeof(Plane)) + bookkeeping);
}

void StateTileEngine::join(StateTile& tile, StateTile::Link& link, StateTile* other) const {
  link.tile = other;
  link.memory = other != nullptr ? other->memory.data() : empty_memory_.data();
  tile.lacks_links = std::ranges::any_of(
      tile.links, [](const StateTile::Link& each) { return each.place && each.tile == nullptr; });
}

StateTile& StateTileEngine::tile_at(const Cell& place) {
  if (const auto known = by_place_.find(place); known != by_place_.end()) return *known->second;
  context().check_memory(bytes());
  auto made = std::make_unique<StateTile>(StateTile{.memory = empty_memory_, .place = place});
  StateTile& tile = *made;
  lay_out(tile, context().grid);
  // All that can throw comes before any other tile learns of this one.
  if (tiles_.size() == tiles_.capacity()) tiles_.reserve(2 * tiles_.size() + 1);
  by_place_.emplace(place, &tile);
  tiles_.push_back(std::move(made));
  for (StateTile::Link& link : tile.links) {
    const auto found = link.place ? by_place_.find(*link.place) : by_place_.end();
    join(tile, link, found != by_place_.end() ? found->second : nullptr);
    if (link.tile == nullptr) continue;
    for (StateTile::Link& back : link.tile->links) {
      if (back.place == place) join(*link.tile, back, &tile);
    }
  }
  return tile;
}

void StateTileEngine::wake_one(StateTile& tile) {
  if (tile.woken_in == wakings_) return;
  tile.woken_in = wakings_;
  awake_.push_back(&tile);
}

void StateTileEngine::wake_links(StateTile& tile) {
  for (std::size_t i = 0; i < tile.links.size(); ++i) {
    const StateTile::Link& link = tile.links[i];
    const bool sees_change = !tile.ghosts.empty() || (tile.changes >> i & 1) != 0;
    if (sees_change && link.place)
      wake_one(link.tile != nullptr ? *link.tile : tile_at(*link.place));
  }
}

/// The changed tiles go first, which keeps the order, and with it each thread's share, steady.
void StateTileEngine::wake() {
  ++wakings_;
  awake_.clear();
  for (StateTile* tile : changed_) wake_one(*tile);
  if (passes_ < 2) {
    for (const auto& tile : tiles_) wake_one(*tile);
  }
  for (StateTile* tile : changed_) {
    if (tile->lacks_links || awake_.size() != tiles_.size()) wake_links(*tile);
  }
}

void StateTileEngine::free_empty_tiles() {
  std::unordered_set<const StateTile*> needed{awake_.begin(), awake_.end()};
  for (const auto& tile : tiles_) {
    if (is_blank(tile->memory) && tile->snapshot.empty()) continue;
    needed.insert(tile.get());
    for (const StateTile::Link& link : tile->links) needed.insert(link.tile);
  }
  for (const auto& tile : tiles_) {
    if (!needed.contains(tile.get())) by_place_.erase(tile->place);
    for (StateTile::Link& link : tile->links) {
      if (link.tile != nullptr && !needed.contains(link.tile)) join(*tile, link, nullptr);
    }
  }
  std::erase_if(tiles_, [&](const auto& tile) { return !needed.contains(tile.get()); });
  next_freeing_ = 2 * tiles_.size() + 16;
}

PassEngine::Pass StateTileEngine::pass(int /*most*/) {
  wake();
  if (tiles_.size() > next_freeing_) free_empty_tiles();
  changed_.reserve(awake_.capacity());
  const double nanoseconds = static_cast<double>(awake_.size()) * stepper_->nanoseconds();
  const auto parts = static_cast<unsigned>(std::clamp<double>(
      nanoseconds / (4 * context().tuning.share_nanoseconds), 1, context().pool.size()));
  context().pool.run(parts, [&](unsigned part) {
    const std::uint64_t count = awake_.size();
    for (std::uint64_t i = count * part / parts; i < count * (part + 1) / parts; ++i) {
      StateTile& tile = *awake_[static_cast<std::size_t>(i)];
      if (i + 3 < count)
        stepper_->prefetch_tiles(*awake_[static_cast<std::size_t>(i + 2)],
                                 *awake_[static_cast<std::size_t>(i + 3)]);
      tile.changes = stepper_->step(tile, passes_ % 2, passes_ < 2);
    }
  });
  ++passes_;
  changed_.clear();
  for (StateTile* tile : awake_) {
    if (tile->changes == 0) continue;
    changed_.push_back(tile);
    tile->populations[passes_ % 2].reset();
  }
  return {.generations = 1,
          .nanoseconds = 100 + nanoseconds / parts,
          .period = changed_.empty() && passes_ >= 2 ? 2 : 0};
}

StateTree StateTileEngine::states() {
  StateTreeBuilder builder;
  for (const auto& tile : tiles_) {
    if (!is_blank(present(*tile)))
      builder.add_leaf(tile->place.x, tile->place.y, stepper_->save(*tile, passes_ % 2));
  }
  return builder.finish().moved(origin_.dx, origin_.dy);
}

BigInt StateTileEngine::population() {
  const unsigned side = passes_ % 2;
  std::int64_t sum = 0;
  for (const auto& tile : tiles_) {
    std::optional<int>& count = tile->populations[side];
    if (!count) count = static_cast<int>(count_bits(stepper_->save(*tile, side).planes[0]));
    sum += *count;
  }
  return sum;
}

std::span<const Plane> StateTileEngine::present(const StateTile& tile) const {
  const std::size_t planes = stepper_->planes();
  return std::span{tile.memory}.subspan(passes_ % 2 == 0 ? 0 : planes, planes);
}

bool StateTileEngine::take_snapshot() {
  for (const auto& tile : tiles_) {
    const std::span cells = present(*tile);
    tile->snapshot.assign(cells.begin(), is_blank(cells) ? cells.begin() : cells.end());
  }
  return true;
}

bool StateTileEngine::matches_snapshot() {
  for (std::size_t done = 0; done < tiles_.size(); ++done, ++last_difference_) {
    const StateTile& tile = *tiles_[last_difference_ %= tiles_.size()];
    const bool matches = tile.snapshot.empty() ? is_blank(present(tile))
                                               : std::ranges::equal(tile.snapshot, present(tile),
                                                                    {}, &Plane::rows, &Plane::rows);
    if (!matches) return false;
  }
  return true;
}

}  // namespace lifelab
