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

Cell beside(const Cell& place, int side) {
  constexpr std::array<Cell, 4> steps{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
  return {place.x + steps[side].x, place.y + steps[side].y};
}

/// Whether some of `count` lines from `first` on are outside a side of the grid, or all are.
bool is_partly_off(Position first, int count, std::int64_t side) {
  return side != 0 && (first < 0 || first + count > side);
}
bool is_off(Position first, std::int64_t side) { return is_partly_off(first, 1, side); }

}  // namespace

TileMap::TileMap(const Quadtree& cells, const EngineContext& context)
    : context_(context), index_(64) {
  context.check_memory(cells.leaves() * (bytes_per_tile * tiles_per_leaf + bytes_per_leaf));
  new_id();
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
    TileId id = no_tile;
    for (int y = std::max(dy, 0); y < std::min(dy + leaf_size, tile_height); ++y) {
      const Word row = shift(leaf[y - dy], dx) & low_bits(strip_width);
      if (row == 0) continue;
      if (id == no_tile) id = find_or_add(place);
      block(block_of(id, y / block_height)).buffers[0][y % block_height] |= row << strip_halo;
    }
  };
  while (bands.next()) {
    for (const Bands::Entry& leaf : bands.leaves()) {
      const Position left = x0 + Position{leaf.column} * leaf_size;
      const Position top = y0 + Position{bands.row()} * leaf_size;
      for_each_block(top, leaf_size, tile_height, [&](std::int64_t row, int dy) {
        for_each_block(left, leaf_size, strip_width, [&](std::int64_t column, int dx) {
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
  while (index_[slot] != no_tile && places_[index_[slot]] != place) slot = (slot + 1) & mask;
  return slot;
}

void TileMap::reindex(std::size_t slots) {
  index_.assign(slots, no_tile);
  for (const TileId id : in_use_) index_[index_slot(places_[id])] = id;
}

TileId TileMap::find_or_add(const Cell& place) {
  const TileId found = find(place);
  return found != no_tile ? found : add(place);
}

TileId TileMap::linked(TileId id, int side) const {
  return tile_of(links(block_of(id, side == south ? tile_blocks - 1 : 0))[side]);
}

TileId TileMap::neighbor(TileId id, Side side) {
  if (const TileId found = linked(id, side); found != no_tile) return found;
  const Cell place = beside(places_[id], side);
  const bool is_outside = is_off(Position{place.x} * strip_width, context_.grid.width()) ||
                          is_off(Position{place.y} * tile_height, context_.grid.height());
  return is_outside ? no_tile : add(place);
}

TileId TileMap::new_id() {
  const std::size_t count = places_.size() + 1;
  if (count % (1 << 13) == 0) context_.check_stop();
  context_.check_memory(bytes() + bytes_per_tile + set_aside_);
  if (count > tile_of(std::numeric_limits<BlockId>::max())) context_.refuse_memory();
  if (links_.bytes() < count * tile_blocks * sizeof(BlockLinks)) {
    const std::size_t room = (count + count / 4 + 8) * tile_blocks;
    blocks_.resize(room * sizeof(StripBlock));
    links_.resize(room * sizeof(BlockLinks));
  }
  woken_.resize(count);
  inner_blocks_.resize(count);
  edge_blocks_.resize(count);
  places_.resize(count);
  return end_of_ids() - 1;
}

TileId TileMap::add(const Cell& place) {
  if (4 * in_use_.size() >= index_.size()) reindex(2 * index_.size());
  if (unused_.empty()) unused_.push_back(new_id());
  const TileId id = in_use_.emplace_back(unused_.back());
  unused_.pop_back();

  places_[id] = place;
  inner_blocks_[id] = edge_blocks_[id] = 0;
  const Grid& grid = context_.grid;
  const bool is_at_side = is_partly_off(Position{place.x} * strip_width - strip_halo,
                                        strip_width + 2 * strip_halo, grid.width());
  for (int i = 0; i < tile_blocks; ++i) {
    links(block_of(id, i)) = {block_of(id, i - 1), 0, 0, block_of(id, i + 1)};
    const Position top = Position{place.y} * tile_height + Position{i} * block_height;
    const bool is_at_end =
        is_partly_off(top - strip_halo, block_height + 2 * strip_halo, grid.height());
    if (!is_off(top, grid.height()))
      (is_at_side || is_at_end ? edge_blocks_ : inner_blocks_)[id] |= 1 << i;
  }
  for (int side = 0; side < 4; ++side) {
    const TileId other = find(beside(place, side));
    link(id, side, other);
    if (other != no_tile) link(other, 3 - side, id);
  }
  return index_[index_slot(place)] = id;
}

void TileMap::link(TileId id, int side, TileId other) {
  if (side == north) {
    links(block_of(id))[north] = block_of(other, tile_blocks - 1);
  } else if (side == south) {
    links(block_of(id, tile_blocks - 1))[south] = block_of(other);
  } else {
    for (int i = 0; i < tile_blocks; ++i) links(block_of(id, i))[side] = block_of(other, i);
  }
}

void TileMap::add_edge_bytes(double more) {
  context_.check_memory(bytes() + more + set_aside_);
  edge_bytes_ += more;
}

void TileMap::remove_empty() {
  edge_bytes_ = 0;
  unused_.reserve(places_.size());
  const auto has_cells = [](const StripBlock& any) {
    return (live_columns(any.buffers[0]) | live_columns(any.buffers[1])) != 0;
  };
  std::erase_if(in_use_, [&](TileId id) {
    const std::span own{&block(block_of(id)), tile_blocks};
    if (woken_[id] != 0 || std::ranges::any_of(own, has_cells)) return false;
    for (int side = 0; side < 4; ++side) link(linked(id, side), 3 - side, no_tile);
    unused_.push_back(id);
    return true;
  });
  reindex(index_.size());
}

TileRows TileMap::rows(TileId id, unsigned buffer) const {
  TileRows rows;
  for (int i = 0; i < tile_blocks; ++i) {
    const BlockRows& some = block(block_of(id, i)).buffers[buffer];
    for (int y = 0; y < block_height; ++y) rows[i * block_height + y] = some[y] & own_columns;
  }
  return rows;
}

Quadtree TileMap::cells(unsigned buffer) const {
  QuadtreeBuilder builder;
  const auto copy = [&](const TileRows& tile, const Cell& place, int dx, int dy) {
    Bitmap* leaf = nullptr;
    for (int y = std::max(dy, 0); y < std::min(dy + tile_height, leaf_size); ++y) {
      const Word row = shift(tile[y - dy] >> strip_halo, dx);
      if (row == 0) continue;
      if (leaf == nullptr) leaf = &builder.leaf(place.x, place.y);
      (*leaf)[y] |= row;
    }
  };
  for (const TileId id : in_use_) {
    const TileRows tile = rows(id, buffer);
    if (live_columns(tile) == 0) continue;
    const Position left = Position{places_[id].x} * strip_width;
    const Position top = Position{places_[id].y} * tile_height;
    for_each_block(top, tile_height, leaf_size, [&](std::int64_t row, int dy) {
      for_each_block(left, strip_width, leaf_size, [&](std::int64_t column, int dx) {
        copy(tile, {column, row}, dx, dy);
      });
    });
  }
  return builder.finish().moved(origin_.dx, origin_.dy);
}

BigInt TileMap::population(unsigned buffer) const {
  std::uint64_t population = 0;
  for (const TileId id : in_use_)
    population += count_bits(std::bit_cast<std::array<Word, tile_height / 2>>(rows(id, buffer)));
  return population;
}

std::optional<Window> TileMap::bounds(unsigned buffer) const {
  constexpr Position far = Position{1} << 100;
  Position left = far;
  Position top = far;
  Position right = -far;
  Position bottom = -far;
  for (const TileId id : in_use_) {
    const Position x = Position{places_[id].x} * strip_width;
    const Position y = Position{places_[id].y} * tile_height;
    if (x >= left && x + strip_width <= right && y >= top && y + tile_height <= bottom) continue;
    const TileRows tile = rows(id, buffer);
    const StripRow columns = live_columns(tile) >> strip_halo;
    if (columns == 0) continue;
    const auto is_live = [](StripRow row) { return row != 0; };
    left = std::min(left, x + std::countr_zero(columns));
    right = std::max(right, x + std::bit_width(columns));
    top = std::min(top, y + (std::ranges::find_if(tile, is_live) - tile.begin()));
    bottom =
        std::max(bottom, y + (tile.rend() - std::find_if(tile.rbegin(), tile.rend(), is_live)));
  }
  if (left == far) return std::nullopt;
  return Window{origin_.dx + to_big(left), origin_.dy + to_big(top), to_big(right - left),
                to_big(bottom - top)};
}

}  // namespace lifelab
