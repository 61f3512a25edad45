#pragma once

#include <array>
#include <cstdint>

#include "support/bits.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Steps cells that are a byte each, in rows that lie `stride` bytes apart.
///
/// Its callers keep two generations, and write the next over the one before. A cell whose block is
/// as it was two generations ago will again be what it was then, which is in its place already. So
/// only the cells near a change, the *active* ones, are worked out.
class ByteRule {
 public:
  ByteRule(const Rule& rule, int stride);

  /// Writes the next states of the `active` cells of `row` over those in `next`, and gives the
  /// cells for which that was a change.
  Word step_row(const std::uint8_t* row, Word active, std::uint8_t* next) const;

 private:
  template <std::size_t Questions>
  Word step_by_tree(const std::uint8_t* row, Word active, std::uint8_t* next) const;

  const RuleDefinition& rule_;
  std::size_t questions_;         // 0 if the rule has no tree
  std::array<int, 9> offsets_{};  // of the cells that the tree asks for, or else of the whole block
};

/// The cells of a row that are at most one column from any of `cells`.
constexpr Word with_cells_beside(Word cells) { return cells | cells << 1 | cells >> 1; }

}  // namespace lifelab
