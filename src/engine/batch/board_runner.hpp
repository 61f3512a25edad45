// `run_batch` (batch.cpp) splits a batch into pieces for its threads, each of which has a
// `BoardRunner`. A piece is a group of small boards, or a lone board. That runs as a large board if
// it can, and else in a `Simulation`. Groups and large boards convert their bytes with a
// `BitStack`. The `gpu` engine has a runner of its own.
//
// Noise comes from the counter-based generator of `random_world`, so all runners draw the same
// bits.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include <lifelab/batch.hpp>

#include "engine/engine.hpp"
#include "world/random.hpp"

namespace lifelab {

/// Runs of cells of equal length, one byte per cell, `stride` bytes apart. Each is a board, or a
/// row of one board.
template <typename Byte>
struct CellArrays {
  /// Up to `most` layers, starting at layer `number` and taking every `step`-th.
  [[nodiscard]] CellArrays part(std::size_t number, std::size_t most, std::size_t step = 1) const {
    return {first + number * stride, std::min(most, (count - number + step - 1) / step),
            stride * step, index + number};
  }

  Byte* first;
  std::size_t count;
  std::size_t stride;
  std::size_t index = 0;  ///< of the first layer, among all
};

/// Up to 64 layers on top of each other: bit n of `words()[i]` is cell i of layer n.
class BitStack {
 public:
  explicit BitStack(std::size_t cells) : words_(cells), planes_(8 * cells) {}

  [[nodiscard]] std::span<Word> words() { return words_; }
  /// Clears the bits above the last layer. Throws `Error` for a byte above 1.
  void load(const CellArrays<const std::uint8_t>& layers);
  void store(const CellArrays<std::uint8_t>& layers);

 private:
  std::vector<Word> words_;
  std::vector<std::uint8_t> planes_;  // the same cells as 8 stacks of 8 layers
};

/// The rules of `count` boards from number `first` on, or just the one that all boards have.
inline std::span<const Rule> rules_of(const BatchOptions& options, std::size_t first,
                                      std::size_t count) {
  if (options.rules.empty()) return {&options.rule, 1};
  return std::span{options.rules}.subspan(first, count);
}

inline bool are_equal(std::span<const Rule> rules) {
  return std::ranges::all_of(rules, [&](const Rule& rule) {
    return rule.is_life_like() && rules[0].is_life_like() ? rule.index() == rules[0].index()
                                                          : rule == rules[0];
  });
}

inline bool is_random(const BatchOptions& options) {
  return options.noise > 0 || options.update_probability < 1;
}

/// The cells that update and flip in the step to `generation`, with a row for each board.
struct Chances {
  Chances(const BatchOptions& options, std::uint64_t generation)
      : updates(options.update_probability, mix(options.seed) + 2 * generation + 1),
        flips(options.noise, mix(options.seed) + 2 * generation) {}

  RandomCells updates;
  RandomCells flips;
};

class BoardRunner {
 public:
  BoardRunner() = default;
  BoardRunner(const BoardRunner&) = delete;
  BoardRunner& operator=(const BoardRunner&) = delete;
  virtual ~BoardRunner() = default;

  /// Restarts at generation 0 with the boards of one piece.
  virtual void load(const CellArrays<const std::uint8_t>& boards) = 0;
  virtual void advance(const BigInt& generations, const std::stop_token& stop) = 0;
  virtual void store(const CellArrays<std::uint8_t>& boards) = 0;
  /// Writes a number for each board. Changes are since the last call, even across a `load`.
  virtual void count(Measure /*measure*/, std::span<std::int32_t> /*counts*/) {
    throw Error("this engine cannot measure a batch");
  }
};

inline std::size_t boards_per_group(const Kernel& kernel) { return std::size_t{64} * kernel.lanes; }

/// These two keep a reference to `options`.
std::unique_ptr<BoardRunner> make_board_group(const Grid& grid, const BatchOptions& options,
                                              const Kernel& kernel);
/// `share` is its part of the threads and memory. `is_dense` allows `make_large_board`.
std::unique_ptr<BoardRunner> make_lone_board(const Grid& grid, const BatchOptions& options,
                                             const Kernel& kernel, const SimulationOptions& share,
                                             bool is_dense);
std::unique_ptr<BoardRunner> make_large_board(const Grid& grid, const Rule& rule,
                                              const Kernel& kernel,
                                              const SimulationOptions& options);
std::unique_ptr<BoardRunner> make_gpu_boards(const Grid& grid, const Rule& rule,
                                             const Kernel& kernel, std::uint64_t memory);

/// How many threads feed the GPU, and the boards in each piece.
struct GpuShare {
  unsigned threads;
  std::size_t boards;
};
GpuShare share_of_gpu(const Grid& grid, const SimulationOptions& options);

}  // namespace lifelab
