#include "engine/range/range_counts.hpp"

#include "engine/driver.hpp"
#include "engine/range/range_engine.hpp"
#include "kernel/dispatch.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/placement.hpp"

namespace lifelab {

void for_each_count_tile(const World& world, const std::function<void(const CountTile&)>& visit) {
  check_range_fits(world.rule(), world.grid());
  ThreadPool pool{1};
  const EngineContext context{.rule = world.rule(),
                              .grid = world.grid(),
                              .kernel = chosen_kernel(),
                              .pool = pool,
                              .memory = resolved({}).memory,
                              .engine_name = to_string(Engine::tiles)};
  RangeEngine engine{states_of(world), context};
  engine.visit_counts([&](const Cell& place, std::span<const int> counts) {
    visit({engine.origin(), place, counts});
  });
}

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
