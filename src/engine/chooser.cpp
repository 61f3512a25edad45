#include "engine/chooser.hpp"

#include <algorithm>
#include <cassert>
#include <new>
#include <utility>

#include "engine/chooser_constants.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {
namespace {

/// Thrown by `EngineContext::check_stop` to stop the run.
struct StoppedBetweenReports {};

std::vector<const EngineRow*> candidates_for(Engine wanted, const Rule& rule, const Grid& grid) {
  check_range_fits(rule, grid);
  if (wanted != Engine::automatic) return {&row_of(wanted, rule, grid)};
  std::vector<const EngineRow*> rows;
  for (const EngineRow& row : engine_table(rule)) {
    if (row.traits.prospect != nullptr && row.runs(rule, grid)) rows.push_back(&row);
  }
  return rows;
}

/// Runs `work`, and abandons it if memory runs out.
template <typename Work>
void within_memory(const Work& work) {
  try {
    work();
  } catch (const MemoryError&) {
    // The active engine continues without a challenger.
  } catch (const std::bad_alloc&) {
  }
}

}  // namespace

Chooser::Runner::Runner(const EngineRow& chosen, const StateTree& cells, BigInt first,
                        const EngineContext& settings)
    : row(chosen), context(settings), start(std::move(first)) {
  context.starts_odd = settings.starts_odd != is_odd(start);
  context.engine_name = row.name;
  engine = row.traits.make(cells, context);
}

void Chooser::Runner::advance_to(const BigInt& target, const ProgressCallback& on_progress) const {
  engine->advance_to(target - start, [&](const BigInt& own) { return on_progress(start + own); });
}

Chooser::Chooser(StateTree cells, Engine wanted, const EngineContext& context)
    : candidates_(candidates_for(wanted, context.rule, context.grid)),
      context_(context),
      waiting_(std::move(cells)) {
  context_.check_stop = [this] {
    if (!context_.is_sliced && !(*on_progress_)(generation())) throw StoppedBetweenReports{};
  };
}

const EngineRow& Chooser::first_choice(const BigInt& generations) const {
  if (candidates_.size() == 1) return *candidates_.front();
  const auto fits = [&](const EngineRow& row) {
    return row.traits.learns || could_fit(row, waiting_);
  };
  const EngineRow& usual = **std::ranges::find_if(
      candidates_, [](const EngineRow* row) { return row->traits.suits == nullptr; });
  for (const EngineRow* row : candidates_) {
    if (row->traits.suits == nullptr || !fits(*row)) continue;
    if (row->traits.suits(waiting_, generations, context_) || !fits(usual)) return *row;
  }
  return usual;
}

bool Chooser::could_fit(const EngineRow& row, const Profile& pattern) const {
  return row.traits.prospect(pattern, context_).bytes <= static_cast<double>(context_.memory);
}

/// The active engine's variant, or null. A variant needs more memory than its parent.
const EngineRow* Chooser::variant() const {
  if (has_run_out_of_memory_) return nullptr;
  for (const EngineRow& row : engine_table(context_.rule)) {
    if (row.traits.variant_of == &runner_->row.traits) return &row;
  }
  return nullptr;
}

void Chooser::start(const EngineRow& row) {
  if (runner_) {
    waiting_ = Profile{cells()};
    waiting_generation_ = generation();
    runner_.reset();
  }
  runner_ = std::make_unique<Runner>(row, waiting_.states(), waiting_generation_, context_);
  context_.pace = {};
  schedule_.set_active(row);
  const Profile pattern = std::exchange(waiting_, {});
  if (row.traits.variant_of != nullptr) return;  // it keeps its parent's rivals
  for (const EngineRow* rival : candidates_) {
    const bool is_next = rival != &row;
    schedule_.add_rival(*rival,
                        is_next ? rival->traits.prospect(pattern, context_).setup_seconds : 0);
    if (is_next && rival->traits.learns && pattern.is_soup()) schedule_.begin_with_soup();
  }
}

void Chooser::advance_to(const BigInt& target, const ProgressCallback& on_progress) {
  assert(target >= generation());
  on_progress_ = &on_progress;
  if (interrupted_challenge_ && interrupted_challenge_->challenger->generation() > target)
    interrupted_challenge_.reset();
  try {
    run(target, on_progress);
  } catch (const StoppedBetweenReports&) {
    // The engine still holds the last complete generation.
  }
}

void Chooser::run(const BigInt& target, const ProgressCallback& on_progress) {
  const EngineRow* row = runner_ ? &runner_->row : &first_choice(target - generation());
  if (candidates_.size() == 1) {
    if (!runner_) start(*row);
    return runner_->advance_to(target, on_progress);
  }
  // When an engine runs out of memory, try another, until all have failed at the same generation.
  std::vector<const EngineRow*> untried;
  for (std::optional<BigInt> stuck_at;;) {
    try {
      if (!runner_ || &runner_->row != row) start(*row);
      const EngineRow* const next = run_automatic(target, on_progress);
      if (next == nullptr) return schedule_.expect_more_calls();
      row = next;
    } catch (const MemoryError&) {
      has_run_out_of_memory_ = true;
      if (std::exchange(stuck_at, generation()) != generation()) untried = candidates_;
      std::erase(untried, runner_ ? &runner_->row : row);
      std::erase_if(untried, [&, present = Profile{cells()}](const EngineRow* other) {
        return !could_fit(*other, present);
      });
      if (untried.empty()) throw;
      row = untried.front();
    }
  }
}

/// Runs until the target or a stop, and returns null. Returns earlier with the active engine's
/// variant if that should take over.
const EngineRow* Chooser::run_automatic(const BigInt& target, const ProgressCallback& on_progress) {
  bool continues = true;
  const ProgressCallback relay = [&](const BigInt& generation) {
    return continues = on_progress(generation);
  };
  const bool has_just_taken_over =
      runner_->row.traits.variant_of != nullptr && runner_->engine->generation() == 0;
  const bool is_eager = context_.tuning.always_switches && !has_just_taken_over;
  while (continues && generation() < target) {
    if (std::optional<Challenge> challenge = std::exchange(interrupted_challenge_, {})) {
      hold_challenge(std::move(*challenge), target, relay);
    } else if (is_eager && variant() != nullptr) {
      return variant();
    } else if (auto turn = schedule_.due(target - generation(), is_eager)) {
      hold_challenge({*turn}, target, relay);
    }
    if (!continues || generation() == target) break;
    if (run_active(target, relay)) return variant();
  }
  return nullptr;
}

/// Runs the active engine until a challenge is due or its variant wants to take over. Returns
/// whether it was the variant.
bool Chooser::run_active(const BigInt& target, const ProgressCallback& on_progress) {
  const EngineRow* const next = variant();
  std::optional<Pace> pace;
  BigInt reached = generation();
  schedule_.resume(reached, now());
  runner_->advance_to(target, [&](const BigInt& generation) {
    const bool is_measured = schedule_.observe(generation, now());
    if (!on_progress(generation)) return false;
    if (next != nullptr && std::exchange(reached, generation) != generation)
      pace = next->traits.takes_over(*runner_->engine, target - generation, runner_->context);
    return !pace && !(is_measured && schedule_.due(target - generation, false));
  });
  if (pace) context_.pace = *pace;
  return pace.has_value();
}

void Chooser::hold_challenge(Challenge challenge, const BigInt& target,
                             const ProgressCallback& on_progress) {
  const double began = now();
  const double earlier_seconds = challenge.setup_seconds + challenge.racing_seconds;
  Verdict verdict = Verdict::lost;
  within_memory([&] {
    if (!challenge.challenger) prepare(challenge, target);
    if (challenge.challenger) verdict = race(challenge, target, on_progress);
  });
  if (verdict == Verdict::interrupted) {
    interrupted_challenge_ = std::move(challenge);
    return;
  }
  const bool is_won = verdict == Verdict::won;
  if (is_won) std::swap(runner_, challenge.challenger);
  challenge.challenger.reset();
  schedule_.record(challenge.turn, earlier_seconds + (now() - began),
                   challenge.prospect.setup_seconds, is_won);
  if (!is_won) return;
  runner_->context.memory = context_.memory;
  schedule_.set_active(runner_->row, challenge.meter);
  on_progress(generation());
}

/// Creates the challenger, unless it has no chance of winning.
void Chooser::prepare(Challenge& challenge, const BigInt& target) {
  const double began = now();
  const EngineRow& row = *challenge.turn.rival;
  Profile present{cells()};
  const Prospect& prospect = challenge.prospect = row.traits.prospect(present, context_);
  // Both engines are in memory at once, and the rival needs room to double.
  const auto memory = static_cast<double>(context_.memory);
  if (2 * prospect.bytes > memory) return;
  challenge.rate_to_beat = schedule_.rate_to_beat(row, present, target - generation());
  const bool could_win = prospect.setup_seconds <= challenge.turn.allowance &&
                         prospect.best_rate > challenge.rate_to_beat;
  if (!could_win && !context_.tuning.always_switches) return;
  if (2 * prospect.bytes > memory - runner_->engine->bytes()) runner_->engine->drop_caches();
  EngineContext context = context_;
  context.memory = static_cast<std::uint64_t>(std::max(memory - runner_->engine->bytes(), 1.0));
  challenge.challenger =
      std::make_unique<Runner>(row, std::exchange(present, {}).states(), generation(), context);
  challenge.setup_seconds = now() - began;
}

Chooser::Verdict Chooser::race(Challenge& challenge, const BigInt& target,
                               const ProgressCallback& on_progress) {
  const double began = now();
  const Runner& challenger = *challenge.challenger;
  const BigInt present = generation();
  RateMeter& meter = challenge.meter;
  const double bar = challenge.rate_to_beat;
  const auto leads = [&] { return meter.latest_rate() > bar || context_.tuning.always_switches; };
  const double seconds_left =
      challenge.turn.allowance - challenge.setup_seconds - challenge.racing_seconds;
  bool is_over = false;
  meter.resume(challenger.generation(), began);
  challenger.advance_to(target, [&](const BigInt& generation) {
    const bool is_measured = meter.observe(generation, now());
    const bool has_time = now() - began < seconds_left;
    const bool needs_more =
        challenger.row.traits.learns
            ? has_time
            : meter.measurements() < (has_time ? choosing::steady_measurements : 1);
    is_over = (is_measured && leads()) || !needs_more;
    return on_progress(present) && !is_over;
  });
  challenge.racing_seconds += now() - began;
  if (context_.is_sliced && !is_over && challenger.generation() < target)
    return Verdict::interrupted;
  // A learner's last steps before the target are short and understate its speed.
  const double average_rate =
      (challenger.generation() - present).to_double() / challenge.racing_seconds;
  return leads() || average_rate > bar ? Verdict::won : Verdict::lost;
}

}  // namespace lifelab
