// StreamLife on the streams of ships that it is made for.
#include "engine/rig.hpp"

namespace lifelab::test {
namespace {

World one_block() { return World{{0, 0}, {1, 0}, {0, 1}, {1, 1}}; }

/// Ships in single file at uneven gaps, as in a machine's tape. Each flies toward the next.
World stream_of(bool are_gliders, int ships, Dice& dice) {
  const World lightweight{{0, 0}, {3, 0}, {4, 1}, {0, 2}, {4, 2}, {1, 3}, {2, 3}, {3, 3}, {4, 3}};
  World stream;
  for (std::int64_t place = 0; ships-- > 0; place += dice.between(9, 40)) {
    const World ship = run(are_gliders ? one_glider() : lightweight, dice.between(0, 3));
    stream = stream | ship.with_generation(0).moved(place, are_gliders ? place : 0);
  }
  return stream;
}

World turned_anyhow(const World& world, Dice& dice) {
  return world.rotated(90 * static_cast<int>(dice.between(0, 3)))
      .moved(dice.between(0, 99), dice.between(0, 99));
}

/// Streams that fly toward each other, and pass, graze or collide. Some meet something else.
World traffic(Dice& dice) {
  const bool are_gliders = !dice.one_in(4);
  const std::int64_t streams = dice.pick({2, 2, 2, 3, 4, 40});
  const int ships = streams > 4 ? 1 : 4;
  const std::int64_t lead = dice.between(120, 260);
  const std::int64_t close = dice.between(0, streams - 1);
  World world;
  for (std::int64_t i = 0, lane = 0; i < streams; ++i) {
    const World stream = stream_of(are_gliders, ships, dice);
    const World back = stream.rotated(180).moved(lead, are_gliders ? lead : 0);
    world = world | (i % 2 == 0 ? stream : back).moved(0, lane);
    lane += i == close ? dice.between(0, 12) : dice.between(12, streams > 4 ? 16 : 70);
  }
  if (dice.one_in(4)) {
    const World other = dice.pick({one_block(), one_glider().rotated()});
    world = world | other.moved(lead, (are_gliders ? lead : 0) + dice.between(-20, 20));
  }
  const Rule rule{dice.pick({"B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q", "B0123478/S01234678"})};
  return turned_anyhow(world, dice).with_rule(rule);
}

TEST(Engines, StreamLifeAgreesOnStreamsThatPassGrazeAndCollide) {
  for_all(12, [](Dice& dice) {
    const World world = traffic(dice);
    const World met = run(world, dice.between(512, 640), {.engine = Engine::reference});
    const World later = run(met, dice.between(1, 70), {.engine = Engine::reference});
    expect_history(world, {met, later}, {Engine::streamlife});
  });
}

TEST(Engines, StreamLifeAgreesOnTwoShipsAtEveryDistanceFromTheirLanes) {
  Dice dice{1};
  for (const bool are_gliders : {true, false}) {
    for (int lane = -12; lane <= 12; ++lane) {
      for (const int generations : {512, 512, 512, 2048, 2048, 8192}) {
        // They meet late in the last step, which is the longest.
        const std::int64_t lead =
            dice.between(generations * 3 / 4, generations) / (are_gliders ? 2 : 1);
        const World back = stream_of(are_gliders, 1, dice).rotated(180);
        const World world = turned_anyhow(
            stream_of(are_gliders, 1, dice) | back.moved(lead, lane + (are_gliders ? lead : 0)),
            dice);
        ASSERT_EQ(run(world, generations, {.engine = Engine::streamlife}),
                  run(world, generations, {.engine = Engine::tiles}))
            << world;
      }
    }
  }
}

/// Four long streams, each of which passes its neighbors.
World two_way_road(bool are_gliders, int ships, Dice& dice) {
  World world;
  for (int i = 0; i < 4; ++i)
    world = world | stream_of(are_gliders, ships, dice).rotated(i % 2 * 180).moved(0, 32 * i);
  return world;
}

TEST(Engines, StreamLifeMakesFarFewerNodesForStreamsOnEachCourse) {
  Dice dice{1};
  for (const bool are_gliders : {true, false}) {
    const World road = two_way_road(are_gliders, 160, dice);
    for (const World& world : {road, road.rotated()}) {
      Rig plain{world, {Engine::hashlife}, chosen_kernel(), 1};
      Rig layered{world, {Engine::streamlife}, chosen_kernel(), 1};
      plain.advance_to(1 << 13);
      layered.advance_to(1 << 13);
      EXPECT_EQ(layered.world(), plain.world());
      EXPECT_LT(1.5 * layered.engine().bytes(), plain.engine().bytes());
    }
  }
}

TEST(Engines, StreamLifeIsWorthATrialOnlyWhereStreamsAreOpposed) {
  ThreadPool pool{1};
  const EngineContext context{{}, {}, chosen_kernel(), pool, std::uint64_t{1} << 30, {}, false};
  const auto has_hope = [&](const World& world) {
    return row_of(Engine::streamlife)
               .traits.prospect(Profile{states_of(world)}, context)
               .best_rate > 0;
  };
  Dice dice{1};
  for (const bool are_gliders : {true, false}) {
    const World stream = stream_of(are_gliders, 700, dice);
    const World road = stream | stream.rotated(180).moved(0, 30);
    EXPECT_TRUE(has_hope(road));
    EXPECT_TRUE(has_hope(road.rotated()));
    EXPECT_FALSE(has_hope(stream | stream.moved(0, 30)));
    EXPECT_FALSE(has_hope(stream | stream.rotated()));
  }
  EXPECT_FALSE(has_hope(run(random_world(1000, 1000, 0.5, 1), 100)));
  EXPECT_FALSE(has_hope({}));
}

TEST(Engines, StreamLifeAgreesThroughCollectionsAndStops) {
  static constexpr std::uint64_t tight = 320'000;
  for_all(1, [](Dice& dice) {
    const World crash = one_block().moved(300, 300);
    const World world = turned_anyhow(two_way_road(true, 50, dice) | crash, dice);
    const World expected = run(world, 1100, {.engine = Engine::reference});
    Rig roomy{world, {Engine::streamlife}, chosen_kernel(), 1};
    roomy.advance_to(1100);
    ASSERT_GT(roomy.engine().bytes(), tight) << "no collection would be needed";
    for_each_rig(world, {Engine::streamlife, tight}, [&](Rig& rig) {
      for (int stop = 0; stop < 10; ++stop) {
        auto reports = dice.between(1, 400);
        rig.engine().advance_to(1100, [&](const BigInt&) { return --reports > 0; });
      }
      EXPECT_EQ(run(rig.world(), 1100 - rig.engine().generation()), expected);
      rig.advance_to(1100);
      EXPECT_LE(rig.engine().bytes(), tight);
      EXPECT_EQ(rig.world(), expected);
    });
  });
}

}  // namespace
}  // namespace lifelab::test
