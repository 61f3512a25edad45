#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "search/sat/formula.hpp"

namespace lifelab {

/// Looks for a solution near the pattern first, and then for ones with fewer and fewer live cells.
/// Unless the smallest is wanted, it spends a bounded number of conflicts on the latter.
class SparseSearch {
 public:
  /// Like `SatSolver::solve`, which it calls. It may reject solutions by adding clauses.
  using Solve = std::function<SatAnswer(const Literals& assumptions, int conflicts)>;

  /// The cells of the first layer are counted. Those of all `layers` are kept near the pattern.
  SparseSearch(SatSolver& solver, const CellRegion& region, std::vector<Layer> layers,
               bool wants_smallest, Solve solve);

  /// Tries once, and returns whether `best` improved. After an exception it can be called again.
  bool step();
  /// Continues from a solution that was found in another way.
  void adopt(std::vector<Cell> solution);
  [[nodiscard]] bool is_done() const { return is_proved_ || (!wants_smallest_ && tries_ == 0); }
  [[nodiscard]] const std::optional<std::vector<Cell>>& best() const { return best_; }

 private:
  Literal has_more_than(int cells);

  SatSolver& solver_;
  const CellRegion& region_;
  std::vector<Layer> layers_;
  bool wants_smallest_;
  Solve solve_;

  std::optional<std::vector<Cell>> best_;
  bool is_proved_ = false;  // that no solution is better than `best_`
  std::size_t core_ = 0;    // of the region's, or all of the region if it is past them
  int stride_ = 0;          // how many cells the next try should save
  int tries_;
  int patience_ = 1;  // multiplies the conflicts of a try, until there is a solution
  Literals sorted_;   // the first layer's variables, sorted with the true ones first
};

}  // namespace lifelab
