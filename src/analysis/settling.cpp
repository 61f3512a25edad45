#include "analysis/settling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <lifelab/stability.hpp>

#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

constexpr std::int64_t short_look_samples = 36;
constexpr double most_leaves_in_place = 0x1p19;
constexpr double most_leaves_spread = 0x1p17;

constexpr int long_look_stride = 4;

double leaves_of(const World& world) { return std::max(cells_of(world).leaves(), 1.0); }

bool has_spread(const World& start, const World& world) {
  const Window then = start.bounds().value_or(Window{});
  const Window now = world.bounds().value_or(Window{});
  return now.width + now.height > 2 * (then.width + then.height) + 64;
}

/// Whether the last population is about where the two before it point.
bool is_steady(std::span<const World> history) {
  if (history.size() < 3) return true;
  const auto last = history.last(3);
  const auto slope = [&](int i) {
    return (last[i + 1].population() - last[i].population()).to_double() /
           (last[i + 1].generation() - last[i].generation()).to_double();
  };
  const double miss =
      (slope(1) - slope(0)) * (last[2].generation() - last[1].generation()).to_double();
  return std::abs(miss) < 0.15 * last[2].population().to_double();
}

}  // namespace

Settling::Settling(std::vector<World> known, Plan plan, AnalysisContext context)
    : plan_(std::move(plan)),
      context_(std::move(context)),
      history_(std::move(known)),
      given_before_(std::max<std::ptrdiff_t>(std::ssize(history_) - 1, 1)),
      driver_(history_.back(), context_.options()) {
  if (plan_.limit < 0) throw Error(fmt::format("a limit cannot be negative: {}", plan_.limit));
}

std::optional<BigInt> Settling::period() const {
  if (!stable_) return std::nullopt;
  if (ash_) return ash_->period();
  return cycle_->shift == Offset{} ? cycle_->period : 1;
}

void Settling::search() {
  // The time to the next look is the run so far divided by `spacing`. Looks are rarer off the
  // plane, where the engines watch for a cycle themselves and a look only finds a short one sooner.
  const int spacing = start().grid() == Grid::plane() ? 4 : 2;
  try {
    while (true) {
      const World world = driver_.world();
      remember(world);
      context_.set_progress({generations_run(), plan_.limit});
      if (plan_.largest && world.population() > *plan_.largest) return;
      look(world);
      if (growth_ && plan_.outlasts_growth) advance_to(plan_.limit);
      if (stable_ || growth_ || generations_run() >= plan_.limit) return;
      const BigInt interval = std::max<BigInt>(generations_run() / spacing, 64);
      advance_to(std::min(generations_run() + interval, plan_.limit));
    }
  } catch (const AnalysisContext::Stopped&) {
    // What is known so far stands.
  }
}

void Settling::advance_to(const BigInt& generations) {
  Chooser& engine = driver_.chooser();
  const BigInt skipped = generations_run() - engine.generation();
  const auto has_cycle = [&] {
    return start().grid() != Grid::plane() && engine.known_period() != 0;
  };
  while (generations_run() < generations && !has_cycle()) {
    const BigInt before = engine.generation();
    engine.advance_to(generations - skipped, [&](const BigInt& reached) {
      context_.set_progress({skipped + reached, plan_.limit});
      const bool pauses = reached != before && plan_.is_save_due && plan_.is_save_due();
      return context_.goes_on() && !pauses && !has_cycle();
    });
    context_.check();
    if (plan_.is_save_due && plan_.is_save_due()) plan_.save(driver_.world());
  }
}

/// Keeps the worlds of the last few looks, so that the search for the first stable generation can
/// go back to one of them and need not run again from the start.
void Settling::remember(const World& world) {
  if (world.generation() != history_.back().generation()) history_.push_back(world);
  const double room = static_cast<double>(resolved(context_.options()).memory) / 16;
  const std::ptrdiff_t kept = given_before_ + (leaves_of(world) * bytes_per_leaf < room ? 4 : 1);
  while (std::ssize(history_) > kept) history_.erase(history_.begin() + given_before_);
}

/// Tests `world` for a cycle, ash or growth. A short look counts the population of each of the next
/// few generations. A long look, made each time the run has doubled its age, goes much further, to
/// find long periods and growth.
void Settling::look(const World& world) {
  if (world.grid() != Grid::plane()) {
    if (const BigInt period = driver_.chooser().known_period(); period != 0)
      return settle_in({period});
    look_ahead(world, short_look_samples, 1);
    if (stable_ || generations_run() < plan_.limit) return;
    // The limit is reached, and no cycle has shown. How soon one shows depends on the engine, which
    // `auto` chooses by the clock. So search once more, in a way that always gives the same
    // verdict.
    if (const auto cycle = find_return(world, plan_.limit, context_)) settle_in(*cycle);
    return;
  }
  const bool is_long_look_due =
      generations_run() >= next_long_look_ || generations_run() >= plan_.limit;
  const double most_leaves = has_spread(start(), world) ? most_leaves_spread : most_leaves_in_place;
  if (leaves_of(world) >
      (is_long_look_due || generations_run() == 0 ? most_leaves : plan_.look_work / 512))
    return;
  try {
    look_ahead(world, short_look_samples, 1);
    if (stable_ || !is_long_look_due) return;
    next_long_look_ = 2 * generations_run();
    look_ahead(world, long_look_samples(world), long_look_stride);
  } catch (const MemoryError&) {
    // HashLife may well go on with a world that is too large to look at.
  }
}

/// How many populations a long look takes. It costs the samples times the world's leaves, and that
/// work is rationed by what the look could find. A world that stays in place may be one oscillator
/// with a long period, so it gets the most. One that spreads steadily may be a gun or a puffer. One
/// that spreads unevenly is chaotic so far, and would show no trend, so it gets the least.
std::int64_t Settling::long_look_samples(const World& world) const {
  constexpr double fewest_samples = 32;
  constexpr double most_samples = 0x1p20;
  double work = plan_.look_work * 16;
  if (has_spread(start(), world)) work = plan_.look_work / (is_steady(history_) ? 1 : 32);
  // A look is also no longer than half the run so far, so that looking never outweighs running.
  const double half_the_past = generations_run().to_double() / 2 / long_look_stride;
  return static_cast<std::int64_t>(
      std::max(std::min({half_the_past, work / leaves_of(world), most_samples}), fewest_samples));
}

void Settling::look_ahead(const World& world, std::int64_t samples, int stride) {
  const Probe seen = probe(world, samples, stride, context_);
  if (seen.cycle) return settle_in(*seen.cycle);
  if (world.grid() != Grid::plane()) return;
  const auto trend = trend_of(seen.populations);
  const bool is_long = stride == long_look_stride;
  if (trend && trend->degree == 0) {
    // Cells that come back turned have the same population, so a period can be four times as long.
    const std::int64_t period = std::lcm<std::int64_t>(4, trend->lag * stride);
    try_ash(world, period);
    if (!stable_ && is_long) try_ash(world, 4 * period);
  } else if (trend && is_long) {
    growth_ = confirm_growth(world, seen, *trend, context_);
  }
  // With oscillators of many different periods, the population repeats only after more samples than
  // the look took. So try for ash even without a trend.
  if (is_long && !stable_ && !growth_ && samples >= 1024 &&
      world.population() * samples < 1 << 30) {
    try_ash(world, samples / 16);
  }
}

void Settling::try_ash(const World& world, std::int64_t longest_period) {
  if (leaves_of(world) * static_cast<double>(longest_period) > plan_.look_work) return;
  auto ash = Ash::of(world, longest_period, context_);
  if (!ash) return;
  stable_ = ash->first_generation(history_, context_);
  ash_ = std::move(ash);
}

void Settling::settle_in(const Cycle& multiple) {
  const Cycle cycle = shortest_cycle(history_.back(), multiple, context_);
  stable_ = start_of_cycle(history_, cycle, context_);
  cycle_ = cycle;
}

Outcome run_until_stable(World world, const BigInt& limit, const SimulationOptions& options,
                         const std::stop_token& stop, const ProgressHandler& on_progress) {
  Settling settling{
      {std::move(world)}, {.limit = limit, .outlasts_growth = true}, {options, stop, on_progress}};
  settling.search();
  return {settling.world(), settling.period()};
}

}  // namespace lifelab
