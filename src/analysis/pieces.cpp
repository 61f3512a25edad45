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
    for_each_close_pair(cells_, 1, [&](std::size_t i, std::size_t j) {
      if (stepper_.touches(cells_[j] - cells_[i])) groups_.join(ancestors_[i], ancestors_[j]);
    });
    for_each_close_pair(cells_, 2, [&](std::size_t i, std::size_t j) {
      if (group_of(i) != group_of(j) && act_together(cells_[i], cells_[j], is_odd))
        groups_.join(ancestors_[i], ancestors_[j]);
    });
    Cells next = stepper_.next(cells_, is_odd);
    std::vector<std::size_t> ancestors;
    // All the parents of a cell are in one group by now.
    for (const Cell& cell : next) ancestors.push_back(parts_around(cell).front().group);
    cells_ = std::move(next);
    ancestors_ = std::move(ancestors);
  }

  std::vector<Cells> pieces() {
    return groups_.split(cells_, [this](std::size_t i) { return ancestors_[i]; });
  }

 private:
  /// The cells of one group in a 3×3 block.
  struct GroupBlock {
    std::size_t group;
    unsigned block;
  };

  std::size_t group_of(std::size_t cell) { return groups_.find(ancestors_[cell]); }

  const std::vector<GroupBlock>& parts_around(const Cell& centre) {
    parts_.clear();
    stepper_.for_each_touching(cells_, centre, [&](std::size_t i, unsigned bit) {
      auto part = std::ranges::find(parts_, group_of(i), &GroupBlock::group);
      if (part == parts_.end()) part = parts_.insert(part, {group_of(i), 0});
      part->block |= bit;
    });
    return parts_;
  }

  /// Whether they share a neighbor that is born, or would be if some of the groups were absent.
  bool act_together(const Cell& a, const Cell& b, bool is_odd) {
    for (int i = 0; i < 9; ++i) {
      const Cell centre = a + Cell{i % 3 - 1, i / 3 - 1};
      if (!Box{b, b}.widened(1).contains(centre) || !stepper_.touches(a - centre) ||
          !stepper_.touches(b - centre))
        continue;
      const auto& parts = parts_around(centre);
      for (unsigned chosen = 1; chosen < 1U << parts.size(); ++chosen) {
        unsigned block = 0;
        for (std::size_t k = 0; k < parts.size(); ++k) block |= (chosen >> k & 1) * parts[k].block;
        if (stepper_.transition(is_odd).next_state(block)) return true;
      }
    }
    return false;
  }

  Stepper stepper_;
  Cells cells_;
  std::vector<std::size_t> ancestors_;  // one initial ancestor for each of `cells_`
  Groups groups_;                       // of the initial cells
  std::vector<GroupBlock> parts_;       // reused to avoid an allocation per cell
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
