#pragma once

#include <vector>

#include "engine/tiles/tile_map.hpp"
#include "kernel/kernel_rule.hpp"

namespace lifelab {

/// Steps a tile whose halo reaches outside a finite grid. There are few such tiles, so they are
/// assembled row by row, and the kernel's gather can ignore edges.
class EdgeTile {
 public:
  /// Adds to `map` the tiles that its halo reads. The object is valid until `map` next removes a
  /// tile.
  EdgeTile(TileId id, TileMap& map, const EngineContext& context);

  struct PassSettings {
    unsigned source;  ///< the buffer to read
    int generations;  ///< at most 1 unless the grid's edges are plain
    bool generation_is_odd;
  };
  /// Does what `Kernel::step_tiles` does for other tiles, and returns whether this one changed.
  [[nodiscard]] bool step(TileMap& map, const PassSettings& pass, const KernelRules& rules) const;

  /// The tiles whose cells this one can see, including itself. They can all see it too.
  [[nodiscard]] const std::vector<TileId>& in_sight() const { return in_sight_; }

 private:
  /// A rectangle of the tile's square that comes from one tile.
  struct Piece {
    TileId source;
    TileRow columns;
    std::int8_t rotation;  // to the left
    std::int8_t source_top;
    std::int8_t top;
    std::int8_t height;
  };
  /// A bit for each column and each row of the square.
  struct Area {
    TileRow columns;
    TileRow rows;
  };

  static void keep_only(const Area& area, TileRows& square, const TileMap& map);

  const Kernel& kernel_;
  TileId id_;
  bool wraps_;
  Area on_grid_{};
  Area own_{};
  std::vector<Piece> pieces_;
  std::vector<TileId> in_sight_;
};

}  // namespace lifelab
