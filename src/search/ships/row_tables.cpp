#include "search/ships/row_tables.hpp"

#include <algorithm>

namespace lifelab {

RowTables::RowTables(const RuleTable& rule, int columns, ShipSymmetry symmetry)
    : columns_(columns),
      symmetry_(symmetry),
      right_slice_{6, std::max<unsigned>(columns, 6) - 6, 8, std::max<unsigned>(columns, 6) - 6},
      right_(std::size_t{1} << 3 * right_slice_.inputs),
      results_(bytes(columns)),
      starts_(std::size_t{1} << 2 * columns) {
  constexpr Orientation mirror{{-1, 0}, {0, 1}};
  for (unsigned block = 0; block < 512; ++block) rule_[mirror.of_block(block)] = rule[block];

  const auto pack = [this](ShipRow above, ShipRow middle, ShipRow result) {
    const auto at = [&](const Slice& slice) -> Word {
      return slice.index(above, middle, result << 1);
    };
    return at(left) | at(inner) << 12 | at(across) << 22 | at(right_slice_) << 32;
  };
  for (ShipRow row = 0; row < 1U << columns; ++row)
    indices_[row] = {pack(row, 0, 0), pack(0, row, 0), pack(0, 0, row)};

  const auto bit = [](unsigned place) { return Word{1} << place % 64; };
  for_each_case(left, 1, [&](unsigned i, ShipRow row) { left_[i] |= bit(row); });
  for_each_case(inner, 1, [&](unsigned i, ShipRow row) { inner_[i] |= bit(row); });
  for_each_case(across, 1, [&](unsigned i, ShipRow row) { seam_[4 * i + row / 64] |= bit(row); });
  for_each_case(right_slice_, 64, [&](unsigned i, ShipRow row) { right_[i] |= bit(row / 64); });
}

/// Calls `visit(index, below)` for all the rows that the slice's table tells apart.
template <typename Visit>
void RowTables::for_each_case(const Slice& slice, ShipRow step, const Visit& visit) const {
  const ShipRow unit = 1U << slice.first_input;
  const ShipRow end = std::min(unit << slice.inputs, 1U << columns_);
  const int first = static_cast<int>(slice.first_result) - 1;
  const int last = std::min(first + static_cast<int>(slice.results) - 1, columns_);
  for (ShipRow above = 0; above < end; above += unit) {
    for (ShipRow middle = 0; middle < end; middle += unit) {
      for (ShipRow below = 0; below < std::min(std::max(end, 64U), 1U << columns_); below += step)
        visit(slice.index(above, middle, next_cells(above, middle, below, first, last)), below);
    }
  }
}

unsigned RowTables::widened(ShipRow row) const {
  if (symmetry_ == ShipSymmetry::odd) return row << 2 | (row & 2);
  if (symmetry_ == ShipSymmetry::even) return row << 2 | (row & 1) << 1;
  return row << 2 | (symmetry_ == ShipSymmetry::gutter ? row & 1 : 0);
}

unsigned RowTables::next_cell(unsigned above, unsigned middle, unsigned below, int x) const {
  if (x < 0 && (symmetry_ == ShipSymmetry::odd || symmetry_ == ShipSymmetry::even)) return 0;
  const auto three = [x](unsigned row) { return row >> (x + 1) & 7; };
  return rule_[three(above) << 6 | three(middle) << 3 | three(below)];
}

unsigned RowTables::next_cells(ShipRow above, ShipRow middle, ShipRow below, int first,
                               int last) const {
  unsigned cells = 0;
  for (int x = first; x <= last; ++x)
    cells |= next_cell(widened(above), widened(middle), widened(below), x) << (x + 1);
  return cells;
}

std::optional<ShipRow> RowTables::evolve(ShipRow above, ShipRow middle, ShipRow below) const {
  const unsigned cells = next_cells(above, middle, below, -1, columns_);
  return (cells & (1U | 2U << columns_)) == 0 ? std::optional{cells / 2} : std::nullopt;
}

// Goes from left to right with four sets of the results so far, one for each value of the last two
// cells below. A live cell in column x moves a set up by 2^x bits.
std::uint32_t RowTables::fill_results(ShipRow above, ShipRow middle) {
  using Sets = std::array<std::array<Word, (1 << most_ship_columns) / 64>, 4>;
  std::array<Sets, 2> sets;
  const auto next = [this, a = widened(above), b = widened(middle)](ShipRow below, int x) {
    return next_cell(a, b, widened(below), x);
  };
  const auto fits = [this](ShipRow row) { return row >> columns_ == 0; };
  for (ShipRow below = 0; below < 4; ++below)
    sets[0][below][0] = fits(below) && next(below, -1) == 0 ? 1U << next(below, 0) : 0;
  for (int x = 1; x < columns_; ++x) {
    const Sets& from = sets[(x - 1) % 2];
    Sets& to = sets[x % 2];
    for (auto& set : to) std::fill_n(set.begin(), words(x + 1), 0);
    for (unsigned three = 0; three < 8 && fits(three << (x - 1)); ++three) {
      const unsigned shift = next(three << (x - 1), x) << x;
      for (unsigned i = 0; i < words(x); ++i)
        to[three / 2][i + shift / 64] |= from[three % 4][i] << shift % 64;
    }
  }

  std::atomic<std::uint32_t>& start = starts_[above << columns_ | middle];
  const std::lock_guard lock{filling_};
  if (start != 0) return start;
  last_start_ += words_;
  Word* const results = results_.as<Word>() + last_start_;
  for (ShipRow last = 0; last < 2; ++last) {
    if (next(last << (columns_ - 1), columns_) != 0) continue;
    for (unsigned i = 0; i < words_; ++i) results[i] |= sets[(columns_ - 1) % 2][last][i];
  }
  start.store(last_start_, std::memory_order_release);
  return last_start_;
}

}  // namespace lifelab
