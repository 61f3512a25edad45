#include "engine/range/range_tiles.hpp"

#include <algorithm>
#include <bit>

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
    std::uint16_t count = 0;  // narrow, so that the compiler adds many at once
    for (const std::uint8_t state : cells) count += state != 0 ? 1 : 0;
    known_population = count;
  }
  return *known_population;
}

RangeTiles::RangeTiles(const Quadtree& cells, const EngineContext& context, int block_side)
    : TileStore(cells, context.grid, block_side),
      context_(context),
      empty_(std::make_unique<RangeTile>()) {}

double RangeTiles::bytes_for(double tiles) const {
  constexpr double bookkeeping = 200;
  const int planes = 1 + static_cast<int>(std::bit_width<unsigned>(context_.rule.states() - 2));
  return tiles * (sizeof(RangeTile) + bookkeeping + planes * bytes_per_leaf);
}

double RangeTiles::bytes() const {
  return bytes_for(static_cast<double>(size())) +
         static_cast<double>(snapshots_) * sizeof(StateBytes);
}

RangeTile& RangeTiles::prepare(const Cell& place, unsigned side) {
  RangeTile* tile = find(place);
  if (tile == nullptr) {
    auto made = std::make_unique<RangeTile>();
    made->place = place;
    tile = &add(std::move(made));
  }
  tile->sides[side].known_population.reset();
  return *tile;
}

void RangeTiles::free_empty_tiles() {
  erase_if([](RangeTile& tile) {
    return !tile.snapshot && tile.sides[0].population() == 0 && tile.sides[1].population() == 0;
  });
}

RangePatch RangeTiles::lay_out(const CellArea& area, unsigned side, const RangeProgram& program,
                               Workspace& space) const {
  const Grid& grid = context_.grid;
  const bool wraps = grid.kind() == Grid::Kind::torus;
  const CellArea tiles = area.tiles();
  cut_into_pieces(tiles.left * leaf_size - program.reach, tiles.right * leaf_size + program.reach,
                  wraps ? grid.width() : 0, space.lefts, space.widths);
  cut_into_pieces(area.top - program.reach, area.bottom + program.range, wraps ? grid.height() : 0,
                  space.tops, space.heights);
  space.pieces.clear();
  for (const std::int64_t y : space.tops) {
    for (const std::int64_t x : space.lefts) {
      const RangeTile* found = find({x >> leaf_level, y >> leaf_level});
      const RangeTile& tile = found != nullptr ? *found : *empty_;
      space.pieces.push_back(tile.sides[side].cells.data() + (y & 63) * leaf_size + (x & 63));
    }
  }
  space.targets.clear();
  for (std::int64_t row = tiles.top; row < tiles.bottom; ++row) {
    for (std::int64_t column = tiles.left; column < tiles.right; ++column) {
      RangeTile& tile = *find({column, row});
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

StateTree RangeTiles::states(unsigned side) {
  return save([&](RangeTile& tile) { return tile.sides[side].population() != 0; },
              [&](const RangeTile& tile) { return StateLeaf::of(tile.sides[side].cells); });
}

std::int64_t RangeTiles::population(unsigned side) {
  std::int64_t cells = 0;
  for (const auto& tile : *this) cells += tile->sides[side].population();
  return cells;
}

void RangeTiles::take_snapshot(unsigned side) {
  snapshots_ = 0;
  for (const auto& tile : *this) {
    tile->snapshot.reset();
    if (tile->sides[side].population() == 0) continue;
    tile->snapshot = std::make_unique<StateBytes>(tile->sides[side].cells);
    ++snapshots_;
  }
}

bool RangeTiles::matches_snapshot(unsigned side) {
  return all_of([&](RangeTile& tile) {
    return tile.snapshot ? *tile.snapshot == tile.sides[side].cells
                         : tile.sides[side].population() == 0;
  });
}

}  // namespace lifelab
