#pragma once

#include <memory>
#include <vector>

#include "engine/pass_engine.hpp"
#include "engine/states/state_tile.hpp"
#include "engine/tile_store.hpp"

namespace lifelab {

/// Steps a tile only if it or the ring around it differs from two generations ago. A tile is
/// created when a change reaches it, and freed when it and its neighbors are empty.
class StateTileEngine final : public PassEngine {
 public:
  StateTileEngine(const StateTree& cells, const EngineContext& context);

  [[nodiscard]] StateTree states() override;
  [[nodiscard]] Quadtree cells() override { return states().occupied; }
  [[nodiscard]] BigInt population() override;
  [[nodiscard]] double bytes() const override;

 private:
  Pass pass(int most) override;
  bool take_snapshot() override;
  bool matches_snapshot() override;

  StateTile& tile_at(const Cell& place);
  void join(StateTile& tile, StateTile::Link& link, StateTile* other) const;
  void wake();
  void wake_links(StateTile& tile);
  void wake_one(StateTile& tile);
  void free_empty_tiles();
  [[nodiscard]] std::span<const Plane> present(const StateTile& tile) const;

  std::unique_ptr<TileStepper> stepper_;
  std::vector<Plane> empty_memory_;
  TileStore<StateTile> tiles_;
  std::vector<StateTile*> changed_;
  std::vector<StateTile*> awake_;

  std::uint64_t passes_ = 0;
  std::uint64_t wakings_ = 0;
  std::size_t next_freeing_ = 0;  // free empty tiles when there are more tiles than this
};

}  // namespace lifelab
