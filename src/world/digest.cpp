#include "world/digest.hpp"

#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/align.hpp"
#include "world/bands.hpp"

namespace lifelab {
namespace {

Word node_hash(const Node* node, int level, Memo<1, Word>& memo) {
  if (node == nullptr) return 0;
  return memo.recall({node}, [&] {
    Word hash = 1;
    if (level == leaf_level) {
      for (const Word row : rows_of(node)) hash = mix(hash ^ row);
    } else {
      for (const NodePtr& quadrant : quadrants_of(node))
        hash = mix(hash ^ node_hash(quadrant.get(), level - 1, memo));
    }
    return hash;
  });
}

}  // namespace

Word row_digest(std::uint64_t y, std::span<const Word> row) {
  Word sum = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column] != 0) sum += mix(mix(mix(y) + column) ^ row[column]);
  }
  return sum;
}

Word cells_digest(const World& world) {
  const auto area = world.grid().window();
  if (area && area->width <= 1 << 26 && area->width * area->height <= power_of_two(38)) {
    Word sum = 0;
    for_each_row(cells_of(world), *area,
                 [&](std::uint64_t y, std::span<const Word> row) { sum += row_digest(y, row); });
    return sum;
  }
  const Window bounds = world.bounds().value_or(Window{0, 0, 1, 1});
  const int level = level_for(bounds);
  Memo<1, Word> memo;
  return node_hash(square_at(cells_of(world), bounds.x, bounds.y, level).get(), level, memo);
}

}  // namespace lifelab
