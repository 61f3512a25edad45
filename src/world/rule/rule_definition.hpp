// A `Rule` points to a `RuleDefinition`: the table of all 512 blocks, its spelling, and what else
// its `RuleKind` needs. rule_spellings.hpp reads the notations. Two-state engines step a
// `Transition`, which is that table as it acts on the cells that differ from the background.
// next_state.hpp says what the rules with more states do, and range_rule.hpp what those do that
// look beyond the block.
#pragma once

#include <bit>
#include <bitset>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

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

inline constexpr int most_states = 256;

/// Any rule on a block, as a tree that asks for the state of one cell after another. Each node is a
/// run of `nodes` with an entry for each state: where the next node starts, or after the last
/// question the answer. Equal nodes are shared, and rules that ask and act alike have equal trees.
struct RuleTree {
  std::vector<int> cells{};  ///< that it asks for, as places in the block from 0 to 8
  std::vector<std::uint32_t> nodes{};
  std::uint32_t root = 0;

  /// A table whose tree would be too large has no nodes, and keeps its transitions. For each cell
  /// and state, `allowed` has a row with a bit for each transition. The first transition that all
  /// the cells allow gives the result, and without one the centre stays.
  std::vector<std::uint64_t> allowed{};
  std::vector<std::uint8_t> results{};

  [[nodiscard]] std::size_t row_words() const { return (results.size() + 63) / 64; }

  friend bool operator==(const RuleTree&, const RuleTree&) = default;
};

enum class RuleKind {
  two_state,
  generations,  ///< a cell that fails to survive goes through the higher states before it is gone
  history,      ///< odd states are live, and the others remember what a cell has been
  super,        ///< the same with more kinds of marks
  table,        ///< whatever its tree says
  range,        ///< whatever its `RangeRule` says, with two states or with dying ones too
};

struct RangeRule;

struct RuleDefinition {
  /// For Generations, History and Super, the two-state rule that says which cells are live next.
  /// A range rule has none.
  RuleTable table{};
  unsigned neighborhood = moore;
  std::string text{};
  RuleKind kind = RuleKind::two_state;
  int states = 2;
  RuleTree tree{};
  std::shared_ptr<const RangeRule> range_rule{};
  /// False only for the B0 rules of `without_background`.
  bool has_background = true;

  std::map<int, unsigned> colors{};  ///< as 0xrrggbb, of the states that have their own
  std::map<int, std::string> state_names{};
  /// The rule file without its comments, unless `text` is enough to have the rule again.
  std::string source{};
  /// What Golly reads as this rule, where that may differ: the `source` without the liberties that
  /// only lifelab allows, or another spelling of a range rule. Checkpoints hash the other two.
  std::string golly_text{};

  /// Whether a cell counts as a neighbor. A table has no such notion, so all its cells do.
  [[nodiscard]] bool is_live(int state) const {
    if (kind == RuleKind::table) return state != 0;
    return has_marks() ? state % 2 != 0 : state == 1;
  }
  [[nodiscard]] bool has_dying_states() const {
    return kind == RuleKind::generations || (kind == RuleKind::range && states > 2);
  }
  [[nodiscard]] bool has_marks() const {
    return kind == RuleKind::history || kind == RuleKind::super;
  }

  static const RuleDefinition& of(const Rule& rule);
  static Rule to_rule(RuleDefinition definition);
};

/// Throws `Error` unless the rule has this state.
void check_state(int state, const Rule& rule);
/// Whether the rule has two states and sees only the 3×3 block, so that its table says all.
inline bool is_two_state_3x3(const Rule& rule) {
  return RuleDefinition::of(rule).kind == RuleKind::two_state;
}
/// Throws `Error` unless it does. `what` is the subject of the message, such as "a census".
void require_two_states(const Rule& rule, std::string_view what);

/// As in RLE: `.` for 0, `A` to `X` for 1 to 24, and then `pA`, `pB` … `yO`.
std::string state_letters(int state);
inline constexpr int states_per_prefix = 24;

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
