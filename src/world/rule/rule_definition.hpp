// A `Rule` points to a `RuleDefinition`. Its member functions describe any kind of rule: the range,
// the weight of each neighbor, which states are live, and the next state. Code outside world/rule/
// and world/rule_file/ should ask those instead of testing `kind`.
//
// rule_spellings.hpp parses the notations, and range_rule.hpp has the details of range rules.
// Two-state engines step a `Transition`: the rule applied to cells that differ from the background.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/cell.hpp>
#include <lifelab/rule.hpp>

namespace lifelab {

/// Cells of a 3×3 block, as `Rule::next_state` takes them.
inline constexpr unsigned block_centre = 0b000'010'000;
inline constexpr unsigned moore = 0b111'101'111;
inline constexpr unsigned hexagonal = 0b110'101'011;
inline constexpr unsigned von_neumann = 0b010'101'010;

constexpr unsigned block_bit(int dx, int dy) { return 1U << (4 - 3 * dy - dx); }

/// A rotation or reflection, given by the images of a step right and a step down.
struct Orientation {
  Cell right;
  Cell down;

  [[nodiscard]] constexpr Cell of(const Cell& cell) const {
    return {cell.x * right.x + cell.y * down.x, cell.x * right.y + cell.y * down.y};
  }
  /// A hexagonal rotation moves two corners out of the block. They are dropped.
  [[nodiscard]] constexpr unsigned of_block(unsigned block) const {
    unsigned image = 0;
    for (int i = 0; i < 9; ++i) {
      const auto [x, y] = of({i % 3 - 1, i / 3 - 1});
      if ((block >> (8 - i) & 1) != 0 && x * x <= 1 && y * y <= 1) image |= 1U << (4 - 3 * y - x);
    }
    return image;
  }
};

/// The states of a 3×3 block in reading order.
using StateBlock = std::array<std::uint8_t, 9>;
/// The next state of each block's centre.
using RuleTable = std::bitset<512>;

inline constexpr int most_states = 256;
/// In History and Super, the state that kills its live neighbors and never changes.
inline constexpr int wall_state = 6;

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

  [[nodiscard]] int range() const;
  /// A cell's *count* is the sum of `weight` times `state_weight` over the cells within range. The
  /// weight is 0 for the cell itself, and for any offset that the rule ignores.
  [[nodiscard]] int weight(int dx, int dy) const;
  /// 0 for a state that cannot affect an empty neighbor.
  [[nodiscard]] int state_weight(int state) const;
  /// The state of the block's centre in the next generation. Only range rules use its `count`.
  [[nodiscard]] int next_state(const StateBlock& block, int count = 0) const;
  /// True for a range rule with B0. Other rules with B0 have a live background instead.
  [[nodiscard]] bool fills_empty_space() const;
  /// A multi-state table's symmetries are not known, so it is assumed to have those of a square.
  [[nodiscard]] bool is_symmetric_under(const Orientation& orientation) const;

  /// Whether the neighbors' states matter, and not just which of them are live.
  [[nodiscard]] bool reads_states() const { return kind == RuleKind::table; }
  /// Whether a cell in this state counts as a neighbor. In a rule table, all nonzero states do.
  [[nodiscard]] bool is_live(int state) const {
    if (reads_states()) return state != 0;
    return has_annotations() ? state % 2 != 0 : state == 1;
  }
  [[nodiscard]] bool has_dying_states() const {
    return kind == RuleKind::generations || (kind == RuleKind::range && states > 2);
  }
  /// True for History and Super, whose extra states annotate the cells of a two-state rule.
  [[nodiscard]] bool has_annotations() const {
    return kind == RuleKind::history || kind == RuleKind::super;
  }
  /// Whether annotations change only when their own cell is born or dies.
  [[nodiscard]] bool has_passive_annotations() const { return kind == RuleKind::history; }
  /// Whether births and survivals define the rule, with or without dying states.
  [[nodiscard]] bool is_birth_survival() const { return !reads_states() && !has_annotations(); }

  static const RuleDefinition& of(const Rule& rule);
  static Rule to_rule(RuleDefinition definition);
};

/// The two-state rule underlying History or Super. Any other rule is unchanged.
Rule without_annotations(const Rule& rule);

/// The rule with rows and columns swapped. For more states, only its two-state table is right.
Rule transposed(const Rule& rule);

/// The table of the Life-like rule with this `Rule::index`.
RuleTable life_like_table(std::uint32_t index);
/// The inverse, which gives nothing if the table is not Life-like.
std::optional<std::uint32_t> life_like_index(const RuleTable& table);

/// Throws `Error` unless the rule has this state.
void check_state(int state, const Rule& rule);
/// Whether the rule has two states and a 3×3 neighborhood, so that its table fully defines it.
inline bool is_two_state_3x3(const Rule& rule) {
  return rule.is_life_like() || RuleDefinition::of(rule).kind == RuleKind::two_state;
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
