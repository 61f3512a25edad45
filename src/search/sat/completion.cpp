// A completion is a cycle of layers in which the fragment's cells are fixed. The formula also
// allows unrelated objects beside the fragment. Each that appears is ruled out by further clauses.
#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include <lifelab/search.hpp>

#include "search/finds.hpp"
#include "search/sat/sparse_search.hpp"
#include "search/searcher.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

Cells cells_in_state_one(const std::vector<Cell>& places) {
  Cells cells;
  for (const Cell& place : places) cells.push_back({place});
  return in_order(std::move(cells));
}

/// The cells that must be live and dead, relative to the top left of their bounds.
struct Fragment {
  Fragment(const World& world, const std::optional<Rule>& other_rule) {
    const World on =
        with_two_states(other_rule ? world.with_rule(*other_rule) : world, "a completion");
    if (world.grid() != Grid::plane()) throw Error("searches run on the plane");
    if (on.empty()) throw Error("the fragment has no live cells");
    rule = on.rule();
    if (Stepper{rule}.blinks() && is_odd(world.generation()))
      throw Error("the rule's background blinks, so the fragment must be in an even generation");
    World off;
    for (const int state : {4, 8, 10, 12}) {  // the dead states of History's and Super's marks
      if (state < world.rule().states()) off |= world.in_state(state).places();
    }
    const Window bounds = *(on.places() | off).bounds();
    check_unknown_cells(bounds.width * bounds.height);
    origin = {bounds.x, bounds.y};
    window = {0, 0, bounds.width, bounds.height};
    live = list_cells(on, origin);
    dead = list_cells(off, origin);
  }

  Rule rule;
  Offset origin;
  Window window;
  Cells live;
  Cells dead;
};

class Completion final : public Searcher {
 public:
  Completion(Fragment fragment, const CompletionQuery& query, const SearchOptions& options)
      : fragment_(std::move(fragment)),
        options_(options),
        period_(query.period),
        stepper_(fragment_.rule),
        finds_({period_, [this](const Orbit& orbit) { return is_completion(orbit); }}, options),
        region_(fragment_.window, Grid::plane(), query.margin),
        rules_{implications_of(Transition{stepper_.rule(), false}.table()),
               implications_of(Transition{stepper_.rule(), true}.table())} {
    check_unknown_cells(BigInt{period_} * region_.size());
    check_formula_memory(period_ * region_.size(), std::max(rules_[0].size(), rules_[1].size()),
                         options.memory);
    for (int phase = 0; phase < period_; ++phase)
      layers_.push_back({solver_.add_variables(region_.size()), region_.size()});
    region_.grow();
    sparse_.emplace(solver_, region_, layers_, options.smallest,
                    [this](const Literals& assumptions, int conflicts) {
                      return solve_related(assumptions, conflicts);
                    });
    status.space =
        fmt::format("{} that completes the fragment within a margin of {} in {}",
                    period_ == 1 ? "still life" : fmt::format("period-{} oscillator", period_),
                    query.margin, abbreviate(fragment_.rule.to_string()));
  }

  void run(const Receiver& receive, const Control& control) override {
    solver_.check = [&] { control.check({status.tasks_done, 0}); };
    for (bool wants_more = true; wants_more && !status.is_finished;) {
      std::optional<Cells> found;
      try {
        write_formula();
        found = options_.all ? next_of_all() : next_sparser();
        ++status.tasks_done;
      } catch (const StoppedError&) {
        if (options_.all || options_.smallest || !sparse_->best()) return;
        found = cells_in_state_one(*sparse_->best());  // only the thinning was cut short
        status.is_finished = true;
      }
      if (!found) continue;
      const VerifiedFind find = finds_.verify(*found);
      if (options_.all && !apgcodes_.insert(find.apgcode).second) continue;
      ++status.count;
      const World named = finds_.world(find);
      wants_more = receive(world_of(*found, named).moved(fragment_.origin).with_info(named.info()));
    }
  }

 private:
  [[nodiscard]] bool is_completion(const Orbit& orbit) const {
    const Cells& first = orbit.phases.front();
    return orbit.period() == period_ && !orbit.moves() && without(fragment_.live, first).empty() &&
           !overlap(fragment_.dead, first);
  }

  [[nodiscard]] Literal is_live(const Cell& cell, int phase = 0) const {
    return layers_[phase].is_live(region_.number_of(cell));
  }

  /// A stop leaves the formula incomplete, but writing a clause twice is harmless.
  void write_formula() {
    if (is_written_) return;
    for (const Cell& cell : fragment_.live) solver_.add({is_live(cell)});
    for (const Cell& cell : fragment_.dead) solver_.add({-is_live(cell)});
    for (int phase = 0; phase < period_; ++phase) {
      write_step(solver_, region_, rules_[phase % 2], layers_[phase], region_.size(),
                 [&](int cell) { return layers_[(phase + 1) % period_].is_live(cell); });
      if (phase == 0 || period_ % phase != 0 || (stepper_.blinks() && phase % 2 != 0)) continue;
      Literals differences;  // from the first phase, or the period would be shorter
      for (int cell = 0; cell < layers_[0].size; ++cell) {
        const Literal differs = differences.emplace_back(solver_.add_variables(1));
        solver_.add({-differs, layers_[0].is_live(cell), layers_[phase].is_live(cell)});
        solver_.add({-differs, -layers_[0].is_live(cell), -layers_[phase].is_live(cell)});
      }
      solver_.add(differences);
    }
    is_written_ = true;
  }

  std::optional<Cells> next_sparser() {
    const bool is_better = sparse_->step();
    status.is_finished = sparse_->is_done();
    if (!sparse_->best() || !(options_.smallest ? is_better : status.is_finished)) return {};
    return cells_in_state_one(*sparse_->best());
  }

  std::optional<Cells> next_of_all() {
    status.is_finished = solve_related({}, any_conflicts) == SatAnswer::no;
    if (status.is_finished) return {};
    Cells found = cells_in_state_one(solved_cells(solver_, region_, layers_[0]));
    Literals other = exactly(found);
    for (Literal& literal : other) literal = -literal;
    solver_.add(other);
    return found;
  }

  /// The assumptions under which the first phase is `cells`.
  [[nodiscard]] Literals exactly(const Cells& cells) const {
    Literals literals;
    for (int cell = 0; cell < layers_[0].size; ++cell)
      literals.push_back(layers_[0].is_live(cell) * (state_at(cells, region_.cell(cell)) * 2 - 1));
    return literals;
  }

  /// Finds a solution in which each strict object has a cell of the fragment. The assumptions must
  /// still hold if objects are removed.
  SatAnswer solve_related(const Literals& assumptions, int conflicts) {
    constexpr int most_rejections = 20;
    std::optional<Cells> related;  // the last solution without its unrelated objects
    for (int round = 0; conflicts == any_conflicts || round < most_rejections; ++round) {
      if (!related || solver_.solve(exactly(*related), conflicts) != SatAnswer::yes) {
        const SatAnswer answer = solver_.solve(assumptions, conflicts);
        if (answer != SatAnswer::yes) return answer;
      }
      Orbit orbit{};
      for (const Layer& layer : layers_)
        orbit.phases.push_back(cells_in_state_one(solved_cells(solver_, region_, layer)));
      related = orbit.phases.front();
      for (const Cells& object : strict_objects(orbit, stepper_)) {
        if (overlap(object, fragment_.live)) continue;
        rule_out(object, orbit);
        related = without(*related, object);
      }
      if (related == orbit.phases.front()) return SatAnswer::yes;
    }
    return SatAnswer::unknown;
  }

  /// Rejects `orbit`, and other solutions that have an unrelated object where it has this one.
  void rule_out(Cells object, const Orbit& orbit) {
    std::set<Cell> envelope;
    bool is_isolated = true;
    for (int phase = 0; phase < period_; ++phase) {
      envelope.insert(object.begin(), object.end());
      const bool is_odd_phase = orbit.is_odd_at(phase);
      is_isolated &=
          stepper_.is_isolated(object, without(orbit.phases[phase], object), is_odd_phase);
      object = stepper_.next(object, is_odd_phase);
    }
    // Whether an isolated object is unrelated depends only on the cells within its reach.
    const Literal is_inhabited = solver_.add_variables(1);
    Literals change;
    Literals link{-is_inhabited};
    for (int number = 0; number < layers_[0].size; ++number) {
      const Cell cell = region_.cell(number);
      const Box reach = Box{cell, cell}.widened(out_of_reach - 1);
      const bool is_near = std::ranges::any_of(envelope, [&](Cell c) { return reach.contains(c); });
      for (int phase = 0; phase < period_ && (is_near || !is_isolated); ++phase) {
        const Literal live = layers_[phase].is_live(number);
        change.push_back(state_at(orbit.phases[phase], cell) != 0 ? -live : live);
        if (envelope.contains(cell)) solver_.add({-live, is_inhabited});
        if (!envelope.contains(cell) || state_at(fragment_.live, cell) != 0) link.push_back(live);
      }
    }
    solver_.add(change);
    solver_.add(link);  // whatever else lives there needs a link to the outside
  }

  Fragment fragment_;
  SearchOptions options_;
  int period_;
  Stepper stepper_;
  Finds finds_;
  CellRegion region_;
  std::array<std::vector<Implication>, 2> rules_;  // for even and odd phases
  SatSolver solver_;
  std::vector<Layer> layers_;
  bool is_written_ = false;
  std::optional<SparseSearch> sparse_;
  std::unordered_set<std::string> apgcodes_;
};

}  // namespace

Search complete(const World& fragment, const CompletionQuery& query, const SearchOptions& options) {
  if (!options.checkpoint.empty() || options.parts != 1)
    throw Error("a completion cannot use a checkpoint, or be split into parts");
  if (query.period < 1) throw Error("the period must be at least 1");
  Fragment cells{fragment, query.rule};
  if (Stepper{cells.rule}.blinks() && query.period % 2 != 0)
    throw Error("the rule's background blinks, so the period must be even");
  SearchOptions own = options;
  own.rule = cells.rule;
  return Search{std::make_unique<Completion>(std::move(cells), query, own)};
}

}  // namespace lifelab
