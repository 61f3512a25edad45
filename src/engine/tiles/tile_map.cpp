#include "engine/tiles/tile_map.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "support/platform/compiler.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {
namespace {

/// Tiles are numbered in 64 bits, so their cells need more.
using Position = Int128;

BigInt to_big(Position position) {
  return (BigInt{static_cast<std::int64_t>(position >> 64)} << 64) + static_cast<Word>(position);
}

/// Calls `visit(block, offset)` for each block of `size` lines that overlaps the `length` lines
/// from `start`. `offset` is `start` relative to the block.
template <typename Visit>
void for_each_block(Position start, int length, int size, const Visit& visit) {
  for (Position block = floor_div<Position>(start, size); block * size < start + length; ++block) {
    visit(static_cast<std::int64_t>(block), static_cast<int>(start - block * size));
  }
}

Word shift(Word cells, int by) { return by >= 0 ? cells << by : cells >> -by; }

Cell beside(const Cell& place, int direction) {
  const int index = direction < east ? direction : direction + 1;
  return {place.x + index % 3 - 1, place.y + index / 3 - 1};
}

constexpr std::size_t tiles_between_checks = 1 << 15;

/// Like `reserve`, but it can be stopped, since copying gigabytes takes seconds.
void double_capacity(std::vector<Tile>& tiles, const EngineContext& context) {
  std::vector<Tile> larger;
  larger.reserve(2 * tiles.size());
  for (const Tile& tile : tiles) {
    larger.push_back(tile);
    if (larger.size() % tiles_between_checks == 0) context.check_stop();
  }
  tiles = std::move(larger);
}

}  // namespace

TileMap::TileMap(const Quadtree& cells, const EngineContext& context)
    : context_(context), tiles_(1), index_(64) {
  for (int y = 0; y < tile_side; ++y)
    slot_of_row_[y] = slot_of_row(y, tile_side, context.kernel.lanes);
  context.check_memory(cells.leaves() * (bytes_per_tile + bytes_per_leaf));
  load(cells);
}

void TileMap::load(const Quadtree& cells) {
  if (!cells.root) return;
  Bands bands{cells};
  const Grid& grid = context_.grid;
  origin_ = {grid.width() != 0 ? -(grid.width() / 2) : bands.origin().dx,
             grid.height() != 0 ? -(grid.height() / 2) : bands.origin().dy};
  const Position x0 = (bands.origin().dx - origin_.dx).to_int64();
  const Position y0 = (bands.origin().dy - origin_.dy).to_int64();
  const auto copy = [this](const Bitmap& leaf, const Cell& place, int dx, int dy) {
    Tile* tile = nullptr;
    for (int y = std::max(dy, 0); y < std::min(dy + leaf_size, tile_size); ++y) {
      const Word row = shift(leaf[y - dy], dx) & low_bits(tile_size);
      if (row == 0) continue;
      if (tile == nullptr) tile = &(*this)[find_or_add(place)];
      tile->buffers[0][slot_of(y + tile_halo)] |= static_cast<TileRow>(row << tile_halo);
    }
  };
  while (bands.next()) {
    for (const Bands::Entry& leaf : bands.leaves()) {
      const Position left = x0 + Position{leaf.column} * leaf_size;
      const Position top = y0 + Position{bands.row()} * leaf_size;
      for_each_block(top, leaf_size, tile_size, [&](std::int64_t row, int dy) {
        for_each_block(left, leaf_size, tile_size, [&](std::int64_t column, int dx) {
          copy(rows_of(leaf.node), {column, row}, dx, dy);
        });
      });
    }
  }
}

std::size_t TileMap::index_slot(const Cell& place) const {
  const Word hash = mix(static_cast<Word>(place.x) + std::rotl(static_cast<Word>(place.y), 32));
  const std::size_t mask = index_.size() - 1;
  std::size_t slot = hash & mask;
  while (index_[slot] != no_tile && tiles_[index_[slot]].place != place) slot = (slot + 1) & mask;
  return slot;
}

void TileMap::reindex(std::size_t slots) {
  index_.assign(slots, no_tile);
  for (const TileId id : in_use_) index_[index_slot(tiles_[id].place)] = id;
}

TileId TileMap::find_or_add(const Cell& place) {
  const TileId found = find(place);
  return found != no_tile ? found : add(place);
}

TileId TileMap::neighbor(TileId id, int direction) {
  const TileId found = tiles_[id].neighbors[direction];
  return found != no_tile ? found : add(beside(tiles_[id].place, direction));
}

TileId TileMap::add(const Cell& place) {
  if (4 * in_use_.size() >= index_.size()) reindex(2 * index_.size());
  if (unused_.empty()) {
    if (tiles_.size() % tiles_between_checks == 0) context_.check_stop();
    context_.check_memory(bytes() + bytes_per_tile + set_aside_);
    if (tiles_.size() > std::numeric_limits<TileId>::max()) context_.refuse_memory();
    if (tiles_.size() == tiles_.capacity()) double_capacity(tiles_, context_);
    tiles_.emplace_back();
    unused_.push_back(static_cast<TileId>(tiles_.size() - 1));
  }
  const TileId id = in_use_.emplace_back(unused_.back());
  unused_.pop_back();

  const auto at_edge = [](std::int64_t index, std::int64_t side) {
    return side != 0 && (index == 0 || (index + 1) * tile_size + tile_halo > side);
  };
  Tile& tile = tiles_[id];
  tile.place = place;
  tile.at_edge =
      at_edge(place.x, context_.grid.width()) || at_edge(place.y, context_.grid.height());
  for (int direction = 0; direction < 8; ++direction) {
    const TileId other = tile.neighbors[direction] = find(beside(place, direction));
    tiles_[other].neighbors[7 - direction] = id;
  }
  return index_[index_slot(place)] = id;
}

void TileMap::add_edge_bytes(double more) {
  context_.check_memory(bytes() + more + set_aside_);
  edge_bytes_ += more;
}

void TileMap::remove_empty(const std::function<bool(TileId)>& is_wanted) {
  edge_bytes_ = 0;
  unused_.reserve(tiles_.size());
  std::erase_if(in_use_, [&](TileId id) {
    const Tile& tile = tiles_[id];
    if (is_wanted(id) || (live_columns(tile.buffers[0]) | live_columns(tile.buffers[1])) != 0)
      return false;
    for (int direction = 0; direction < 8; ++direction)
      tiles_[tile.neighbors[direction]].neighbors[7 - direction] = no_tile;
    unused_.push_back(id);
    return true;
  });
  reindex(index_.size());
}

Quadtree TileMap::cells(unsigned buffer) const {
  QuadtreeBuilder builder;
  const auto copy = [&](const TileRows& tile, const Cell& place, int dx, int dy) {
    Bitmap* leaf = nullptr;
    for (int y = std::max(dy, 0); y < std::min(dy + tile_size, leaf_size); ++y) {
      const Word row = shift(tile[slot_of(y - dy + tile_halo)] >> tile_halo, dx);
      if (row == 0) continue;
      if (leaf == nullptr) leaf = &builder.leaf(place.x, place.y);
      (*leaf)[y] |= row;
    }
  };
  for (const TileId id : in_use_) {
    const Tile& tile = tiles_[id];
    if (live_columns(tile.buffers[buffer]) == 0) continue;
    for_each_block(Position{tile.place.y} * tile_size, tile_size, leaf_size,
                   [&](std::int64_t row, int dy) {
                     for_each_block(Position{tile.place.x} * tile_size, tile_size, leaf_size,
                                    [&](std::int64_t column, int dx) {
                                      copy(tile.buffers[buffer], {column, row}, dx, dy);
                                    });
                   });
  }
  return builder.finish().moved(origin_.dx, origin_.dy);
}

BigInt TileMap::population(unsigned buffer) const {
  std::uint64_t population = 0;
  for (const TileId id : in_use_)
    population +=
        count_bits(std::bit_cast<std::array<Word, tile_side / 2>>(tiles_[id].buffers[buffer]));
  return population;
}

std::optional<Window> TileMap::bounds(unsigned buffer) const {
  constexpr Position far = Position{1} << 100;
  Position left = far;
  Position top = far;
  Position right = -far;
  Position bottom = -far;
  for (const TileId id : in_use_) {
    const Cell& place = tiles_[id].place;
    const Position x = Position{place.x} * tile_size - tile_halo;
    const Position y = Position{place.y} * tile_size - tile_halo;
    if (x >= left && x + tile_side <= right && y >= top && y + tile_side <= bottom) continue;
    const TileRows& rows = tiles_[id].buffers[buffer];
    const TileRow columns = live_columns(rows);
    if (columns == 0) continue;
    TileRow live_rows = 0;
    for (int row = 0; row < tile_side; ++row) live_rows |= TileRow{rows[slot_of(row)] != 0} << row;
    left = std::min(left, x + std::countr_zero(columns));
    right = std::max(right, x + std::bit_width(columns));
    top = std::min(top, y + std::countr_zero(live_rows));
    bottom = std::max(bottom, y + std::bit_width(live_rows));
  }
  if (left == far) return std::nullopt;
  return Window{origin_.dx + to_big(left), origin_.dy + to_big(top), to_big(right - left),
                to_big(bottom - top)};
}

}  // namespace lifelab
