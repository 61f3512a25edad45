#include "render/views.hpp"

#include <cmath>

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

}  // namespace

CellsView::Tally CellsView::whole(const Square& square, int level) {
  const BigInt& population = square.nodes[0]->population;
  // A population can be too large for a double.
  const int dropped = population.fits_int64() ? 0 : static_cast<int>(population.bit_width()) - 62;
  const double share = std::ldexp((population >> dropped).to_double(), dropped - 2 * level);
  return {std::max(static_cast<float>(share), least_share)};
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

}  // namespace lifelab
