#include "engine/tiles/edge_tile.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "world/topology.hpp"

namespace lifelab {
namespace {

/// Consecutive lines of a tile's square that all come from one tile.
struct Segment {
  int start;  // in the square
  int length;
  std::int64_t tile;  // the source's column or row
  int source_start;   // in the source's square
};

/// How the columns or rows of a tile's square lie on a grid.
class Segments {
 public:
  Segments(std::int64_t tile, std::int64_t side, bool wraps) {
    if (side == 0) {
      segments_[count_++] = {0, tile_halo, tile - 1, tile_size};
      segments_[count_++] = {tile_halo, tile_size, tile, tile_halo};
      segments_[count_++] = {tile_halo + tile_size, tile_halo, tile + 1, tile_halo};
      on_grid_ = ~Word{0};
      own_ = low_bits(tile_size) << tile_halo;
      return;
    }
    const std::int64_t corner = tile * tile_size - tile_halo;
    own_ = low_bits(static_cast<int>(std::min<std::int64_t>(side - tile * tile_size, tile_size)))
           << tile_halo;
    for (int start = wraps || tile != 0 ? 0 : tile_halo; start < tile_side;) {
      std::int64_t line = corner + start;
      if (!wraps && line >= side) break;
      if (line < 0 || line >= side) line -= floor_div(line, side) * side;
      const auto offset = static_cast<int>(line % tile_size);
      const auto length = static_cast<int>(
          std::min<std::int64_t>(side - line, std::min(tile_side - start, tile_size - offset)));
      segments_[count_++] = {start, length, line / tile_size, offset + tile_halo};
      on_grid_ |= low_bits(length) << start;
      start += length;
    }
  }

  [[nodiscard]] std::span<const Segment> all() const { return {segments_.data(), count_}; }
  /// The lines that are not outside a box.
  [[nodiscard]] TileRow on_grid() const { return static_cast<TileRow>(on_grid_); }
  /// The tile's own lines. The last tile of a row has fewer than the others.
  [[nodiscard]] TileRow own() const { return static_cast<TileRow>(own_); }

 private:
  std::array<Segment, tile_side> segments_;
  std::size_t count_ = 0;
  Word on_grid_ = 0;
  Word own_ = 0;
};

/// For twisted or shifted edges. Calls `visit(x, y, source)` for each position in the tile's square
/// that borders its own cells and is outside the grid. `source` is the cell that appears there.
template <typename Visit>
void for_each_ghost(const Cell& tile, const Grid& grid, const Visit& visit) {
  if (Topology::is_plain(grid)) return;
  const Cell corner{tile.x * tile_size, tile.y * tile_size};
  const auto width = static_cast<int>(std::min<std::int64_t>(grid.width() - corner.x, tile_size));
  const auto height = static_cast<int>(std::min<std::int64_t>(grid.height() - corner.y, tile_size));
  for (int y = -1; y <= height; ++y) {
    for (int x = -1; x <= width; x += y == -1 || y == height ? 1 : width + 1) {
      const Cell place{corner.x + x, corner.y + y};
      if (place.x >= 0 && place.x < grid.width() && place.y >= 0 && place.y < grid.height())
        continue;
      if (const auto source = Topology::resolve(grid, place))
        visit(x + tile_halo, y + tile_halo, *source);
    }
  }
}

/// A segment of one line at `start`, which holds line `source` of the grid.
Segment single_line(int start, std::int64_t source) {
  return {start, 1, source / tile_size, static_cast<int>(source % tile_size) + tile_halo};
}

}  // namespace

EdgeTile::EdgeTile(TileId id, TileMap& map, const EngineContext& context)
    : kernel_(context.kernel),
      id_(id),
      wraps_(context.grid.kind() == Grid::Kind::torus && Topology::is_plain(context.grid)) {
  const auto add_piece = [&](const Segment& across, const Segment& down) {
    const TileId source = map.find_or_add({across.tile, down.tile});
    pieces_.push_back({source, static_cast<TileRow>(low_bits(across.length) << across.start),
                       static_cast<std::int8_t>(across.start - across.source_start),
                       static_cast<std::int8_t>(down.source_start),
                       static_cast<std::int8_t>(down.start),
                       static_cast<std::int8_t>(down.length)});
    if (std::ranges::find(in_sight_, source) == in_sight_.end()) in_sight_.push_back(source);
  };
  const Cell place = map[id].place;
  const Segments columns{place.x, context.grid.width(), wraps_};
  const Segments rows{place.y, context.grid.height(), wraps_};
  for (const Segment& down : rows.all()) {
    for (const Segment& across : columns.all()) add_piece(across, down);
  }
  for_each_ghost(place, context.grid, [&](int x, int y, const Cell& cell) {
    add_piece(single_line(x, cell.x), single_line(y, cell.y));
  });
  on_grid_ = {columns.on_grid(), rows.on_grid()};
  own_ = {columns.own(), rows.own()};
  pieces_.shrink_to_fit();
  constexpr std::size_t overhead = 96;  // for the allocator, and the engine's map and lists
  map.add_edge_bytes(static_cast<double>(sizeof *this + overhead + pieces_.size() * sizeof(Piece) +
                                         2 * in_sight_.capacity() * sizeof(TileId)));
}

void EdgeTile::keep_only(const Area& area, TileRows& square, const TileMap& map) {
  for (TileRow& row : square) row &= area.columns;
  for (TileRow others = ~area.rows; others != 0; others &= others - 1)
    square[map.slot_of(std::countr_zero(others))] = 0;
}

bool EdgeTile::step(TileMap& map, const PassSettings& pass, const KernelRules& rules) const {
  TileRows square{};
  for (const Piece piece : pieces_) {
    const TileRows& cells = map[piece.source].buffers[pass.source];
    for (int y = 0; y < piece.height; ++y) {
      square[map.slot_of(piece.top + y)] |=
          std::rotl(cells[map.slot_of(piece.source_top + y)], piece.rotation) & piece.columns;
    }
  }
  if (wraps_) {
    kernel_.step_tile_rows(square, pass.generations, rules.at(pass.generation_is_odd));
  } else {
    for (int done = 0; done < pass.generations; ++done) {
      kernel_.step_tile_rows(square, 1, rules.at(pass.generation_is_odd != (done % 2 != 0)));
      keep_only(on_grid_, square, map);
    }
  }
  keep_only(own_, square, map);
  return std::exchange(map[id_].buffers[1 - pass.source], square) != square;
}

}  // namespace lifelab
