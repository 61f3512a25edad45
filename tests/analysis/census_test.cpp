#include "analysis/census/replicators.hpp"
#include "analysis/census/soup_counter.hpp"
#include "analysis/objects/groups.hpp"
#include "analysis/objects/objects.hpp"
#include "kernel/dispatch.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(Soups, AreTheHashesOfTheirNames) {
  const World cells = soup("k_pzG6NuYMwAv54020");
  EXPECT_EQ(cells.population(), 134);
  EXPECT_EQ(picture(cells, {0, 0, 16, 1}), "@ . . @ @ @ @ . . @ @ . @ @ . @");
}

TEST(Soups, HaveTheirSymmetriesPopulations) {
  const std::map<std::string, int> expected{
      {"C1", 125},    {"C2_1", 250},  {"C2_2", 250},  {"C2_4", 250},  {"C4_1", 484},
      {"C4_4", 500},  {"D2_+1", 245}, {"D2_+2", 250}, {"D2_x", 119},  {"D4_+1", 478},
      {"D4_+2", 490}, {"D4_+4", 500}, {"D4_x1", 484}, {"D4_x4", 500}, {"D8_1", 456},
      {"D8_4", 476},  {"8x32", 125},  {"4x64", 125},  {"2x128", 125}, {"1x256", 125}};
  for (const auto& [name, population] : expected)
    EXPECT_EQ(soup(name + "/k_example0").population(), population) << name;
  EXPECT_EQ(all_symmetries().size(), expected.size());
}

TEST(Cells, StepAsTheReferenceDoes) {
  for_all(100, [](Dice& dice) {
    const World world =
        dice.patches(Grid::plane(), 12).with_rule(dice.rule()).with_generation(dice.between(0, 1));
    const Window bounds = world.bounds().value_or(Window{});
    const Offset origin{bounds.x, bounds.y};
    EXPECT_EQ(Stepper{world.rule()}.next(list_cells(world, origin), is_odd(world.generation())),
              list_cells(run(world, 1, {.engine = Engine::reference}), origin));
  });
}

TEST(Cells, KeepTheirStatesInAList) {
  const World world = run(random_world(9, 9, 0.4, 1).with_rule(Rule{"345/2/4"}), 5);
  ASSERT_EQ(world.populations().size(), 3);
  EXPECT_EQ(world_of(list_cells(world), world), world);
}

TEST(Cells, AreInOneClusterIfAChainOfShortStepsLinksThem) {
  for_all(30, [](Dice& dice) {
    const Cells cells = list_cells(random_world(30, 30, dice.pick({0.05, 0.15, 0.3}), dice.bits()));
    Groups groups{cells.size()};
    for_each_close_pair(cells, 2, [&](std::size_t i, std::size_t j) { groups.join(i, j); });
    EXPECT_EQ(clusters_of(cells, cells, 2), groups.split(cells, std::identity{}));
  });
}

TEST(Arena, StepsAsTheReferenceDoes) {
  for_all(30, [](Dice& dice) {
    const Rule rule = dice.rule();
    const SoupSymmetry& symmetry = all_symmetries()[dice.between(0, 19)];
    const std::string name = soup_name("arena", dice.bits());
    const World start = symmetry.world(name).with_rule(rule);
    const auto generations = static_cast<int>(2 * dice.between(1, 14));
    const World expected = run(start, generations, {.engine = Engine::reference});
    for (const Kernel* kernel : available_kernels()) {
      Arena arena{*kernel, rule};
      arena.start(symmetry.cells("something else first"));
      arena.advance(20);
      arena.start(symmetry.cells(name));
      const Cell corner = arena.cells().front() - *start.begin();
      arena.advance(generations);
      EXPECT_EQ(moved(arena.cells(), -1 * corner), list_cells(expected, {}))
          << kernel->name << ' ' << rule;
    }
  });
}

/// The share of the soups that the quick way did not decline.
double compare_both_ways(const Rule& rule, int soups, std::string_view symmetry_name = "C1") {
  const SoupSymmetry& symmetry = symmetry_named(symmetry_name);
  std::vector<std::optional<ObjectCounts>> expected(soups);
  int settled = 0;
  for (const Kernel* kernel : available_kernels()) {
    Catalogue catalogue{rule};
    SoupRunner runner{*kernel, rule, catalogue};
    for (int number = 0; number < soups; ++number) {
      const std::string name = soup_name("both", number);
      if (!runner.run(symmetry.cells(name), 2000)) continue;
      ++settled;
      ObjectCounts found;
      for (const auto object : runner.objects()) ++found[catalogue.apgcodes()[object]];
      if (!expected[number]) {
        expected[number].emplace();
        for (const ObjectCount& object : census(symmetry.world(name).with_rule(rule)).objects)
          (*expected[number])[object.apgcode] = object.count;
      }
      EXPECT_EQ(found, *expected[number]) << name << ' ' << rule << ' ' << kernel->name;
    }
  }
  return settled / static_cast<double>(soups * available_kernels().size());
}

TEST(Census, TheQuickWayAgreesWithTheWholeAnalysis) {
  EXPECT_GT(compare_both_ways(Rule{}, 100), 0.8);
  for (const char* rule :
       {"B36/S23", "B36/S125", "B3678/S34678", "B3/S2-i34q", "B2/S34H", "B0123478/S01234678"}) {
    EXPECT_GT(compare_both_ways(Rule{rule}, 15), 0.5) << rule;
  }
}

TEST(Census, TheQuickWayTakesEverySymmetry) {
  for (const SoupSymmetry& symmetry : all_symmetries())
    EXPECT_GT(compare_both_ways(Rule{}, 3, std::string{symmetry.name}), 0.3) << symmetry.name;
}

TEST(Census, TheQuickWayTakesAClusterOfAnySize) {
  // A beehive above a row of 30 blocks, each in reach of the next, and a blinker below it.
  std::vector<Cell> cells{{1, -9}, {2, -9}, {0, -8}, {3, -8}, {1, -7},
                          {2, -7}, {80, 9}, {81, 9}, {82, 9}};
  for (int x = 0; x < 90; x += 3)
    cells.insert(cells.end(), {{x, 0}, {x + 1, 0}, {x, 1}, {x + 1, 1}});
  Catalogue catalogue{Rule{}};
  SoupRunner runner{chosen_kernel(), Rule{}, catalogue};
  ASSERT_TRUE(runner.run(cells, 100));
  ObjectCounts found;
  for (const auto object : runner.objects()) ++found[catalogue.apgcodes()[object]];
  EXPECT_EQ(found, (ObjectCounts{{"xs4_33", 30}, {"xs6_696", 1}, {"xp2_7", 1}}));
}

TEST(Census, TheQuickWayBoundsALifespanClosely) {
  // These soups leave an oscillator of period 160.
  const Rule rule{"B3/S2-i34q"};
  Catalogue catalogue{rule};
  SoupRunner runner{chosen_kernel(), rule, catalogue};
  // A ship is removed early only once the catalogue knows it.
  for (int number = 0; number < 100; ++number)
    runner.run(symmetry_named("C1").cells(soup_name("ships", number)), 10'000);
  for (const char* name : {"229", "244", "267"}) {
    const Outcome outcome = run_until_stable(soup(name).with_rule(rule));
    ASSERT_EQ(outcome.period, 160);
    ASSERT_TRUE(runner.run(symmetry_named("C1").cells(name), 2000));
    EXPECT_GE(runner.generation(), outcome.world.generation()) << name;
    EXPECT_LE(runner.generation(), outcome.world.generation() + 4 * 160) << name;
  }
}

TEST(Catalogue, NamesEachPhaseAsTheNamerDoes) {
  const World pentadecathlon = builtin("pentadecathlon");
  const Namer namer{Rule{}};
  Catalogue catalogue{Rule{}};
  std::set<const Catalogue::Entry*> entries;
  for (int time = 0; time < 15; ++time) {
    const World alone = run(pentadecathlon, time);
    entries.insert(catalogue.find(list_cells(alone), 15));
    for (const World& world : {alone, alone | builtin("block").moved(40, 0)}) {
      std::vector<std::string> codes;
      for (const auto object : catalogue.find(list_cells(world), 15)->objects)
        codes.push_back(catalogue.apgcodes()[object]);
      EXPECT_EQ(codes, namer.object_codes(*find_orbit(world, 15))) << time;
    }
  }
  EXPECT_EQ(entries.size(), 1);
}

/// Whether a `ReplicatorWatch` ends the search, which must change nothing that it finds.
bool watch_gives_up(const World& world, std::int64_t limit) {
  const AnalysisContext context{{.threads = 1}, {}};
  const Settling::Settings settings{.limit = limit, .look_work = 0x1p16};
  Settling plain{{world}, settings, context};
  plain.search();
  Settling watched{{world}, settings, context};
  ReplicatorWatch watch{limit, context};
  bool gave_up = false;
  watched.search([&](const World& now, const std::vector<std::int64_t>& populations) {
    return gave_up = watch.sees_no_end(now, populations);
  });
  EXPECT_EQ(watched.is_stable(), plain.is_stable());
  EXPECT_EQ(watched.growth().has_value(), plain.growth().has_value());
  return gave_up;
}

TEST(Replicators, EndTheSearchEarly) {
  const Rule rule{"HighLife"};
  EXPECT_TRUE(watch_gives_up(soup("2103").with_rule(rule), 30'000));  // in empty space
  EXPECT_TRUE(watch_gives_up(soup("2621").with_rule(rule), 30'000));
  EXPECT_TRUE(watch_gives_up(soup("2650").with_rule(rule), 30'000));  // fed from behind
}

TEST(Replicators, AreNotSeenInWhatBecomesRegular) {
  for (const char* name : {"acorn", "switch-engine", "puffer-train"})
    EXPECT_FALSE(watch_gives_up(builtin(name), 12'000)) << name;
}

TEST(Replicators, AreNotSeenInOscillatorsThatSwingTogether) {
  World world = builtin("gosper-gun");
  for (int i = 0; i < 100; ++i) world |= builtin("pentadecathlon").moved(-40 - 20 * i, 0);
  world = run(world, 1200);
  const AnalysisContext context{{.threads = 1}, {}};
  ReplicatorWatch watch{30'000, context};
  EXPECT_FALSE(watch.sees_no_end(world, probe(world, 15, 1, context).populations));
}

TEST(Census, DoesNotDependOnTheThreads) {
  const Census alone = census(300, "threads", {.threads = 1});
  EXPECT_EQ(alone.soups, 300);
  EXPECT_EQ(alone, census(300, "threads", {.threads = 3}));
}

TEST(Census, SamplesAndLifespansAreThoseOfTheSoups) {
  constexpr int soups = 40;
  std::vector<Census::Lifespan> lifespans;
  std::map<std::string, std::vector<std::uint64_t>> samples;
  for (std::uint64_t number = 0; number < soups; ++number) {
    const Identity identity = identify(soup(soup_name("few", number)));
    lifespans.push_back({number, identity.lifespan->to_int64()});
    for (const ObjectCount& object : identity.objects) {
      if (samples[object.apgcode].size() < 5) samples[object.apgcode].push_back(number);
    }
  }
  std::ranges::stable_sort(lifespans, std::greater{}, &Census::Lifespan::lifespan);
  lifespans.resize(10);
  const Census result = census(soups, "few");
  EXPECT_EQ(result.longest, lifespans);
  EXPECT_EQ(result.objects.size(), samples.size());
  for (const ObjectCount& object : result.objects)
    EXPECT_EQ(object.samples, samples[object.apgcode]);
}

TEST(Census, ListsWhatDoesNotSettle) {
  const Census exploding = census(2, "boom", {.rule = Rule{"B2/S"}});
  EXPECT_THAT(exploding.unsettled, ElementsAre(0, 1));
  EXPECT_THAT(exploding.objects, IsEmpty());

  const Census hasty = census(12, "few", {.limit = 300});
  for (std::uint64_t number = 0; number < 12; ++number) {
    EXPECT_EQ(std::ranges::count(hasty.unsettled, number),
              run_until_stable(soup(soup_name("few", number))).world.generation() > 300 ? 1 : 0);
  }
}

TEST(Census, GoesOnFromACheckpoint) {
  const Folder folder;
  const CensusOptions options{.threads = 2, .checkpoint = folder / "census"};
  std::stop_source source;
  const Census part = census(200, "a seed\nwith % anything", options,
                             {source.get_token(), [&](const Progress& progress) {
                                if (progress.done > 10) source.request_stop();
                              }});
  EXPECT_GT(part.soups, 0);
  EXPECT_LT(part.soups, 200);
  EXPECT_EQ(census(200, part.seed, options), census(200, part.seed));
}

TEST(Census, RefusesAnotherCheckpointAndLeavesItAlone) {
  const Folder folder;
  const CensusOptions options{.checkpoint = folder / "census"};
  census(5, "mine", options);
  std::string stored = read_file(options.checkpoint);
  EXPECT_THAT(error_of([&] { census(5, "other", options); }), HasSubstr("another seed"));
  const auto error_with = [&](CensusOptions other) {
    other.checkpoint = options.checkpoint;
    return error_of([&] { census(5, "mine", other); });
  };
  EXPECT_THAT(error_with({.symmetry = "D8_1"}), HasSubstr("another symmetry, 'C1'"));
  EXPECT_THAT(error_with({.first = 1}), HasSubstr("another first soup, '0'"));
  EXPECT_THAT(error_of([&] { census(4, "mine", options); }), HasSubstr("holds 5 soups"));
  EXPECT_EQ(read_file(options.checkpoint), stored);
  for (const std::size_t size :
       {stored.size() - 1, stored.size() / 2, std::size_t{28}, std::size_t{3}}) {
    write_file(options.checkpoint, stored.substr(0, size));
    EXPECT_THAT(error_of([&] { census(5, "mine", options); }), HasSubstr("start over")) << size;
  }
}

TEST(Census, PartsAddUpInAnyOrder) {
  const auto part = [](std::uint64_t first, std::uint64_t soups) {
    return census(soups, "parts", {.limit = 200, .symmetry = "D8_1", .first = first});
  };
  const Census whole = part(3, 40);
  EXPECT_THAT(whole.unsettled, testing::Not(IsEmpty()));
  const std::vector<Census> parts{part(3, 10), part(13, 1), part(14, 29), part(5, 0)};
  std::vector<int> order{0, 1, 2, 3};
  do {
    Census sum;
    for (const int i : order) sum = sum + parts[i];
    EXPECT_EQ(sum, whole);
  } while (std::ranges::next_permutation(order).found);
  const Census ends = parts[2] + parts[0];
  EXPECT_EQ(ends.soups, 39);
  EXPECT_THAT(ends.gaps, ElementsAre(Census::Range{13, 1}));
  EXPECT_THAT(error_of([&] { return ends + part(13, 3); }), HasSubstr("both hold soups 14 to 15"));
}

TEST(Census, IsReadFromItsCheckpoint) {
  const Folder folder;
  const CensusOptions options{.rule = Rule{"HighLife"},
                              .limit = 500,
                              .checkpoint = folder / "census",
                              .symmetry = "d2_x",
                              .first = 1ULL << 63};
  census(3, "50%\né", options);
  const Census counted = census(6, "50%\né", options);
  const Census read = load_census(options.checkpoint);
  EXPECT_EQ(read, counted);
  EXPECT_EQ(read.symmetry, "D2_x");
  EXPECT_EQ(read.limit, 500);
  EXPECT_THAT(error_of([] { census(2, "k", {.first = ~0ULL}); }), HasSubstr("below 2^64"));
}

TEST(Trials, AreRunsOfRandomWorlds) {
  const Experiment experiment{.width = 20,
                              .height = 12,
                              .grid = Grid::torus(20, 12),
                              .densities = {0.2, 0.6},
                              .trials = 3,
                              .seed = 9};
  const auto trials = run_trials(experiment, {.threads = 3});
  ASSERT_EQ(trials.size(), 6);
  EXPECT_EQ(trials, run_trials(experiment, {.threads = 1}));
  const auto [world, period] =
      run_until_stable(random_world(20, 12, 0.6, 13).moved(-10, -6).on(experiment.grid));
  EXPECT_EQ(trials[4], (Trial{0.6, 13, world.generation(), period, world.population(),
                              world.population().to_double() / 240}));
}

TEST(Trials, AnExceptionFromTheProgressHandlerEndsThem) {
  const Experiment endless{.width = 256,
                           .height = 256,
                           .rule = Rule{"B2/S"},
                           .grid = Grid::torus(256, 256),
                           .trials = 100,
                           .limit = BigInt{1} << 60};
  EXPECT_EQ(error_of([&] {
              run_trials(endless, {},
                         {.on_progress = [](const Progress&) { throw Error("enough"); }});
            }),
            "enough");
}

}  // namespace
}  // namespace lifelab::test
