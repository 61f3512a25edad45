#include <algorithm>
#include <limits>

#include "support/big_math.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

static_assert(std::ranges::forward_range<World>);

/// Its leaves are aligned anywhere.
World any_world(Dice& dice) {
  return dice.patches({}, 80).moved({dice.between(-70, 70), dice.between(-70, 70)});
}

template <typename Keep>
CellSet those_of(const CellSet& a, const CellSet& b, Keep keep) {
  CellSet kept;
  for (const CellSet* side : {&a, &b}) {
    for (const Cell& cell : *side) {
      if (keep(a.contains(cell), b.contains(cell))) kept.insert(cell);
    }
  }
  return kept;
}

/// 4^`doublings` copies of a glider, in as many nodes as doublings.
World vast_world(int doublings) {
  World world = builtin("glider");
  for (int i = 0; i < doublings; ++i) {
    world |= world.moved(power_of_two(i + 6), 0);
    world |= world.moved(0, power_of_two(i + 6));
  }
  return world;
}

TEST(World, ListsItsCellsInReadingOrder) {
  for_all(30, [](Dice& dice) {
    std::vector<Cell> cells;
    const std::int64_t reach =
        dice.pick({std::int64_t{5}, std::int64_t{200}, std::int64_t{1} << 61});
    for (int i = 0; i < 100; ++i)
      cells.push_back({dice.between(-reach, reach), dice.between(-reach, reach)});
    const CellSet sorted{cells.begin(), cells.end()};
    const World world{cells};
    EXPECT_TRUE(std::ranges::equal(world, sorted));
    EXPECT_EQ(world.population(), sorted.size());
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
    const std::int64_t top = sorted.begin()->y;
    EXPECT_EQ(world.bounds(),
              (Window{left.x, top, right.x - left.x + 1, sorted.rbegin()->y - top + 1}));
    for (const Cell& cell : cells) {
      EXPECT_TRUE(world.contains(cell));
      EXPECT_EQ(world.contains({cell.x + 1, cell.y}), sorted.contains({cell.x + 1, cell.y}));
    }
  });
}

TEST(World, SetOperationsAreThoseOfSets) {
  for_all(15, [](Dice& dice) {
    const World a = any_world(dice);
    const World b = any_world(dice) | a.moved(1, 0);
    const CellSet left = set_of(a);
    const CellSet right = set_of(b);
    EXPECT_EQ(set_of(a | b), those_of(left, right, std::logical_or{}));
    EXPECT_EQ(set_of(a & b), those_of(left, right, std::logical_and{}));
    EXPECT_EQ(set_of(a - b), those_of(left, right, std::greater{}));
    EXPECT_EQ(set_of(b - a), those_of(left, right, std::less{}));
    EXPECT_EQ(set_of(a ^ b), those_of(left, right, std::not_equal_to{}));
    EXPECT_EQ(b ^ a ^ b, a);
    EXPECT_EQ(std::hash<World>{}(b ^ a ^ b), std::hash<World>{}(a));
    EXPECT_NE(a.moved(0, 1), a);
  });
}

TEST(World, CropsTurnsAndFlipsCellByCell) {
  for_all(15, [](Dice& dice) {
    const World world = any_world(dice);
    const Window window{dice.between(-200, 50), dice.between(-200, 50), dice.between(0, 300),
                        dice.between(0, 300)};
    const Window bounds = world.bounds().value_or(Window{});
    const Cell first{bounds.x.to_int64(), bounds.y.to_int64()};
    const Cell last{first.x + bounds.width.to_int64() - 1, first.y + bounds.height.to_int64() - 1};
    CellSet inside;
    CellSet turned;
    CellSet mirrored;
    for (const Cell cell : world) {
      if (window.contains(cell)) inside.insert(cell);
      turned.insert({first.x + last.y - cell.y, first.y + cell.x - first.x});
      mirrored.insert({first.x + last.x - cell.x, cell.y});
    }
    EXPECT_EQ(set_of(world.cropped(window)), inside);
    EXPECT_EQ(set_of(world.rotated()), turned);
    EXPECT_EQ(set_of(world.flipped(Axis::x)), mirrored);
    EXPECT_EQ(world.rotated(180), world.flipped(Axis::x).flipped(Axis::y));
    EXPECT_EQ(world.rotated(-90), world.rotated(180).rotated(90));
  });
  EXPECT_THROW((void)builtin("glider").rotated(45), Error);
}

TEST(World, WorksNodeByNodeOnVastPopulations) {
  const World world = vast_world(30);
  const BigInt gliders = power_of_two(60);
  EXPECT_EQ(world.population(), 5 * gliders);
  EXPECT_EQ((world & world.moved(1, 0)).population(), 2 * gliders);
  EXPECT_EQ(world.rotated().rotated(270), world);
  EXPECT_EQ(world.cropped({0, 2, power_of_two(40), 1}).population(), 3 * power_of_two(30));
  EXPECT_EQ(from_text(to_text(world, Format::macrocell)), world);
  EXPECT_THAT(error_of([&] { (void)world.begin(); }), HasSubstr("macrocell"));
}

TEST(World, NothingWrapsAtTheEndsOfSixtyFourBits) {
  constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
  constexpr auto highest = std::numeric_limits<std::int64_t>::max();
  const World corners{{lowest, lowest}, {highest, highest}};
  EXPECT_EQ(set_of(corners), (CellSet{{lowest, lowest}, {highest, highest}}));
  EXPECT_EQ(corners.bounds(), (Window{lowest, lowest, power_of_two(64), power_of_two(64)}));
  EXPECT_EQ(from_text(to_text(corners)), corners);
  EXPECT_FALSE(corners.moved(1, 1).contains({lowest, lowest}));
  EXPECT_THAT(error_of([&] { (void)corners.moved(1, 0).begin(); }), HasSubstr("64-bit"));
  EXPECT_THAT(error_of([] { neighbors({highest, 0}); }), HasSubstr("64-bit"));
}

TEST(World, EqualityIgnoresGenerationAndInfo) {
  const World blinker = builtin("blinker");
  EXPECT_EQ(run(blinker, 2), shape("@@@"));
  EXPECT_EQ(run(blinker, 2).info(), blinker.info());
  EXPECT_EQ((run(blinker, 2) | blinker).generation(), 2);
  EXPECT_NE(blinker.with_rule(Rule{"HighLife"}), blinker);
  EXPECT_NE(blinker.on(Grid::box(9, 9)), blinker);
  EXPECT_THROW(blinker | blinker.with_rule(Rule{"Seeds"}), Error);
  EXPECT_THROW(blinker & blinker.on(Grid::box(9, 9)), Error);
  const World strobing = blinker.with_rule(Rule{"B03/S23"});
  EXPECT_NE(strobing.with_generation(1), strobing);
  EXPECT_EQ(strobing.with_generation(2), strobing);
}

TEST(World, WrapsOnATorusAndStopsAtOtherEdges) {
  const World torus = shape("@@@").on(Grid::torus(6, 4));
  EXPECT_EQ(set_of(torus.moved(1, 2)), (CellSet{{-3, -2}, {1, -2}, {2, -2}}));
  EXPECT_EQ(torus.moved(6 * power_of_two(80), -4), torus);
  EXPECT_EQ(torus.with_cell({3, 0}).without_cell({-3, 4}), torus);
  EXPECT_THAT(error_of([] { (void)shape("@@@").on(Grid::box(6, 4)).moved(1, 0); }),
              HasSubstr("edge"));
  for_all(30, [](Dice& dice) {
    const Grid grid{dice.pick({"T13,9", "T13+4,9", "T13,9-2", "T0,9"})};
    const World world = dice.patches(grid, 9);
    const Offset offset{dice.between(-40, 40), dice.between(-40, 40)};
    EXPECT_EQ(run(world.moved(offset), 3), run(world, 3).moved(offset));
  });
}

TEST(World, IsCentredOnAGridThatItDoesNotLieIn) {
  Warnings warnings;
  const World glider = builtin("glider");
  EXPECT_EQ(glider.on(Grid::torus(10, 8), warnings.control()).bounds(), (Window{0, 0, 3, 3}));
  EXPECT_THAT(warnings.lines, IsEmpty());
  EXPECT_EQ(glider.on(Grid::torus(4, 3), warnings.control()).bounds(), (Window{-1, -1, 3, 3}));
  EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("centred")));
  EXPECT_THAT(error_of([&] { (void)glider.on(Grid::box(2, 9)); }),
              HasSubstr("3 wide but the grid is only 2"));
}

TEST(World, DiffTellsBirthsFromDeaths) {
  const World blinker = shape("@@@");
  const Diff change = diff(blinker, next_generation(blinker));
  EXPECT_EQ(change.births, (World{{1, -1}, {1, 1}}));
  EXPECT_EQ(change.deaths, (World{{0, 0}, {2, 0}}));
  EXPECT_EQ(change.survivors, (World{{1, 0}}));
}

TEST(Neighbors, FollowTheGridAndTheRule) {
  EXPECT_EQ(neighbors({-1, -1}, Grid::box(3, 3)), (std::vector<Cell>{{0, -1}, {-1, 0}, {0, 0}}));
  EXPECT_EQ(neighbors({0, 0}, Grid::torus(1, 1)), std::vector<Cell>(8));
  EXPECT_THROW(neighbors({5, 0}, Grid::box(3, 3)), Error);
  const auto counts = neighbor_counts(shape("@").with_rule(Rule{"B2/S34H"}));
  EXPECT_EQ(counts.size(), 6);
  EXPECT_FALSE(counts.contains({1, -1}));
}

/// The definition in random.hpp, one cell at a time.
bool is_drawn_live(std::uint64_t x, std::uint64_t y, double density, std::uint64_t seed) {
  const auto split_mix = [](std::uint64_t z) {
    z += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
  };
  std::int64_t number = 0;
  for (std::uint64_t i = 0; i < 32; ++i) {
    const std::uint64_t word = split_mix(split_mix(split_mix(seed) ^ y) ^ (32 * (x / 64) + i));
    number = 2 * number + static_cast<std::int64_t>(word >> x % 64 & 1);
  }
  return number < std::llround(density * 0x1p32);
}

TEST(RandomWorld, IsTheDocumentedFunction) {
  for (const double density : {0.0, 0.01, 0.37, 0.5, 1.0}) {
    CellSet expected;
    for (int y = 0; y < 66; ++y) {
      for (int x = 0; x < 70; ++x) {
        if (is_drawn_live(x, y, density, 42)) expected.insert({x, y});
      }
    }
    EXPECT_EQ(set_of(random_world(70, 66, density, 42)), expected) << density;
  }
  EXPECT_THROW(random_world(4, 4, 1.5, 0), Error);
  EXPECT_THROW(random_world(1'000'000'000, 1'000'000'000, 0.5, 0), MemoryError);
}

TEST(RandomWorld, KeepsItsSoupsForEver) {
  EXPECT_EQ(to_text(random_world(8, 4, 0.5, 1)),
            "#CXRLE Pos=0,0\nx = 8, y = 4, rule = B3/S23\n2b4o$b2ob4o$5o2bo$bobob2o!\n");
  EXPECT_EQ(random_world(2048, 2048, 0.5, 1).population(), 2'098'205);
}

}  // namespace
}  // namespace lifelab::test
