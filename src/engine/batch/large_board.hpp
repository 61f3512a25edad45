#pragma once

#include <stop_token>

#include "engine/batch/bit_stack.hpp"
#include "engine/dense/dense.hpp"

namespace lifelab {

/// Steps one board on a box or a plain torus, directly in the dense engine's memory.
///
/// The engine holds the board transposed. Each of its words then has every n-th row of one column,
/// which is exactly what a `BitStack` of those rows produces, so no bits need shuffling.
class LargeBoard {
 public:
  LargeBoard(const Grid& grid, const Rule& rule, const Kernel& kernel,
             const SimulationOptions& options);

  /// Restarts at generation 0 with one board.
  void load(const Layers<const std::uint8_t>& board);
  void advance(const BigInt& generations, const std::stop_token& stop);
  void store(const Layers<std::uint8_t>& board);

 private:
  std::size_t rows_;
  std::size_t columns_;
  ThreadPool pool_;
  EngineContext context_;
  std::optional<DenseEngine> engine_;
  BitStack stack_;
};

}  // namespace lifelab
