#include <algorithm>
#include <array>
#include <utility>

#include <lifelab/predecessor.hpp>

#include "search/sat/annealer.hpp"
#include "search/sat/sparse_search.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/background.hpp"

namespace lifelab {
namespace {

// The annealer's odds were tuned on soups five generations back, and on small named patterns.
constexpr Annealer::Odds closest_odds{.wrong = 9, .live = 1};
constexpr Annealer::Odds sparse_odds{.wrong = 100, .live = 10};
constexpr Annealer::Odds pruning_odds{.wrong = 1e30, .live = 50};
constexpr int moves_per_cell = 30;
/// Of one walk, in cells recomputed: about half a second.
constexpr int most_walk_work = 8'000'000;

/// The first generation lies in the margin. Later ones may spread beyond it freely, and the last
/// must be exactly the target. The annealer is much the better at going far back and at saving
/// cells. The solver is better on large, crowded targets, and only it can prove anything.
class PredecessorFinder {
 public:
  /// Receives each better world, and its count of wrong cells.
  using Improve = std::function<void(const World&, std::int64_t)>;

  /// `live` has two states and some cells.
  PredecessorFinder(const World& live, int generations, const std::optional<BigInt>& margin,
                    const PredecessorOptions& options, Improve improve)
      : live_(live),
        generations_(generations),
        options_(options),
        improve_(std::move(improve)),
        // On an infinite axis, move the cells to the origin so that coordinates are small.
        away_{live.grid().width() == 0 ? live.bounds()->x : 0,
              live.grid().height() == 0 ? live.bounds()->y : 0},
        target_(live.moved(-away_.dx, -away_.dy)),
        empty_(live.with_cells_of({}).with_generation(earlier_generation(live, generations))),
        region_(*target_.bounds(), live.grid(), margin) {
    int cells = 0;
    int cone = 0;  // the cells that one move can change
    for (int generation = 0; generation < generations; ++generation) {
      layers_.push_back({solver_.add_variables(region_.size()), region_.size()});
      check_unknown_cells(cells += region_.size());
      region_.grow();
      const int side = 5 + 2 * std::min(generation, 200);
      cone += std::min(side * side, region_.size());
    }
    const std::array tables{Transition{live.rule(), is_odd(empty_.generation())}.table(),
                            Transition{live.rule(), !is_odd(empty_.generation())}.table()};
    rules_ = {implications_of(tables[0]), implications_of(tables[1])};
    check_formula_memory(cells, std::max(rules_[0].size(), rules_[1].size()));
    moves_ = std::min(moves_per_cell * layers_.front().size, most_walk_work / cone);
    annealer_.emplace(region_, layers_.front().size, generations, tables, target_);
  }

  /// Returns when it has the answer. `check` may end it earlier by throwing.
  void run(const std::function<void()>& check) {
    solver_.check = check;
    SparseSearch search{
        solver_, region_, {layers_.front()}, true, [&](const Literals& assumptions, int conflicts) {
          write_formula();
          return solver_.solve(assumptions, conflicts);
        }};
    const auto solve_some = [&] {
      if (search.step()) annealer_->jump_to(*search.best());
      report();
    };
    if (options_.closest) {
      approach();
    } else {
      walk(moves_, sparse_odds);
      while (!is_exact() && !search.is_done()) solve_some();
    }
    if (!is_exact()) return;
    for (const Annealer::Odds& odds : {sparse_odds, pruning_odds}) {
      annealer_->jump_to(annealer_->best());
      walk(moves_ / 3, odds);
    }
    if (!options_.smallest) return;
    search.adopt(annealer_->best());
    while (!search.is_done()) solve_some();
  }

 private:
  [[nodiscard]] bool is_exact() const { return annealer_->best_score().wrong == 0; }

  /// Returns once no cell is wrong, or one is and the solver has proved that one must be.
  void approach() {
    // The further back, the less the solver is likely to help, so the smaller its share.
    const std::int64_t delay = std::int64_t{generations_ - 1} * (generations_ - 1);
    const int conflicts = std::max(100, 20'000 / generations_ / generations_ / generations_);
    SatAnswer answer = SatAnswer::unknown;
    report();
    for (std::int64_t round = 0; annealer_->best_score().wrong > (answer == SatAnswer::no ? 1 : 0);
         ++round) {
      walk(moves_, closest_odds);
      if (is_exact() || answer == SatAnswer::no || round < delay) continue;
      write_formula();
      answer = solver_.solve({}, conflicts);
      if (answer == SatAnswer::yes)
        annealer_->jump_to(solved_cells(solver_, region_, layers_.front()));
      report();
    }
  }

  void walk(int moves, const Annealer::Odds& odds) {
    const int batch = 1 + moves_ / 256;
    for (int done = 0; done < moves; done += batch) {
      solver_.check();
      annealer_->walk(batch, odds);
      report();
    }
  }

  /// Runs the annealer's best and passes it on, if it is new and wanted.
  void report() {
    const Annealer::Score score = annealer_->best_score();
    if (score == reported_ || (score.wrong != 0 && !options_.closest)) return;
    reported_ = score;
    const World found = empty_.with_cells_of(World{annealer_->best()}).moved(away_);
    if ((lifelab::run(found, generations_, {.threads = 1}) ^ live_).population() != score.wrong)
      throw Error("the search's answer does not evolve as it should; this is a bug in lifelab");
    improve_(found, score.wrong);
  }

  void write_formula() {
    if (std::exchange(is_written_, true)) return;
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
  const PredecessorOptions& options_;
  Improve improve_;
  Offset away_;
  World target_;
  World empty_;
  std::array<std::vector<Implication>, 2> rules_;  // for the first step and the second
  CellRegion region_;
  SatSolver solver_;
  std::vector<Layer> layers_;
  bool is_written_ = false;
  std::optional<Annealer> annealer_;
  int moves_ = 0;  // in one walk
  std::optional<Annealer::Score> reported_;
};

}  // namespace

PredecessorResult search_predecessor(const World& world, const BigInt& generations,
                                     const PredecessorOptions& options, const Control& control) {
  const World live = with_two_states(world, "the search for a predecessor").with_info({});
  if (generations < 0) throw Error("the number of generations cannot be negative");
  if (options.margin.value_or(0) < 0) throw Error("a margin cannot be negative");
  if (options.smallest && options.closest)
    throw Error("a search gives either the smallest predecessor or the closest, not both");
  std::optional<BigInt> margin = options.margin;
  if (!margin && !world.grid().is_finite()) margin = generations + 2;
  if (generations == 0) return {.world = world, .is_finished = true, .margin = margin};
  check_unknown_cells(generations);
  if (live.empty()) {
    const World empty = live.with_generation(earlier_generation(live, generations));
    return {.world = empty.with_rule(world.rule()), .is_finished = true, .margin = margin};
  }

  PredecessorResult result{.margin = margin};
  const auto improve = [&](const World& found, std::int64_t wrong) {
    result = {.world = found.with_rule(world.rule()), .wrong_cells = wrong, .margin = margin};
    if (options.on_improvement) options.on_improvement(result);
  };
  try {
    PredecessorFinder{live, static_cast<int>(generations.to_int64()), margin, options, improve}.run(
        [&] {
          control.check({0, generations});
        });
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
    control.warn("the closest that was found has " +
                 describe_count(result.wrong_cells, "wrong cell"));
  } else if (!result.is_finished) {
    control.warn("the search was stopped, so this predecessor is not proved to be the smallest");
  }
  return std::move(result.world);
}

}  // namespace lifelab
