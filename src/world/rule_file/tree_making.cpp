#include "world/rule_file/tree_making.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/limits.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

// A tree steps cells several times as fast as a list of transitions, and more so for longer lists.
// These constants bound the work spent on building one.
constexpr std::uint64_t tree_work_at_least = 1 << 24;
constexpr std::uint64_t tree_work_per_transition = 1 << 12;

void check_entries(std::size_t entries) {
  if (entries <= limits::rule_tree_entries) return;
  throw Error(fmt::format("the rule's tree is larger than the limit of {} entries",
                          limits::rule_tree_entries));
}

}  // namespace

int parse_state_count(std::string_view text) {
  const int states = parse_number<int>(text).value_or(0);
  if (states >= 2 && states <= most_states) return states;
  throw Error(fmt::format("a rule has 2 to {} states, not {}", most_states, quote(text)));
}

std::uint32_t TreeNodes::add(std::size_t depth, const Numbers32& entries) {
  const auto [known, is_new] =
      known_[depth].try_emplace(entries, static_cast<std::uint32_t>(nodes_.size()));
  if (is_new) nodes_.insert(nodes_.end(), entries.begin(), entries.end());
  check_entries(nodes_.size());
  return known->second;
}

std::uint32_t TransitionList::set_number(const std::bitset<most_states>& states) {
  const auto [known, is_new] =
      set_numbers_.try_emplace(states, static_cast<std::uint32_t>(sets_.size()));
  if (is_new) sets_.push_back(states);
  return known->second;
}

/// Testing one tail is one step of work. A stored entry counts as many, because it uses memory.
void TransitionList::spend(std::uint64_t work) {
  poll_control(1);
  work_ += work;
  if (work_ > most_work_)
    throw Error(fmt::format("the table takes more than the limit of {} steps to read", most_work_));
}

void TransitionList::add(std::span<const std::uint32_t> sets, int result, int states) {
  if (transitions_.size() == limits::rule_transitions) {
    throw Error(
        fmt::format("with its symmetries and repeated variables, the table has more than "
                    "the limit of {} transitions",
                    limits::rule_transitions));
  }
  while (tails_.size() < most_states) tails_.push_back({.result = static_cast<int>(tails_.size())});
  auto tail = static_cast<std::uint32_t>(result);
  for (std::size_t i = sets.size(); i-- > 0;) {
    const auto [known, is_new] = tail_numbers_.try_emplace(
        std::uint64_t{sets[i]} << 32 | tail, static_cast<std::uint32_t>(tails_.size()));
    if (is_new) {
      spend(100);
      const bool takes_all = static_cast<int>(sets_[sets[i]].count()) == states;
      tails_.push_back({sets[i], tail, result, takes_all && tails_[tail].fits_all});
    }
    tail = known->second;
  }
  transitions_ += tail;
}

/// The remainders of the `tails` whose first cell allows `state`. To make equivalent lists compare
/// equal, it drops unreachable entries, and sorts where the order does not matter.
Numbers32 TransitionList::fitting(const Numbers32& tails, int state) {
  spend(tails.size() + 4);
  Numbers32 rests;
  for (const std::uint32_t tail : tails) {
    const std::uint32_t rest = tails_[tail].rest;
    if (!sets_[tails_[tail].set][state] || std::exchange(last_seen_[rest], work_) == work_)
      continue;
    rests += rest;
    if (tails_[rest].fits_all) break;
  }
  spend(8 * rests.size());
  for (auto first = rests.begin(); first != rests.end();) {
    const auto end = std::find_if(first, rests.end(), [&](std::uint32_t tail) {
      return tails_[tail].result != tails_[*first].result;
    });
    std::sort(first, end);
    first = end;
  }
  return rests;
}

std::uint32_t TransitionList::node_for(const Numbers32& tails, std::size_t depth,
                                       std::size_t last_depth, int states) {
  if (const auto known = made_[depth].find(tails); known != made_[depth].end())
    return known->second;
  spend(100);
  Numbers32 entries;
  for (int state = 0; state < states; ++state) {
    const Numbers32 rests = fitting(tails, state);
    if (depth < last_depth) {
      entries += node_for(rests, depth + 1, last_depth, states);
    } else {
      entries += rests.empty() ? static_cast<char32_t>(state) : rests.front();
    }
  }
  return made_[depth][tails] = nodes_.add(depth, entries);
}

RuleTree TransitionList::without_nodes(std::vector<int> cells, std::size_t states) const {
  RuleTree tree{.cells = std::move(cells)};
  for (const std::uint32_t tail : transitions_)
    tree.results.push_back(static_cast<std::uint8_t>(tails_[tail].result));
  const std::size_t words = tree.row_words();
  check_entries(tree.cells.size() * states * words);
  tree.allowed.resize(tree.cells.size() * states * words);
  for (std::size_t number = 0; number < transitions_.size(); ++number) {
    std::size_t at = number / 64;
    for (std::uint32_t tail = transitions_[number]; tail >= most_states; tail = tails_[tail].rest) {
      for (std::size_t state = 0; state < states; ++state, at += words) {
        if (sets_[tails_[tail].set][state]) tree.allowed[at] |= std::uint64_t{1} << number % 64;
      }
    }
  }
  return tree;
}

RuleTree TransitionList::to_tree(const std::vector<int>& cells, int states) {
  last_seen_.resize(tails_.size());
  most_work_ = work_ + std::min(tree_work_at_least + tree_work_per_transition * transitions_.size(),
                                limits::rule_table_work);
  try {
    const std::uint32_t root = node_for(transitions_, 0, cells.size() - 1, states);
    return nodes_.finish(cells, root);
  } catch (const Error&) {
    return without_nodes(cells, states);
  }
}

}  // namespace lifelab
