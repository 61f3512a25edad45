#include "analysis/settling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <lifelab/stability.hpp>

#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

constexpr std::int64_t short_look_samples = 36;
constexpr double most_leaves_in_place = 0x1p19;
constexpr double most_leaves_spread = 0x1p17;

constexpr int long_look_stride = 4;
constexpr int first_long_look = 256;
constexpr int shortest_interval = 64;

/// Stepping a shorter flight is faster than a leap plus the looks after it.
constexpr int shortest_leap = 1 << 14;
/// Off the plane, ships can keep wrapping around. The engines find such a cycle, but only in a run
/// that no leap interrupts.
constexpr int most_leaps_on_grid = 64;

double leaves_of(const World& world) { return std::max(occupied_cells(world).leaves(), 1.0); }

bool has_spread(const World& start, const World& world) {
  const Window then = without_annotations(start).bounds().value_or(Window{});
  const Window now = world.bounds().value_or(Window{});
  return now.width + now.height > 2 * (then.width + then.height) + 64;
}

/// Whether the last population is close to the extrapolation of the previous two.
bool is_steady(std::span<const World> history) {
  if (history.size() < 3) return true;
  const auto last = history.last(3);
  const auto population = [&](int i) {
    return without_annotations(last[i]).population().to_double();
  };
  const auto slope = [&](int i) {
    return (population(i + 1) - population(i)) /
           (last[i + 1].generation() - last[i].generation()).to_double();
  };
  const double miss =
      (slope(1) - slope(0)) * (last[2].generation() - last[1].generation()).to_double();
  return std::abs(miss) < 0.15 * population(2);
}

}  // namespace

Settling::Settling(std::vector<World> known, Settings settings, AnalysisContext context)
    : settings_(std::move(settings)),
      context_(std::move(context)),
      history_(std::move(known)),
      pinned_(std::max<std::ptrdiff_t>(std::ssize(history_) - 1, 1)),
      driver_(std::make_unique<Driver>(history_.back(), context_.options())),
      next_long_look_(first_long_look) {
  if (settings_.limit < 0)
    throw Error(fmt::format("a limit cannot be negative: {}", settings_.limit));
}

std::optional<BigInt> Settling::period() const {
  if (!stable_) return std::nullopt;
  if (ash_) return ash_->period();
  return cycle_->moves() ? 1 : cycle_->period;
}

void Settling::search(const GivesUp& gives_up) {
  // The time to the next look is the age divided by `spacing`. Looks are rarer off the
  // plane, where most engines watch for a cycle themselves and a look only finds a short one
  // sooner.
  const int spacing = is_on_plane() ? 4 : 2;
  // A rule with a long range spreads as far in fewer generations.
  const int interval = std::max(shortest_interval / start().rule().range(), 1);
  try {
    while (true) {
      remember(driver_->world());
      const World world = without_annotations(history_.back());
      context_.set_progress({generations_run(), settings_.limit});
      if (settings_.largest && world.population() > *settings_.largest) return;
      look(world);
      if (growth_ && settings_.outlasts_growth) advance_to(settings_.limit);
      if (stable_ || growth_ || generations_run() >= settings_.limit) return;
      if (!flight_ && gives_up && gives_up(world, std::exchange(populations_seen_, {}))) return;
      BigInt next_look = generations_run() + std::max<BigInt>(age() / spacing, interval);
      if (flight_) {
        const bool is_last = flight_outlasts_search();
        // On the plane, looks are spaced by the length of the whole run and do not restart after a
        // leap: HashLife runs through many meetings faster than each could be examined.
        if (is_on_plane()) next_look = generations_run() + generations_run() / spacing;
        leap();
        if (is_last) return;
        next_look = std::max(next_look, generations_run() + interval);
      }
      advance_to(std::min(next_look, settings_.limit));
    }
  } catch (const StoppedError&) {
    if (!context_.is_stopped()) throw;  // otherwise keep the results found so far
  }
}

void Settling::advance_to(const BigInt& generations) {
  Chooser& engine = driver_->chooser();
  const BigInt skipped = generations_run() - engine.generation();
  const auto has_cycle = [&] { return !is_on_plane() && engine.known_period() != 0; };
  while (generations_run() < generations && !has_cycle()) {
    const BigInt before = engine.generation();
    engine.advance_to(generations - skipped, [&](const BigInt& reached) {
      context_.set_progress({skipped + reached, settings_.limit});
      const bool pauses = reached != before && settings_.is_save_due && settings_.is_save_due();
      return context_.should_continue() && !pauses && !has_cycle();
    });
    context_.check();
    if (settings_.is_save_due && settings_.is_save_due()) settings_.save(driver_->world());
  }
}

/// Whether the flight shows that no later look could find anything. Off the plane it may be part of
/// a cycle, whose period is then longer than the flight.
bool Settling::flight_outlasts_search() const {
  if (!flight_) return false;
  return !flight_->length ||
         *flight_->length > (is_on_plane() ? generations_left() : settings_.limit);
}

void Settling::leap() {
  const World predicted = std::exchange(flight_, {})->landing;
  // Only live cells are predicted, so a world with annotations must be run through the flight.
  const bool has_annotations = predicted.rule() != start().rule();
  driver_ =
      std::make_unique<Driver>(has_annotations ? history_.back() : predicted, context_.options());
  advance_to(predicted.generation() - start().generation());
  const World landing = driver_->world();
  history_.push_back(landing);
  // With both ends of the flight stored, the search for the first stable generation skips it too.
  if (has_room_for(landing, history_.size())) pinned_ = std::ssize(history_);
  landed_at_ = generations_run();
  next_long_look_ = first_long_look;
  ++leaps_;
}

bool Settling::has_room_for(const World& world, std::size_t copies) const {
  return leaves_of(world) * bytes_per_leaf * static_cast<double>(copies) <
         static_cast<double>(resolved(context_.options()).memory) / 4;
}

/// Keeps the worlds of the last few looks, so that the search for the first stable generation can
/// go back to one of them and need not run again from the start.
void Settling::remember(const World& world) {
  if (world.generation() != history_.back().generation()) history_.push_back(world);
  const std::ptrdiff_t kept = pinned_ + (has_room_for(world, 4) ? 4 : 1);
  while (std::ssize(history_) > kept) history_.erase(history_.begin() + pinned_);
}

/// Tests `world` for a cycle, ash or growth. A short look counts the population of each of the next
/// few generations. A long look, made each time the run has doubled its age, goes much further, to
/// find long periods and growth.
void Settling::look(const World& world) {
  if (!is_on_plane()) return look_on_grid(world);
  if (generations_run() < next_useful_look_) return;
  const bool is_long_look_due = age() >= next_long_look_ || generations_run() >= settings_.limit;
  const double most_leaves = has_spread(start(), world) ? most_leaves_spread : most_leaves_in_place;
  if (leaves_of(world) >
      (is_long_look_due || generations_run() == 0 ? most_leaves : settings_.look_work / 512))
    return;
  try {
    look_ahead(world, short_look_samples, 1);
    if (has_found() || !is_long_look_due) return;
    next_long_look_ = 2 * age();
    look_ahead(world, long_look_samples(world), long_look_stride);
  } catch (const MemoryError&) {
    // HashLife may still be able to run a world that is too large to examine.
  }
}

void Settling::look_on_grid(const World& world) {
  if (const BigInt period = driver_->chooser().known_period(); period != 0)
    return settle_in({period});
  look_ahead(world, short_look_samples, 1);
  if (!has_found() && age() >= next_long_look_ && may_leap_on_grid(world)) {
    next_long_look_ = 2 * age();
    // Long enough to identify the ships. Long cycles are left to the engines.
    look_ahead(world, std::min<std::int64_t>(long_look_samples(world), 512), long_look_stride);
  }
  if (stable_ || generations_run() < settings_.limit || flight_outlasts_search()) return;
  // The limit is reached and no cycle was found. How soon one is found depends on the engine, which
  // `auto` chooses by timing. So search once more, deterministically.
  if (const auto cycle = find_return(world, settings_.limit, context_)) settle_in(*cycle);
}

/// Whether there is room for a long flight, and so few cells that looking for one costs little.
bool Settling::may_leap_on_grid(const World& world) const {
  constexpr double most_leaves = 1024;
  const Grid& grid = world.grid();
  const bool has_room =
      !grid.is_finite() || std::max(grid.width(), grid.height()) >= shortest_leap / 2;
  return has_room && leaps_ < most_leaps_on_grid && leaves_of(world) <= most_leaves &&
         settings_.limit >= shortest_leap && !RuleDefinition::of(world.rule()).fills_empty_space();
}

/// How many populations a long look takes. Its cost is samples times the world's leaves, and the
/// budget depends on what it could find. A stationary world may be one oscillator with a long
/// period, so it gets the most. One that spreads steadily may be a gun or a puffer. One that
/// spreads unevenly is still chaotic and would show no trend, so it gets the least.
std::int64_t Settling::long_look_samples(const World& world) const {
  constexpr double fewest_samples = 32;
  const double most_samples = is_huge(world) ? 0x1p12 : 0x1p20;
  double work = settings_.look_work * 16;
  if (has_spread(start(), world)) work = settings_.look_work / (is_steady(history_) ? 1 : 32);
  // A look is also no longer than half the age, so that looking never costs more than running. The
  // last one gives the verdict, which a leap must not weaken.
  const BigInt past = generations_run() >= settings_.limit ? generations_run() : age();
  const double half_the_past = past.to_double() / 2 / long_look_stride;
  return static_cast<std::int64_t>(
      std::max(std::min({half_the_past, work / leaves_of(world), most_samples}), fewest_samples));
}

void Settling::look_ahead(const World& world, std::int64_t samples, int stride) {
  const Probe seen = probe(world, samples, stride, context_, settings_.largest);
  populations_seen_ = seen.populations;
  if (seen.cycle && !is_on_plane() && seen.cycle->moves())
    return circle_torus(world, *seen.cycle, samples * stride);
  if (seen.cycle) return settle_in(*seen.cycle);
  if (!is_on_plane() && !may_leap_on_grid(world)) return;
  const auto trend = trend_of(seen.populations);
  const bool is_long = stride == long_look_stride;
  if (trend && trend->degree == 0) {
    // Cells that recur rotated have the same population, so a period can be four times as long.
    const std::int64_t period = std::lcm<std::int64_t>(4, trend->lag * stride);
    try_ash(world, period);
    if (!has_found() && is_long) try_ash(world, 4 * period);
  } else if (trend && is_long && is_on_plane()) {
    GrowthVerdict verdict = confirm_growth(world, seen, *trend, context_);
    growth_ = std::move(verdict.growth);
    next_useful_look_ = generations_run() + verdict.lasts;
  }
  // With oscillators of many different periods, the population repeats only after more samples than
  // the look took. So try for ash even without a trend. At a longer range periods are long and
  // objects are few, so that pays much sooner.
  const int range = world.rule().range();
  const std::int64_t longest = samples * std::min(range * range, 16) / 16;
  if (is_long && !has_found() && longest >= 64 && world.population() * samples < 1 << 30)
    try_ash(world, longest);
}

/// Finds ash, or else a flight, if all of `world` is bodies.
void Settling::try_ash(const World& world, std::int64_t longest_period) {
  if (leaves_of(world) * static_cast<double>(longest_period) > settings_.look_work) return;
  auto all = Constellation::of(world.on(Grid::plane()), longest_period, context_);
  if (!all) return;
  auto length = all->time_to_meeting(shortest_leap, context_);
  if (!is_on_plane()) {
    if (all->ships().empty()) return;
    const auto to_edge = all->time_to_edge(world.grid());
    if (!length || (to_edge && *to_edge < *length)) length = to_edge;
  } else if (!length) {
    stable_ = all->first_generation(history_, context_);
    ash_ = std::move(all);
    return;
  }
  if (length && *length < shortest_leap) return;
  const BigInt time = std::min(length.value_or(settings_.limit), generations_left());
  flight_ = Flight{length, all->world_at(time).on(world.grid())};
}

void Settling::settle_in(const Cycle& multiple) {
  const Cycle cycle = shortest_cycle(without_annotations(history_.back()), multiple, context_);
  stable_ = start_of_cycle(history_, cycle, context_);
  cycle_ = cycle;
}

/// For a world that repeats with a shift on a torus. As with any cycle there, the period counts
/// only if it is within the limit, or within the generations that were `looked_at`.
void Settling::circle_torus(const World& world, const Cycle& cycle, std::int64_t looked_at) {
  const BigInt period = period_on_torus(world, cycle, context_);
  if (period <= std::max<BigInt>(settings_.limit, looked_at)) {
    stable_ = start_of_cycle(history_, cycle, context_);
    cycle_ = Cycle{period};
  } else if (settings_.limit >= shortest_leap) {
    flight_ = Flight{period, ahead_in(world, cycle, generations_left(), context_)};
  }
}

Outcome run_until_stable(World world, const BigInt& limit, const SimulationOptions& options,
                         const Control& control) {
  Settling settling{
      {std::move(world)}, {.limit = limit, .outlasts_growth = true}, {options, control}};
  settling.search();
  return {settling.world(), settling.period()};
}

}  // namespace lifelab
