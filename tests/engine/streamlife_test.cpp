// StreamLife on the streams of ships that it is made for.
#include <set>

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
World two_way_road(bool are_gliders, int ships, Dice& dice, int gap = 32) {
  World world;
  for (int i = 0; i < 4; ++i)
    world = world | stream_of(are_gliders, ships, dice).rotated(i % 2 * 180).moved(0, gap * i);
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

/// `auto` on one thread. Its clock stands still, so no timed challenge takes place.
class UntimedAuto {
 public:
  explicit UntimedAuto(const World& world)
      : chooser_(states_of(world), Engine::automatic,
                 {world.rule(), world.grid(), chosen_kernel(), pool_, 1 << 30, {.clock = [] {
                    return 0.0;
                  }}}) {}

  /// The generation at which StreamLife takes over in a run to `target`, or 0 if it has not by
  /// `last`. The run stops there.
  BigInt handover(const BigInt& target, const BigInt& last) {
    BigInt reached;
    chooser_.advance_to(target, [&](const BigInt& generation) {
      if (chooser_.name() == Engine::streamlife) return false;
      reached = generation;
      return generation < last;
    });
    return chooser_.name() == Engine::streamlife ? reached : 0;
  }
  Chooser& chooser() { return chooser_; }

 private:
  ThreadPool pool_{1};
  Chooser chooser_;
};

TEST(Engines, AutoMovesToStreamLifeAtTheSameGenerationEachTime) {
  Dice dice{1};
  for (const bool are_gliders : {true, false}) {
    const World world = two_way_road(are_gliders, 400, dice, are_gliders ? 100 : 70);
    UntimedAuto first{world};
    const BigInt handover = first.handover(1 << 20, 1 << 13);
    ASSERT_GT(handover, 0) << are_gliders;
    EXPECT_EQ(UntimedAuto{world}.handover(1 << 20, 1 << 13), handover);
    // With little left to run, HashLife's cache is worth more.
    EXPECT_EQ(UntimedAuto{world}.handover(2 * handover, 2 * handover), 0);

    const BigInt later = handover + 261;
    first.chooser().advance_to(later, [](const BigInt&) { return true; });
    EXPECT_EQ(with_states(world.with_generation(later), first.chooser().cells()),
              run(world, later, {.engine = Engine::tiles}));
  }
}

TEST(Engines, AutoStaysOnHashLifeWhereOpposedStreamsAreNotTheWork) {
  Dice dice{1};
  World one_way;
  for (int i = 0; i < 4; ++i) one_way = one_way | stream_of(true, 400, dice).moved(0, 32 * i);
  // Most cells are in streams, but they are too far apart to cost anything beside the soups.
  World busy = one_way.moved(0, 1 << 20) | one_way.rotated(180).moved(0, -(1 << 20));
  for (int i = 0; i < 40; ++i) busy = busy | random_world(64, 64, 0.5, i).moved(1000 * i, 0);
  for (const World& world : {one_way, busy}) {
    UntimedAuto chosen{world};
    EXPECT_EQ(chosen.handover(1 << 20, 1 << 11), 0);
    EXPECT_EQ(chosen.chooser().name(), Engine::hashlife);
  }
}

TEST(Engines, AnEngineContinuesThePaceThatItIsGiven) {
  ThreadPool pool{1};
  EngineContext context{{}, {}, chosen_kernel(), pool, 1 << 30};
  context.pace = {.exponent = 9, .done = 512};
  std::set<BigInt> steps;
  row_of(Engine::streamlife)
      .traits.make(states_of(one_glider()), context)
      ->advance_to(4096 - 512, [&](const BigInt& generation) {
        if (generation != 0) steps.insert(512 + generation);
        return true;
      });
  EXPECT_EQ(steps, (std::set<BigInt>{1024, 2048, 4096}));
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
