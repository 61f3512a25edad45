#include "search/still/block_table.hpp"

#include <algorithm>
#include <cstddef>

namespace lifelab {
namespace {

/// More than a block can need.
constexpr std::uint8_t impossibly_many = 10;

/// The facts of a block whose cell `bit` is unknown, from those with that cell dead and live.
BlockFacts either_block(const BlockFacts& dead, const BlockFacts& live, unsigned bit) {
  BlockFacts facts = dead.completions != 0 ? dead : live;
  if (dead.completions != 0 && live.completions != 0) {
    facts.forced &= live.forced & ~(dead.may_live ^ live.may_live);
    facts.may_live |= live.may_live;
  } else {
    facts.forced |= bit;
  }
  if (live.completions != 0) facts.may_live |= bit;
  facts.live = dead.live;
  facts.unknown |= bit;
  facts.completions = dead.completions + live.completions;
  facts.needed = std::min<int>(dead.needed, live.needed + 1);
  // Empty blocks force nothing, or under a rule with B1 dead cells would spread without end.
  facts.is_urgent = facts.live != 0 && facts.forced != 0;
  return facts;
}

/// Appends the facts for all values of the lowest `digits`, when the cells above them are `live`.
void append_blocks(std::vector<BlockFacts>& table, const std::bitset<512>& allowed, unsigned reach,
                   int digits, std::uint16_t live) {
  if (digits == 0) {
    table.push_back(allowed[live]
                        ? BlockFacts{.live = live, .completions = 1}
                        : BlockFacts{.live = live, .needed = impossibly_many, .is_urgent = true});
    return;
  }
  const std::size_t first = table.size();
  const std::size_t third = powers_of_3[digits - 1];
  const unsigned bit = 1U << (digits - 1);
  append_blocks(table, allowed, reach, digits - 1, live);
  append_blocks(table, allowed, reach, digits - 1, live | (bit & reach));
  for (std::size_t i = first; i < first + third; ++i)
    table.push_back((bit & reach) != 0 ? either_block(table[i], table[i + third], bit) : table[i]);
}

}  // namespace

std::vector<BlockFacts> block_table(const std::bitset<512>& allowed, unsigned reach) {
  std::vector<BlockFacts> table;
  table.reserve(powers_of_3[9]);
  append_blocks(table, allowed, reach, 9, 0);
  return table;
}

}  // namespace lifelab
