#include "world/random.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/core.h>

#include <lifelab/random.hpp>

#include "support/machine.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/background.hpp"
#include "world/placement.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {
namespace {

constexpr int precision = 32;

void check_memory(std::int64_t width, std::int64_t height) {
  const double bytes = std::ceil(static_cast<double>(width) / leaf_size) *
                       std::ceil(static_cast<double>(height) / leaf_size) * bytes_per_leaf;
  // Querying the available memory takes longer than making a small world.
  if (bytes > 1e7 && bytes > static_cast<double>(usable_memory())) {
    throw MemoryError(
        fmt::format("a random world of {}x{} cells needs {}, more memory than is available", width,
                    height, describe_bytes(bytes)));
  }
}

}  // namespace

RandomCells::RandomCells(double density, std::uint64_t seed) : seed_key_(mix(seed)) {
  if (std::isnan(density) || density < 0 || density > 1) {
    throw Error(fmt::format("a density must be from 0 to 1, not {}", density));
  }
  threshold_ = static_cast<std::uint64_t>(std::llround(std::ldexp(density, precision)));
}

// Compares the random numbers of 64 cells with the threshold from the top bit down. Each bit
// decides half of the remaining cells, so few bits are ever drawn.
Word RandomCells::word(std::uint64_t column, std::uint64_t y) const {
  if (threshold_ >> precision != 0) return ~Word{0};
  const Word row_key = mix(seed_key_ ^ y);
  Word live = 0;
  Word undecided = ~Word{0};
  for (int i = 0; undecided != 0 && (threshold_ & low_bits(precision - i)) != 0; ++i) {
    const Word drawn = mix(row_key ^ (precision * column + i));
    const Word wanted = (threshold_ >> (precision - 1 - i) & 1) != 0 ? ~Word{0} : 0;
    live |= undecided & wanted & ~drawn;
    undecided &= ~(wanted ^ drawn);
  }
  return live;
}

// A rectangle that sticks out of the grid is centred as a whole, wherever its cells fell.
Window random_frame_on(const Grid& grid, std::int64_t width, std::int64_t height) {
  for (const Window& frame :
       {Window{0, 0, width, height}, {-(width / 2), -(height / 2), width, height}}) {
    if (lies_inside(frame, grid)) return frame;
  }
  throw Error(fmt::format("{}x{} random cells do not fit {}; choose a larger grid", width, height,
                          grid.to_string()));
}

World random_world(std::int64_t width, std::int64_t height, double density, std::uint64_t seed,
                   const RandomOptions& options) {
  if (width < 0 || height < 0) {
    throw Error(fmt::format("a random world cannot be {}x{} cells", width, height));
  }
  const RandomCells cells{density, seed};
  const Window frame = random_frame_on(options.grid, width, height);
  const World empty = World{}.with_rule(options.rule);
  if (width == 0) return empty.on(options.grid);
  check_memory(width, height);
  QuadtreeBuilder builder;
  for (std::int64_t top = 0; top < height; top += leaf_size) {
    const auto rows = std::min<std::int64_t>(height - top, leaf_size);
    for (std::int64_t left = 0; left < width; left += leaf_size) {
      poll_control(1);
      const Word inside =
          low_bits(static_cast<int>(std::min<std::int64_t>(width - left, leaf_size)));
      Bitmap& leaf = builder.leaf(left / leaf_size, top / leaf_size);
      for (int y = 0; y < rows; ++y) {
        leaf[y] = cells.word(left / leaf_size, top + y) & inside;
      }
    }
  }
  const World live = with_cells(empty, builder.finish().moved(frame.x, frame.y));
  return against_background(live, frame).on(options.grid);
}

std::string draw_census_seed() {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz";  // no digit: a number follows
  std::random_device dice;
  std::string seed = "k_";
  for (int i = 0; i < 10; ++i) seed += letters[dice() % letters.size()];
  return seed;
}

}  // namespace lifelab
