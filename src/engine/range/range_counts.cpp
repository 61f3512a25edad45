#include "engine/range/range_counts.hpp"

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/placement.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {

World within_range_of(const World& world, const Window& window) {
  const int range = world.rule().range();
  const Window near{window.x - range, window.y - range, window.width + 2 * range,
                    window.height + 2 * range};
  const bool wraps = world.grid().kind() == Grid::Kind::torus && !lies_inside(near, world.grid());
  return wraps ? world : world.cropped(near);
}

std::vector<int> range_counts(const World& world, const Window& window) {
  check_window(window);
  if (window.width == 0 || window.height == 0) return {};
  if (window.width * window.height > limits::picture_cells) {
    throw Error(fmt::format("the counts of {}x{} cells are too many; choose a smaller window",
                            abbreviate(window.width.to_string()),
                            abbreviate(window.height.to_string())));
  }
  const std::int64_t width = window.width.to_int64();
  const std::int64_t height = window.height.to_int64();
  std::vector<int> counts(static_cast<std::size_t>(width * height));
  for_each_count_tile(within_range_of(world, window), [&](const CountTile& tile) {
    const BigInt left = tile.origin.dx + tile.place.x * leaf_size - window.x;
    const BigInt top = tile.origin.dy + tile.place.y * leaf_size - window.y;
    if (left <= -leaf_size || left >= width || top <= -leaf_size || top >= height) return;
    const Cell corner{left.to_int64(), top.to_int64()};
    for (int i = 0; i < leaf_size * leaf_size; ++i) {
      const std::int64_t x = corner.x + i % leaf_size;
      const std::int64_t y = corner.y + i / leaf_size;
      if (x >= 0 && x < width && y >= 0 && y < height)
        counts[static_cast<std::size_t>(y * width + x)] = tile.counts[i];
    }
  });
  return counts;
}

}  // namespace lifelab
