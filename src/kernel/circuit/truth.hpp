#pragma once

#include <array>
#include <bit>

#include "kernel/circuit/circuit.hpp"
#include "support/bits.hpp"

namespace lifelab {

/// A set of 3×3 blocks, such as those for which a signal is 1.
struct Truth {
  std::array<Word, 8> words{};

  template <typename WordAt>
  static Truth from(const WordAt& word_at) {
    Truth truth;
    for (std::size_t i = 0; i < truth.words.size(); ++i) truth.words[i] = word_at(i);
    return truth;
  }
  static Truth of(const RuleTable& table) {
    return from([&](std::size_t i) { return (table >> 64 * i & RuleTable{~Word{0}}).to_ullong(); });
  }
  static Truth of_cell(Signal cell) {
    return from([&](std::size_t i) {
      return cell < 6 ? ~Word{0} / ((Word{1} << (1 << cell)) + 1) << (1 << cell)
                      : -Word{i >> (cell - 6) & 1};
    });
  }
  static Truth of_gate(unsigned table, const Truth& a, const Truth& b, const Truth& c) {
    const auto select = [](Word bits, Word yes, Word no) { return no ^ (bits & (yes ^ no)); };
    std::array<Word, 8> rows;
    for (unsigned row = 0; row < 8; ++row) rows[row] = -Word{table >> row & 1};
    return from([&](std::size_t i) {
      const auto pair = [&](int row) { return select(c.words[i], rows[row + 1], rows[row]); };
      return select(a.words[i], select(b.words[i], pair(6), pair(4)),
                    select(b.words[i], pair(2), pair(0)));
    });
  }

  [[nodiscard]] bool any() const {
    Word all = 0;
    for (const Word word : words) all |= word;
    return all != 0;
  }
  [[nodiscard]] int count() const { return static_cast<int>(count_bits(words)); }

  Truth operator~() const {
    return from([&](std::size_t i) { return ~words[i]; });
  }
  Truth operator&(const Truth& other) const {
    return from([&](std::size_t i) { return words[i] & other.words[i]; });
  }
  Truth operator^(const Truth& other) const {
    return from([&](std::size_t i) { return words[i] ^ other.words[i]; });
  }
  friend bool operator==(const Truth&, const Truth&) = default;
};

/// A function to compute, or its inverse, on some of the blocks. The others do not matter.
struct Goal {
  Truth value;
  Truth blocks;

  [[nodiscard]] bool is_constant() const {
    return !(blocks & value).any() || !(blocks & ~value).any();
  }
  [[nodiscard]] bool is_met_by(const Truth& signal) const {
    // Most signals fail on the first word.
    const Word differences = (signal.words[0] ^ value.words[0]) & blocks.words[0];
    return (differences == 0 || differences == blocks.words[0]) &&
           Goal{signal ^ value, blocks}.is_constant();
  }
  [[nodiscard]] Goal where(const Truth& signal, bool is_set) const {
    return {value, blocks & (is_set ? signal : ~signal)};
  }
};

}  // namespace lifelab
