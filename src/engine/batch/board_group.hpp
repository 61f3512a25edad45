// `run_batch` (batch.cpp) splits a batch into pieces for its threads. A piece is a `BoardGroup` of
// small boards, or one `LargeBoard`. Both convert their bytes with a `BitStack`. Boards that suit
// neither use a `Simulation`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include <lifelab/big_int.hpp>
#include <lifelab/grid.hpp>

#include "engine/batch/bit_stack.hpp"
#include "kernel/kernel.hpp"
#include "kernel/kernel_rule.hpp"
#include "support/pages.hpp"

namespace lifelab {

/// Steps boards of equal size side by side. A vector holds the same cell of every board, one per
/// bit, so a cell's neighbors are the vectors around it and narrow boards waste no bits. A border
/// of ghost cells copies the cells across each edge.
class BoardGroup {
 public:
  BoardGroup(const Grid& grid, const Rule& rule, const Kernel& kernel);

  static std::size_t capacity(const Kernel& kernel) { return std::size_t{64} * kernel.lanes; }

  /// Restarts at generation 0 with up to `capacity` boards.
  void load(const Layers<const std::uint8_t>& boards);
  void advance(const BigInt& generations, const std::stop_token& stop);
  void store(const Layers<std::uint8_t>& boards);

 private:
  struct Ghost {
    Cell place;
    std::optional<Cell> source;
  };

  void step();
  /// The vector of a cell, which may be a ghost.
  [[nodiscard]] Word* vector_at(const Cell& cell) const {
    return rows_[cell.y + 1] + (cell.x + 1) * kernel_.lanes;
  }
  /// Calls `visit` with one lane of each cell's vector, and with that cell's word of the stack.
  template <typename Visit>
  void for_each_word(std::size_t lane, const Visit& visit);

  Grid grid_;
  const Kernel& kernel_;
  KernelRule rule_;
  std::vector<Ghost> ghosts_;
  Pages memory_;
  std::vector<Word*> rows_;
  BitStack stack_;
};

}  // namespace lifelab
