// What follows from a partly known 3×3 block, if its centre must not change.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

namespace lifelab {

/// A block in base 3. Digit k is the cell of block bit k: 0 if dead, 1 if live, 2 if unknown.
using TernaryBlock = std::uint16_t;
inline constexpr std::array<TernaryBlock, 10> powers_of_3{1,   3,   9,    27,   81,
                                                          243, 729, 2187, 6561, 19683};

/// The masks are blocks, as `Rule::next_state` takes them. A *completion* is an allowed block that
/// agrees with the known cells.
struct BlockFacts {
  std::uint16_t live = 0;
  std::uint16_t unknown = 0;
  std::uint16_t may_live = 0;  ///< the unknown cells that are live in some completion
  std::uint16_t forced = 0;    ///< those that are the same in all of them
  std::uint16_t completions = 0;
  std::uint8_t needed = 0;  ///< the fewest further live cells in a completion
  bool is_urgent = false;   ///< whether it has live cells, and forces a cell or has no completion
};

/// The facts of each `TernaryBlock`. Cells outside `reach` count as dead, whatever their digits.
std::vector<BlockFacts> block_table(const std::bitset<512>& allowed, unsigned reach);

}  // namespace lifelab
