// A rule as it acts on whole rows of a narrow strip. Three rows, `above`, `middle` and `below`,
// give the `result`: the middle one a generation later. The tables answer the reverse questions.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <mutex>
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
    return std::uint64_t{8} * words(columns) << 2 * columns;
  }
  static unsigned words(int columns) { return ((1U << columns) + 63) / 64; }

  /// The result for each row below. Bit 0 and bit `columns + 1` are the cells outside the strip.
  using Results = std::array<std::uint16_t, 1 << most_ship_columns>;
  void evolve(ShipRow above, ShipRow middle, Results& results) const;
  /// Whether no cell of an entry of `Results` is outside the strip.
  [[nodiscard]] bool fits(unsigned result) const { return (result & (1U | 2U << columns_)) == 0; }

  /// The set of results that some row below can give.
  const Word* possible_results(ShipRow above, ShipRow middle) {
    const std::size_t pair = above << columns_ | middle;
    if (!is_filled_[pair].load(std::memory_order_acquire)) fill_results(above, middle);
    return results_.as<Word>() + pair * words_;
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

  template <typename Visit>
  void for_each_case(const Slice& slice, const Visit& visit) const;
  void fill_results(ShipRow above, ShipRow middle);

  RuleTable rule_;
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

  Pages results_;  // filled on demand, since most pairs of rows never occur
  std::vector<std::atomic<bool>> is_filled_;
  std::mutex filling_;
};

}  // namespace lifelab
