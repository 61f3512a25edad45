#include <cstring>
#include <functional>
#include <numeric>
#include <optional>

#include <lifelab/buffer.hpp>

#include "engine/batch/board_runner.hpp"
#include "world/background.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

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
  void count(Measure measure, std::span<std::int32_t> counts) override {
    if (measure == Measure::population) {
      counts[0] = static_cast<std::int32_t>(simulation_->population().to_int64());
      return;
    }
    std::vector<std::uint8_t> cells(buffer_size(window_));
    store({cells.data(), 1, 0});
    counts[0] = std::inner_product(counted_.begin(), counted_.end(), cells.begin(), 0, std::plus{},
                                   std::not_equal_to{});
    counted_ = std::move(cells);
  }

 private:
  Grid grid_;
  Window window_ = *grid_.window();
  Rule rule_;
  SimulationOptions options_;
  std::optional<Simulation> simulation_;
  std::vector<std::uint8_t> counted_;
};

/// Runs one board at a time, with a runner for its rule. Random changes are made to its bytes.
class LoneBoard final : public BoardRunner {
 public:
  LoneBoard(const Grid& grid, const BatchOptions& options, const Kernel& kernel,
            const SimulationOptions& share, bool is_dense)
      : grid_(grid), options_(options), kernel_(kernel), share_(share), is_dense_(is_dense) {}

  void load(const CellArrays<const std::uint8_t>& board) override {
    if (const Rule& rule = rules_of(options_, board.index, 1)[0]; !runner_ || rule != rule_) {
      rule_ = rule;
      runner_ = is_dense_ && is_two_state_3x3(rule)
                    ? make_large_board(grid_, rule, kernel_, share_)
                    : std::make_unique<SimulatedBoard>(grid_, rule, share_);
    }
    runner_->load(board);
    index_ = board.index;
    generation_ = 0;
    if (!is_random(options_)) return;
    const std::size_t size = buffer_size(*grid_.window());
    cells_.assign((size + 63) / 64 * 64, 0);
    std::copy_n(board.first, size, cells_.begin());
    stepped_.resize(cells_.size());
  }

  void advance(const BigInt& generations, const std::stop_token& stop) override {
    if (!is_random(options_)) return runner_->advance(generations, stop);
    for (std::int64_t left = generations.to_int64(); left > 0 && !stop.stop_requested(); --left) {
      runner_->advance(1, stop);
      runner_->store({stepped_.data(), 1, 0});
      update_and_flip({options_, ++generation_});
      runner_->load({cells_.data(), 1, 0});
    }
  }

  void store(const CellArrays<std::uint8_t>& board) override { runner_->store(board); }
  void count(Measure measure, std::span<std::int32_t> counts) override {
    runner_->count(measure, counts);
  }

 private:
  void update_and_flip(const Chances& chances) {
    for (std::size_t first = 0; first < cells_.size(); first += 64) {
      const Word updates = chances.updates.word(first / 64, index_);
      const Word flips = chances.flips.word(first / 64, index_);
      for (std::size_t i = 0; i < 64; i += 8) {
        Word old = 0;
        Word next = 0;
        std::memcpy(&old, &cells_[first + i], 8);
        std::memcpy(&next, &stepped_[first + i], 8);
        next = old ^ ((old ^ next) & 0xFF * bytes_of_bits(updates >> i));
        const Word flipped = bytes_of_bits(flips >> i);
        next = (next & ~(0xFF * flipped)) | (flipped & ~nonzero_bytes(next));
        std::memcpy(&cells_[first + i], &next, 8);
      }
    }
  }

  Grid grid_;
  const BatchOptions& options_;
  const Kernel& kernel_;
  SimulationOptions share_;
  bool is_dense_;
  Rule rule_;
  std::unique_ptr<BoardRunner> runner_;
  std::size_t index_ = 0;
  std::uint64_t generation_ = 0;
  std::vector<std::uint8_t> cells_;  // these two are padded to a multiple of 64 cells
  std::vector<std::uint8_t> stepped_;
};

}  // namespace

std::unique_ptr<BoardRunner> make_lone_board(const Grid& grid, const BatchOptions& options,
                                             const Kernel& kernel, const SimulationOptions& share,
                                             bool is_dense) {
  return std::make_unique<LoneBoard>(grid, options, kernel, share, is_dense);
}

}  // namespace lifelab
