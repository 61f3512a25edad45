// Holds batches to the reference.
#include "engine/batch/board_runner.hpp"
#include "kernel/dispatch.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"
#include "world/topology.hpp"

namespace lifelab::test {
namespace {

using Cells = std::vector<std::uint8_t>;

Cells random_boards(Dice& dice, std::size_t cells) {
  Cells boards(cells);
  for (std::uint8_t& cell : boards) cell = dice.bits() % 2;
  return boards;
}

Grid finite_grid(Dice& dice, std::int64_t longest) {
  for (;;) {
    if (const Grid grid = dice.grid(longest); grid.is_finite()) return grid;
  }
}

Cells part_of(const Cells& boards, std::size_t number, std::size_t size) {
  const auto part = std::span{boards}.subspan(number * size, size);
  return {part.begin(), part.end()};
}

/// The obvious loop.
Cells by_reference(Cells board, const Grid& grid, const Rule& rule, std::int64_t generations) {
  for (; generations > 0; --generations) {
    const Cells before = board;
    for (std::int64_t i = 0; i < std::ssize(board); ++i) {
      unsigned block = 0;
      for (int n = 0; n < 9; ++n) {
        const auto cell =
            Topology::resolve(grid, {i % grid.width() + n % 3 - 1, i / grid.width() + n / 3 - 1});
        block = block << 1 | (cell ? before[cell->y * grid.width() + cell->x] : 0);
      }
      board[i] = rule.next_state(block) ? 1 : 0;
    }
  }
  return board;
}

TEST(Batch, AGroupAgreesWithTheReferenceOnEveryKernel) {
  for_all(40, [](Dice& dice) {
    const Grid grid = finite_grid(dice, 12);
    const Rule rule = dice.rule();
    const std::size_t size = buffer_size(*grid.window());
    for (const Kernel* kernel : available_kernels()) {
      SCOPED_TRACE(std::string{kernel->name} + " " + rule.to_string() + " " + grid.to_string());
      const BatchOptions options{rule};
      const auto group = make_board_group(grid, options, *kernel);
      const auto capacity = static_cast<std::int64_t>(boards_per_group(*kernel));
      // The second load finds the first one's cells in the group.
      for (const std::size_t count : {capacity, dice.between(1, capacity)}) {
        const Cells boards = random_boards(dice, count * size);
        const std::int64_t generations = dice.between(0, 5);
        group->load({boards.data(), count, size});
        group->advance(generations, {});
        Cells result(boards.size(), 0xA5);
        group->store({result.data(), count, size});
        for (const std::size_t i : {std::size_t{0}, std::size_t(dice.bits() % count), count - 1}) {
          ASSERT_EQ(part_of(result, i, size),
                    by_reference(part_of(boards, i, size), grid, rule, generations));
        }
      }
    }
  });
}

/// One generation of board `index`, with the random changes that batch.hpp defines.
Cells next_by_definition(const Cells& board, const Grid& grid, const BatchOptions& options,
                         std::int64_t index, std::uint64_t generation) {
  const Rule& rule = options.rules.empty() ? options.rule : options.rules[index];
  Cells next(board.size());
  if (rule.states() == 2 && rule.range() == 1) {
    next = by_reference(board, grid, rule, 1);
  } else {
    const World world = from_buffer(board, *grid.window(), rule, grid);
    to_buffer(run(world, 1, {Engine::reference}), *grid.window(), next);
  }
  const auto drawn = [&](double chance, int stream) {
    return random_world(std::ssize(board), index + 1, chance,
                        mix(options.seed) + 2 * generation + stream);
  };
  const World flips = drawn(options.noise, 0);
  const World updates = drawn(options.update_probability, 1);
  for (std::int64_t i = 0; i < std::ssize(board); ++i) {
    if (!updates.contains({i, index})) next[i] = board[i];
    if (flips.contains({i, index})) next[i] = next[i] == 0 ? 1 : 0;
  }
  return next;
}

std::int32_t measured(Measure measure, const Cells& before, const Cells& now) {
  std::int32_t count = 0;
  for (std::size_t i = 0; i < now.size(); ++i)
    count += now[i] != (measure == Measure::changed ? before[i] : 0) ? 1 : 0;
  return count;
}

BatchOptions experiment(Dice& dice, const std::vector<Rule>& choices, std::size_t boards) {
  BatchOptions options{.measure = dice.pick({Measure::population, Measure::changed}),
                       .update_probability = dice.pick({1.0, 1.0, 0.7, 0.5}),
                       .noise = dice.pick({0.0, 0.0, 0.1}),
                       .seed = dice.bits()};
  for (std::size_t i = 0; i < boards; ++i) {
    options.rules.push_back(choices.empty() ? Rule::from_index(dice.between(0, (1 << 18) - 1))
                                            : choices[dice.bits() % choices.size()]);
  }
  return options;
}

/// Runs `boards` from number `first` on for a few generations, and checks one of them.
void expect_experiment(BoardRunner& runner, const Grid& grid, const BatchOptions& options,
                       Cells boards, std::size_t first, std::size_t checked) {
  const std::size_t size = buffer_size(*grid.window());
  const std::size_t count = boards.size() / size;
  Cells expected = part_of(boards, checked, size);
  std::vector<std::int32_t> counts(512);
  runner.load({boards.data(), count, size, first});
  runner.count(*options.measure, counts);
  for (int generation = 1; generation <= 2; ++generation) {
    const Cells before = expected;
    expected = next_by_definition(before, grid, options, first + checked, generation);
    runner.advance(1, {});
    runner.count(*options.measure, counts);
    ASSERT_EQ(counts[checked], measured(*options.measure, before, expected));
  }
  runner.store({boards.data(), count, size});
  ASSERT_EQ(part_of(boards, checked, size), expected);
}

TEST(Batch, ExperimentsFollowTheirDefinitionOnEveryKernel) {
  for_all(16, [](Dice& dice) {
    const Grid grid = finite_grid(dice, 12);
    const Grid large = dice.pick({Grid::box(3, 130), Grid::torus(5, 64), Grid::torus(2, 70)});
    std::vector<Rule> choices(dice.pick({0, 0, 1, 5}));
    for (Rule& rule : choices) rule = dice.rule();
    const BatchOptions options = experiment(dice, choices, 515);
    for (const Kernel* kernel : available_kernels()) {
      SCOPED_TRACE(std::string{kernel->name} + " " + grid.to_string());
      const auto group = make_board_group(grid, options, *kernel);
      const auto capacity = static_cast<std::int64_t>(boards_per_group(*kernel));
      for (const std::size_t count : {capacity, dice.between(1, capacity)}) {
        const Cells boards = random_boards(dice, count * buffer_size(*grid.window()));
        expect_experiment(*group, grid, options, boards, count % 4, dice.bits() % count);
      }
      const auto lone =
          make_lone_board(large, options, *kernel, {.threads = 1, .memory = 1 << 30}, true);
      expect_experiment(*lone, large, options, random_boards(dice, buffer_size(*large.window())),
                        dice.between(0, 9), 0);
    }
  });
}

TEST(Batch, AGroupCountsEveryCellOfItsLargestBoards) {
  const Grid grid = Grid::torus(256, 256);
  const Cells full(buffer_size(*grid.window()), 1);
  const BatchOptions options;
  for (const Kernel* kernel : available_kernels()) {
    const auto group = make_board_group(grid, options, *kernel);
    std::vector<std::int32_t> counts(boards_per_group(*kernel));
    group->load({full.data(), 1, full.size()});
    group->count(Measure::population, counts);
    EXPECT_THAT(std::span{counts}.first(2), testing::ElementsAre(65536, 0)) << kernel->name;
  }
}

TEST(Batch, AnyMixOfRulesIsMeasuredByDefinition) {
  for_all(12, [](Dice& dice) {
    const Grid grid = dice.one_in(2) ? Grid::torus(6, 9) : Grid::box(9, 6);
    const std::size_t size = 54;
    const std::size_t count = dice.between(2, 24);
    const std::size_t frames = dice.pick({1, 3, 18});
    BatchOptions options = experiment(dice, {dice.rule(), dice.rule(), dice.rule()}, count);
    options.rules[0] = Rule{dice.pick({"345/2/4", "LifeHistory", "R2,C2,S5-9,B6-8"})};
    std::swap(options.rules[0], options.rules[count / 2]);
    options.simulation = {dice.one_in(3) ? Engine::tiles : Engine::automatic, 2};
    const bool is_shared = dice.one_in(2);
    const Cells boards = random_boards(dice, (is_shared ? 1 : count) * size);
    std::vector<std::int32_t> counts(count * frames, -1);
    run_batch(boards, counts, grid, frames - 1, options);
    for (const std::size_t i : {std::size_t{0}, count / 2, count - 1}) {
      Cells now = part_of(boards, is_shared ? 0 : i, size);
      for (std::size_t frame = 0; frame < frames; ++frame) {
        const Cells before = now;
        if (frame > 0) now = next_by_definition(before, grid, options, i, frame);
        ASSERT_EQ(counts[i * frames + frame], measured(*options.measure, before, now));
      }
    }
  });
}

TEST(Batch, ALargeBoardAgreesWithTheReferenceOnEveryKernel) {
  for_all(30, [](Dice& dice) {
    const std::int64_t width = dice.between(1, 9);
    const std::int64_t height = dice.one_in(4) ? dice.pick({64, 256, 512}) : dice.between(1, 600);
    const Grid grid = dice.one_in(2) ? Grid::box(width, height) : Grid::torus(width, height);
    const Rule rule = dice.rule();
    const Cells start = random_boards(dice, width * height);
    const std::int64_t generations = dice.between(0, 6);
    const Cells expected = by_reference(start, grid, rule, generations);
    for (const Kernel* kernel : available_kernels()) {
      const auto board = make_large_board(grid, rule, *kernel, {.threads = 2, .memory = 1 << 30});
      board->load({start.data(), 1, start.size()});
      board->advance(generations, {});
      Cells result(start.size(), 0xA5);
      board->store({result.data(), 1, result.size()});
      ASSERT_EQ(result, expected) << kernel->name << " " << rule << " " << grid;
    }
  });
}

TEST(Batch, ABoardUnderB0HasDeadEdges) {
  for_all(60, [](Dice& dice) {
    std::bitset<512> table{1};
    for (std::size_t block = 1; block < table.size(); ++block) table[block] = dice.one_in(2);
    const Grid grid = dice.one_in(2) ? Grid::box(dice.pick({1, 64, 128, 600}), dice.between(1, 40))
                                     : finite_grid(dice, 70);
    Board board{grid, Rule::from_table(table)};
    const Cells start = random_boards(dice, board.states().size());
    board.assign(start);
    const std::int64_t generations = dice.pick({1, 2, 37});
    const Cells expected = by_reference(start, grid, board.rule(), generations);
    const Board later = board.with_cells_of(run(board.literal_world(), generations));
    ASSERT_TRUE(std::ranges::equal(later.states(), expected)) << grid;
  });
}

TEST(Batch, ThreadsShareOneLargeBoard) {
  Dice dice{1};
  const Grid grid = Grid::torus(700, 500);
  Cells board = random_boards(dice, buffer_size(*grid.window()));
  Cells expected(board.size());
  run_batch(board, expected, grid, 200, {.simulation = {Engine::tiles, 1}});
  run_batch(board, board, grid, 200, {.simulation = {.threads = 3}});
  EXPECT_EQ(board, expected);
}

TEST(Batch, EveryWayOfRunningAgreesWithTheReference) {
  for_all(40, [](Dice& dice) {
    const std::size_t count = dice.pick({1, 2, 70, 600});
    const Grid grid = finite_grid(dice, count <= 2 ? 70 : 9);
    const std::size_t size = buffer_size(*grid.window());
    const std::int64_t generations = dice.between(0, 4);
    const BatchOptions options{
        dice.rule(), dice.one_in(2), {dice.one_in(4) ? Engine::tiles : Engine::automatic, 3}};
    const std::size_t frames = options.history ? generations + 1 : 1;
    const Cells boards = random_boards(dice, count * size);
    Cells result(boards.size() * frames, 0xA5);
    const bool is_in_place = dice.one_in(2);
    for (std::size_t i = 0; is_in_place && i < count; ++i)
      std::copy_n(&boards[i * size], size, &result[i * frames * size]);
    run_batch(is_in_place ? result : boards, result, grid, generations, options);
    for (const std::size_t i : {std::size_t{0}, std::size_t(dice.bits() % count), count - 1}) {
      for (std::int64_t frame = 0; frame < static_cast<std::int64_t>(frames); ++frame) {
        ASSERT_EQ(part_of(result, i * frames + frame, size),
                  by_reference(part_of(boards, i, size), grid, options.rule,
                               options.history ? frame : generations));
      }
    }
  });
}

TEST(Batch, ThreadsShareTheGroupsOfALongRun) {
  Dice dice{1};
  const Grid grid = Grid::torus(9, 7);
  const Cells boards = random_boards(dice, 1500 * 63);
  Cells alone(boards.size());
  Cells shared(boards.size());
  Progress last;
  run_batch(boards, alone, grid, 2000, {.simulation = {.threads = 1}});
  run_batch(boards, shared, grid, 2000, {.simulation = {.threads = 3}},
            {.on_progress = [&](const Progress& progress) { last = progress; }});
  EXPECT_EQ(alone, shared);
  EXPECT_EQ(part_of(shared, 1499, 63), by_reference(part_of(boards, 1499, 63), grid, {}, 2000));
  EXPECT_EQ(last.done, 1500);
}

TEST(Batch, ReachesAnyGeneration) {
  Cells blinker{0, 1, 0, 0, 1, 0, 0, 1, 0};
  run_batch(blinker, blinker, Grid::box(3, 3), (BigInt{1} << 100) + 1);
  EXPECT_EQ(blinker, (Cells{0, 0, 0, 1, 1, 1, 0, 0, 0}));
}

TEST(Batch, RefusesWhatDoesNotFit) {
  Cells cells(18);
  Cells other(18);
  const std::span all{cells};
  const Grid box = Grid::box(3, 3);
  EXPECT_THAT(error_of([&] { run_batch(cells, other, Grid{}, 1); }), HasSubstr("finite"));
  EXPECT_THAT(error_of([&] { run_batch(cells, other, box, -1); }), HasSubstr("forward"));
  EXPECT_THAT(error_of([&] { run_batch(all.first(10), other, box, 1); }), HasSubstr("whole"));
  EXPECT_THAT(error_of([&] { run_batch(cells, other, box, 1, {.history = true}); }),
              HasSubstr("needs 36 bytes"));
  EXPECT_THAT(error_of([&] { run_batch(all.first(9), all.subspan(1, 9), box, 1); }),
              HasSubstr("overlaps"));
  std::vector<std::int32_t> counts(3);
  const auto refusal = [&](auto& result, const BatchOptions& options) {
    return error_of([&] { run_batch(cells, result, box, 1, options); });
  };
  EXPECT_THAT(refusal(other, {.rules = std::vector<Rule>(3)}), HasSubstr("not 3 rules"));
  EXPECT_THAT(refusal(other, {.measure = Measure::changed}), HasSubstr("not of bytes"));
  EXPECT_THAT(refusal(counts, {}), HasSubstr("needs a measure"));
  EXPECT_THAT(refusal(counts, {.measure = Measure::changed}), HasSubstr("needs 4 numbers"));
  const Cells grays(18, 255);
  for (const Engine engine : {Engine::automatic, Engine::tiles}) {
    EXPECT_THAT(error_of([&] { run_batch(grays, other, box, 1, {.simulation = {engine}}); }),
                HasSubstr("not 255"));
  }
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(run_batch(cells, other, box, 1, {}, {stop.get_token()}), StoppedError);
}

}  // namespace
}  // namespace lifelab::test
