#pragma once

#include <array>
#include <cstdint>

#include "support/bits.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Steps cells of one byte each, in rows that are `stride` bytes apart.
///
/// Callers keep two generations, and overwrite the previous one with the next. If a cell's 3×3
/// block is the same as two generations ago, its next state is already in the buffer. So only the
/// *active* cells, those near a change, are computed.
class ByteRule {
 public:
  ByteRule(const Rule& rule, int stride);

  /// Writes the next states of the `active` cells of `row` to `next`, and returns the cells that
  /// differ from what they overwrote.
  Word step_row(const std::uint8_t* row, Word active, std::uint8_t* next) const;

 private:
  template <std::size_t Questions>
  Word step_by_tree(const std::uint8_t* row, Word active, std::uint8_t* next) const;

  const RuleDefinition& rule_;
  std::size_t questions_;         // 0 if the rule has no tree
  std::array<int, 9> offsets_{};  // the cells that the tree reads, or else the whole block
};

/// The cells of a row that are at most one column from any of `cells`.
constexpr Word with_cells_beside(Word cells) { return cells | cells << 1 | cells >> 1; }

}  // namespace lifelab
