// `run_batch` (batch.cpp) splits a batch into pieces for its threads, each of which has a
// `BoardRunner`. A piece is a group of small boards, or one large board. Both convert their bytes
// with a `BitStack`. Boards that suit neither use a `Simulation`.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/batch/bit_stack.hpp"
#include "engine/engine.hpp"

namespace lifelab {

class BoardRunner {
 public:
  BoardRunner() = default;
  BoardRunner(const BoardRunner&) = delete;
  BoardRunner& operator=(const BoardRunner&) = delete;
  virtual ~BoardRunner() = default;

  /// Restarts at generation 0 with the boards of one piece.
  virtual void load(const Layers<const std::uint8_t>& boards) = 0;
  virtual void advance(const BigInt& generations, const std::stop_token& stop) = 0;
  virtual void store(const Layers<std::uint8_t>& boards) = 0;
};

inline std::size_t boards_per_group(const Kernel& kernel) { return std::size_t{64} * kernel.lanes; }

std::unique_ptr<BoardRunner> make_board_group(const Grid& grid, const Rule& rule,
                                              const Kernel& kernel);
std::unique_ptr<BoardRunner> make_large_board(const Grid& grid, const Rule& rule,
                                              const Kernel& kernel,
                                              const SimulationOptions& options);

}  // namespace lifelab
