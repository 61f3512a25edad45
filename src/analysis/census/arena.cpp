#include "analysis/census/arena.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

namespace lifelab {
namespace {

/// A window covers one strip, plus this many columns on each side.
constexpr int window_margin = (64 - strip_width) / 2;
constexpr int reach = out_of_reach - 1;

Word own_cells(StripRow row) { return (row & own_columns) >> strip_halo; }

Word widened(Word row) {
  row |= row << 1 | row >> 1;
  return row | row << 1 | row >> 1;
}

}  // namespace

Arena::Arena(const Kernel& kernel, const Rule& rule)
    : kernel_(kernel),
      rules_(rule, kernel),
      block_rows_(arena_block_rows(kernel.lanes)),
      block_shift_(std::countr_zero(static_cast<unsigned>(block_rows_))),
      strip_rows_(arena_strip_rows(kernel.lanes)),
      memory_(sizeof(StripRow) * 3 * arena_strips * strip_rows_) {}

void Arena::clear() {
  for (int strip = 0; strip < arena_strips; ++strip) {
    if (cells_.touched[strip] == 0) continue;
    const int first = std::countr_zero(cells_.touched[strip]) * block_rows_;
    const int end = static_cast<int>(std::bit_width(cells_.touched[strip])) * block_rows_;
    for (const Layer layer : {Layer::even, Layer::odd, Layer::envelope}) {
      std::fill(rows_of(layer, strip, first), rows_of(layer, strip, end), 0);
    }
  }
  cells_ = {.even = rows_of(Layer::even, 0, 0),
            .odd = rows_of(Layer::odd, 0, 0),
            .first_strip = arena_strips / 2,
            .last_strip = arena_strips / 2};
  generation_ = 0;
}

void Arena::start(std::span<const Cell> soup) {
  // Counted once a soup, as all threads share the count. About 4,096 cells are awake on average.
  rules_.add_work(4096 * static_cast<double>(generation_));
  clear();
  Box box;
  for (const Cell& cell : soup) {
    box.first = {std::min(box.first.x, cell.x), std::min(box.first.y, cell.y)};
    box.last = {std::max(box.last.x, cell.x), std::max(box.last.y, cell.y)};
  }
  // Centred in a strip and away from block edges, so that a small soup wakes few blocks.
  const Cell middle{(arena_strips + 1) * strip_width / 2, 32 * block_rows_ - 4};
  const Cell shift =
      middle - Cell{(box.first.x + box.last.x + 1) / 2, (box.first.y + box.last.y + 1) / 2};
  for (const Cell& cell : soup) {
    const auto x = static_cast<unsigned>(cell.x + shift.x);
    const StripRow bit = StripRow{1} << (x % strip_width + strip_halo);
    StripRow* row = rows_of(Layer::even, static_cast<int>(x / strip_width), cell.y + shift.y);
    row[-strip_rows_] |= bit << strip_width;  // the neighbors' halos
    row[0] |= bit;
    row[strip_rows_] |= bit >> strip_width;
  }
  wake({box.first + shift, box.last + shift});
}

void Arena::advance(int generations) {
  if (is_asleep() || is_overrun()) return;
  generation_ += std::int64_t{2} * kernel_.step_arena(cells_, generations / 2, rules_.at(false));
}

Word Arena::awake_blocks_hash() const {
  Word hash = cells_.first_strip;
  for (int strip = cells_.first_strip; strip <= cells_.last_strip; ++strip)
    hash = std::rotl(hash, 13) + cells_.awake[strip];
  return hash;
}

Word Arena::awake_hash() const {
  Word hash = 0;
  for (int strip = cells_.first_strip; strip <= cells_.last_strip; ++strip) {
    for (Word rest = cells_.awake[strip]; rest != 0; rest &= rest - 1) {
      const int top = std::countr_zero(rest) * block_rows_;
      const StripRow* rows = rows_of(Layer::even, strip, top);
      Word block = strip * strip_rows_ + top;
      for (int y = 0; y < block_rows_; y += 2)
        block = std::rotl(block, 13) + (Word{rows[y]} << 32 | rows[y + 1]);
      hash += mix(block);
    }
  }
  return hash;
}

Cells Arena::cells(Layer layer) const {
  Cells cells;
  all_blocks(cells_.touched, [&](int strip, int block) {
    for (int y = block * block_rows_; y < (block + 1) * block_rows_; ++y) {
      for (Word row = own_cells(*rows_of(layer, strip, y)); row != 0; row &= row - 1) {
        cells.push_back({{strip * strip_width + std::countr_zero(row), y}});
      }
    }
    return true;
  });
  return in_order(std::move(cells));
}

void Arena::extend_envelope() {
  for (int strip = 0; strip < arena_strips; ++strip) {
    if (cells_.touched[strip] == 0) continue;
    const int end = static_cast<int>(std::bit_width(cells_.touched[strip])) * block_rows_;
    const StripRow* even = rows_of(Layer::even, strip, 0);
    const StripRow* odd = rows_of(Layer::odd, strip, 0);
    StripRow* envelope = rows_of(Layer::envelope, strip, 0);
    for (int y = std::countr_zero(cells_.touched[strip]) * block_rows_; y < end; ++y) {
      envelope[y] |= (even[y] | odd[y]) & own_columns;
    }
  }
}

std::optional<Cell> Arena::first_cell(Layer layer, int strip, int block) const {
  const int top = block * block_rows_;
  const StripRow* rows = rows_of(layer, strip, top);
  StripRow any = 0;
  for (int y = 0; y < block_rows_; y += 8) {
    for (int i = 0; i < 8; ++i) any |= rows[y + i];
  }
  if (own_cells(any) == 0) return std::nullopt;
  int y = 0;
  while (own_cells(rows[y]) == 0) ++y;
  return Cell{strip * strip_width + std::countr_zero(own_cells(rows[y])), top + y};
}

std::optional<Cell> Arena::first_cell(const Box& box) const {
  const Word blocks = blocks_for(box.first.y, box.last.y);
  const std::int64_t east =
      std::min<std::int64_t>(floor_div<std::int64_t>(box.last.x, strip_width), arena_strips - 1);
  for (std::int64_t strip = std::max<std::int64_t>(box.first.x / strip_width, 0); strip <= east;
       ++strip) {
    const Word near = blocks & cells_.touched[strip];
    if (near == 0) continue;
    const std::int64_t left = strip * strip_width;
    const auto columns_before = [&](std::int64_t x) {
      return low_bits(static_cast<int>(std::clamp<std::int64_t>(x - left, 0, strip_width)));
    };
    const auto columns = static_cast<StripRow>(
        (columns_before(box.last.x + 1) & ~columns_before(box.first.x)) << strip_halo);
    const StripRow* rows = rows_of(Layer::even, static_cast<int>(strip), 0);
    const std::int64_t end =
        std::min<std::int64_t>(box.last.y + 1, std::bit_width(near) << block_shift_);
    for (std::int64_t y =
             std::max<std::int64_t>(box.first.y, std::countr_zero(near) << block_shift_);
         y < end; ++y) {
      if ((rows[y] & columns) != 0)
        return Cell{left + std::countr_zero(rows[y] & columns) - strip_halo, y};
    }
  }
  return std::nullopt;
}

Word Arena::blocks_for(std::int64_t top, std::int64_t bottom) const {
  const auto blocks_before = [](std::int64_t block) {
    return low_bits(static_cast<int>(std::clamp<std::int64_t>(block, 0, 64)));
  };
  return blocks_before((bottom >> block_shift_) + 1) & ~blocks_before(top >> block_shift_);
}

Word Arena::window_row(Layer layer, int strip, std::int64_t y) const {
  const StripRow* row = rows_of(layer, strip, y);
  return own_cells(row[-strip_rows_]) >> (strip_width - window_margin) |
         own_cells(*row) << window_margin |
         own_cells(row[strip_rows_]) << (window_margin + strip_width);
}

std::optional<Cell> Arena::next_in_envelope(int strip, std::int64_t y) const {
  const Word blocks = cells_.touched[strip];
  const std::int64_t end = std::bit_width(blocks) << block_shift_;
  const StripRow* rows = rows_of(Layer::envelope, strip, 0);
  for (y = std::max<std::int64_t>(y, std::countr_zero(blocks) << block_shift_); y < end; ++y) {
    if (rows[y] != 0) return Cell{strip * strip_width + std::countr_zero(own_cells(rows[y])), y};
  }
  return std::nullopt;
}

// Unlike `flood`, this has no branch that depends on the shape, so it causes few branch
// mispredictions.
std::optional<SmallShape> Arena::take_small(const Cell& seed) {
  constexpr int side = 4;
  const auto strip = static_cast<int>(seed.x / strip_width);
  const auto x = static_cast<int>(seed.x % strip_width) + window_margin;
  std::array<Word, side> rows;
  Word inside = 0;
  for (int y = 0; y < side; ++y) inside |= rows[y] = window_row(Layer::envelope, strip, seed.y + y);
  Word beside = 0;
  for (const int y : {-2, -1, side, side + 1})
    beside |= window_row(Layer::envelope, strip, seed.y + y);
  const int left = std::countr_zero(inside >> (x - side + 1)) + x - side + 1;
  const Word columns = low_bits(side) << left;
  if ((((inside & ~columns) | beside) & widened(columns)) != 0) return std::nullopt;
  Word shape = 0;
  for (int y = 0; y < side; ++y) {
    shape |= (window_row(Layer::even, strip, seed.y + y) & columns) >> left << side * y;
    toggle_window_row(Layer::envelope, strip, seed.y + y, rows[y] & columns);
  }
  return static_cast<SmallShape>(shape);
}

bool Arena::flood(Layer layer, const Cell& seed, int most_rows, ArenaCluster& cluster) const {
  const auto strip = static_cast<int>(seed.x / strip_width);  // never 0: that would be overrun
  cluster.corner = {strip * strip_width - window_margin, seed.y - 32};
  cluster.strip = strip;
  Bitmap& rows = cluster.rows;
  std::fill(&rows[cluster.top], &rows[cluster.bottom] + 1, 0);
  rows[32] = Word{1} << (seed.x - cluster.corner.x);
  int& top = cluster.top = 32;
  int& bottom = cluster.bottom = 32;
  Word columns = 0;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (int y = top - reach; y <= bottom + reach; ++y) {
      const Word near = widened(rows[y - 2] | rows[y - 1] | rows[y] | rows[y + 1] | rows[y + 2]);
      const Word cells = window_row(layer, strip, cluster.corner.y + y) & near;
      columns |= cells;
      if (cells == rows[y]) continue;
      rows[y] = cells;
      has_grown = true;
      top = std::min(top, y);
      bottom = std::max(bottom, y);
      if (bottom - top >= most_rows || top < 2 * reach || bottom >= 64 - 2 * reach) return false;
    }
  }
  return (columns & ~(low_bits(64 - 2 * reach) << reach)) == 0;
}

void Arena::keep_even(ArenaCluster& cluster) const {
  for (int y = cluster.top; y <= cluster.bottom; ++y) {
    cluster.rows[y] &= window_row(Layer::even, cluster.strip, cluster.corner.y + y);
  }
}

void Arena::toggle_window_row(Layer layer, int strip, std::int64_t y, Word cells) {
  const StripRow kept = layer == Layer::even ? ~StripRow{0} : own_columns;  // the halos
  constexpr int shift = window_margin - strip_halo;
  StripRow* row = rows_of(layer, strip, y);
  row[-strip_rows_] ^= static_cast<StripRow>(cells << (strip_width - shift)) & kept;
  row[0] ^= static_cast<StripRow>(cells >> shift) & kept;
  row[strip_rows_] ^= static_cast<StripRow>(cells >> (strip_width + shift)) & kept;
}

void Arena::toggle(Layer layer, const ArenaCluster& cluster) {
  for (int y = cluster.top; y <= cluster.bottom; ++y)
    toggle_window_row(layer, cluster.strip, cluster.corner.y + y, cluster.rows[y]);
}

void Arena::wake(const Box& box) {
  const auto [first, last] = box.widened(reach);
  const auto west = static_cast<int>(std::max<std::int64_t>(first.x / strip_width, 0));
  const auto east =
      static_cast<int>(std::min<std::int64_t>(last.x / strip_width, arena_strips - 1));
  const Word blocks = blocks_for(first.y, last.y);
  for (int strip = west; strip <= east; ++strip) {
    cells_.awake[strip] |= blocks;
    cells_.touched[strip] |= blocks;
  }
  cells_.first_strip = std::min(cells_.first_strip, west);
  cells_.last_strip = std::max(cells_.last_strip, east);
  cells_.is_overrun |= is_on_arena_border(west, east, blocks);
}

bool Arena::add(const Cells& cells) {
  const Box box = box_of(cells);
  const Box whole{{0, 0}, {arena_strips * strip_width - 1, 64 * block_rows_ - 1}};
  if (!whole.contains(box.first) || !whole.contains(box.last)) return false;
  wake(box);
  if (is_overrun()) return false;
  for (const Cell& cell : cells) {
    toggle_window_row(Layer::even, static_cast<int>(cell.x / strip_width), cell.y,
                      Word{1} << (cell.x % strip_width + window_margin));
  }
  return true;
}

ArenaBlocks Arena::path_of(const Track& track, std::int64_t time, int margin) const {
  ArenaBlocks blocks{};
  constexpr double never = 1e9;
  for (int strip = 0; strip < arena_strips; ++strip) {
    if (cells_.touched[strip] == 0) continue;
    // The track is in this strip while it has travelled between these two distances.
    const double least = strip * strip_width - (track.x.high + margin);
    const double most = (strip + 1) * strip_width - 1 - (track.x.low - margin);
    double from = least <= 0 && most >= 0 ? -never : never;
    double to = -from;
    if (track.x.speed != 0)
      std::tie(from, to) = std::minmax({least / track.x.speed, most / track.x.speed});
    from = std::max(from, static_cast<double>(time));
    if (from > to) continue;
    const auto [up, down] = std::minmax({from * track.y.speed, to * track.y.speed});
    blocks[strip] = cells_.touched[strip] & blocks_for(std::llround(track.y.low + up) - margin,
                                                       std::llround(track.y.high + down) + margin);
  }
  return blocks;
}

int Arena::rows_in_use(int strip, int block) const {
  constexpr int count = 24;
  const StripRow* rows =
      rows_of(Layer::even, strip, block * block_rows_ + (block_rows_ - count) / 2);
  int in_use = 0;
  for (int y = 0; y < count; ++y) in_use += rows[y] != 0 ? 1 : 0;
  return in_use;
}

bool Arena::is_near_border(int strip, int block) const {
  return std::min(strip, arena_strips - 1 - strip) < 3 ||
         std::min(block, 63 - block) * block_rows_ < 48;
}

}  // namespace lifelab
