// A rule as it acts on whole rows of a narrow strip. Three rows, `above`, `middle` and `below`,
// give the `result`: the middle one a generation later. The tables answer the reverse questions.
// For w columns, the largest takes up to 8^w bits.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <optional>
#include <vector>

#include <lifelab/search.hpp>

#include "support/bits.hpp"
#include "support/pages.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// A row's cells as bits. In a symmetric ship it is the right half, from the middle outward.
using ShipRow = unsigned;
inline constexpr int most_ship_columns = 12;

/// A set of rows is `words` words, with one bit for each possible row.
class RowTables {
 public:
  RowTables(const RuleTable& rule, int columns, ShipSymmetry symmetry);

  static std::uint64_t bytes(int columns) {
    return (std::uint64_t{8} * words(columns) + 4) << 2 * columns;
  }
  static unsigned words(int columns) { return ((1U << columns) + 63) / 64; }

  /// The result, unless a cell is born outside the strip.
  [[nodiscard]] std::optional<ShipRow> evolve(ShipRow above, ShipRow middle, ShipRow below) const;

  /// The set of results that some row below can give.
  const Word* possible_results(ShipRow above, ShipRow middle) {
    const std::uint32_t start = starts_[above << columns_ | middle].load(std::memory_order_acquire);
    return results_.as<Word>() + (start != 0 ? start : fill_results(above, middle));
  }

  /// Calls `visit` with each row below that gives `result`, and is in the set `allowed`.
  template <typename Visit>
  void for_each_below(ShipRow above, ShipRow middle, ShipRow result, const Word* allowed,
                      const Visit& visit) const {
    const Word at = indices_[above].above | indices_[middle].middle | indices_[result].result;
    const Word low = left_[at & 0xFFF] & inner_[at >> 12 & 0x3FF];
    const Word* const seam = &seam_[at >> 20 & 0xFFC];
    for (Word words = right_[at >> 32]; words != 0; words &= words - 1) {
      const unsigned word = std::countr_zero(words);
      for (Word rows = low & seam[word % 4] & allowed[word]; rows != 0; rows &= rows - 1)
        visit(64 * word + std::countr_zero(rows));
    }
  }

 private:
  /// A few columns of the result, and the columns of the other rows that they depend on.
  struct Slice {
    unsigned first_input, inputs, first_result, results;

    [[nodiscard]] unsigned index(ShipRow above, ShipRow middle, unsigned result) const {
      const unsigned mask = (1U << inputs) - 1;
      return ((above >> first_input & mask) << inputs | (middle >> first_input & mask)) << results |
             (result >> first_result & ((1U << results) - 1));
    }
  };
  // A row's lowest six columns are its bit in a set, and the others its word. Two slices limit the
  // bit, one depends on both, and the last limits the word. So the tables fit in the cache.
  static constexpr Slice left{0, 4, 0, 4};
  static constexpr Slice inner{2, 4, 4, 2};
  static constexpr Slice across{4, 4, 6, 2};

  /// A row with two more columns on its left, as the symmetry fills them.
  [[nodiscard]] unsigned widened(ShipRow row) const;
  /// The next state of column x, from -1 to `columns_`. The rows are `widened`.
  [[nodiscard]] unsigned next_cell(unsigned above, unsigned middle, unsigned below, int x) const;
  /// Columns `first` to `last` of the result. Bit 0 is column -1.
  [[nodiscard]] unsigned next_cells(ShipRow above, ShipRow middle, ShipRow below, int first,
                                    int last) const;
  template <typename Visit>
  void for_each_case(const Slice& slice, ShipRow step, const Visit& visit) const;
  std::uint32_t fill_results(ShipRow above, ShipRow middle);

  std::array<std::uint8_t, 512> rule_{};  // with the leftmost cell of each row in the lowest bit
  int columns_;
  ShipSymmetry symmetry_;
  unsigned words_ = words(columns_);
  Slice right_slice_;
  std::array<Word, 1 << 12> left_{};
  std::array<Word, 1 << 10> inner_{};
  std::array<Word, 4 << 10> seam_{};
  std::vector<Word> right_;
  /// A row's share of the four slices' indices, in each of its three roles.
  struct Indices {
    Word above, middle, result;
  };
  std::array<Indices, 1 << most_ship_columns> indices_{};

  /// Sets are appended on demand, since most pairs of rows never occur.
  Pages results_;
  std::vector<std::atomic<std::uint32_t>> starts_;  // for each pair; 0 if it has no set yet
  std::uint32_t last_start_ = 0;
  std::mutex filling_;
};

}  // namespace lifelab
