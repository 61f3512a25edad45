#include <algorithm>
#include <array>

#include <lifelab/random.hpp>
#include <lifelab/simulation.hpp>

#include "interactive/web/commands.hpp"
#include "world/access.hpp"

namespace lifelab::interactive {

// No formula gives a good density. Bosco's births need a third of the neighbors, yet a soup dies at
// density 1/3 and thrives at 1/2. So run a sample at several densities until one does well.
World random_soup(const World& model, std::uint64_t seed) {
  constexpr std::array densities{0.35, 0.5, 0.2, 0.65, 0.1};
  constexpr int trial_generations = 64;
  constexpr int cells_per_survivor = 20;  // at most, in a sample that does well

  const Rule& rule = model.rule();
  const auto soup = [&](std::int64_t width, std::int64_t height, double density, const Grid& grid) {
    const World cells = random_world(width, height, density, seed);
    return cells.moved(-(width / 2), -(height / 2)).with_rule(rule).on(grid);
  };
  const std::int64_t scale = std::clamp(rule.range() / 5, 1, 4);
  const std::int64_t width = 96 * scale;
  const std::int64_t height = 64 * scale;
  // A box keeps the trial short under a rule that explodes.
  const std::int64_t room = std::max<std::int64_t>(2 * width, 2 * std::int64_t{rule.range()});
  double best = densities[0];
  BigInt most_survivors;
  for (const double density : densities) {
    const World later = run(soup(width, height, density, Grid::box(room, room)), trial_generations);
    const BigInt survivors = with_cells(later, live_cells(later)).population();
    if (survivors > most_survivors) {
      best = density;
      most_survivors = survivors;
    }
    if (survivors * cells_per_survivor >= width * height) break;
  }

  const Grid grid = model.grid();
  const auto side = [](std::int64_t of_grid, std::int64_t otherwise) {
    constexpr std::int64_t longest = 2048;
    return of_grid != 0 ? std::min(of_grid, longest) : otherwise;
  };
  return soup(side(grid.width(), width), side(grid.height(), height), best, grid)
      .with_info({.name = "Random soup"});
}

}  // namespace lifelab::interactive
