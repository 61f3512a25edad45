// The `TileEngine` steps only the blocks of cells near a change. The `TileMap` holds the blocks in
// tiles, and links each to its neighbors. `AwakeTiles` works out from the changes which blocks to
// step next. An `EdgeBlock` is one that must fetch some of its surroundings across the grid's edge.
//
// On soups, methuselahs and guns, only 6% to 13% of the cells in an awake 32×32 square are near a
// change. Blocks of 28×16 step a quarter to two fifths fewer cells than such squares would. Tiles
// that spaceships leave behind are freed.
#pragma once

#include <unordered_map>
#include <vector>

#include "engine/pass_engine.hpp"
#include "engine/tiles/awake_tiles.hpp"
#include "engine/tiles/edge_block.hpp"

namespace lifelab {

/// A block is awake for two generations if a cell within two of its own differs from two
/// generations ago. Otherwise both of its buffers already hold the right cells.
class TileEngine final : public PassEngine {
 public:
  TileEngine(const Quadtree& cells, const EngineContext& context);

  [[nodiscard]] Quadtree cells() override { return map_.cells(current_); }
  [[nodiscard]] BigInt population() override { return map_.population(current_); }
  [[nodiscard]] std::optional<Window> bounds() override { return map_.bounds(current_); }
  [[nodiscard]] double bytes() const override { return map_.bytes(); }

 private:
  struct AtEdge {
    const EdgeBlock* block;
    unsigned changed_pairs;
  };

  Pass pass(int most) override;
  bool take_snapshot() override;
  bool matches_snapshot() override;
  [[nodiscard]] bool is_as_in_snapshot(const Cell& place) const;
  [[nodiscard]] double nanoseconds_for_awake() const;
  void wake_for_changes();
  void restart();
  void list_edge_blocks();
  void step_awake();

  KernelRules rules_;
  TileMap map_;
  AwakeTiles awake_;
  unsigned current_ = 0;        // the buffer with the current generation
  bool knows_changes_ = false;  // whether `awake_` does
  std::size_t tidy_above_ = 0;
  unsigned rounds_ = 0;
  std::vector<AtEdge> awake_at_edge_;
  std::unordered_map<BlockId, EdgeBlock> edge_blocks_;
  std::unordered_map<Cell, TileRows> snapshot_;  // only the tiles that had live cells
  Cell unequal_tile_;
};

extern const EngineTraits tile_traits;

}  // namespace lifelab
