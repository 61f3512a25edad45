#include "analysis/growth.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "analysis/objects/orbit.hpp"
#include "support/big_math.hpp"

namespace lifelab {
namespace {

/// What a cell in `state` adds to the hash of the surroundings of the cell `step` before it.
Word hash_of_neighbor(const Cell& step, int state) {
  return mix(static_cast<Word>((step.y * 4096 + step.x) * most_states + state));
}

/// One generation, with the surroundings of each cell: all that is within its reach, and one cell
/// more. That is 7×7 cells in Life.
class ListedGeneration {
 public:
  ListedGeneration(const World& world, const Offset& origin) : cells_(list_cells(world, origin)) {
    for (const StateCell& cell : cells_) surroundings_.push_back(hash_of_neighbor({}, cell.state));
    for_each_close_pair(cells_, reach_of(world.rule()) + 1, [this](std::size_t i, std::size_t j) {
      surroundings_[i] += hash_of_neighbor(cells_[j] - cells_[i], cells_[j].state);
      surroundings_[j] += hash_of_neighbor(cells_[i] - cells_[j], cells_[i].state);
    });
  }

  [[nodiscard]] const Cells& cells() const { return cells_; }

  /// As a hash, or 0 for an empty cell.
  [[nodiscard]] Word surroundings(const Cell& cell) const {
    const std::size_t i = index_of(cells_, cell);
    return i < cells_.size() && cells_[i] == cell ? surroundings_[i] : 0;
  }

 private:
  Cells cells_;
  std::vector<Word> surroundings_;
};

/// Three generations that are `period` apart, and the shifts that lead from each to the next.
class Motion {
 public:
  Motion(const World& world, std::int64_t period, const AnalysisContext& context)
      : context_(context),
        period_(period),
        origin_{world.bounds()->x, world.bounds()->y},
        middle_(context.run(world, period)),
        before_(world, origin_),
        now_(middle_, origin_),
        after_(context.run(middle_, period), origin_) {}

  /// Whether a few shifts account for every cell.
  bool find_shifts() {
    constexpr std::size_t most_shifts = 24;
    Cells rest = now_.cells();
    for (std::optional<Cell> shift = Cell{}; shift && shifts_.size() < most_shifts;
         shift = best_shift(rest)) {
      context_.check();
      shifts_.push_back(*shift);
      std::erase_if(rest, [&](const Cell& cell) { return follows(cell, *shift); });
      if (rest.empty())
        return std::ranges::all_of(after_.cells(),
                                   [this](const Cell& cell) { return has_ancestor(cell); });
    }
    return false;
  }

  /// Call these two after `find_shifts`. The first shift is always zero.
  [[nodiscard]] const std::vector<Cell>& shifts() const { return shifts_; }

  [[nodiscard]] std::vector<GrowthSource> sources() {
    std::vector<GrowthSource> found;
    for (const Cell& shift : shifts_) {
      context_.check();
      Cells followers = now_.cells();
      std::erase_if(followers, [&](const Cell& cell) { return !follows(cell, shift); });
      Cells made = followers;
      std::erase_if(made, [&](const StateCell& cell) { return !is_newly_made(cell, shift); });
      if (made.empty()) continue;
      // The source's period is a multiple of the period of its newest cells, and divides the period
      // of all cells with its velocity. These are usually equal, and then the source need not be
      // traced.
      std::int64_t period = period_of(made, shift);
      if (period != period_of(followers, shift))
        period = period_of(connected_to(made, followers, shift), shift);
      found.push_back({period, shift, std::move(followers)});
    }
    return found;
  }

 private:
  [[nodiscard]] bool follows(const Cell& cell, const Cell& shift) const {
    const Word around = now_.surroundings(cell);
    return before_.surroundings(cell - shift) == around &&
           after_.surroundings(cell + shift) == around;
  }

  [[nodiscard]] bool has_ancestor(const Cell& cell) const {
    return std::ranges::any_of(shifts_, [&](const Cell& shift) {
      return now_.surroundings(cell - shift) == after_.surroundings(cell);
    });
  }

  /// Of the shifts that fit the first cell of `rest`, the one that fits the most others. Inside a
  /// stream of gliders many shifts fit, since each glider looks like the next. But the first cell
  /// in reading order is at an end of its stream, where only the true shift does.
  [[nodiscard]] std::optional<Cell> best_shift(const Cells& rest) const {
    const Box in_reach = Box{rest.front(), rest.front()}.widened(period_ * middle_.rule().range());
    const std::size_t sample_step = 1 + rest.size() / 512;
    std::optional<Cell> best;
    int best_score = 0;
    for (const Cell& source : before_.cells()) {
      const Cell shift = rest.front() - source;
      if (!in_reach.contains(source) || !follows(rest.front(), shift)) continue;
      int score = 0;
      for (std::size_t i = 0; i < rest.size(); i += sample_step)
        score += follows(rest[i], shift) ? 1 : 0;
      if (score > best_score) best = shift;
      best_score = std::max(best_score, score);
    }
    return best;
  }

  /// A glider that has just left its gun recurs in place, as the whole gun does. It also recurs
  /// sooner at a velocity of its own, but only from now on: a period ago it did not exist. Older
  /// gliders reveal nothing about their source, since an even stream recurs at many velocities.
  [[nodiscard]] bool is_newly_made(const StateCell& cell, const Cell& source_shift) {
    const auto is_followed = [&](const Cell& shift) { return follows(cell, shift); };
    const auto is_own = [&](const Cell& shift) {
      return shift != source_shift &&
             after_.surroundings(cell + shift) == now_.surroundings(cell) &&
             period_of({cell}, shift) <= period_of({cell}, source_shift);
    };
    return std::ranges::count_if(shifts_, is_followed) == 1 && std::ranges::any_of(shifts_, is_own);
  }

  /// The `followers` (cells that move by `shift`) that can affect `seeds`, even indirectly.
  /// Overlaying all the phases, with the motion removed, joins such cells into one cluster. An
  /// oscillator next to a gun is not included.
  [[nodiscard]] Cells connected_to(const Cells& seeds, const Cells& followers,
                                   const Cell& shift) const {
    const auto clusters = clusters_along(followers, middle_, origin_, period_, shift, context_);
    if (clusters.empty()) return followers;
    Cells connected;
    for (const Cells& cluster : clusters) {
      if (overlap(cluster, seeds))
        connected.insert(connected.end(), cluster.begin(), cluster.end());
    }
    return in_order(std::move(connected));
  }

  /// The shortest period with which `cells` and their surroundings recur at the velocity of
  /// `shift`.
  [[nodiscard]] std::int64_t period_of(const Cells& cells, const Cell& shift) {
    const auto recurs = [&](const Cycle& part) {
      const std::int64_t time = part.period.to_int64();
      if (!later_.contains(time)) {
        context_.check_room(BigInt{later_.size() + 4} * after_.cells().size());
        later_.try_emplace(time, context_.run(middle_, time), origin_);
      }
      const ListedGeneration& later = later_.at(time);
      const Cell step{part.shift.dx.to_int64(), part.shift.dy.to_int64()};
      return std::ranges::all_of(cells, [&](const Cell& cell) {
        return later.surroundings(cell + step) == now_.surroundings(cell);
      });
    };
    return shortest({period_, {shift.x, shift.y}}, recurs).period.to_int64();
  }

  const AnalysisContext& context_;
  std::int64_t period_;
  Offset origin_;
  World middle_;
  ListedGeneration before_;
  ListedGeneration now_;
  ListedGeneration after_;
  std::map<std::int64_t, ListedGeneration>
      later_;  // by generations since `now_`, made as they are needed
  std::vector<Cell> shifts_;
};

/// The least speed, in cells per recurrence, at which a part can approach another part or a stream.
/// Each part moves by one of the `shifts`, and a stream stretches between two of them.
double slowest_approach(const std::vector<Cell>& shifts) {
  const auto length = [](const Cell& step) { return std::hypot(step.x, step.y); };
  double slowest = std::numeric_limits<double>::infinity();
  for (const Cell& start : shifts) {
    for (const Cell& end : shifts) {
      const Cell along = end - start;
      if (along != Cell{}) slowest = std::min(slowest, length(along));
      for (const Cell& part : shifts) {
        const std::int64_t across = along.x * (part - start).y - along.y * (part - start).x;
        if (across != 0) slowest = std::min(slowest, std::fabs(across) / length(along));
      }
    }
  }
  return slowest;
}

/// A time by which any parts on a collision course must have met. With HashLife a generous bound
/// costs little: parts approach by at least one cell per period, and the factor of 64 is a margin
/// for those that meet a stream at an angle. Without it, every generation has to be stepped.
BigInt horizon_of(const World& world, std::int64_t period, const std::vector<Cell>& shifts) {
  const Window bounds = *world.bounds();
  const BigInt size = bounds.width + bounds.height;
  if (has_hashlife(world.rule())) return (size + period) * period * 64;
  return BigInt{period} * (4 + std::llround(2 * size.to_double() / slowest_approach(shifts)));
}

/// How long the population follows `trend`, or nothing if it still does at the `horizon`.
std::optional<BigInt> length_of_trend(const World& world, const Probe& seen, const Trend& trend,
                                      const BigInt& horizon, const AnalysisContext& context) {
  const bool leaps = has_hashlife(world.rule());
  SimulationOptions options = context.options();
  if (leaps) options.engine = Engine::hashlife;
  Driver driver{world, options};
  for (BigInt target = 1024; driver.chooser().generation() < horizon;
       target += leaps ? 3 * target : BigInt{1024}) {
    const BigInt kept = driver.chooser().generation();
    context.advance(driver, target - kept);
    if (driver.chooser().population() != extrapolate(seen.populations, trend, target / seen.stride))
      return kept;
  }
  return std::nullopt;
}

/// A stream that began less than a period ago also recurs at false velocities, which look like
/// sources. So if there are several, search again a period later.
Growth linear_growth(const World& world, std::int64_t period, Motion& motion,
                     const AnalysisContext& context) {
  Growth growth{world, true, period, motion.shifts(), motion.sources()};
  if (growth.sources.size() <= 1) return growth;
  const World later = context.run(world, period);
  Motion again{later, period, context};
  return again.find_shifts() ? Growth{later, true, period, again.shifts(), again.sources()}
                             : growth;
}

}  // namespace

std::vector<Cells> clusters_along(const Cells& cells, const World& world, const Offset& origin,
                                  std::int64_t period, const Cell& shift,
                                  const AnalysisContext& context) {
  const World envelope = envelope_of(world, period - 1, context, shift);
  if (!is_listable(envelope)) return {};
  context.check_room(envelope.population());
  return clusters_of(cells, list_cells(envelope, origin), reach_of(world.rule()));
}

std::optional<std::int64_t> Growth::period() const {
  std::optional<std::int64_t> common;
  for (const GrowthSource& source : sources) common = std::lcm(common.value_or(1), source.period);
  return common;
}

GrowthVerdict confirm_growth(const World& world, const Probe& seen, const Trend& trend,
                             const AnalysisContext& context) {
  const auto predicted = [&](int exponent) {
    return extrapolate(seen.populations, trend, power_of_two(exponent));
  };
  if (!is_listable(world) || predicted(100) <= predicted(50)) return {};
  // The population repeats sooner than the cells do if they recur rotated or reflected.
  for (const int multiple : {1, 2, 3, 4}) {
    const std::int64_t period = multiple * trend.lag * seen.stride;
    const BigInt population = extrapolate(seen.populations, trend, 2 * multiple * trend.lag);
    if (population > 1 << 21) break;
    context.check_room(3 * population);
    Motion motion{world, period, context};
    if (!motion.find_shifts()) continue;
    const BigInt horizon = horizon_of(world, period, motion.shifts());
    if (const auto length = length_of_trend(world, seen, trend, horizon, context))
      return {.lasts = *length};
    if (trend.degree == 1) return {.growth = linear_growth(world, period, motion, context)};
    return {.growth = Growth{world, false, period, motion.shifts(), {}}};
  }
  return {};
}

}  // namespace lifelab
