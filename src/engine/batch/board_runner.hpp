// `run_batch` (batch.cpp) splits a batch into pieces for its threads, each of which has a
// `BoardRunner`. A piece is a group of small boards, or one large board. Both convert their bytes
// with a `BitStack`. Boards that suit neither use a `Simulation`. The `gpu` engine has a runner of
// its own.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/engine.hpp"

namespace lifelab {

/// Runs of cells of equal length, one byte per cell, `stride` bytes apart. Each is a board, or a
/// row of one board.
template <typename Byte>
struct CellArrays {
  /// Up to `most` layers, starting at layer `number` and taking every `step`-th.
  [[nodiscard]] CellArrays part(std::size_t number, std::size_t most, std::size_t step = 1) const {
    return {first + number * stride, std::min(most, (count - number + step - 1) / step),
            stride * step};
  }

  Byte* first;
  std::size_t count;
  std::size_t stride;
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
};

inline std::size_t boards_per_group(const Kernel& kernel) { return std::size_t{64} * kernel.lanes; }

std::unique_ptr<BoardRunner> make_board_group(const Grid& grid, const Rule& rule,
                                              const Kernel& kernel);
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
