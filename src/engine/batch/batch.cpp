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
#include "world/background.hpp"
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
/// Less work than this is not worth a thread.
constexpr double least_for_threads = 1e6;

/// A group of larger boards no longer fits the cache.
constexpr double most_cells_in_groups = 1 << 16;
/// Longer runs use an engine, which can skip a board's cycles.
constexpr double most_generations_in_groups = 200'000;
/// Longer runs use a world, so that `auto` can skip the parts that have settled.
constexpr double most_generations_of_large_boards = 2'000;
/// With fewer rows, most bits of a `LargeBoard` would be empty.
constexpr std::int64_t least_rows_of_large_boards = 8;

/// The memory layout of the boards and their results.
struct Batch {
  Batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result, const Grid& grid,
        const BigInt& generations, bool history)
      : in(boards.data()), out(result.data()), last_generation(generations) {
    if (generations < 0) {
      throw Error(fmt::format("cannot advance by {} generations: Life runs only forward",
                              abbreviate(generations.to_string())));
    }
    if (!grid.is_finite()) throw Error("a batch needs a finite grid, not " + grid.to_string());
    cells = buffer_size(*grid.window());
    const BigInt result_stride = (history ? generations + 1 : 1) * cells;
    const bool is_in_place = in == out && boards.size() == result.size();
    const BigInt stride = is_in_place ? result_stride : cells;
    if (boards.size() % stride != 0) {
      throw Error(fmt::format("{} bytes are not a whole number of boards of {} bytes",
                              boards.size(), abbreviate(stride.to_string())));
    }
    count = low_word(boards.size() / stride);
    if (result.size() != count * result_stride) {
      throw Error(fmt::format("the result needs {} bytes, but has {}",
                              abbreviate((count * result_stride).to_string()), result.size()));
    }
    if (!is_in_place && std::less{}(in, out + result.size()) &&
        std::less{}(out, in + boards.size()))
      throw Error("the result overlaps the boards without being the same span");
    frames = low_word(result_stride / cells);
    in_stride = low_word(stride);
  }

  [[nodiscard]] CellArrays<const std::uint8_t> starts() const { return {in, count, in_stride}; }
  [[nodiscard]] CellArrays<std::uint8_t> results(std::size_t frame) const {
    return {out + frame * cells, count, frames * cells};
  }
  /// The generations from the frame before to this one.
  [[nodiscard]] BigInt step_to(std::size_t frame) const {
    return frames == 1 ? last_generation : std::min<std::size_t>(frame, 1);
  }

  const std::uint8_t* in;
  std::uint8_t* out;
  BigInt last_generation;
  std::size_t cells = 0;
  std::size_t count = 0;
  std::size_t frames = 1;  ///< of each board in the result
  std::size_t in_stride = 0;
};

/// The general method, for any rule, grid and number of generations.
class SimulatedBoard final : public BoardRunner {
 public:
  SimulatedBoard(const Grid& grid, const Rule& rule, const SimulationOptions& options)
      : grid_(grid), rule_(without_background(rule)), options_(options) {}

  void load(const CellArrays<const std::uint8_t>& board) override {
    simulation_.reset();
    simulation_.emplace(from_buffer({board.first, buffer_size(window_)}, window_, rule_, grid_),
                        options_);
  }
  void advance(const BigInt& generations, const std::stop_token& stop) override {
    simulation_->advance(generations, {stop});
  }
  void store(const CellArrays<std::uint8_t>& board) override {
    to_buffer(simulation_->world(), window_, {board.first, buffer_size(window_)});
  }

 private:
  Grid grid_;
  Window window_ = *grid_.window();
  Rule rule_;
  SimulationOptions options_;
  std::optional<Simulation> simulation_;
};

enum class Method { groups, large_boards, simulations };

struct MethodChoice {
  Method method;
  double nanoseconds;
};

MethodChoice choose_method(const Batch& batch, const Grid& grid, const Kernel& kernel,
                           const BatchOptions& options) {
  const auto cells = static_cast<double>(batch.cells);
  const auto boards = static_cast<double>(batch.count);
  const auto frames = static_cast<double>(batch.frames);
  const double generations = batch.last_generation.to_double();
  const double step = frames == 1 ? generations : 1;
  const double alone = boards * (alone_start + frames * cells * alone_transfer_per_cell +
                                 generations * (alone_step + cells * alone_step_per_cell));
  const double groups = std::ceil(boards / static_cast<double>(boards_per_group(kernel)));
  const double grouped = cells * (groups * generations * group_step +
                                  std::ceil(boards / 64) * (frames + 1) * group_transfer);
  if (options.simulation.engine == Engine::automatic && is_two_state_3x3(options.rule)) {
    if (cells <= most_cells_in_groups && step <= most_generations_in_groups && grouped < alone)
      return {Method::groups, grouped};
    if (Topology::is_plain(grid) && step <= most_generations_of_large_boards &&
        grid.height() >= least_rows_of_large_boards)
      return {Method::large_boards, alone};
  }
  return {Method::simulations, std::numeric_limits<double>::infinity()};
}

/// Runs the batch in pieces of `size` boards, with a runner from `make` for each thread.
void run_pieces(const Batch& batch, std::size_t size, unsigned threads, bool is_long,
                const std::function<std::unique_ptr<BoardRunner>()>& make, const Control& control) {
  std::vector<std::unique_ptr<BoardRunner>> runners(threads);
  std::atomic<std::size_t> done = 0;
  const Piece piece = [&](std::uint64_t number, unsigned thread, const std::stop_token& token) {
    auto& runner = runners[thread];
    if (!runner) runner = make();
    const auto starts = batch.starts().part(number * size, size);
    runner->load(starts);
    for (std::size_t frame = 0; frame < batch.frames; ++frame) {
      runner->advance(batch.step_to(frame), token);
      if (token.stop_requested()) return;
      runner->store(batch.results(frame).part(number * size, size));
    }
    done += starts.count;
  };
  const auto report = [&] { control.report({done.load(), batch.count}); };
  const std::size_t pieces = (batch.count + size - 1) / size;
  if (is_long) {
    side_by_side(pieces, threads, piece, control.stop, report);
  } else {
    for (std::size_t number = 0; number < pieces; ++number) piece(number, 0, control.stop);
  }
  if (done != batch.count) throw StoppedError{};
  report();
}

void run_on_gpu(const Batch& batch, const Grid& grid, const Rule& rule,
                const SimulationOptions& options, const Control& control) {
  row_of(Engine::gpu, rule, grid);  // throws if it cannot run them
  const GpuShare share = share_of_gpu(grid, options);
  const auto make = [&] {
    return make_gpu_boards(grid, rule, chosen_kernel(), options.memory / share.threads);
  };
  run_pieces(batch, share.boards, share.threads, true, make, control);
}

}  // namespace

void run_batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options,
               const Control& control) {
  const Batch batch{boards, result, grid, generations, options.history};
  SimulationOptions share = resolved(options.simulation);
  if (batch.count == 0) return;
  const Kernel& kernel = chosen_kernel();
  if (share.engine == Engine::gpu) return run_on_gpu(batch, grid, options.rule, share, control);
  const MethodChoice choice = choose_method(batch, grid, kernel, options);
  const bool is_long = choice.nanoseconds >= least_for_threads;
  // Threads that have no board of their own help with the others'.
  const auto threads = static_cast<unsigned>(std::min<std::size_t>(share.threads, batch.count));
  share.threads = is_long ? share.threads / threads : 1;
  share.memory = std::max<std::uint64_t>(share.memory / threads, 1);
  const auto make = [&]() -> std::unique_ptr<BoardRunner> {
    if (choice.method == Method::groups) return make_board_group(grid, options.rule, kernel);
    if (choice.method == Method::large_boards)
      return make_large_board(grid, options.rule, kernel, share);
    return std::make_unique<SimulatedBoard>(grid, options.rule, share);
  };
  const std::size_t size = choice.method == Method::groups ? boards_per_group(kernel) : 1;
  run_pieces(batch, size, threads, is_long, make, control);
}

}  // namespace lifelab
