#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

#include "engine/range/range_engine.hpp"

namespace lifelab {
namespace {

static_assert(range_tile_side == leaf_size);

/// Splits the range [`first`, `end`) at the edges of tiles and of a torus. `around` is the side of
/// the torus, or 0 if there is none.
void cut_into_pieces(std::int64_t first, std::int64_t end, std::int64_t around,
                     std::vector<std::int64_t>& starts, std::vector<int>& lengths) {
  starts.clear();
  lengths.clear();
  for (; first < end; first += lengths.back()) {
    const std::int64_t start = around == 0 ? first : first - floor_div(first, around) * around;
    const std::int64_t length = std::min(end - first, leaf_size - (start & (leaf_size - 1)));
    starts.push_back(start);
    lengths.push_back(static_cast<int>(around == 0 ? length : std::min(length, around - start)));
  }
}

}  // namespace

int RangeTile::Generation::population() {
  if (!known_population) {
    std::array<std::uint8_t, leaf_size> columns{};  // bytes, so that a row is added at once
    for (int y = 0; y < leaf_size; ++y) {
      for (int x = 0; x < leaf_size; ++x) columns[x] += cells[y * leaf_size + x] != 0 ? 1 : 0;
    }
    known_population = std::accumulate(columns.begin(), columns.end(), 0);
  }
  return *known_population;
}

Bitmap RangeTile::Generation::occupied() const {
  Bitmap rows{};
  for (int y = 0; y < leaf_size; ++y) {
    std::array<Word, leaf_size / 8> eights;
    std::memcpy(eights.data(), &cells[y * leaf_size], leaf_size);
    if (std::accumulate(eights.begin(), eights.end(), Word{0}, std::bit_or{}) == 0) continue;
    for (std::size_t i = 0; i < eights.size(); ++i)
      rows[y] |= bits_of_bytes(nonzero_bytes(eights[i])) << 8 * i;
  }
  return rows;
}

RangePatch lay_out_patch(const RangeTiles& store, const Grid& grid, const CellArea& area,
                         unsigned side, const RangeProgram& program, PatchWorkspace& space) {
  static constexpr RangeTile::Generation empty{};
  const bool wraps = grid.kind() == Grid::Kind::torus;
  const CellArea tiles = area.tiles();
  cut_into_pieces(tiles.left * leaf_size - program.reach, tiles.right * leaf_size + program.reach,
                  wraps ? grid.width() : 0, space.lefts, space.widths);
  cut_into_pieces(area.top - program.reach, area.bottom + program.range, wraps ? grid.height() : 0,
                  space.tops, space.heights);
  space.pieces.clear();
  for (const std::int64_t y : space.tops) {
    for (const std::int64_t x : space.lefts) {
      const RangeTile* found = store.find({x >> leaf_level, y >> leaf_level});
      const RangeTile::Generation& tile = found != nullptr ? found->sides[side] : empty;
      space.pieces.push_back(tile.cells.data() + (y & 63) * leaf_size + (x & 63));
    }
  }
  space.targets.clear();
  for (std::int64_t row = tiles.top; row < tiles.bottom; ++row) {
    for (std::int64_t column = tiles.left; column < tiles.right; ++column) {
      RangeTile& tile = *store.find({column, row});
      space.targets.push_back({tile.sides[side].cells.data(), tile.sides[1 - side].cells.data()});
    }
  }
  // The kernel is faster if no vector spans two cache lines.
  space.scratch.resize(program.scratch_bytes() + range_tile_side);
  void* scratch = space.scratch.data();
  std::size_t room = space.scratch.size();
  std::align(range_tile_side, program.scratch_bytes(), scratch, room);
  const std::int64_t beyond = grid.width() == 0 ? 0 : tiles.right * leaf_size - grid.width();
  return {.widths = space.widths,
          .heights = space.heights,
          .pieces = space.pieces,
          .targets = space.targets,
          .columns = static_cast<int>(tiles.right - tiles.left),
          .last_width = leaf_size - static_cast<int>(std::max<std::int64_t>(beyond, 0)),
          .top = static_cast<int>(area.top & 63),
          .height = static_cast<int>(area.bottom - area.top),
          .scratch = static_cast<std::uint8_t*>(scratch),
          .counts = nullptr};
}

}  // namespace lifelab
