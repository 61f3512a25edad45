#include <bit>

#include "search/sat/formula.hpp"

namespace lifelab {
namespace {

constexpr unsigned whole_block = 511;

/// Every block whose `known` cells are as in `live`.
RuleTable blocks_like(unsigned known, unsigned live) {
  RuleTable blocks;
  const unsigned others = whole_block & ~known;
  for (unsigned some = others; some != 0; some = (some - 1) & others) blocks.set(live | some);
  return blocks.set(live);
}

}  // namespace

std::vector<Implication> implications_of(const RuleTable& table) {
  std::vector<Implication> implications;
  RuleTable covered;
  // Short ones come first, and a longer one is kept only if it decides a block that they do not.
  // Those of one length may overlap, which halves the time of a search two generations back.
  for (int length = 0; length <= 9; ++length) {
    const RuleTable open = ~covered;
    for (unsigned known = 0; known <= whole_block; ++known) {
      if (std::popcount(known) != length) continue;
      for (unsigned live = 0; live <= known; ++live) {
        if ((live & ~known) != 0) continue;
        const RuleTable blocks = blocks_like(known, live);
        const bool next = table[live];
        if ((blocks & (next ? ~table : table)).any() || (blocks & open).none()) continue;
        implications.push_back({known, live, next});
        covered |= blocks;
      }
    }
  }
  return implications;
}

}  // namespace lifelab
