#pragma once

#include <vector>

#include "engine/tiles/tile_map.hpp"
#include "kernel/kernel_rule.hpp"

namespace lifelab {

/// Steps a block within two cells of a finite grid's edge. There are few such blocks, so each is
/// copied out together with the cells from across the edge, and the kernel can ignore edges.
class EdgeBlock {
 public:
  /// Adds to `map` the tiles across the edge. The object is valid until `map` next removes a tile.
  EdgeBlock(BlockId id, TileMap& map, const Grid& grid);

  [[nodiscard]] BlockId id() const { return id_; }
  /// The generation after the one in buffer `source`, with dead cells outside the grid.
  [[nodiscard]] BlockRows next(const TileMap& map, unsigned source, const Kernel& kernel,
                               const KernelRule& rule) const;

  /// The blocks that a change in this one can reach across the edge in two generations.
  [[nodiscard]] const std::vector<BlockId>& across() const { return across_; }

 private:
  /// Some cells of one row just outside the grid, which all come from one row of a block.
  struct Ghosts {
    BlockId source;
    StripRow columns;
    std::int8_t rotation;  // to the left
    std::int8_t source_y;
    std::int8_t y;  // from -1 to `block_height`
  };

  void add_ghost(int x, int y, BlockId block, const Cell& source);

  BlockId id_;
  BlockRows on_grid_{};
  std::vector<Ghosts> ghosts_;
  std::vector<BlockId> across_;
};

}  // namespace lifelab
