// A `Rule` points to a `RuleDefinition`: the table of all 512 blocks, and its spelling.
// rule_spellings.hpp reads the notations. Engines step a `Transition`, which is that table as it
// acts on the cells that differ from the background.
#pragma once

#include <bit>
#include <bitset>
#include <string>

#include <lifelab/big_int.hpp>
#include <lifelab/rule.hpp>

namespace lifelab {

/// Cells of a 3×3 block, as `Rule::next_state` takes them.
inline constexpr unsigned block_centre = 0b000'010'000;
inline constexpr unsigned moore = 0b111'101'111;
inline constexpr unsigned hexagonal = 0b110'101'011;
inline constexpr unsigned von_neumann = 0b010'101'010;

constexpr unsigned block_bit(int dx, int dy) { return 1U << (4 - 3 * dy - dx); }

/// The next state of each block's centre.
using RuleTable = std::bitset<512>;

struct RuleDefinition {
  RuleTable table;
  unsigned neighborhood = moore;
  std::string text;

  static const RuleDefinition& of(const Rule& rule);
};

/// Whether all the cells far from a pattern are live. With B0 they are born at once; then they stay
/// if the rule has S8, and else blink.
bool background_is_live(const Rule& rule, bool generation_is_odd);
inline bool is_odd(const BigInt& generation) { return generation % 2 != 0; }

/// One generation of a rule, as it acts on the cells that differ from the background. Seen that
/// way empty space stays empty, which is all that engines need to run B0.
class Transition {
 public:
  Transition(const Rule& rule, bool generation_is_odd);

  [[nodiscard]] const RuleTable& table() const { return table_; }
  [[nodiscard]] bool next_state(unsigned block) const { return table_[block]; }

  /// Whether only the number of live cells among all eight neighbors matters.
  [[nodiscard]] bool is_totalistic() const { return is_totalistic_; }
  /// For a totalistic rule.
  [[nodiscard]] bool next_state(bool live, int neighbors) const {
    const unsigned lowest = (1U << neighbors) - 1;
    return table_[(lowest & 0xF) | (lowest & 0xF0) << 1 | (live ? block_centre : 0)];
  }

 private:
  RuleTable table_;
  bool is_totalistic_ = true;
};

}  // namespace lifelab
