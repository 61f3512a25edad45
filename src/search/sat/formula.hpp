// Predecessors and completions are SAT problems. Each cell of a `CellRegion` is a variable in each
// generation, a `Layer`, and `write_step` ties it to the nine cells before it by the rule's
// `Implication`s. A `SparseSearch` then asks the `SatSolver` for solutions with few live cells.
// The `Annealer` looks for predecessors without a formula.
#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include <lifelab/world.hpp>

#include "search/sat/solver.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// "If these cells of a block have these states, its centre is `next`, whatever the others are." In
/// Life, any four live neighbors imply a dead cell.
struct Implication {
  unsigned known;  ///< the cells that matter, as bits of a block
  unsigned live;   ///< those of them that are live
  bool next;
};

/// The whole rule as minimal implications, with no redundant cell. The fewer cells an implication
/// names, the sooner a solver can use it.
std::vector<Implication> implications_of(const RuleTable& table);

/// Throws `Error` if a search has too many cells, summed over its generations.
void check_unknown_cells(const BigInt& cells);
/// Throws `MemoryError` if their clauses do not fit. A `memory` of 0 means all that is usable.
void check_formula_memory(int cells, std::size_t clauses_per_cell, std::uint64_t memory = 0);

/// The cells that may be live, numbered in the order they were added. So each earlier, smaller
/// region is a prefix of this one.
class CellRegion {
 public:
  /// The window and `margin` cells around it, or the whole of a finite grid.
  CellRegion(const Window& window, const Grid& grid, const std::optional<BigInt>& margin);

  /// Adds the neighbors of all cells, and returns whether any was new.
  bool grow();

  [[nodiscard]] int size() const { return static_cast<int>(cells_.size()); }
  /// The sizes that it had at some smaller margins: 0, 1, 2, 4 and so on.
  [[nodiscard]] const std::vector<int>& cores() const { return cores_; }
  [[nodiscard]] Cell cell(int number) const { return cells_[number]; }
  /// `size()` for a cell that is outside.
  [[nodiscard]] int number_of(const Cell& place) const;
  /// The number of the cell at `bit` of another's block.
  [[nodiscard]] int neighbor(int number, int bit) const;

 private:
  void add(const Cell& place);

  Grid grid_;
  std::vector<Cell> cells_;
  std::unordered_map<Cell, int> numbers_;
  std::vector<int> cores_;
  int grown_ = 0;  // the number of cells whose neighbors have been added
};

/// The variables of one generation, for the first `size` cells of a region. The rest are dead.
struct Layer {
  Literal first;
  int size;

  [[nodiscard]] Literal is_live(int cell) const {
    return cell < size ? first + cell : -true_literal;
  }
};

/// Adds the clauses by which `now` gives each of the first `cells` cells the state `next(cell)`.
void write_step(SatSolver& solver, const CellRegion& region, const std::vector<Implication>& rule,
                const Layer& now, int cells, const std::function<Literal(int)>& next);

/// The live cells of a layer in the solution just found, relative to the region's origin.
std::vector<Cell> solved_cells(const SatSolver& solver, const CellRegion& region,
                               const Layer& layer);

}  // namespace lifelab
