#include <gmock/gmock.h>

#include "construction/past.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using testing::AllOf;

World stepped(const World& world, const BigInt& generations) {
  return run(world, generations, {.engine = Engine::tiles, .threads = 1});
}

std::string refusal_of(const World& world, const BigInt& generations) {
  return error_of([&] { rewind(world, generations); });
}

Body body_for(const World& object) {
  const auto orbit =
      std::make_shared<Orbit>(*find_orbit(list_cells(object), Stepper{object.rule()}, false, 4));
  return {orbit, {}, Track{*orbit}};
}

/// An object whose period divides 60, so that its past can be found by running it forward.
struct Thing {
  World now;

  [[nodiscard]] World at(int time) const {
    const World later = stepped(now, 60);
    return stepped(now, 60 + time)
        .moved(now.bounds()->x - later.bounds()->x, now.bounds()->y - later.bounds()->y);
  }
};

bool are_touching(const World& a, const World& b) {
  return std::ranges::any_of(a, [&](const Cell& cell) {
    return !b.cropped({cell.x - 1, cell.y - 1, 3, 3}).empty();
  });
}

/// The things together, unless two touch.
std::optional<World> apart_at(const std::vector<Thing>& things, int time) {
  World all;
  for (const Thing& thing : things) {
    const World cells = thing.at(time);
    if (are_touching(cells, all)) return std::nullopt;
    all |= cells;
  }
  return all;
}

TEST(Rewind, GoesBackExactlyAsFarAsTheObjectsKeepApart) {
  for_all(40, [](Dice& dice) {
    std::vector<Thing> things;
    std::vector<Body> bodies;
    for (int i = 0; i < 3; ++i) {
      const World object = builtin(dice.pick({"glider", "glider", "lwss", "block", "blinker"}));
      things.push_back({stepped(object.rotated(90 * dice.pick({0, 1, 2, 3})), dice.between(0, 3))
                            .moved(dice.between(0, 14), dice.between(0, 14))});
      bodies.push_back(body_for(things.back().now));
    }
    const auto world = apart_at(things, 0);
    if (!world) return;
    constexpr int longest = 24;
    int back = 0;
    World earliest = *world;
    for (; back < longest; ++back) {
      const auto before = apart_at(things, -back - 1);
      if (!before || stepped(*before, 1) != earliest) break;
      earliest = *before;
    }
    const auto clash = last_clash({{}, bodies}, longest);
    EXPECT_EQ(clash ? -clash->time - 1 : longest, back);
    if (back > 0) {
      EXPECT_EQ(rewind(*world, back), earliest);
    }
  });
}

TEST(Rewind, TakesAnyNumberOfGenerations) {
  const BigInt far{"1000000000000000000000000000001"};
  const World glider = builtin("glider");
  const World world = glider | glider.transformed("rcw").moved(40, 0) |
                      builtin("lwss").moved(0, 60) | builtin("pulsar").moved(0, 100);
  const World earlier = rewind(world.with_generation(far + 5), far);
  EXPECT_EQ(earlier.generation(), 5);
  EXPECT_EQ(run(earlier, far), world);
  EXPECT_EQ(rewind(earlier, 7), rewind(world, far + 7));
}

TEST(Rewind, KeepsCloseObjectsThatDoNotDisturbEachOther) {
  const World glider = builtin("glider");
  for (const World& world :
       {from_text("2ob2o$2ob2o!"), glider | glider.moved(4, 4) | glider.moved(8, 8),
        builtin("pentadecathlon"), builtin("copperhead")})
    EXPECT_EQ(run(rewind(world, 1'000'001), 1'000'001), world);
}

TEST(Rewind, RecognizesAnOscillatorThatAShipIsAboutToHit) {
  // A pentadecathlon in pieces, one of which looks like a blinker, and a glider.
  const World world = from_text("bo$3o3$3o2$obo$obo2$3o2$5b3o$3o2bo$bo4bo!");
  EXPECT_EQ(stepped(rewind(world, 1), 1), world);
}

TEST(Rewind, NamesTheObjectsThatWouldHaveMet) {
  const BigInt far{"1000000000000000000000000000000"};
  const World world = from_text("2o$2o!") | from_text("bo$2bo$3o!").moved(far, far);
  EXPECT_EQ(refusal_of(world, 4 * far - 20), "no error");
  EXPECT_THAT(refusal_of(world, 5 * far), AllOf(HasSubstr("the block at (0, 0)"),
                                                HasSubstr("the glider at (" + far.to_string())));
  EXPECT_THAT(refusal_of(from_text("b2o$2o$bo!"), 1), HasSubstr("at (0, 0) is not a spaceship"));
  EXPECT_THAT(refusal_of(world, -1), HasSubstr("negative"));
}

TEST(Rewind, NoticesThreeObjectsOfWhichNoTwoInteract) {
  const World setting = World{}.with_rule(Rule{"B3/S0"});
  std::vector<Body> dots;
  for (const Cell& cell : {Cell{-1, -1}, Cell{1, -1}, Cell{0, 1}})
    dots.push_back(body_for(setting.with_cell(cell)));
  EXPECT_TRUE(last_clash({setting, dots}));
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(last_clash({setting, {dots[i], dots[(i + 1) % 3]}}));
}

TEST(Rewind, StopsAtTheEdgeOfAGrid) {
  for (const Grid& grid : {Grid::box(20, 20), Grid::torus(20, 20)}) {
    const World glider = from_text("bo$2bo$3o!").on(grid);
    EXPECT_EQ(stepped(rewind(glider, 30), 30), glider);
    EXPECT_THAT(refusal_of(glider, 44),
                HasSubstr("the glider at (0, 0) would have been at the edge"));
  }
}

TEST(Rewind, KeepsABlinkingBackgroundInStep) {
  const World domino = from_text("2o!").with_rule(Rule{"B013/S"});
  for (const int generations : {1, 2, 7})
    EXPECT_EQ(stepped(rewind(domino, generations), generations), domino);
}

}  // namespace
}  // namespace lifelab::test
