// Builds a `RuleTree` from nodes or from transitions. Throws `Error` if a limit is exceeded.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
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

/// Throws `Error` unless `text` is a number from 2 to 256.
int parse_state_count(std::string_view text);

}  // namespace lifelab
