// Which engines `auto` uses, and when. The tests of its schedule keep the time themselves.
#include <cmath>
#include <set>

#include "engine/chooser_constants.hpp"
#include "engine/rig.hpp"

namespace lifelab::test {
namespace {

TEST(Engines, AChooserThatAlwaysSwitchesUsesEveryCandidateAndVariant) {
  for (const auto& [grid, engines] :
       {std::pair{Grid{}, 3}, {Grid::torus(90, 90), 2}, {Grid::torus(64, 32), 4}}) {
    Rig rig{random_world(9, 9, 0.5, 1).on(grid),
            {.engine = Engine::automatic, .always_switches = true},
            chosen_kernel(),
            1};
    std::set<Engine> used;
    for (int generation = 1; generation <= 8; ++generation) {
      rig.advance_to(generation);
      used.insert(rig.engine().name());
    }
    EXPECT_EQ(used.size(), engines);
  }
}

TEST(Engines, AMachineOrALineStartsOnHashLifeAndASoupOnTiles) {
  ThreadPool pool{1};
  const EngineContext context{{}, {}, chosen_kernel(), pool, std::uint64_t{1} << 30, {}, false};
  // Its leaves are as full as those of the soup, but it leaves gaps.
  World machine;
  for (int i = 0; i < 36; ++i)
    machine = machine | random_world(28, 28, 0.5, i).moved(i % 6 * 64, i / 6 * 64);
  const World soup = random_world(384, 384, 0.1, 1);
  const auto first_engine = [&](const World& world, int generations) {
    Chooser chooser{states_of(world), Engine::automatic, context};
    chooser.advance_to(generations, [](const BigInt& /*generation*/) { return false; });
    return chooser.name();
  };
  EXPECT_EQ(first_engine(machine, 100), Engine::tiles);
  EXPECT_EQ(first_engine(machine, 10'000), Engine::hashlife);
  EXPECT_EQ(first_engine(soup, 10'000), Engine::tiles);
  const World methuselah = random_world(16, 16, 0.5, 1);
  EXPECT_EQ(first_engine(methuselah, 5000), Engine::tiles);
  EXPECT_EQ(first_engine(methuselah, 10'000), Engine::hashlife);
  // Its leaves are equal, but the tree does not share them.
  EXPECT_EQ(first_engine(random_world(100'000, 1, 1.0, 1), 100), Engine::hashlife);
}

struct SimulatedRun {
  Engine last_engine{};
  double seconds = 0;
  double challenge_seconds = 0;
};

/// Runs a glider on a torus that only `dense` and `tiles` can run. It starts on `dense`, whose
/// passes take a millisecond on the injected clock.
SimulatedRun run_with_tile_passes_of(double tile_seconds) {
  constexpr int generations = 60'000;
  SimulatedRun result;
  ThreadPool pool{1};
  const World world = one_glider().on(Grid::torus(90, 90));
  const Tuning tuning{.report_nanoseconds = 0, .first_cycle_check = generations, .clock = [&] {
                        return result.seconds;
                      }};
  Chooser chooser{states_of(world),
                  Engine::automatic,
                  {world.rule(), world.grid(), chosen_kernel(), pool, 1 << 30, tuning}};
  EXPECT_EQ(chooser.name(), Engine::dense);
  BigInt reached = -1;
  chooser.advance_to(generations, [&](const BigInt& generation) {
    // The reported generation stands still during a challenge.
    const bool is_challenge = std::exchange(reached, generation) == generation;
    const double seconds = (chooser.name() == Engine::tiles) != is_challenge ? tile_seconds : 1e-3;
    result.seconds += seconds;
    if (is_challenge) result.challenge_seconds += seconds;
    return true;
  });
  result.last_engine = chooser.name();
  return result;
}

TEST(Engines, TheChooserSwitchesToAFasterEngine) {
  EXPECT_EQ(run_with_tile_passes_of(1e-6).last_engine, Engine::tiles);
}

TEST(Engines, TheChooserSpendsLittleTimeOnASlowerEngine) {
  const SimulatedRun slow = run_with_tile_passes_of(1e-2);
  EXPECT_EQ(slow.last_engine, Engine::dense);
  EXPECT_GT(slow.challenge_seconds, 0.02);
  EXPECT_LT(slow.challenge_seconds, 0.15 * slow.seconds);
}

/// A schedule with one rival.
struct Contest : ChallengeSchedule {
  Contest(Engine active, Engine rival) {
    set_active(row_of(active));
    add_rival(row_of(rival), 0);
  }

  /// The active engine runs for `seconds`, at `rate` generations a second.
  void run_for(double seconds, double rate = 1000) {
    resume(0, 0);
    observe(std::llround(seconds * rate), seconds);
  }
  /// 0 if no challenge is due.
  [[nodiscard]] double seconds_allowed(int remaining = 1'000'000) const {
    return due(remaining, false).value_or(Turn{}).allowance;
  }
};

TEST(Engines, AChallengeGetsAShareOfTheTimeSoFar) {
  using namespace choosing;
  Contest plain{Engine::tiles, Engine::dense};
  EXPECT_EQ(plain.seconds_allowed(), 0);
  plain.run_for(1);
  EXPECT_DOUBLE_EQ(plain.seconds_allowed(), challenge_share + most_loan_seconds);
  // Only 0.03 seconds are left, unless the caller asks for more.
  EXPECT_DOUBLE_EQ(plain.seconds_allowed(30), most_of_rest * 0.03);
  plain.expect_more_calls();
  EXPECT_DOUBLE_EQ(plain.seconds_allowed(30), challenge_share + loan_share * 0.03);

  Contest learner{Engine::tiles, Engine::hashlife};
  learner.run_for(1);
  EXPECT_DOUBLE_EQ(learner.seconds_allowed(), learner_challenge_share + learner_loan_seconds);
  EXPECT_DOUBLE_EQ(learner.seconds_allowed(2000), challenge_share + learner_loan_seconds);
}

TEST(Engines, AFailedChallengeDelaysAndShortensTheNext) {
  using namespace choosing;
  Contest contest{Engine::tiles, Engine::dense};
  contest.run_for(1);
  contest.record({&row_of(Engine::dense), 0.1}, 0.05, 0, false);
  contest.run_for(0.75);
  EXPECT_EQ(contest.seconds_allowed(), 0);
  contest.run_for(0.25);
  EXPECT_DOUBLE_EQ(contest.seconds_allowed(), 2 * challenge_share + most_loan_seconds - 0.05);
}

TEST(Engines, AVariantNeverChallengesAndIsNotChallengedByItsParent) {
  for (const auto& [active, rival] : {std::pair{Engine::hashlife, Engine::streamlife},
                                      {Engine::tiles, Engine::streamlife},
                                      {Engine::streamlife, Engine::hashlife}}) {
    Contest contest{active, rival};
    contest.run_for(1);
    EXPECT_EQ(contest.seconds_allowed(), 0);
  }
}

TEST(Engines, ALearnerHasAGracePeriodExceptOnASoup) {
  using namespace choosing;
  const Profile soup{states_of(random_world(384, 384, 0.5, 1))};
  const Profile glider{states_of(one_glider())};
  const EngineRow& tiles = row_of(Engine::tiles);
  Contest contest{Engine::hashlife, Engine::tiles};
  contest.run_for(0.01);
  EXPECT_TRUE(std::isinf(contest.rate_to_beat(tiles, glider, 100)));
  EXPECT_DOUBLE_EQ(contest.rate_to_beat(tiles, soup, 100), winning_lead_over_learner * 1000);
  contest.run_for(1);
  EXPECT_DOUBLE_EQ(contest.rate_to_beat(tiles, glider, 100), winning_lead_over_learner * 1000);
  EXPECT_TRUE(std::isinf(contest.rate_to_beat(tiles, glider, 1'000'000)));
}

TEST(Engines, ALearnerChallengesOnASoupOnlyInALongRun) {
  using namespace choosing;
  const Profile soup{states_of(random_world(384, 384, 0.5, 1))};
  const EngineRow& hashlife = row_of(Engine::hashlife);
  Contest contest{Engine::tiles, Engine::hashlife};
  contest.run_for(1);
  EXPECT_TRUE(std::isinf(contest.rate_to_beat(hashlife, soup, generations_during_soup - 1)));
  EXPECT_DOUBLE_EQ(contest.rate_to_beat(hashlife, soup, generations_during_soup),
                   winning_lead * 1000);
}

}  // namespace
}  // namespace lifelab::test
