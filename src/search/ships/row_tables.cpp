#include "search/ships/row_tables.hpp"

#include <algorithm>

namespace lifelab {

RowTables::RowTables(const RuleTable& rule, int columns, ShipSymmetry symmetry)
    : rule_(rule),
      columns_(columns),
      symmetry_(symmetry),
      right_slice_{6, std::max<unsigned>(columns, 6) - 6, 8, std::max<unsigned>(columns, 6) - 6},
      right_(std::size_t{1} << 3 * right_slice_.inputs),
      results_(bytes(columns)),
      is_filled_(std::size_t{1} << 2 * columns) {
  const auto pack = [this](ShipRow above, ShipRow middle, ShipRow result) {
    const auto at = [&](const Slice& slice) -> Word {
      return slice.index(above, middle, result << 1);
    };
    return at(left) | at(inner) << 12 | at(across) << 22 | at(right_slice_) << 32;
  };
  for (ShipRow row = 0; row < 1U << columns; ++row)
    indices_[row] = {pack(row, 0, 0), pack(0, row, 0), pack(0, 0, row)};

  const auto bit = [](unsigned place) { return Word{1} << place % 64; };
  for_each_case(left, [&](unsigned i, ShipRow row) { left_[i] |= bit(row); });
  for_each_case(inner, [&](unsigned i, ShipRow row) { inner_[i] |= bit(row); });
  for_each_case(across, [&](unsigned i, ShipRow row) { seam_[4 * i + row / 64 % 4] |= bit(row); });
  for_each_case(right_slice_, [&](unsigned i, ShipRow row) { right_[i] |= bit(row / 64); });
}

/// Calls `visit(index, below)` for each row below each pair of rows that the slice tells apart.
template <typename Visit>
void RowTables::for_each_case(const Slice& slice, const Visit& visit) const {
  const ShipRow step = 1U << slice.first_input;
  const ShipRow end = std::min(step << slice.inputs, 1U << columns_);
  Results results;
  for (ShipRow above = 0; above < end; above += step) {
    for (ShipRow middle = 0; middle < end; middle += step) {
      evolve(above, middle, results);
      for (ShipRow below = 0; below < 1U << columns_; ++below)
        visit(slice.index(above, middle, results[below]), below);
    }
  }
}

void RowTables::evolve(ShipRow above, ShipRow middle, Results& results) const {
  // Three cells from left to right, as the last row of a block.
  const auto three = [this](ShipRow row, int x) {
    const unsigned mirror = symmetry_ == ShipSymmetry::odd    ? row >> 1
                            : symmetry_ == ShipSymmetry::even ? row
                                                              : 0;
    const unsigned beyond = symmetry_ == ShipSymmetry::gutter ? row : 0;
    const unsigned cells = (row << 2 | (mirror & 1) << 1 | (beyond & 1)) >> (x + 1);
    return (cells & 1) << 2 | (cells & 2) | (cells >> 2 & 1);
  };
  const bool has_left_edge = symmetry_ == ShipSymmetry::none || symmetry_ == ShipSymmetry::gutter;
  // Column x depends on the cells below up to x + 1, so the table doubles with each column.
  unsigned size = 1;
  results[0] = 0;
  for (int x = -1; x <= columns_; ++x) {
    if (x + 1 < columns_) {
      std::copy_n(results.begin(), size, results.begin() + size);
      size *= 2;
    }
    if (x < 0 && !has_left_edge) continue;
    const unsigned known = three(above, x) << 6 | three(middle, x) << 3;
    const unsigned run = 1U << std::max(x - 1, 0);  // rows with the same three cells
    for (ShipRow first = 0; first < size; first += run) {
      if (!rule_[known | three(first, x)]) continue;
      for (std::uint16_t& result : std::span{results}.subspan(first, run)) result |= 1U << (x + 1);
    }
  }
}

void RowTables::fill_results(ShipRow above, ShipRow middle) {
  Results results;
  evolve(above, middle, results);
  const std::size_t pair = above << columns_ | middle;
  const std::lock_guard lock{filling_};
  if (is_filled_[pair]) return;
  Word* const set = results_.as<Word>() + pair * words_;
  for (const unsigned result : std::span{results}.first(1U << columns_)) {
    if (fits(result)) set[result / 128] |= Word{1} << result / 2 % 64;
  }
  is_filled_[pair].store(true, std::memory_order_release);
}

}  // namespace lifelab
