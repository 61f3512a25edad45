#include <utility>

#include <lifelab/checkpointed_run.hpp>

#include "analysis/settling.hpp"
#include "job/stability_checkpoint.hpp"
#include "support/big_math.hpp"

namespace lifelab {

struct CheckpointedRun::State {
  State(World world, const BigInt& generations, const CheckpointedRunOptions& given)
      : options(given),
        // Only the search for stability needs the first cells again, and they may be large.
        start(given.until_stable ? world : world.cropped({})),
        total(generations),
        checkpoint(given.checkpoint.empty()
                       ? std::nullopt
                       : std::make_optional<Checkpoint>(given.checkpoint, given.simulation.memory)),
        simulation(
            checkpoint ? checkpoint->resume(world, start.generation() + total) : std::move(world),
            given.simulation) {}

  CheckpointedRunOptions options;
  World start;
  BigInt total;
  std::optional<Checkpoint> checkpoint;
  Simulation simulation;
  std::optional<Engine> search_engine;
  std::optional<BigInt> period;
  bool has_saved_search = false;

  [[nodiscard]] bool is_save_due() const { return checkpoint && checkpoint->is_due(); }
  void find_stable(const Control& control);
};

void CheckpointedRun::State::find_stable(const Control& control) {
  AnalysisContext context{options.simulation, control};
  std::vector<World> known{start};
  std::optional<StabilityCheckpoint> search;
  if (checkpoint) {
    search.emplace(*checkpoint, start, control.on_warning, options.simulation.memory);
    known = search->known_until(simulation.world());
    context.set_step_limit([&](const World& unstable) { return search->next_step(unstable); });
  } else if (simulation.generation() != start.generation()) {
    known.push_back(simulation.world());
  }
  Settling settling{
      std::move(known),
      {.limit = total,
       .outlasts_growth = true,
       .is_save_due = [this] { return is_save_due(); },
       .save = [&](const World& world) { checkpoint->save(world, control.on_warning); }},
      std::move(context)};
  std::exception_ptr failure;
  try {
    settling.search();
  } catch (...) {
    failure = std::current_exception();
  }
  simulation = Simulation{settling.world(), options.simulation};
  search_engine = settling.engine();
  period = settling.period();
  if (checkpoint) {
    checkpoint->save(simulation.world(), control.on_warning);
    if (period || (!failure && !control.is_stopped())) {
      search->remove();
    } else {
      has_saved_search = search->save();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

CheckpointedRun::CheckpointedRun(World start, const BigInt& generations,
                                 const CheckpointedRunOptions& options) {
  if (generations < 0)
    throw Error(
        fmt::format("{} generations are a negative number: Life runs only forward", generations));
  state_ = std::make_unique<State>(std::move(start), generations, options);
}

CheckpointedRun::CheckpointedRun(CheckpointedRun&& other) noexcept = default;
CheckpointedRun& CheckpointedRun::operator=(CheckpointedRun&& other) noexcept = default;
CheckpointedRun::~CheckpointedRun() = default;

void CheckpointedRun::finish(const Control& control) {
  if (!state_->options.until_stable) {
    advance(remaining(), control);
  } else if (!state_->period) {
    state_->find_stable(control);
  }
}

BigInt CheckpointedRun::advance(const BigInt& generations, const Control& control) {
  const BigInt before = done();
  const BigInt target = before + std::min(generations, remaining());
  const auto advance_until_pause = [&] {
    const BigInt from = done();
    BigInt reached;
    std::stop_source pause;
    state_->simulation.advance(target - from,
                               {pause.get_token(), [&](const Progress& progress) {
                                  control.report({from + progress.done, state_->total});
                                  // A save waits for the end of a step, since inside one there is
                                  // nothing new to save.
                                  const bool has_moved =
                                      std::exchange(reached, progress.done) != progress.done;
                                  if (control.is_stopped() || (has_moved && state_->is_save_due()))
                                    pause.request_stop();
                                }});
  };
  state_->search_engine.reset();
  while (done() != target && !control.is_stopped()) {
    try {
      advance_until_pause();
    } catch (...) {
      save(control);
      throw;
    }
    if (state_->is_save_due()) save(control);
  }
  if (control.is_stopped() || remaining() == 0) save(control);
  return done() - before;
}

void CheckpointedRun::save(const Control& control) {
  if (state_->checkpoint) state_->checkpoint->save(state_->simulation.world(), control.on_warning);
}

const Simulation& CheckpointedRun::simulation() const { return state_->simulation; }

BigInt CheckpointedRun::done() const {
  return simulation().generation() - state_->start.generation();
}

BigInt CheckpointedRun::remaining() const { return state_->total - done(); }

Engine CheckpointedRun::engine() const {
  return state_->search_engine ? *state_->search_engine : simulation().engine();
}

std::optional<BigInt> CheckpointedRun::period() const { return state_->period; }

std::optional<std::string> CheckpointedRun::checkpoint_failure() const {
  return state_->checkpoint ? state_->checkpoint->failure() : std::nullopt;
}

bool CheckpointedRun::has_saved_progress() const {
  return state_->has_saved_search || (state_->checkpoint && state_->checkpoint->has_moved());
}

}  // namespace lifelab
