// A growing world, cut into pieces that do not act on each other.
//
// Ash is split by distance, which would not work here: the gliders of a dense stream, or a puffer's
// row of blinkers, are each within reach of the next, all the way to the engine.
#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/growth.hpp"
#include "analysis/objects/groups.hpp"

namespace lifelab {
namespace {

/// Runs a list of cells, and tracks the group of initial cells that each descends from.
class Lineage {
 public:
  Lineage(Cells cells, const Rule& rule)
      : stepper_(rule),
        cells_(std::move(cells)),
        ancestors_(cells_.size()),
        groups_(cells_.size()) {
    std::iota(ancestors_.begin(), ancestors_.end(), std::size_t{0});
  }

  void step(bool is_odd) {
    Cells next = stepper_.next(cells_, is_odd);
    const std::vector<std::size_t> links = stepper_.links(cells_, next);
    for (std::size_t i = 0; i < cells_.size(); ++i)
      groups_.join(ancestors_[i], ancestors_[links[i]]);
    stepper_.for_each_gap(
        cells_, [this](std::size_t i) { return groups_.find(ancestors_[i]); },
        [&](const Stepper::Influences& influences) {
          if (!act_together(influences, is_odd)) return;
          for (const auto& each : influences) groups_.join(influences.begin()->first, each.first);
        });
    std::vector<std::size_t> ancestors(next.size());
    for (std::size_t i = 0; i < next.size(); ++i)
      ancestors[i] = ancestors_[links[cells_.size() + i]];
    cells_ = std::move(next);
    ancestors_ = std::move(ancestors);
  }

  std::vector<Cells> pieces() {
    return groups_.split(cells_, [this](std::size_t i) { return ancestors_[i]; });
  }

 private:
  /// Whether an empty cell would be born if some of the groups around it were absent.
  [[nodiscard]] bool act_together(const Stepper::Influences& influences, bool is_odd) const {
    constexpr std::size_t most_groups = 8;  // only a very sparse neighborhood has room for more
    if (influences.size() > most_groups) return true;
    for (unsigned chosen = 1; chosen < 1U << influences.size(); ++chosen) {
      Word sum = 0;
      for (int k = 0; const auto& each : influences) sum += (chosen >> k++ & 1) * each.second;
      if (stepper_.gives_birth(sum, is_odd)) return true;
    }
    return false;
  }

  Stepper stepper_;
  Cells cells_;
  std::vector<std::size_t> ancestors_;  // one initial ancestor for each of `cells_`
  Groups groups_;                       // of the initial cells
};

}  // namespace

std::vector<std::int64_t> tracing_times(const Growth& growth) {
  constexpr std::int64_t most_work = 1 << 22;  // cells times generations
  std::vector<std::int64_t> times{4};
  while (times.back() < growth.recurrence &&
         4 * times.back() * growth.world.population() <= most_work)
    times.push_back(std::min(4 * times.back(), growth.recurrence));
  return times;
}

std::vector<Cells> pieces_of(const Growth& growth, int recurrences, std::int64_t traced,
                             const AnalysisContext& context) {
  const World first = context.run(growth.world, recurrences * growth.recurrence - traced);
  context.check_room(2 * first.population());
  Lineage lineage{list_cells(first, growth.origin()), first.rule()};
  for (std::int64_t time = 0; time < traced; ++time) {
    context.check();
    lineage.step(is_odd(first.generation() + time));
  }
  return lineage.pieces();
}

}  // namespace lifelab
