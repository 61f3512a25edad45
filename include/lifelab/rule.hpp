#pragma once

#include <bitset>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <set>
#include <string>
#include <string_view>

namespace lifelab {

/// Says which cells are live in the next generation: any two-state rule on a 3×3 block.
/// Rules are equal when they act alike, however they are spelled.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule() = default;
  /// Reads `B36/S23`, `b36s23` or `23/36`; isotropic rules such as `B2-a/S12`; the hexagonal and
  /// von Neumann neighborhoods, as in `B2/S34H` and `B13/S012V`; `MAP…`; and names such as
  /// `HighLife`. Throws `Error`.
  explicit Rule(std::string_view text);

  /// The rule in which a cell is born, or survives, with so many of its eight neighbors live.
  static Rule from_counts(const std::set<int>& birth, const std::set<int>& survival);
  /// The rule whose `next_state(block)` is `table[block]`.
  static Rule from_table(const std::bitset<512>& table);

  /// Whether the centre of a block is live in the next generation. The nine bits of `block`, from
  /// the highest down, are its cells in reading order: `0b010'010'010` is an upright blinker.
  [[nodiscard]] bool next_state(unsigned block) const;
  /// The spelling that Golly prints, such as `B36/S23`.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Rule& a, const Rule& b);

 private:
  friend struct RuleDefinition;
  struct Definition;

  std::shared_ptr<const Definition> definition_;  // null for Life
};

std::ostream& operator<<(std::ostream& out, const Rule& rule);

}  // namespace lifelab

template <>
struct std::hash<lifelab::Rule> {
  std::size_t operator()(const lifelab::Rule& rule) const;
};
