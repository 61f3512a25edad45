#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lifelab/predecessor.hpp>

#include "search/sat/sparse_search.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/background.hpp"

namespace lifelab {
namespace {

/// The first generation lies in the margin. Later ones may spread beyond it freely, and the last
/// must be exactly the target.
class PredecessorFinder {
 public:
  /// `live` has two states and some cells.
  PredecessorFinder(const World& live, int generations, const std::optional<BigInt>& margin)
      : live_(live),
        generations_(generations),
        // On an infinite axis, move the cells to the origin so that coordinates are small.
        away_{live.grid().width() == 0 ? live.bounds()->x : 0,
              live.grid().height() == 0 ? live.bounds()->y : 0},
        target_(live.moved(-away_.dx, -away_.dy)),
        empty_(live.with_cells_of({}).with_generation(earlier_generation(live, generations))),
        tables_{Transition{live.rule(), is_odd(empty_.generation())}.table(),
                Transition{live.rule(), !is_odd(empty_.generation())}.table()},
        region_(*target_.bounds(), live.grid(), margin) {
    int cells = 0;
    for (int generation = 0; generation < generations; ++generation) {
      layers_.push_back({solver_.add_variables(region_.size()), region_.size()});
      check_unknown_cells(cells += region_.size());
      region_.grow();
    }
    rules_ = {implications_of(tables_[0]), implications_of(tables_[1])};
    check_formula_memory(cells, std::max(rules_[0].size(), rules_[1].size()));
  }

  /// Calls `improve` with each better world and its wrong cells, and returns if there is no better.
  void run(const PredecessorOptions& options, const std::function<void()>& check,
           const std::function<void(const World&, std::int64_t)>& improve) {
    const auto verify = [&](const std::vector<Cell>& cells, std::int64_t wrong) {
      const World found = empty_.with_cells_of(World{cells}).moved(away_);
      const World end = lifelab::run(found, generations_, {.threads = 1});
      if ((end ^ live_).population() != wrong)
        throw Error("the solver's answer does not evolve as it should; this is a bug in lifelab");
      improve(found, wrong);
    };
    solver_.check = check;
    write_formula();
    SparseSearch search{solver_,
                        region_,
                        {layers_.front()},
                        options.smallest,
                        [&](const Literals& assumptions, int conflicts) {
                          return solver_.solve(assumptions, conflicts);
                        }};
    while (!search.is_done()) {
      if (search.step()) verify(*search.best(), 0);
    }
  }

 private:
  void write_formula() {
    for (int now = 0; now < generations_; ++now) {
      const bool is_last = now + 1 == generations_;
      write_step(solver_, region_, rules_[now % 2], layers_[now],
                 is_last ? region_.size() : layers_[now + 1].size, [&](int cell) {
                   if (!is_last) return layers_[now + 1].is_live(cell);
                   return target_.contains(region_.cell(cell)) ? true_literal : -true_literal;
                 });
    }
  }

  World live_;
  int generations_;
  Offset away_;
  World target_;
  World empty_;
  std::array<RuleTable, 2> tables_;  // for the first step and the second
  std::array<std::vector<Implication>, 2> rules_;
  CellRegion region_;
  SatSolver solver_;
  std::vector<Layer> layers_;
};

}  // namespace

PredecessorResult search_predecessor(const World& world, const BigInt& generations,
                                     const PredecessorOptions& options, const Control& control) {
  const World live = with_two_states(world, "the search for a predecessor").with_info({});
  if (generations < 0) throw Error("the number of generations cannot be negative");
  if (options.margin.value_or(0) < 0) throw Error("a margin cannot be negative");
  if (options.smallest && options.closest)
    throw Error("a search gives either the smallest predecessor or the closest, not both");
  if (generations == 0) return {.world = world, .is_finished = true};
  check_unknown_cells(generations);
  if (live.empty()) {
    const World empty = live.with_generation(earlier_generation(live, generations));
    return {.world = empty.with_rule(world.rule()), .is_finished = true};
  }

  const auto margin = options.margin ? std::optional<BigInt>{*options.margin}
                                     : default_margin(world.grid(), generations);
  PredecessorResult result;
  const auto improve = [&](const World& found, std::int64_t wrong) {
    result = {.world = found.with_rule(world.rule()), .wrong_cells = wrong};
    if (options.on_improvement) options.on_improvement(result);
  };
  try {
    PredecessorFinder{live, static_cast<int>(generations.to_int64()), margin}.run(
        options,
        [&] {
          control.check({0, generations});
        },
        improve);
    result.is_finished = true;
  } catch (const StoppedError&) {
    // A stop that only cut the thinning short leaves a full answer.
    result.is_finished = result.world && result.wrong_cells == 0 && !options.smallest;
  }
  return result;
}

std::optional<World> predecessor(const World& world, const BigInt& generations,
                                 const PredecessorOptions& options, const Control& control) {
  PredecessorResult result = search_predecessor(world, generations, options, control);
  if (!result.world && !result.is_finished) throw StoppedError{};
  if (result.wrong_cells != 0) {
    control.warn(fmt::format("the closest that was found has {} wrong cell{}", result.wrong_cells,
                             result.wrong_cells == 1 ? "" : "s"));
  } else if (!result.is_finished) {
    control.warn("the search was stopped, so this predecessor is not proved to be the smallest");
  }
  return std::move(result.world);
}

}  // namespace lifelab
