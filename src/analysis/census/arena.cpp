#include "analysis/census/arena.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lifelab {
namespace {

/// A window shows a strip, and so many columns on either side of it.
constexpr int window_margin = (64 - arena_width) / 2;
constexpr int reach = out_of_reach - 1;

Word own_cells(ArenaRow row) { return (row & arena_own_columns) >> arena_halo; }

Word widened(Word row) {
  row |= row << 1 | row >> 1;
  return row | row << 1 | row >> 1;
}

}  // namespace

Arena::Arena(const Kernel& kernel, const Rule& rule)
    : kernel_(kernel),
      rule_(rule, false),
      block_rows_(arena_block_rows(kernel.lanes)),
      strip_rows_(arena_strip_rows(kernel.lanes)),
      memory_(sizeof(ArenaRow) * 3 * arena_strips * strip_rows_) {}

void Arena::start(const SoupRows& soup) {
  for (int strip = 0; strip < arena_strips; ++strip) {
    if (touched_[strip] == 0) continue;
    const int first = std::countr_zero(touched_[strip]) * block_rows_;
    const int end = static_cast<int>(std::bit_width(touched_[strip])) * block_rows_;
    for (const Layer layer : {Layer::even, Layer::odd, Layer::envelope}) {
      std::fill(rows_of(layer, strip, first), rows_of(layer, strip, end), 0);
    }
  }
  constexpr int strip = arena_strips / 2;
  const int top = 32 * block_rows_ - soup_size / 2 - 4;  // off the blocks' edges, like its sides
  for (int y = 0; y < soup_size; ++y) {
    *rows_of(Layer::even, strip, top + y) = ArenaRow{soup[y]} << (32 - soup_size) / 2;
  }
  cells_ = {.even = rows_of(Layer::even, 0, 0),
            .odd = rows_of(Layer::odd, 0, 0),
            .first_strip = strip,
            .last_strip = strip};
  for (int y = top - reach; y < top + soup_size + reach; ++y)
    cells_.awake[strip] |= Word{1} << y / block_rows_;
  touched_ = cells_.awake;
  generation_ = 0;
}

void Arena::advance(int generations) {
  cells_.visited = {};
  if (is_asleep() || is_overrun()) return;
  generation_ += std::int64_t{2} * kernel_.step_arena(cells_, generations / 2, rule_);
  for (int strip = 0; strip < arena_strips; ++strip) touched_[strip] |= cells_.visited[strip];
}

Word Arena::awake_hash() const {
  Word hash = 0;
  for (int strip = cells_.first_strip; strip <= cells_.last_strip; ++strip) {
    for (Word rest = cells_.awake[strip]; rest != 0; rest &= rest - 1) {
      const int top = std::countr_zero(rest) * block_rows_;
      const ArenaRow* rows = rows_of(Layer::even, strip, top);
      Word block = strip * strip_rows_ + top;
      for (int y = 0; y < block_rows_; y += 2)
        block = std::rotl(block, 13) + (Word{rows[y]} << 32 | rows[y + 1]);
      hash += mix(block);
    }
  }
  return hash;
}

Arena::Snapshot Arena::snapshot() const {
  Snapshot rows;
  all_blocks(touched_, [&](int strip, int block) {
    if (!first_cell(Layer::even, strip, block)) return true;
    rows.push_back(strip * 64 + block);
    std::copy_n(rows_of(Layer::even, strip, std::int64_t{block} * block_rows_), block_rows_,
                std::back_inserter(rows));
    return true;
  });
  return rows;
}

void Arena::extend_envelope() {
  for (int strip = 0; strip < arena_strips; ++strip) {
    if (touched_[strip] == 0) continue;
    const int end = static_cast<int>(std::bit_width(touched_[strip])) * block_rows_;
    const ArenaRow* even = rows_of(Layer::even, strip, 0);
    const ArenaRow* odd = rows_of(Layer::odd, strip, 0);
    ArenaRow* envelope = rows_of(Layer::envelope, strip, 0);
    for (int y = std::countr_zero(touched_[strip]) * block_rows_; y < end; ++y) {
      envelope[y] |= (even[y] | odd[y]) & arena_own_columns;
    }
  }
}

std::optional<Cell> Arena::first_cell(Layer layer, int strip, int block) const {
  const int top = block * block_rows_;
  const ArenaRow* rows = rows_of(layer, strip, top);
  ArenaRow any = 0;
  for (int y = 0; y < block_rows_; y += 8) {
    for (int i = 0; i < 8; ++i) any |= rows[y + i];
  }
  if (own_cells(any) == 0) return std::nullopt;
  int y = 0;
  while (own_cells(rows[y]) == 0) ++y;
  return Cell{strip * arena_width + std::countr_zero(own_cells(rows[y])), top + y};
}

Word Arena::window_row(Layer layer, int strip, std::int64_t y) const {
  const ArenaRow* row = rows_of(layer, strip, y);
  return own_cells(row[-strip_rows_]) >> (arena_width - window_margin) |
         own_cells(*row) << window_margin |
         own_cells(row[strip_rows_]) << (window_margin + arena_width);
}

bool Arena::flood(Layer layer, const Cell& seed, int most_rows, Patch& patch) const {
  const auto strip = static_cast<int>(seed.x / arena_width);  // never 0: that would be overrun
  patch.corner = {strip * arena_width - window_margin, seed.y - 32};
  patch.strip = strip;
  Bitmap& rows = patch.rows;
  rows = {};
  rows[32] = Word{1} << (seed.x - patch.corner.x);
  int top = 32;
  int bottom = 32;
  Word columns = 0;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (int y = top - reach; y <= bottom + reach; ++y) {
      const Word near = widened(rows[y - 2] | rows[y - 1] | rows[y] | rows[y + 1] | rows[y + 2]);
      const Word cells = window_row(layer, strip, patch.corner.y + y) & near;
      columns |= cells;
      if (cells == rows[y]) continue;
      rows[y] = cells;
      has_grown = true;
      top = std::min(top, y);
      bottom = std::max(bottom, y);
      if (bottom - top >= most_rows || top < 2 * reach || bottom >= 64 - 2 * reach) return false;
    }
  }
  patch.top = top;
  patch.bottom = bottom;
  return (columns & ~(low_bits(64 - 2 * reach) << reach)) == 0;
}

void Arena::keep_even(Patch& patch) const {
  for (int y = patch.top; y <= patch.bottom; ++y) {
    patch.rows[y] &= window_row(Layer::even, patch.strip, patch.corner.y + y);
  }
}

void Arena::toggle_cells(Layer layer, int strip, std::int64_t y, Word own) {
  if (own == 0) return;
  ArenaRow* row = rows_of(layer, strip, y);
  *row ^= static_cast<ArenaRow>(own << arena_halo);
  if (layer != Layer::even) return;  // only that has halos
  row[-strip_rows_] ^= static_cast<ArenaRow>(own << (arena_halo + arena_width));
  row[strip_rows_] ^= static_cast<ArenaRow>(own >> (arena_width - arena_halo));
}

void Arena::toggle(Layer layer, const Patch& patch) {
  for (int y = patch.top; y <= patch.bottom; ++y) {
    const Word row = patch.rows[y];
    const std::int64_t arena_y = patch.corner.y + y;
    toggle_cells(layer, patch.strip - 1, arena_y,
                 (row & low_bits(window_margin)) << (arena_width - window_margin));
    toggle_cells(layer, patch.strip, arena_y, row >> window_margin & low_bits(arena_width));
    toggle_cells(layer, patch.strip + 1, arena_y, row >> (window_margin + arena_width));
  }
}

void Arena::wake(const ArenaBlocks& blocks) {
  for (int strip = 0; strip < arena_strips; ++strip) {
    const Word woken = blocks[strip] & touched_[strip];
    if (woken == 0) continue;
    cells_.awake[strip] |= woken;
    cells_.first_strip = std::min(cells_.first_strip, strip);
    cells_.last_strip = std::max(cells_.last_strip, strip);
  }
}

void Arena::add_path(const Track& track, std::int64_t time, int margin, ArenaBlocks& blocks) const {
  constexpr double never = 1e9;
  for (int strip = 0; strip < arena_strips; ++strip) {
    // The track is in this strip while it has travelled between these two distances.
    const double least = strip * arena_width - (track.x.high + margin);
    const double most = (strip + 1) * arena_width - 1 - (track.x.low - margin);
    double from = least <= 0 && most >= 0 ? -never : never;
    double to = -from;
    if (track.x.speed != 0)
      std::tie(from, to) = std::minmax({least / track.x.speed, most / track.x.speed});
    from = std::max(from, static_cast<double>(time));
    if (from > to) continue;
    const auto [up, down] = std::minmax({from * track.y.speed, to * track.y.speed});
    const double first = std::max((track.y.low - margin + up) / block_rows_, 0.0);
    const double last = std::min((track.y.high + margin + down + 0.5) / block_rows_, 63.0);
    if (first > 64 || last < 0) continue;
    blocks[strip] |= low_bits(static_cast<int>(last) + 1) & ~low_bits(static_cast<int>(first));
  }
}

bool Arena::is_near_border(int strip, int block) const {
  return std::min(strip, arena_strips - 1 - strip) < 4 ||
         std::min(block, 63 - block) * block_rows_ < 96;
}

}  // namespace lifelab
