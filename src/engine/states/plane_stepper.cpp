#include <bit>

#include "engine/states/state_tile.hpp"
#include "kernel/kernel_rule.hpp"
#include "kernel/square_layout.hpp"
#include "support/platform/compiler.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// Stores a tile as the planes of a `PlaneStep`.
class PlaneStepper final : public TileStepper {
 public:
  explicit PlaneStepper(const EngineContext& context)
      : kernel_(context.kernel),
        rules_(transposed(context.rule), kernel_, false, context.tuning.rule_level),
        has_annotations_(RuleDefinition::of(context.rule).has_annotations()),
        last_digits_(static_cast<unsigned>(context.rule.states() - 2)),
        planes_(1 + std::bit_width(last_digits_)) {
    for (int y = 0; y < leaf_size; ++y) slots_[y] = slot_of_row(y, leaf_size, kernel_.lanes);
  }

  [[nodiscard]] std::size_t planes() const override { return planes_; }
  [[nodiscard]] double nanoseconds() const override {
    return (rules_.cost() + static_cast<double>(planes_)) * 80 / kernel_.lanes;
  }

  void add_work(double cells) override { rules_.add_work(cells); }

  void load(const StateLeaf& cells, StateTile& tile) const override {
    for (int y = 0; y < leaf_size; ++y) {
      Word& live = tile.memory[0].rows[slots_[y]] = cells.planes[0][y];
      for (std::size_t p = 1; p < planes_; ++p) {
        tile.memory[p].rows[slots_[y]] = cells.planes[p][y];
        if (p == 1 || !has_annotations_) live &= ~cells.planes[p][y];
      }
    }
  }

  [[nodiscard]] StateLeaf save(const StateTile& tile, unsigned side) const override {
    StateLeaf cells;
    for (std::size_t p = 0; p < planes_; ++p) {
      for (int y = 0; y < leaf_size; ++y)
        cells.planes[0][y] |= cells.planes[p][y] = tile.memory[side * planes_ + p].rows[slots_[y]];
    }
    return cells;
  }

  [[nodiscard]] Bitmap occupied(const StateTile& tile, unsigned side) const override {
    const Bitmap slots = occupied_slots(tile, side);
    Bitmap rows;
    for (int y = 0; y < leaf_size; ++y) rows[y] = slots[slots_[y]];
    return rows;
  }

  [[nodiscard]] int population(const StateTile& tile, unsigned side) const override {
    return static_cast<int>(count_bits(occupied_slots(tile, side)));
  }

  void prefetch_tiles(const StateTile& soon, const StateTile& later) const override {
    prefetch(later);
    for (std::size_t i = 0; i < soon.links.size(); i += 2) prefetch(soon.links[i]);
    for (const Plane& plane : soon.memory) prefetch(plane);
  }

  unsigned step(StateTile& tile, unsigned side, bool /*is_fresh*/) const override {
    if (!tile.ghosts.empty()) return step_with_ghosts(tile, side);
    std::array<const Plane*, 9> around;
    for (std::size_t i = 0; i < 9; ++i) around[i] = tile.links[i].memory + side * planes_;
    return step_among(around, tile, side);
  }

 private:
  /// The occupied cells, with the rows in the order in which they are stored.
  [[nodiscard]] Bitmap occupied_slots(const StateTile& tile, unsigned side) const {
    Bitmap any = tile.memory[side * planes_].rows;
    for (std::size_t p = 1; p < planes_; ++p) {
      const Bitmap& rows = tile.memory[side * planes_ + p].rows;
      for (int slot = 0; slot < leaf_size; ++slot) any[slot] |= rows[slot];
    }
    return any;
  }

  /// Draws the ring, and the tile's own live cells, on nine blank planes.
  unsigned step_with_ghosts(StateTile& tile, unsigned side) const {
    std::array<Plane, 9> drawn{};
    drawn[4] = tile.memory[side * planes_];
    for (const auto& [x, y, from_x, from_y, link] : tile.ghosts) {
      const Word row = tile.links[link].memory[side * planes_].rows[slots_[from_y]];
      drawn[4 + 3 * (y >> leaf_level) + (x >> leaf_level)].rows[slots_[y & 63]] |=
          (row >> from_x & 1) << (x & 63);
    }
    std::array<const Plane*, 9> around;
    for (std::size_t i = 0; i < 9; ++i) around[i] = &drawn[i];
    return step_among(around, tile, side);
  }

  unsigned step_among(const std::array<const Plane*, 9>& around, StateTile& tile,
                      unsigned side) const {
    Plane* const next = &tile.memory[(1 - side) * planes_];
    Bitmap& live = next->rows;
    const Word old_top = live.front();
    const Word old_bottom = live.back();
    const PlaneChanges changes =
        kernel_.step_planes({around, &tile.memory[side * planes_], next,
                             static_cast<int>(planes_) - 1, has_annotations_ ? 0 : last_digits_},
                            rules_.at(false));
    if (tile.width != leaf_size || tile.height != leaf_size) {
      for (int y = 0; y < leaf_size; ++y)
        live[slots_[y]] &= y < tile.height ? low_bits(tile.width) : 0;
    }
    return changes_seen(live.front() ^ old_top, changes.live_columns, live.back() ^ old_bottom) |
           (changes.has_others ? StateTile::changed_itself : 0);
  }

  const Kernel& kernel_;
  KernelRules rules_;
  bool has_annotations_;
  unsigned last_digits_;
  std::size_t planes_;
  std::array<int, leaf_size> slots_{};
};

}  // namespace

std::unique_ptr<TileStepper> make_plane_stepper(const EngineContext& context) {
  return std::make_unique<PlaneStepper>(context);
}

}  // namespace lifelab
