#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace lifelab {

/// Determines each cell's next state from its neighbors. Rules are equal if they behave the same,
/// however they are written. Multi-state rules must also be of the same family.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule() = default;
  /// Reads `B36/S23`, `b36s23` or `23/36`; isotropic rules such as `B2-a/S12`; the hexagonal and
  /// von Neumann neighborhoods, as in `B2/S34H` and `B13/S012V`; `MAP…`; Wolfram's `W30`; names
  /// such as `HighLife`; Generations, as in `345/2/4`; a two-state rule followed by `History` or
  /// `Super`; and the whole text of a rule file. Any other name is that of a `.rule` file in the
  /// folders of `LIFELAB_RULES` or of an installed Golly. Throws `Error`.
  ///
  /// `MAP` takes 86, 22 (hexagonal) or 6 (von Neumann) base64 digits. They are a table indexed by
  /// the cells in reading order, highest bit first. As in Golly, a hexagonal table has the rows
  /// from the bottom up (S, SE, W, centre, E, NW, N), unless it has a suffix such as `/3`.
  ///
  /// Larger than Life is written as `R5,C0,M1,S34..58,B34..45,NM`, `R5,C2,S33-57,B34-45`,
  /// `5,34,45,34,58` or `r5b34t45s34t58`, which takes `g4` in front for four states. Under `NG` and
  /// `NW` the centre has a weight like any other cell; `M1` adds 1 to it under `NG`, and nothing
  /// under `NW`. A negative sum gives neither birth nor survival.
  explicit Rule(std::string_view text);

  /// The rule in which a cell is born, or survives, with these numbers of live neighbors.
  static Rule from_counts(const std::set<int>& birth, const std::set<int>& survival);
  /// Throws `Error` for a mask such as {0, 0, 0, 1}, which as a set would be the counts 0 and 1.
  static Rule from_counts(std::initializer_list<int> birth, std::initializer_list<int> survival);
  /// One of the 2^18 Life-like rules. Bit n of `index` is birth with n live neighbors, and bit 9 +
  /// n is survival, so Life is 6152. It is cheap enough to make them all. Throws `Error`.
  static Rule from_index(std::int64_t index);
  /// The rule whose `next_state(block)` is `table[block]`.
  static Rule from_table(const std::bitset<512>& table);
  /// Reads one of Golly's `.rule` files. Throws `FileError` or `ParseError`.
  static Rule from_file(const std::filesystem::path& path);

  /// How many states a cell can have, from 2 to 256. State 0 is empty space.
  [[nodiscard]] int states() const;
  /// How far away a cell's furthest neighbors are.
  [[nodiscard]] int range() const;
  /// Whether the rule was given with a weight for each neighbor, as in `R1,C2,S2,B3,NW…`.
  [[nodiscard]] bool is_weighted() const;
  /// Whether it has two states and depends only on how many of the eight neighbors are live.
  [[nodiscard]] bool is_life_like() const;
  /// The inverse of `from_index`. Throws `Error` unless the rule is Life-like.
  [[nodiscard]] std::uint32_t index() const;
  /// The numbers of live neighbors with which a cell is born, or survives. A cell is never its own
  /// neighbor. Throws `Error` if the neighbors' positions, weights or states matter too.
  [[nodiscard]] std::set<int> birth() const;
  [[nodiscard]] std::set<int> survival() const;

  /// The rule that steps live cells like this one and also keeps marks. `family` is `History` or
  /// `Super`. Empty if there is none, as with B0 or more than two states.
  [[nodiscard]] std::optional<Rule> annotated(std::string_view family) const;

  /// Whether the centre of a block is live in the next generation. The nine bits of `block`, from
  /// the highest down, are its cells in reading order: `0b010'010'010` is an upright blinker.
  /// With more than two states, live means state 1. Throws `Error` for a Larger than Life rule.
  [[nodiscard]] bool next_state(unsigned block) const;
  /// The rule string as Golly prints it, such as `B36/S23`.
  [[nodiscard]] std::string to_string() const;
  /// Text that recreates the rule on any machine: the rule file's contents, or else `to_string()`.
  [[nodiscard]] std::string to_text() const;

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
