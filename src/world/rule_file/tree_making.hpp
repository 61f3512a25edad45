// Two ways to build a `RuleTree`. Both throw `Error` if a limit is exceeded.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/limits.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// The order in which a tree tests a block's cells, skipping those that its rule ignores. It
/// matches Golly's `@TREE`, with the centre last.
inline constexpr std::array<int, 9> test_order{0, 2, 6, 8, 1, 3, 5, 7, 4};

/// A list of numbers that the standard library can hash.
using Numbers32 = std::u32string;

/// Keeps one copy of each node.
class TreeNodes {
 public:
  /// Returns the node's offset. `depth` is the number of tests above it.
  std::uint32_t add(std::size_t depth, const Numbers32& entries);
  RuleTree finish(std::vector<int> cells, std::uint32_t root) {
    return {std::move(cells), std::move(nodes_), root};
  }

 private:
  std::array<std::unordered_map<Numbers32, std::uint32_t>, 9> known_;
  std::vector<std::uint32_t> nodes_;
};

/// An ordered list of transitions. The first match applies; with none, the centre is unchanged.
class TransitionList {
 public:
  /// The ID of a set of states.
  std::uint32_t set_number(const std::bitset<most_states>& states);
  /// `sets` has a set ID for each cell that the tree will test.
  void add(std::span<const std::uint32_t> sets, int result, int states);
  /// Counts steps of work against the limit.
  void spend(std::uint64_t work);

  /// The tree has no nodes if building them would take too long.
  RuleTree to_tree(const std::vector<int>& cells, int states);

 private:
  /// The remainder of a transition after some cells are tested. Transitions with the same ending
  /// share their tails, and the first 256 tails are just the results.
  struct Tail {
    std::uint32_t set = 0;
    std::uint32_t rest = 0;
    int result = 0;
    bool fits_all = true;
  };

  [[nodiscard]] Numbers32 fitting(const Numbers32& tails, int state);
  std::uint32_t node_for(const Numbers32& tails, std::size_t depth, std::size_t last_depth,
                         int states);
  [[nodiscard]] RuleTree without_nodes(std::vector<int> cells, std::size_t states) const;

  std::vector<std::bitset<most_states>> sets_;
  std::unordered_map<std::bitset<most_states>, std::uint32_t> set_numbers_;
  std::vector<Tail> tails_;
  std::unordered_map<std::uint64_t, std::uint32_t> tail_numbers_;
  Numbers32 transitions_;
  std::uint64_t work_ = 0;
  std::uint64_t most_work_ = limits::rule_table_work;

  std::vector<std::uint64_t> last_seen_;  // for each tail, `work_` when it was last listed
  std::array<std::unordered_map<Numbers32, std::uint32_t>, 9> made_;
  TreeNodes nodes_;
};

/// Parses the lines of a `@TREE`, with comments removed.
class TreeReader {
 public:
  void take(std::string_view line);
  [[nodiscard]] int states() const { return states_; }
  RuleTree finish();
  /// The lines in the one form that Golly reads.
  [[nodiscard]] std::string golly_text() const;

 private:
  struct Listed {
    std::uint32_t height;
    Numbers32 entries;
    std::optional<std::uint32_t> start{};  // its offset in the tree, once added
  };

  void take_setting(std::string_view name, std::string_view value);
  std::uint32_t add_to_tree(Listed& node);

  int states_ = 0;
  std::uint32_t neighbors_ = 0;
  std::uint32_t count_ = 0;
  std::vector<Listed> listed_;
  TreeNodes nodes_;
};

/// Throws `Error` unless `text` is a number from 2 to 256.
int parse_state_count(std::string_view text);

/// Parses the lines of a `@TABLE`, with comments removed. Throws `Error` on a malformed line.
class TableReader {
 public:
  void take(std::string_view line);
  [[nodiscard]] int states() const { return states_; }
  RuleTree finish();
  /// The lines in a form that Golly reads. This reader accepts some that Golly rejects.
  [[nodiscard]] std::string golly_text() const;

 private:
  /// States in their listed order, and the ID of their set.
  struct Choice {
    std::vector<int> states;
    std::uint32_t set;
  };

  /// The set ID for each input of a transition.
  using Sets = std::array<std::uint32_t, 9>;
  struct Listed {
    Sets sets;
    int result;
  };

  void take_setting(std::string_view name, std::string_view value);
  void begin_content();
  void take_variable(std::string_view text);
  void take_transition(std::string_view line);
  [[nodiscard]] const Choice& choice_of(std::string_view word) const;
  Choice union_of(std::span<const std::string_view> list);
  std::uint32_t take_inline_list(std::string_view& word, std::size_t place);
  void write_line(std::string_view start, std::span<const std::string_view> words,
                  std::string_view end);
  void add_images(Sets sets, int result);

  int states_ = 0;
  std::string neighborhood_;
  std::string symmetries_;
  bool has_content_ = false;

  // Derived from the three fields above.
  std::vector<int> tested_cells_;
  std::vector<std::size_t> tested_inputs_;  // the index of each in a transition
  std::size_t turns_ = 1;                   // 0 for any order of the neighbors
  bool mirrors_ = false;
  std::vector<Choice> single_states_;

  std::map<std::string, Choice, std::less<>> variables_;
  std::size_t variable_lines_ = 0;
  std::vector<Listed> listed_;  // before applying the symmetries
  TransitionList transitions_;

  std::string lines_;  // the variables and transitions of `golly_text`
  std::set<std::string> list_names_;
};

}  // namespace lifelab
