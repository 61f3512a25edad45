// The `tiles` engine for rules with more than two states.
#include <algorithm>
#include <bit>
#include <limits>
#include <memory>
#include <unordered_set>
#include <vector>

#include "engine/pass_engine.hpp"
#include "engine/states/state_tile.hpp"
#include "engine/states/states.hpp"
#include "engine/tile_store.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

std::unique_ptr<TileStepper> stepper_for(const StateTree& cells, const EngineContext& context) {
  // Walls are never created or destroyed, so a world without walls stays that way.
  const RuleDefinition& rule = RuleDefinition::of(context.rule);
  const bool fits_planes = rule.has_dying_states() ||
                           (rule.has_passive_annotations() && !cells.in_state(wall_state).root);
  return fits_planes ? make_plane_stepper(context) : make_byte_stepper(context);
}

bool is_blank(std::span<const Plane> planes) {
  return std::ranges::all_of(planes, [](const Plane& plane) { return any_bits(plane.rows) == 0; });
}

/// Steps a tile only if it or the ring around it differs from two generations ago. A tile is
/// created when a change reaches it, and freed when it and its neighbors are empty.
class StateTileEngine final : public PassEngine {
  [[nodiscard]] auto has_cells() const {
    return [this](StateTile& tile) { return population_of(tile) != 0; };
  }
  [[nodiscard]] auto bitmap_of() const {
    return [this](const StateTile& tile) { return stepper_->occupied(tile, passes_ % 2); };
  }

 public:
  StateTileEngine(const StateTree& cells, const EngineContext& context)
      : PassEngine(context),
        stepper_(stepper_for(cells, context)),
        empty_memory_(stepper_->all_planes()),
        tiles_(cells.occupied, context.grid) {
    context.check_memory(cells.occupied.leaves() *
                         static_cast<double>(sizeof(Plane) * empty_memory_.size()));
    tiles_.load(cells, context, [&](const Cell& place, const StateLeaf& leaf) {
      StateTile& tile = tile_at(place);
      stepper_->load(leaf, tile);
      changed_.push_back(&tile);
    });
  }

  [[nodiscard]] StateTree states() override {
    return tiles_.save([&](const StateTile& tile) { return !is_blank(present(tile)); },
                       [&](const StateTile& tile) { return stepper_->save(tile, passes_ % 2); });
  }

  [[nodiscard]] Quadtree cells() override { return tiles_.occupied(has_cells(), bitmap_of()); }
  [[nodiscard]] std::optional<Window> bounds() override {
    return tiles_.bounds(has_cells(), bitmap_of());
  }

  [[nodiscard]] BigInt population() override {
    std::int64_t sum = 0;
    for (const auto& tile : tiles_) sum += population_of(*tile);
    return sum;
  }

  [[nodiscard]] double bytes() const override {
    constexpr double bookkeeping = 700;
    // A third generation covers the snapshot or the resulting quadtree.
    const std::size_t planes = stepper_->all_planes() + stepper_->planes();
    return static_cast<double>(tiles_.size()) *
           (static_cast<double>(planes * sizeof(Plane)) + bookkeeping);
  }

 private:
  Pass pass(int /*most*/) override {
    wake();
    if (tiles_.size() > next_freeing_) free_empty_tiles();
    changed_.reserve(awake_.capacity());
    stepper_->add_work(static_cast<double>(awake_.size()) * leaf_size * leaf_size);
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

  bool take_snapshot() override {
    for (const auto& tile : tiles_) {
      const std::span cells = present(*tile);
      tile->snapshot.assign(cells.begin(), is_blank(cells) ? cells.begin() : cells.end());
    }
    return true;
  }

  bool matches_snapshot() override {
    return tiles_.all_of([&](const StateTile& tile) {
      if (tile.snapshot.empty()) return is_blank(present(tile));
      return std::ranges::equal(tile.snapshot, present(tile), {}, &Plane::rows, &Plane::rows);
    });
  }

  StateTile& tile_at(const Cell& place) {
    if (StateTile* known = tiles_.find(place)) return *known;
    context().check_memory(bytes());
    auto made = std::make_unique<StateTile>(StateTile{.memory = empty_memory_, .place = place});
    lay_out(*made, context().grid);
    // Nothing throws after this, so no tile is left with a dangling link.
    StateTile& tile = tiles_.add(std::move(made));
    for (StateTile::Link& link : tile.links) {
      join(tile, link, link.place ? tiles_.find(*link.place) : nullptr);
      if (link.tile == nullptr) continue;
      for (StateTile::Link& back : link.tile->links) {
        if (back.place == place) join(*link.tile, back, &tile);
      }
    }
    return tile;
  }

  void join(StateTile& tile, StateTile::Link& link, StateTile* other) const {
    link.tile = other;
    link.memory = other != nullptr ? other->memory.data() : empty_memory_.data();
    tile.lacks_links = std::ranges::any_of(
        tile.links, [](const StateTile::Link& each) { return each.place && each.tile == nullptr; });
  }

  /// Changed tiles go first. That keeps the order stable, and so each thread's share too.
  void wake() {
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

  void wake_links(StateTile& tile) {
    for (std::size_t i = 0; i < tile.links.size(); ++i) {
      const StateTile::Link& link = tile.links[i];
      const bool sees_change = !tile.ghosts.empty() || (tile.changes >> i & 1) != 0;
      if (sees_change && link.place)
        wake_one(link.tile != nullptr ? *link.tile : tile_at(*link.place));
    }
  }

  void wake_one(StateTile& tile) {
    if (tile.woken_in == wakings_) return;
    tile.woken_in = wakings_;
    awake_.push_back(&tile);
  }

  void free_empty_tiles() {
    std::unordered_set<const StateTile*> needed{awake_.begin(), awake_.end()};
    for (const auto& tile : tiles_) {
      if (is_blank(tile->memory) && tile->snapshot.empty()) continue;
      needed.insert(tile.get());
      for (const StateTile::Link& link : tile->links) needed.insert(link.tile);
    }
    for (const auto& tile : tiles_) {
      for (StateTile::Link& link : tile->links) {
        if (link.tile != nullptr && !needed.contains(link.tile)) join(*tile, link, nullptr);
      }
    }
    tiles_.erase_if([&](const StateTile& tile) { return !needed.contains(&tile); });
    next_freeing_ = 2 * tiles_.size() + 16;
  }

  [[nodiscard]] int population_of(StateTile& tile) const {
    std::optional<int>& count = tile.populations[passes_ % 2];
    if (!count) count = stepper_->population(tile, passes_ % 2);
    return *count;
  }

  [[nodiscard]] std::span<const Plane> present(const StateTile& tile) const {
    const std::size_t planes = stepper_->planes();
    return std::span{tile.memory}.subspan(passes_ % 2 == 0 ? 0 : planes, planes);
  }

  std::unique_ptr<TileStepper> stepper_;
  std::vector<Plane> empty_memory_;
  TileStore<StateTile> tiles_;
  std::vector<StateTile*> changed_;
  std::vector<StateTile*> awake_;

  std::uint64_t passes_ = 0;
  std::uint64_t wakings_ = 0;
  std::size_t next_freeing_ = 0;  // free empty tiles when there are more tiles than this
};

Prospect state_tile_prospect(const Profile& pattern, const EngineContext& context) {
  constexpr double setup_seconds = 1e-4;
  constexpr double setup_seconds_per_tile = 1e-5;
  const RuleDefinition& rule = RuleDefinition::of(context.rule);
  const double planes =
      rule.has_dying_states() ? 1 + static_cast<int>(std::bit_width<unsigned>(rule.states - 2)) : 9;
  const Quadtree& cells = pattern.cells();
  const double tiles = 2 * cells.leaves() + 8;
  // On a finite grid all tiles may sleep. On the plane, a mostly sleeping pattern suits HashLife.
  const double least_awake = 1 + (context.grid.is_finite() ? 0 : cells.leaves() / 8);
  const double seconds_per_tile = rule.reads_states() ? 2e-6 : 1e-7;
  const bool is_too_wide = is_too_wide_to_tile(cells.bounds().value_or(Window{}));
  return {
      is_too_wide ? std::numeric_limits<double>::infinity() : tiles * 3 * planes * bytes_per_leaf,
      setup_seconds + tiles * setup_seconds_per_tile,
      context.pool.size() / (least_awake * seconds_per_tile)};
}

}  // namespace

constinit const EngineTraits state_tile_traits{.make = make_engine<StateTileEngine>,
                                               .prospect = state_tile_prospect};

}  // namespace lifelab
