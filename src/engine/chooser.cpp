#include "engine/chooser.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// Carries a stop out of `EngineContext::check_stop`.
struct StoppedBetweenReports {};

/// Only `tiles` runs a strip or a tube.
bool has_one_candidate(const Grid& grid) { return !grid.is_finite() && grid != Grid::plane(); }

/// Runs `work`, or as much of it as there is memory for.
template <typename Work>
void within_memory(const Work& work) {
  try {
    work();
  } catch (const MemoryError&) {
    // The engine at work goes on alone.
  } catch (const std::bad_alloc&) {
  }
}

}  // namespace

Chooser::Runner::Runner(Engine name, const Quadtree& cells, BigInt first,
                        const EngineContext& settings)
    : context(settings), start(std::move(first)) {
  context.starts_odd = settings.starts_odd != is_odd(start);
  engine = make_engine(name, cells, context);
}

void Chooser::Runner::advance_to(const BigInt& target, const ProgressCallback& on_progress) const {
  engine->advance_to(target - start, [&](const BigInt& own) { return on_progress(start + own); });
}

Chooser::Chooser(Quadtree cells, Engine wanted, const EngineContext& context)
    : wanted_(wanted == Engine::automatic && has_one_candidate(context.grid) ? Engine::tiles
                                                                             : wanted),
      context_(context),
      waiting_(std::move(cells)) {
  check_engine(wanted, context.grid);
  context_.check_stop = [this] {
    if (!(*on_progress_)(generation())) throw StoppedBetweenReports{};
  };
}

Engine Chooser::name() const {
  if (runner_) return runner_->engine->name();
  return wanted_ != Engine::automatic ? wanted_ : first_engine(waiting_, 0, context_);
}

void Chooser::start(Engine engine) {
  if (runner_) {
    waiting_ = cells();
    waiting_generation_ = generation();
    runner_.reset();
  }
  runner_ = std::make_unique<Runner>(engine, waiting_, waiting_generation_, context_);
  if (wanted_ == Engine::automatic) {
    const Engine rival = rival_of(engine, context_.grid);
    least_allowance_ = prospect_of(rival, waiting_, context_).setup_seconds;
    began_as_soup_ = rival == Engine::hashlife && is_soup(waiting_);
  }
  waiting_ = {};
  meter_ = {};
}

void Chooser::advance_to(const BigInt& target, const ProgressCallback& on_progress) {
  on_progress_ = &on_progress;
  try {
    run(target, on_progress);
  } catch (const StoppedBetweenReports&) {
    // The cells are those of the last whole generation.
  }
}

void Chooser::run(const BigInt& target, const ProgressCallback& on_progress) {
  if (wanted_ != Engine::automatic) {
    if (!runner_) start(wanted_);
    return runner_->advance_to(target, on_progress);
  }
  Engine engine = runner_ ? name() : first_engine(waiting_, target - generation(), context_);
  // An engine that runs out of memory hands over to the other, until one gets nowhere.
  for (std::optional<BigInt> stuck_at;;) {
    try {
      if (!runner_ || name() != engine) start(engine);
      run_automatic(target, on_progress);
      is_first_call_ = false;
      return;
    } catch (const MemoryError&) {
      engine = rival_of(runner_ ? name() : engine, context_.grid);
      const bool could_fit =
          prospect_of(engine, cells(), context_).bytes <= static_cast<double>(context_.memory);
      if (!could_fit || std::exchange(stuck_at, generation()) == generation()) throw;
    }
  }
}

void Chooser::run_automatic(const BigInt& target, const ProgressCallback& on_progress) {
  bool goes_on = true;
  const ProgressCallback relay = [&](const BigInt& generation) {
    return goes_on = on_progress(generation);
  };
  while (goes_on && generation() < target) {
    if (trial_allowance(target - generation()) >= least_allowance_ ||
        context_.tuning.always_switches) {
      hold_trial(target, relay);
      if (!goes_on || generation() == target) return;
    }
    meter_.resume(generation());
    runner_->advance_to(target, [&](const BigInt& generation) {
      const double before = meter_.seconds();
      const bool is_measured = meter_.observe(generation);
      seconds_run_ += meter_.seconds() - before;
      return relay(generation) &&
             !(is_measured && trial_allowance(target - generation) >= least_allowance_);
    });
  }
}

/// The seconds that a trial may take now: a share of the past, and a little of the future.
double Chooser::trial_allowance(const BigInt& remaining) const {
  if (meter_.rate() == 0 || seconds_run_ < next_trial_) return -1;
  const double seconds_left = remaining.to_double() / meter_.rate();
  // HashLife starts slowly and can speed up without bound, so it alone can make a vast run
  // possible. It gets longer trials then, and is left in peace for a while.
  const bool is_vast = seconds_left > 30 * seconds_run_;
  if (name() == Engine::hashlife && seconds_run_ < (is_vast ? 10 : 0.08)) return -1;
  const bool tries_hashlife = rival_of(name(), context_.grid) == Engine::hashlife;
  const double share = tries_hashlife && seconds_left > 4 * seconds_run_ ? 0.3 : 0.12;
  // A long early trial of HashLife would fail on a soup, and put off the one that wins on its ash.
  const double advance = tries_hashlife ? 0.001 : std::min(0.03 * seconds_left, 0.02);
  const double allowance = share * seconds_run_ + advance - seconds_lost_;
  // Near the end there is nothing left to win, unless the caller comes back for more.
  return is_first_call_ ? std::min(allowance, seconds_left / 3) : allowance;
}

/// The generations a second with which the rival takes over.
double Chooser::rate_to_beat(const BigInt& target) const {
  if (name() != Engine::hashlife) return 1.15 * meter_.rate();  // less could be noise
  // HashLife would lose all that it knows, and may be about to speed up. So it stays until it has
  // had a third of the time that the rival needs to finish.
  return std::max(1.4 * meter_.rate(), (target - generation()).to_double() / (3 * seconds_run_));
}

bool Chooser::could_win(const Prospect& rival, const Quadtree& present, const BigInt& target,
                        double allowance) const {
  if (rival.setup_seconds > allowance || rival.best_rate < rate_to_beat(target)) return false;
  if (rival_of(name(), context_.grid) != Engine::hashlife) return true;
  // HashLife gains on a soup only long after it has burnt out.
  const BigInt remaining = target - generation();
  if (is_first_call_ && began_as_soup_ && remaining < 1 << 14) return false;
  return remaining >= 1 << 16 || !is_soup(present);
}

void Chooser::hold_trial(const BigInt& target, const ProgressCallback& on_progress) {
  const Stopwatch stopwatch;
  const double allowance = trial_allowance(target - generation());
  const Engine rival = rival_of(name(), context_.grid);
  std::unique_ptr<Runner> winner;
  Prospect prospect{};
  within_memory([&] {
    Quadtree present = cells();
    prospect = prospect_of(rival, present, context_);
    const auto memory = static_cast<double>(context_.memory);
    if (prospect.bytes > memory / 2) return;
    if (!context_.tuning.always_switches && !could_win(prospect, present, target, allowance))
      return;
    if (2 * prospect.bytes > memory - runner_->engine->bytes()) runner_->engine->drop_caches();
    EngineContext trial = context_;
    trial.memory = static_cast<std::uint64_t>(std::max(memory - runner_->engine->bytes(), 1.0));
    auto runner = std::make_unique<Runner>(rival, std::exchange(present, {}), generation(), trial);
    winner = race(std::move(runner), target, allowance - stopwatch.seconds(), on_progress);
  });
  if (winner) {
    runner_ = std::move(winner);
    runner_->context.memory = context_.memory;
    on_progress(generation());
  } else {
    seconds_lost_ += stopwatch.seconds();
  }
  // HashLife needs a longer trial each time; the others need only a later one.
  const double longer = (rival == Engine::hashlife ? 1.5 : 1) * stopwatch.seconds();
  least_allowance_ = std::max(longer, std::min(prospect.setup_seconds, 8 * allowance));
  next_trial_ = 2 * seconds_run_;
}

/// Returns `rival` if it wins.
std::unique_ptr<Chooser::Runner> Chooser::race(std::unique_ptr<Runner> rival, const BigInt& target,
                                               double seconds,
                                               const ProgressCallback& on_progress) {
  const Stopwatch stopwatch;
  const bool is_steady = rival->engine->name() != Engine::hashlife;
  const BigInt present = generation();
  RateMeter pace;
  const double bar = rate_to_beat(target);
  const auto leads = [&] { return pace.latest_rate() > bar || context_.tuning.always_switches; };
  pace.resume(present);
  rival->advance_to(target, [&](const BigInt& generation) {
    const bool is_measured = pace.observe(generation);
    if (!on_progress(present) || (is_measured && leads())) return false;
    const bool has_time = stopwatch.seconds() < seconds;
    return is_steady ? pace.measurements() < (has_time ? 4 : 1) : has_time;
  });
  // HashLife's last steps before the target are short, and say little about it.
  const double average_rate = (rival->generation() - present).to_double() / stopwatch.seconds();
  if (!leads() && average_rate <= bar) return nullptr;
  meter_ = pace;
  return rival;
}

}  // namespace lifelab
