#include "render/raster/views.hpp"

#include <cmath>
#include <numeric>

namespace lifelab {
namespace {

/// The rows of a square and of its ring, each as seen from three columns.
class Surroundings {
 public:
  explicit Surroundings(const RingedSquare& square) {
    for (int south = 0; south < 2; ++south) {
      const Bitmap& west = rows_of(square.nodes[2 * south]);
      const Bitmap& east = rows_of(square.nodes[2 * south + 1]);
      for (int y = 0; y < (south == 0 ? leaf_size : 2); ++y) {
        const int row = south * leaf_size + y;
        rows_[0][row] = west[y];
        rows_[1][row] = west[y] >> 1 | east[y] << 63;
        rows_[2][row] = west[y] >> 2 | east[y] << 62;
      }
    }
  }

  /// For each cell of row `y`, the `i`th cell of its block in reading order.
  [[nodiscard]] Word at(int y, int i) const { return rows_[i % 3][y + i / 3]; }

  [[nodiscard]] std::array<Word, 4> counts(int y, unsigned neighborhood) const {
    std::array<Word, 4> digits{};
    for (int i = 0; i < 9; ++i) {
      Word carry = (neighborhood >> (8 - i) & 1) != 0 ? at(y, i) : 0;
      for (Word& digit : digits) {
        digit ^= carry;
        carry &= ~digit;
      }
    }
    return digits;
  }

  /// The cells of row `y` that have a live cell in their block.
  [[nodiscard]] Word near_life(int y) const {
    Word cells = 0;
    for (int i = 0; i < 9; ++i) cells |= at(y, i);
    return cells;
  }

  [[nodiscard]] unsigned block(int x, int y) const {
    unsigned cells = 0;
    for (int i = 0; i < 9; ++i) cells = cells << 1 | (at(y, i) >> x & 1);
    return cells;
  }

 private:
  std::array<std::array<Word, leaf_size + 2>, 3> rows_;
};

Word next_by_counts(const Surroundings& cells, int y, const Transition& transition) {
  const std::array<Word, 4> digits = cells.counts(y, moore);
  const Word live = cells.at(y, 4);
  Word next = 0;
  for (int count = 0; count <= 8; ++count) {
    Word matches = (transition.next_state(true, count) ? live : 0) |
                   (transition.next_state(false, count) ? ~live : 0);
    if (matches == 0) continue;
    for (int i = 0; i < 4; ++i) matches &= (count >> i & 1) != 0 ? digits[i] : ~digits[i];
    next |= matches;
  }
  return next;
}

Word next_by_table(const Surroundings& cells, int y, const Transition& transition) {
  Word next = 0;
  for (Word rest = cells.near_life(y); rest != 0; rest &= rest - 1) {
    const int x = std::countr_zero(rest);
    next |= Word{transition.next_state(cells.block(x, y))} << x;
  }
  return next;
}

/// The lower half of every field of 2^(`level` + 1) bits.
constexpr std::array<Word, 7> lower_halves{0x5555555555555555,
                                           0x3333333333333333,
                                           0x0F0F0F0F0F0F0F0F,
                                           0x00FF00FF00FF00FF,
                                           0x0000FFFF0000FFFF,
                                           0x00000000FFFFFFFF,
                                           ~Word{0}};

/// Turns every field of 2^`zoom` bits into the number of those that are set.
void count_in_fields(Bitmap& rows, int zoom) {
  for (int level = 0; level < zoom; ++level) {
    const Word half = lower_halves[level];
    for (Word& row : rows) row = (row & half) + (row >> (1 << level) & half);
  }
}

/// Sets each pixel's `share` to its fraction of `cells`. A whole row of pixels is counted at once.
template <typename Tally>
void tally_shares(Bitmap cells, const PixelGrid& grid, std::span<Tally> pixels,
                  float Tally::*share) {
  Bitmap last;  // the cells that are pushed into the last column of pixels
  for (int y = 0; y < leaf_size; ++y) {
    last[y] = cells[y] >> 1 >> (63 - grid.x);
    cells[y] <<= grid.x;
  }
  count_in_fields(cells, grid.zoom);
  if (grid.x != 0) count_in_fields(last, grid.zoom);
  const int side = grid.side();
  const int field = 1 << grid.zoom;
  const float each = 1 / static_cast<float>(field * field);
  for (int row = 0; row < side; ++row) {
    // Even and odd fields are summed separately, so that each has room for a full pixel.
    std::array<Word, 3> sums{};
    for (int y = grid.first_row(row); y < grid.first_row(row + 1); ++y) {
      sums[0] += cells[y] & lower_halves[grid.zoom];
      sums[1] += cells[y] >> 1 >> (field - 1) & lower_halves[grid.zoom];
      sums[2] += last[y];
    }
    const auto set = [&](int x, Word count) {
      pixels[row * side + x].*share = static_cast<float>(static_cast<int>(count)) * each;
    };
    for (int x = 0; x < side - 1 && (sums[0] | sums[1]) != 0; ++x)
      set(x, sums[x % 2] >> (x / 2 * 2 * field) & low_bits(2 * field));
    set(side - 1, sums[2]);
  }
}

/// For each cell, the higher of two counts.
NeighborsView::Row higher(NeighborsView::Row a, const NeighborsView::Row& b) {
  Word b_is_higher = 0;
  for (int i = 0; i < 4; ++i)
    b_is_higher ^= (b_is_higher ^ b.digits[i]) & (a.digits[i] ^ b.digits[i]);
  for (int i = 0; i < 4; ++i) a.digits[i] ^= (a.digits[i] ^ b.digits[i]) & b_is_higher;
  return a;
}

std::uint8_t highest_among(Word cells, const NeighborsView::Row& counts) {
  unsigned highest = 0;
  for (int i = 3; i >= 0; --i) {
    const Word having = cells & counts.digits[i];
    cells = having != 0 ? having : cells;
    highest = 2 * highest + (having != 0 ? 1 : 0);
  }
  return static_cast<std::uint8_t>(highest);
}

}  // namespace

void CellsView::tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels) {
  tally_shares(rows_of(square.nodes[0]), grid, pixels, &Tally::live);
}

CellsView::Tally CellsView::whole(const Square& square, int level) {
  const BigInt& population = square.nodes[0]->population;
  // A population can be too large for a double.
  const int dropped = population.fits_int64() ? 0 : static_cast<int>(population.bit_width()) - 62;
  const double share = std::ldexp((population >> dropped).to_double(), dropped - 2 * level);
  return {std::max(static_cast<float>(share), least_share)};
}

std::array<StatesView::Row, leaf_size> StatesView::rows(const Square& square) const {
  const StateBytes states = square.leaf().bytes();
  std::array<Row, leaf_size> cells;
  for (int y = 0; y < leaf_size; ++y) {
    cells[y].occupied = rows_of(square.nodes[0])[y];
    for (int x = 0; x < leaf_size; ++x) cells[y].inks[x] = inks[states[y * leaf_size + x]];
  }
  return cells;
}

void StatesView::tally(const Square& square, const PixelGrid& grid, std::span<Tally> pixels) const {
  for (int y = 0; const Row& row : rows(square)) {
    const auto line =
        pixels.subspan(static_cast<std::size_t>((y++ + grid.y) >> grid.zoom) * grid.side());
    for (Word rest = row.occupied; rest != 0; rest &= rest - 1) {
      const int x = std::countr_zero(rest);
      line[(x + grid.x) >> grid.zoom].add({row.inks[x]});
    }
  }
}

std::array<NeighborsView::Row, leaf_size> NeighborsView::rows(const Square& square) const {
  const Surroundings cells{square};
  const Bitmap& mask = rows_of(square.mask());
  std::array<Row, leaf_size> counts{};
  for (int y = 0; y < leaf_size; ++y) {
    if ((cells.near_life(y) & mask[y]) == 0) continue;
    counts[y].digits = cells.counts(y, neighborhood);
    for (Word& digit : counts[y].digits) digit &= mask[y];
  }
  return counts;
}

void NeighborsView::tally(const Square& square, const PixelGrid& grid,
                          std::span<Tally> pixels) const {
  const auto counts = rows(square);
  for (int row = 0; row < grid.side(); ++row) {
    const Row highest = std::accumulate(counts.begin() + grid.first_row(row),
                                        counts.begin() + grid.first_row(row + 1), Row{}, higher);
    Word rest = highest.drawn();
    for (int x = 0; rest != 0; ++x) {
      const Word cells = rest & low_bits(((x + 1) << grid.zoom) - grid.x);
      pixels[row * grid.side() + x] = {highest_among(cells, highest)};
      rest ^= cells;
    }
  }
}

std::array<DiffView::Row, leaf_size> DiffView::rows(const Square& square) const {
  const Surroundings cells{square};
  const Bitmap& mask = rows_of(square.mask());
  std::array<Row, leaf_size> changes{};
  for (int y = 0; y < leaf_size; ++y) {
    if ((cells.near_life(y) & mask[y]) == 0) continue;
    const Word next = transition.is_totalistic() ? next_by_counts(cells, y, transition)
                                                 : next_by_table(cells, y, transition);
    changes[y] = {cells.at(y, 4) & mask[y], next & mask[y]};
  }
  return changes;
}

void DiffView::tally_rows(const std::array<Row, leaf_size>& changes, const PixelGrid& grid,
                          std::span<Tally> pixels) {
  const auto tally_where = [&](float Tally::*share, auto select) {
    Bitmap cells;
    std::ranges::transform(changes, cells.begin(), select);
    tally_shares(cells, grid, pixels, share);
  };
  tally_where(&Tally::survivors, [](const Row& row) { return row.before & row.after; });
  tally_where(&Tally::births, [](const Row& row) { return ~row.before & row.after; });
  tally_where(&Tally::deaths, [](const Row& row) { return row.before & ~row.after; });
}

std::array<DiffView::Row, leaf_size> GivenDiffView::rows(const Square& square) {
  const Bitmap& births = rows_of(square.nodes[0]);
  const Bitmap& deaths = rows_of(square.nodes[1]);
  const Bitmap& survivors = rows_of(square.nodes[2]);
  std::array<Row, leaf_size> changes{};
  // A cell that changes from one state to another is shown as a birth.
  for (int y = 0; y < leaf_size; ++y)
    changes[y] = {(deaths[y] & ~births[y]) | survivors[y], births[y] | survivors[y]};
  return changes;
}

}  // namespace lifelab
