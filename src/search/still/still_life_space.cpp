// Strict still lifes of a given population, grown from one live cell.
//
// The blocks around live cells fall into classes under the rule's symmetries, and the classes are
// ranked. The search for one class starts with such a block, a *root*, in one orientation, and
// forbids all earlier classes. So a still life is reached only from the cells of its first class,
// instead of in each of its orientations.
//
// A step picks an unknown cell of an unstable block, and tries it live and then dead. If no block
// is unstable but cells are left, then the rest of a strict still life either touches the pattern,
// or would alone cause a birth in a *gap*: a dead cell beside the pattern.
#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include <lifelab/error.hpp>

#include "analysis/objects/naming.hpp"
#include "search/space.hpp"
#include "search/still/partial_still_life.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// One of the cells of a block: the centre, or else an edge, or else a corner.
unsigned most_central(unsigned cells) {
  if ((cells & block_centre) != 0) return block_centre;
  return 1U << std::countr_zero((cells & von_neumann) != 0 ? cells & von_neumann : cells);
}

/// What the explorers of one space share.
struct StillLifePlan {
  StillLifePlan(int population, const Rule& rule) : cells(population), stepper(rule) {
    const RuleDefinition& definition = RuleDefinition::of(rule);
    const Orientation half_turn{{-1, 0}, {0, -1}};
    reach = block_centre | definition.neighborhood | half_turn.of_block(definition.neighborhood);
    const Namer namer{rule};
    for (const Orientation& each : namer.orientations()) {
      if (each.of_block(reach) == reach) orientations.push_back(each);
    }
    for (unsigned block = 0; block < 512; ++block) {
      const bool is_live = (block & block_centre) != 0;
      stable[block] = definition.table[block] == is_live;
      if (is_live && stable[block] && (block & ~reach) == 0 && std::popcount(block) <= cells &&
          std::ranges::min(images_of(block)) == block)
        roots.push_back(block);
    }
    if (!allows_first_cell()) roots.clear();
    // A still life is reached once for each way to lay its root on it. So crowded blocks, which are
    // rare, and asymmetric ones go first.
    std::ranges::stable_sort(roots, {}, [&](unsigned root) {
      return std::pair{-std::popcount(root), std::ranges::count(images_of(root), root)};
    });
  }

  /// The first cell in reading order must survive with only later neighbors, and cause no birth in
  /// the first cell that sees it. Under a rule with B1, for example, that saves the search.
  [[nodiscard]] bool allows_first_cell() const {
    bool survives = false;
    for (unsigned later = 0; later < block_centre; ++later)
      survives |= stable[block_centre | later];
    return survives && stable[1U << std::countr_zero(reach)];
  }

  [[nodiscard]] std::vector<unsigned> images_of(unsigned block) const {
    std::vector<unsigned> images;
    for (const Orientation& each : orientations) images.push_back(each.of_block(block));
    return images;
  }

  /// The stable blocks, without the classes before that of `roots[root]`.
  [[nodiscard]] RuleTable allowed(std::size_t root) const {
    RuleTable blocks = stable;
    for (std::size_t i = 0; i < root; ++i) {
      for (const unsigned image : images_of(roots[i])) blocks[image] = false;
    }
    return blocks;
  }

  int cells;
  Stepper stepper;
  unsigned reach = 0;  // the cells that a cell sees or is seen by
  std::vector<Orientation> orientations;
  RuleTable stable;
  std::vector<unsigned> roots;
};

/// Each node of the tree numbers its branches. A task follows all but the last of its numbers, and
/// there takes the branches from the last number on.
class StillLifeExplorer : public Explorer {
 public:
  explicit StillLifeExplorer(const StillLifePlan& plan) : plan_(plan), pattern_(plan.cells) {}

  void explore(const Task& task, Exploration& exploration) override {
    if (plan_.cells >= exploration.population_bound) return;
    task_ = task.empty() ? Task{0} : task;
    exploration_ = &exploration;
    budget_ = exploration.budget;
    has_progressed_ = false;
    path_.clear();
    tried_gaps_.clear();
    pattern_.undo({});
    for (std::size_t root = task_.front(); root < plan_.roots.size(); ++root) {
      if (!branch(root, [&] { return start_at(root); })) break;
    }
    if (!has_progressed_ && !task.empty())
      throw Error("the saved search has a task that is not part of this search");
  }

 private:
  using Place = PartialStillLife::Place;

  /// Explores branch `number` of the current node, if the task and the budget allow. `enter` sets
  /// its cells. Returns whether to continue with the later branches.
  template <typename Enter>
  bool branch(std::size_t number, const Enter& enter) {
    const std::size_t depth = path_.size();
    if (!has_progressed_ && number < task_[depth]) return true;
    const bool is_replay = !has_progressed_ && depth + 1 < task_.size();
    path_.push_back(static_cast<std::uint16_t>(number));
    const bool must_stop = has_progressed_ && budget_ <= 0;
    if (must_stop) {
      exploration_->rest.push_back(path_);
    } else {
      has_progressed_ = !is_replay;
      const auto mark = pattern_.mark();
      if (enter()) grow();
      pattern_.undo(mark);
    }
    path_.pop_back();
    return !must_stop && !is_replay;
  }

  bool start_at(std::size_t root) {
    if (table_.empty() || root != root_) {
      table_ = block_table(plan_.allowed(root), plan_.reach);
      root_ = root;
      budget_ -= 1000;
    }
    pattern_.use(table_);
    return pattern_.decide(PartialStillLife::origin, plan_.reach, plan_.roots[root]);
  }

  void grow() {
    std::size_t surrounded = 0;  // the live cells before this one have no unknown neighbor
    for (std::size_t number = 0;; ++number) {
      budget_ -= 2;
      auto [needed, centre] = pattern_.outlook();
      if (needed > pattern_.spare_cells()) return;
      if (pattern_.spare_cells() == 0) return report();
      if (needed == 0) {
        const auto live = pattern_.live();
        while (surrounded < live.size() && pattern_.facts(live[surrounded]).unknown == 0)
          ++surrounded;
        if (surrounded == live.size()) return add_islands(number);
        centre = live[surrounded];
      }
      const unsigned cell = most_central(pattern_.facts(centre).unknown);
      if (!branch(number, [&] { return pattern_.decide(centre, cell, cell); })) return;
      if (!pattern_.decide(centre, cell, 0)) return;
    }
  }

  /// Branches on each gap, and each set of new cells that would alone cause a birth there.
  void add_islands(std::size_t number) {
    std::vector<Place> gaps;
    for (const Place cell : pattern_.live()) {
      for (unsigned mask = plan_.reach; mask != 0; mask &= mask - 1) {
        const Place gap = PartialStillLife::first_of(cell, mask);
        if (pattern_.facts(gap).may_live != 0) gaps.push_back(gap);
      }
    }
    std::ranges::sort(gaps);
    gaps.erase(std::unique(gaps.begin(), gaps.end()), gaps.end());
    const std::size_t tried = tried_gaps_.size();
    bool goes_on = true;
    for (const Place gap : gaps) {
      const BlockFacts& block = pattern_.facts(gap);
      for (unsigned added = block.unknown; goes_on && added != 0;
           added = (added - 1) & block.unknown) {
        if (plan_.stable[added] || !plan_.stable[added | block.live] ||
            std::popcount(added) > pattern_.spare_cells())
          continue;
        goes_on = branch(number++, [&] { return pattern_.decide(gap, block.unknown, added); });
      }
      tried_gaps_.emplace_back(gap, block.unknown);
    }
    tried_gaps_.resize(tried);
    budget_ -= std::ssize(gaps);
  }

  /// Reports the finished pattern, if it is strict and no other branch reports it.
  void report() {
    for (const auto& [gap, unknown] : tried_gaps_) {
      if (!plan_.stable[pattern_.facts(gap).live & unknown]) return;
    }
    budget_ -= plan_.cells;
    Cells cells = seen_from(PartialStillLife::origin, plan_.orientations.front());
    const unsigned root = plan_.roots[root_];
    for (const Place place : pattern_.live()) {
      const unsigned block = pattern_.facts(place).live;
      if (std::popcount(block) != std::popcount(root)) continue;
      for (const Orientation& each : plan_.orientations) {
        if (place == PartialStillLife::origin && &each == &plan_.orientations.front()) continue;
        if (each.of_block(block) == root && seen_from(place, each) < cells) return;
      }
    }
    budget_ -= 4 * plan_.cells;
    if (strict_objects({{cells}, {}}, plan_.stepper).size() == 1)
      exploration_->found.push_back(std::move(cells));
  }

  [[nodiscard]] Cells seen_from(Place centre, const Orientation& orientation) const {
    Cells cells;
    cells.reserve(plan_.cells);
    for (const Place place : pattern_.live())
      cells.push_back(
          {orientation.of(PartialStillLife::cell_at(place) - PartialStillLife::cell_at(centre))});
    return in_order(std::move(cells));
  }

  const StillLifePlan& plan_;
  PartialStillLife pattern_;
  std::size_t root_ = 0;
  std::vector<BlockFacts> table_;  // for `root_`
  /// Gaps, with their cells that were unknown, in which an earlier branch has tried all births.
  std::vector<std::pair<Place, unsigned>> tried_gaps_;

  Task task_;
  Task path_;
  Exploration* exploration_ = nullptr;
  std::int64_t budget_ = 0;
  bool has_progressed_ = false;  // past the end of the task's path
};

class StillLifeSpace : public SearchSpace {
 public:
  StillLifeSpace(int cells, const Rule& rule) : plan_(cells, rule) {}

  [[nodiscard]] std::string description() const override {
    return "strict still life of " + describe_count(plan_.cells, "cell");
  }
  [[nodiscard]] std::unique_ptr<Explorer> explorer() override {
    return std::make_unique<StillLifeExplorer>(plan_);
  }

 private:
  StillLifePlan plan_;
};

}  // namespace

std::unique_ptr<SearchSpace> still_life_space(std::int64_t cells, const SearchOptions& options) {
  require_two_states(options.rule, "a search");
  if (options.rule.next_state(0)) {
    throw Error(fmt::format("the still-life search does not support rules with B0, such as {}",
                            abbreviate(options.rule.to_string())));
  }
  if (cells < 1 || cells > PartialStillLife::most_cells) {
    throw Error(fmt::format("a still life to search for must have from 1 to {} cells, not {}",
                            PartialStillLife::most_cells, cells));
  }
  return std::make_unique<StillLifeSpace>(static_cast<int>(cells), options.rule);
}

}  // namespace lifelab
