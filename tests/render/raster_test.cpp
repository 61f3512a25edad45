#include "render/raster/raster.hpp"

#include <map>

#include "render/framing.hpp"
#include "render/raster/views.hpp"
#include "support/big_math.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"
#include "world/access.hpp"
#include "world/window.hpp"

namespace lifelab::test {
namespace {

/// The ink of every cell that is not blank, from the reference engine and `neighbor_counts`.
std::map<Cell, Ink> inks_of(const World& world, View view) {
  std::map<Cell, Ink> inks;
  if (view == View::neighbors) {
    for (const auto& [cell, count] : neighbor_counts(world)) inks[cell] = ink::neighbors + count;
    return inks;
  }
  for (const Cell& cell : world) inks[cell] = view == View::cells ? ink::live : ink::death;
  if (view == View::diff) {
    for (const Cell& cell : run(world, 1, {.engine = Engine::reference})) {
      inks[cell] = world.contains(cell) ? ink::live : ink::birth;
    }
  }
  return inks;
}

Ink pixel_of(const std::vector<Ink>& cells, int zoom, View view) {
  if (zoom == 0 || view == View::neighbors) return std::ranges::max(cells);
  const auto births = std::ranges::count(cells, ink::birth);
  const auto deaths = std::ranges::count(cells, ink::death);
  const Ink solid = births + deaths == 0 ? ink::live : births >= deaths ? ink::birth : ink::death;
  return shade_for(solid, std::ldexp(static_cast<float>(cells.size()), -2 * zoom));
}

Raster cell_by_cell(const World& world, const Window& window, int zoom, View view) {
  Raster raster{static_cast<int>(pixels_for(window.width, zoom).to_int64()),
                static_cast<int>(pixels_for(window.height, zoom).to_int64()), ink::blank(view)};
  const BigInt side = power_of_two(zoom);
  for (int y = 0; y < raster.height && world.grid() != Grid{}; ++y) {
    for (int x = 0; x < raster.width; ++x) {
      const Window square{window.x + side * x, window.y + side * y, side, side};
      if (is_empty(within(intersection(square, window), world.grid())))
        raster.row(y)[x] = ink::outside;
    }
  }
  std::map<Cell, std::vector<Ink>> pixels;
  for (const auto& [cell, ink] : inks_of(world, view)) {
    if (!window.contains(cell)) continue;
    pixels[{((cell.x - window.x) >> zoom).to_int64(), ((cell.y - window.y) >> zoom).to_int64()}]
        .push_back(ink);
  }
  for (const auto& [at, cells] : pixels) raster.row(at.y)[at.x] = pixel_of(cells, zoom, view);
  return raster;
}

View any_view(Dice& dice) { return dice.pick({View::cells, View::neighbors, View::diff}); }

TEST(Raster, EveryPixelIsWhatItsCellsAre) {
  for_all(300, [](Dice& dice) {
    const World world = dice.world();
    const View view = any_view(dice);
    const int zoom = dice.one_in(3) ? 0 : static_cast<int>(dice.between(1, 9));
    const Window all = widened(default_window(world), 3);
    const Window part{all.x + dice.between(-70, 70), all.y + dice.between(-70, 70),
                      dice.between(1, 150), dice.between(1, 150)};
    const Window window = dice.pick({all, part, default_window(world)});
    EXPECT_TRUE(rasterize(world, window, zoom, view) == cell_by_cell(world, window, zoom, view))
        << world << ' ' << window << " zoom " << zoom << ' ' << to_string(view);
  });
}

TEST(Raster, BandsOfAWideRasterJoin) {
  const World soup = random_world(300, 300, 0.3, 1).moved(5, 7);
  for (const int zoom : {1, 3, 6}) {
    const Window window{0, 0, BigInt{50'000} << zoom, 320};
    EXPECT_TRUE(rasterize(soup, window, zoom, View::diff) ==
                cell_by_cell(soup, window, zoom, View::diff));
  }
}

TEST(Raster, TheDefaultWindowHoldsAllThatTheViewShows) {
  for_all(100, [](Dice& dice) {
    const World world = dice.world();
    const View view = any_view(dice);
    const Window window = default_window(world, view);
    Window shown;
    for (const auto& [cell, ink] : inks_of(world, view))
      shown = hull(shown, {cell.x, cell.y, 1, 1});
    if (world.grid() == Grid{}) {
      EXPECT_EQ(window, shown);
    } else {
      EXPECT_TRUE(encloses(window, shown)) << window << ' ' << shown;
    }
  });
}

TEST(Raster, ALoneGliderShowsAtAnyZoom) {
  for (const int zoom : {20, 70, 3000}) {
    const BigInt side = power_of_two(zoom);
    const World glider = builtin("glider").moved(side + 12345, 777);
    const Window window{-1, -1, 3 * side, side};
    EXPECT_THAT(rasterize(glider, window, zoom, View::cells).pixels,
                ElementsAre(ink::dead, ink::shade(ink::live, 0), ink::dead));
    EXPECT_EQ(zoomed_picture(glider, window, zoom, {.view = View::neighbors}), "0 5 0");
    EXPECT_EQ(zoomed_picture(glider, window, zoom, {.view = View::diff}), ". + .");
  }
}

TEST(Raster, APopulationBeyondADoubleHasItsDensity) {
  Bitmap stripes{};
  for (int y = 0; y < leaf_size; y += 4) stripes[y] = ~Word{0};
  Quadtree tree{make_leaf(stripes)};
  for (; tree.level < 600; ++tree.level)
    tree.root = make_branch({tree.root, tree.root, tree.root, tree.root});
  const Window window{12345, 678, power_of_two(599), power_of_two(599)};
  const Raster raster = rasterize(with_cells({}, tree), window, 597, View::cells);
  EXPECT_THAT(raster.pixels, testing::Each(shade_for(ink::live, 0.25F)));
}

TEST(Raster, EdgesAreJoinedOnHugeGrids) {
  const std::int64_t half = 500'000'000'000'000'000;
  const World blinker = World{{-half + 1, half - 1}, {-half + 2, half - 1}, {-half + 3, half - 1}};
  const World bottle = blinker.on(Grid{fmt::format("K{0}*,{0}", 2 * half)});
  EXPECT_EQ(picture(bottle, {half - 6, -half, 7, 1}, View::neighbors), "0 1 2 3 2 1 .");
  EXPECT_EQ(zoomed_picture(bottle, default_window(bottle), 59, {.view = View::diff}), ". +\n, .");

  const BigInt far = power_of_two(100);
  const World tube = shape("@@@", {0, -5}).on(Grid::torus(0, 10)).moved(far, 0);
  EXPECT_EQ(picture(tube, {far, 4, 3, 1}, View::diff), ". + .");
}

TEST(Picture, ShowsNeighborsAndDiffs) {
  const World grid = shape(".@@\n@.@\n.@.\n@..").on(Grid::box(3, 4));
  EXPECT_EQ(picture(grid, View::neighbors), "2 3 2\n2 5 3\n3 3 2\n1 2 1");
  EXPECT_EQ(picture(grid, View::diff), ". @ @\n@ . @\n+ @ .\n, . .");
  EXPECT_EQ(picture(shape("@@@"), View::diff), ". + .\n, @ ,\n. + .");
  EXPECT_EQ(picture(World{}, View::neighbors), "");
}

TEST(Raster, AGivenDiffIsDrawnAsTheDiffView) {
  for_all(100, [](Dice& dice) {
    const World world = dice.world();
    const Diff change = diff(world, next_generation(world));
    const int zoom = dice.one_in(3) ? 0 : static_cast<int>(dice.between(1, 9));
    const Window all = default_window(world, View::diff);
    EXPECT_EQ(default_window(change, View::cells), all);
    const Window window{all.x + dice.between(-20, 20), all.y + dice.between(-20, 20), all.width + 1,
                        all.height + 1};
    EXPECT_TRUE(rasterize(change, window, zoom, View::cells) ==
                rasterize(world, window, zoom, View::diff))
        << world << ' ' << window << " zoom " << zoom;
  });
}

TEST(Picture, ShowsADiffAcrossRulesAndGrids) {
  const World boxed = shape("@@", {-1, 0}).on(Grid::box(3, 1));
  const World other = shape("@..@").with_rule(Rule{"HighLife"}).with_generation(7);
  EXPECT_EQ(overview(diff(boxed, other)), "Generation 0 to 7, Births 1, Deaths 1\n, @ . . +");
  EXPECT_EQ(picture(diff(other, boxed)), "+ @ . . ,");
  EXPECT_EQ(picture(diff(boxed, World{}.on(Grid::torus(1, 2)))), ". . .\n, , .");
}

TEST(Picture, TakesOtherMarks) {
  EXPECT_EQ(picture(shape("@.\n.@"), {.live = "██", .empty = "  ", .pad = ""}), "██  \n  ██");
  EXPECT_EQ(picture(shape("@.@"), {.live = ".", .empty = "@", .pad = ", "}), "., @, .");
  EXPECT_EQ(picture(shape("@@"), {Window{-1, 0, 3, 1}, View::neighbors, "█", ".", " ", true}),
            " 1 █1 █1");
}

}  // namespace
}  // namespace lifelab::test
