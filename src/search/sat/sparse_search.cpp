#include "search/sat/sparse_search.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace lifelab {
namespace {

constexpr int thinning_tries = 16;
constexpr int conflicts_per_try = 500;
/// Counting more cells than this costs more than a few tries could gain.
constexpr int most_thinned_cells = 2000;

/// Batcher's sorting network, as clauses. An output is true at least if it should be.
Literals sorted_literals(SatSolver& solver, Literals wires) {
  const int size = static_cast<int>(wires.size());
  for (int run = 1; run < size; run *= 2) {
    for (int gap = run; gap >= 1; gap /= 2) {
      solver.check();
      for (int i = gap % run; i + gap < size; ++i) {
        if ((i - gap % run) / gap % 2 != 0 || i / (2 * run) != (i + gap) / (2 * run)) continue;
        const Literal either = solver.add_variables(2);
        const Literal a = std::exchange(wires[i], either);
        const Literal b = std::exchange(wires[i + gap], either + 1);
        solver.add({-a, either});
        solver.add({-b, either});
        solver.add({-a, -b, either + 1});
      }
    }
  }
  return wires;
}

}  // namespace

SparseSearch::SparseSearch(SatSolver& solver, const CellRegion& region, std::vector<Layer> layers,
                           bool wants_smallest, Solve solve)
    : solver_(solver),
      region_(region),
      layers_(std::move(layers)),
      wants_smallest_(wants_smallest),
      solve_(std::move(solve)),
      tries_(thinning_tries) {}

Literal SparseSearch::has_more_than(int cells) {
  if (sorted_.empty()) {
    Literals wires(layers_.front().size);
    std::iota(wires.begin(), wires.end(), layers_.front().first);
    sorted_ = sorted_literals(solver_, std::move(wires));
  }
  return sorted_[cells];
}

bool SparseSearch::step() {
  const bool is_confined = core_ < region_.cores().size() && tries_ > 0;
  Literals assumptions;
  for (const Layer& layer : layers_) {
    for (int cell = is_confined ? region_.cores()[core_] : layer.size; cell < layer.size; ++cell)
      assumptions.push_back(-layer.is_live(cell));
  }
  if (best_) assumptions.push_back(-has_more_than(static_cast<int>(best_->size()) - stride_));
  const int conflicts = conflicts_per_try * (best_ ? 1 : is_confined ? patience_ : 4 * patience_);
  const SatAnswer answer = solve_(assumptions, tries_ > 0 ? conflicts : any_conflicts);
  if (best_ && tries_ > 0) --tries_;

  if (answer == SatAnswer::yes) {
    adopt(solved_cells(solver_, region_, layers_.front()));
  } else if (stride_ > 1) {
    stride_ /= 2;
  } else if (is_confined) {
    ++core_;
  } else if (answer == SatAnswer::unknown && !best_) {
    core_ = 0;
    patience_ = std::min(2 * patience_, 1 << 16);
  } else {
    is_proved_ = answer == SatAnswer::no;
    tries_ = 0;
  }
  if (tries_ == 0) stride_ = 1;  // a larger stride could waste unbounded work on a refutation
  return answer == SatAnswer::yes;
}

void SparseSearch::adopt(std::vector<Cell> solution) {
  const int population = static_cast<int>(solution.size());
  assert(population > 0);
  best_ = std::move(solution);
  stride_ = std::clamp(stride_ == 0 ? population : stride_, 1, (population + 3) / 4);
  if (layers_.front().size > most_thinned_cells) tries_ = 0;
}

}  // namespace lifelab
