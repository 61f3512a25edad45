// A `Rule` points to a `RuleDefinition`: the table of all 512 blocks, the rule string, and whatever
// else its `RuleKind` needs. rule_spellings.hpp parses the notations. Two-state engines step a
// `Transition`, which is that table applied to the cells that differ from the background.
// next_state.hpp covers rules with more states, and range_rule.hpp those with a larger range.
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

/// Any rule on a 3×3 block, as a decision tree that tests one cell at a time. A node is a slice of
/// `nodes` with one entry per state: the offset of the next node, or at the last level the result.
/// Equal nodes are shared, and equivalent rules that test the same cells have equal trees.
struct RuleTree {
  std::vector<int> cells{};  ///< the cells tested, as block positions from 0 to 8
  std::vector<std::uint32_t> nodes{};
  std::uint32_t root = 0;

  /// If the tree would be too large, `nodes` is empty and the transitions are kept instead. For
  /// each cell and state, `allowed` has a row with one bit per transition. The first transition
  /// that all cells allow gives the result; if there is none, the centre is unchanged.
  std::vector<std::uint64_t> allowed{};
  std::vector<std::uint8_t> results{};

  [[nodiscard]] std::size_t row_words() const { return (results.size() + 63) / 64; }

  friend bool operator==(const RuleTree&, const RuleTree&) = default;
};

enum class RuleKind {
  two_state,
  generations,  ///< a cell that does not survive passes through the higher states, then to 0
  history,      ///< odd states are live, and the others record a cell's past
  super,        ///< like `history`, with more annotations
  table,        ///< defined by its tree
  range,        ///< defined by its `RangeRule`, with or without dying states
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

  std::map<int, unsigned> colors{};  ///< 0xrrggbb, for states with a custom color
  std::map<int, std::string> state_names{};
  /// The rule file without its comments. Empty if `text` is enough to recreate the rule.
  std::string source{};
  /// The rule as Golly must be given it, if that may differ: `source` without lifelab's extensions,
  /// or another spelling of a range rule. Checkpoints hash `text` and `source` instead.
  std::string golly_text{};

  /// Whether a cell in this state counts as a neighbor. In a rule table, all nonzero states do.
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
/// Whether the rule has two states and a 3×3 neighborhood, so that its table fully defines it.
inline bool is_two_state_3x3(const Rule& rule) {
  return RuleDefinition::of(rule).kind == RuleKind::two_state;
}
/// Throws `Error` unless it is such a rule. `what` is the message's subject, such as "a census".
void require_two_states(const Rule& rule, std::string_view what);

/// As in RLE: `.` for 0, `A` to `X` for 1 to 24, and then `pA`, `pB` … `yO`.
std::string state_letters(int state);
inline constexpr int states_per_prefix = 24;

/// Whether the cells far from a pattern are live. With B0 they are born immediately; they then stay
/// live if the rule has S8, and otherwise blink.
bool background_is_live(const Rule& rule, bool generation_is_odd);
inline bool is_odd(const BigInt& generation) { return generation % 2 != 0; }

/// One generation of a rule, applied to the cells that differ from the background. In that
/// representation empty space stays empty, so engines need nothing more to run B0.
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
