#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include <lifelab/batch.hpp>
#include <lifelab/buffer.hpp>

#include "engine/batch/board_runner.hpp"
#include "engine/driver.hpp"
#include "kernel/dispatch.hpp"
#include "support/big_math.hpp"
#include "support/side_by_side.hpp"
#include "support/text.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

// Rough nanoseconds, which only choose the method.
/// For each cell of a group, however many boards it has: one generation, and moving 64 in or out.
constexpr double group_step = 3;
constexpr double group_transfer = 6;
/// For each board that is run alone: its start and each generation, and the same for each cell.
constexpr double alone_start = 15'000;
constexpr double alone_step = 500;
constexpr double alone_transfer_per_cell = 0.2;
constexpr double alone_step_per_cell = 0.015;
/// If the rules differ, and are not all Life-like: how much slower a step is in a group and alone.
constexpr double group_tables_factor = 30;
constexpr double alone_tables_factor = 8;
/// Less work than this is not worth a thread.
constexpr double least_for_threads = 1e6;

/// A group of larger boards no longer fits the cache.
constexpr std::size_t most_cells_in_groups = 1 << 16;
/// Longer runs use an engine, which can skip a board's cycles.
constexpr double most_generations_in_groups = 200'000;
/// Longer runs use a world, so that `auto` can skip the parts that have settled.
constexpr double most_generations_of_large_boards = 2'000;
/// With fewer rows, most bits of a `LargeBoard` would be empty.
constexpr std::int64_t least_rows_of_large_boards = 8;

/// The memory layout of the boards and their results, which are either `out` or `numbers`.
struct Batch {
  Batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result,
        std::span<std::int32_t> measured, const Grid& grid, const BigInt& generations,
        const BatchOptions& options)
      : in(boards.data()), out(result.data()), numbers(measured), last_generation(generations) {
    check_forward(generations);
    if (!grid.is_finite()) throw Error("a batch needs a finite grid, not " + grid.to_string());
    cells = buffer_size(*grid.window());
    if (options.measure && cells > std::numeric_limits<std::int32_t>::max())
      throw Error("a measure needs boards of fewer than 2^31 cells");
    const BigInt all_frames = options.history || options.measure ? generations + 1 : 1;
    const BigInt result_stride = options.measure ? all_frames : all_frames * cells;
    const bool is_in_place = !options.measure && in == out && boards.size() == result.size();
    const BigInt stride = is_in_place ? result_stride : cells;
    if (boards.size() % stride != 0) {
      throw Error(fmt::format("{} bytes are not a whole number of boards of {} bytes",
                              boards.size(), abbreviate(stride.to_string())));
    }
    const std::size_t given = low_word(boards.size() / stride);
    count = options.rules.empty() ? given : options.rules.size();
    if (given != count && given != 1)
      throw Error(fmt::format("{} boards need one rule each, not {} rules", given, count));
    if (const std::size_t size = result.size() + numbers.size(); size != count * result_stride) {
      throw Error(fmt::format("the result needs {} {}, but has {}",
                              abbreviate((count * result_stride).to_string()),
                              options.measure ? "numbers" : "bytes", size));
    }
    if (!is_in_place && std::less{}(in, out + result.size()) &&
        std::less{}(out, in + boards.size()))
      throw Error("the result overlaps the boards without being the same span");
    frames = low_word(all_frames);
    in_stride = given == count ? low_word(stride) : 0;
  }

  [[nodiscard]] CellArrays<const std::uint8_t> starts() const { return {in, count, in_stride}; }
  [[nodiscard]] CellArrays<std::uint8_t> results(std::size_t frame) const {
    return {out + frame * cells, count, frames * cells};
  }
  /// The generations from the frame before to this one.
  [[nodiscard]] BigInt step_to(std::size_t frame) const {
    return frames == 1 ? last_generation : std::min<std::size_t>(frame, 1);
  }
  [[nodiscard]] double longest_step() const { return step_to(1).to_double(); }

  const std::uint8_t* in;
  std::uint8_t* out;
  std::span<std::int32_t> numbers;
  BigInt last_generation;
  std::size_t cells = 0;
  std::size_t count = 0;
  std::size_t frames = 1;  ///< of each board in the result
  std::size_t in_stride = 0;
};

/// Consecutive boards that one thread runs together.
struct BatchPiece {
  std::size_t first;
  std::uint32_t count;
  bool is_group;
};

struct BatchPlan {
  std::vector<BatchPiece> pieces{};
  bool is_dense = false;  ///< whether lone boards may be large boards
  double nanoseconds = 0;
};

/// The times for `count` boards with these rules, as a group and one by one.
std::pair<double, double> estimate_piece(const Batch& batch, const BatchOptions& options,
                                         std::span<const Rule> rules, std::size_t count) {
  const auto cells = static_cast<double>(batch.cells);
  const auto boards = static_cast<double>(count);
  const double generations = batch.last_generation.to_double();
  const double restarts = is_random(options) ? generations + 1 : 1;
  const double transfers = restarts + (options.history ? generations : 0);
  const bool are_tables = !std::ranges::all_of(rules, &Rule::is_life_like) && !are_equal(rules);
  const double alone = restarts * alone_start + transfers * cells * alone_transfer_per_cell +
                       generations * (alone_step + cells * alone_step_per_cell);
  return {cells * (generations * group_step * (are_tables ? group_tables_factor : 1) +
                   std::ceil(boards / 64) * (transfers + 1) * group_transfer),
          boards * alone * (are_tables ? alone_tables_factor : 1)};
}

BatchPlan plan_batch(const Batch& batch, const Grid& grid, const BatchOptions& options) {
  const bool is_automatic = options.simulation.engine == Engine::automatic;
  const double step = is_random(options) ? 1 : batch.longest_step();
  const bool has_groups =
      is_automatic && batch.cells <= most_cells_in_groups && step <= most_generations_in_groups;
  BatchPlan plan{.is_dense = is_automatic && Topology::is_plain(grid) &&
                             step <= most_generations_of_large_boards &&
                             grid.height() >= least_rows_of_large_boards};
  const std::size_t group_size = boards_per_group(chosen_kernel());
  for (std::size_t first = 0, count = 0; first < batch.count; first += count) {
    // Take the boards up to the first whose rule cannot join a group.
    count = std::min(group_size, batch.count - first);
    const std::span<const Rule> rules = rules_of(options, first, count);
    const std::size_t plain = std::ranges::find_if_not(rules, is_two_state_3x3) - rules.begin();
    if (plain < rules.size()) count = std::max<std::size_t>(plain, 1);
    const auto [grouped, alone] = estimate_piece(batch, options, rules.first(plain), count);
    if (has_groups && plain > 0 && grouped < alone) {
      plan.pieces.push_back({first, static_cast<std::uint32_t>(count), true});
      plan.nanoseconds += grouped;
    } else {
      for (std::size_t i = 0; i < count; ++i) plan.pieces.push_back({first + i, 1, false});
      plan.nanoseconds += plan.is_dense && plain > 0 ? alone : least_for_threads;
    }
  }
  return plan;
}

/// Collects a few generations before it writes them, since each board's numbers are far apart.
void measure_piece(const Batch& batch, const BatchPiece& piece, BoardRunner& runner,
                   Measure measure, const std::stop_token& stop) {
  constexpr std::size_t together = 16;
  const std::size_t size = piece.is_group ? boards_per_group(chosen_kernel()) : 1;
  std::vector<std::int32_t> counts(together * size);
  for (std::size_t first = 0; first < batch.frames; first += together) {
    const std::size_t frames = std::min(together, batch.frames - first);
    for (std::size_t i = 0; i < frames; ++i) {
      runner.advance(batch.step_to(first + i), stop);
      if (stop.stop_requested()) return;
      runner.count(measure, {&counts[i * size], size});
    }
    if (first == 0 && measure == Measure::changed) std::fill_n(counts.begin(), size, 0);
    for (std::size_t board = 0; board < piece.count; ++board) {
      std::int32_t* const numbers = &batch.numbers[(piece.first + board) * batch.frames + first];
      for (std::size_t i = 0; i < frames; ++i) numbers[i] = counts[i * size + board];
    }
  }
}

/// Each thread gets a runner for groups and one for other pieces from `make(is_group)`.
void run_pieces(const Batch& batch, const BatchPlan& plan, std::optional<Measure> measure,
                unsigned threads, const std::function<std::unique_ptr<BoardRunner>(bool)>& make,
                const Control& control) {
  std::vector<std::unique_ptr<BoardRunner>> runners(std::size_t{2} * threads);
  std::atomic<std::size_t> done = 0;
  const Piece run = [&](std::uint64_t number, unsigned thread, const std::stop_token& token) {
    const BatchPiece& piece = plan.pieces[number];
    auto& runner = runners[2 * thread + (piece.is_group ? 1 : 0)];
    if (!runner) runner = make(piece.is_group);
    runner->load(batch.starts().part(piece.first, piece.count));
    if (measure) measure_piece(batch, piece, *runner, *measure, token);
    for (std::size_t frame = 0; !measure && frame < batch.frames; ++frame) {
      runner->advance(batch.step_to(frame), token);
      if (token.stop_requested()) return;
      runner->store(batch.results(frame).part(piece.first, piece.count));
    }
    if (!token.stop_requested()) done += piece.count;
  };
  const auto report = [&] { control.report({done.load(), batch.count}); };
  if (plan.nanoseconds >= least_for_threads) {
    side_by_side(plan.pieces.size(), threads, run, control.stop, report);
  } else {
    for (std::size_t number = 0; number < plan.pieces.size(); ++number)
      run(number, 0, control.stop);
  }
  if (done != batch.count) throw StoppedError{};
  report();
}

void run_on_gpu(const Batch& batch, const Grid& grid, const BatchOptions& options,
                const SimulationOptions& simulation, const Control& control) {
  const std::span<const Rule> rules = rules_of(options, 0, batch.count);
  if (!are_equal(rules) || options.measure || is_random(options)) {
    throw Error(
        "the gpu engine runs a batch under one rule, with no measure, noise or update probability; "
        "choose the auto engine");
  }
  row_of(Engine::gpu, rules[0], grid);  // throws if it cannot run them
  const GpuShare share = share_of_gpu(grid, simulation);
  BatchPlan plan{.nanoseconds = least_for_threads};
  for (std::size_t first = 0; first < batch.count; first += share.boards) {
    const auto count = static_cast<std::uint32_t>(std::min(share.boards, batch.count - first));
    plan.pieces.push_back({first, count, true});
  }
  const auto make = [&](bool /*is_group*/) {
    return make_gpu_boards(grid, rules[0], chosen_kernel(), simulation.memory / share.threads);
  };
  run_pieces(batch, plan, {}, share.threads, make, control);
}

void run_whole_batch(const Batch& batch, const Grid& grid, const BatchOptions& options,
                     const Control& control) {
  for (const auto& [name, chance] : {std::pair{"noise", options.noise},
                                     std::pair{"update probability", options.update_probability}}) {
    if (std::isnan(chance) || chance < 0 || chance > 1)
      throw Error(fmt::format("the {} must be from 0 to 1, not {}", name, chance));
  }
  SimulationOptions share = resolved(options.simulation);
  if (batch.count == 0) return;
  if (share.engine == Engine::gpu) return run_on_gpu(batch, grid, options, share, control);
  const BatchPlan plan = plan_batch(batch, grid, options);
  // Threads that have no board of their own help with the others'.
  const auto threads =
      static_cast<unsigned>(std::min<std::size_t>(share.threads, plan.pieces.size()));
  share.threads = plan.nanoseconds >= least_for_threads ? share.threads / threads : 1;
  share.memory = std::max<std::uint64_t>(share.memory / threads, 1);
  const auto make = [&](bool is_group) {
    return is_group ? make_board_group(grid, options, chosen_kernel())
                    : make_lone_board(grid, options, chosen_kernel(), share, plan.is_dense);
  };
  run_pieces(batch, plan, options.measure, threads, make, control);
}

}  // namespace

void run_batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options,
               const Control& control) {
  if (options.measure) throw Error("a measure needs a result of 32-bit numbers, not of bytes");
  run_whole_batch({boards, result, {}, grid, generations, options}, grid, options, control);
}

void run_batch(std::span<const std::uint8_t> boards, std::span<std::int32_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options,
               const Control& control) {
  if (!options.measure) throw Error("a result of numbers needs a measure");
  if (options.history) throw Error("a measure replaces the history; ask for only one of them");
  run_whole_batch({boards, {}, result, grid, generations, options}, grid, options, control);
}

}  // namespace lifelab
