#include "analysis/growth.hpp"

#include <numeric>

#include "analysis/cells.hpp"
#include "support/big_math.hpp"

namespace lifelab {
namespace {

/// One generation, with the 7×7 cells about each live one.
class Frame {
 public:
  Frame(const World& world, const Offset& origin)
      : cells_(list_cells(world, origin)), surroundings_(cells_.size(), bit_for({})) {
    for_each_close_pair(cells_, radius, [this](std::size_t i, std::size_t j) {
      surroundings_[i] |= bit_for(cells_[j] - cells_[i]);
      surroundings_[j] |= bit_for(cells_[i] - cells_[j]);
    });
  }

  [[nodiscard]] const Cells& cells() const { return cells_; }
  /// 0 for a dead cell.
  [[nodiscard]] Word about(const Cell& cell) const {
    const auto found = std::lower_bound(cells_.begin(), cells_.end(), cell);
    return found != cells_.end() && *found == cell ? surroundings_[found - cells_.begin()] : 0;
  }

 private:
  static constexpr int radius = 3;
  static Word bit_for(const Cell& step) {
    return Word{1} << (8 * (step.y + radius) + step.x + radius);
  }

  Cells cells_;
  std::vector<Word> surroundings_;
};

/// Three generations that are `period` apart, and the shifts that lead from each to the next.
class Motion {
 public:
  Motion(const World& world, std::int64_t period, const Lookout& lookout)
      : period_(period),
        origin_{world.bounds()->x, world.bounds()->y},
        middle_(lookout.run(world, period)),
        before_(world, origin_),
        now_(middle_, origin_),
        after_(lookout.run(middle_, period), origin_) {}

  /// Whether a few shifts account for every cell.
  bool find_shifts(const Lookout& lookout) {
    constexpr std::size_t most_shifts = 24;
    Cells rest = now_.cells();
    for (std::optional<Cell> shift = Cell{}; shift && shifts_.size() < most_shifts;
         shift = best_shift(rest)) {
      lookout.check();
      shifts_.push_back(*shift);
      std::erase_if(rest, [&](const Cell& cell) { return follows(cell, *shift); });
      if (rest.empty())
        return std::ranges::all_of(after_.cells(),
                                   [this](const Cell& cell) { return has_forebear(cell); });
    }
    return false;
  }

  /// A stream recurs both at its source's velocity and at its own, and the longer of these periods
  /// is the source's. Several sources recur together.
  [[nodiscard]] std::optional<std::int64_t> source_period(const Lookout& lookout) const {
    std::optional<std::int64_t> common;
    for (std::size_t i = 0; i < shifts_.size(); ++i) {
      for (const Cell& other : std::span{shifts_}.first(i)) {
        Cells stream = now_.cells();
        std::erase_if(stream, [&](const Cell& cell) {
          return !follows(cell, shifts_[i]) || !follows(cell, other);
        });
        if (stream.empty()) continue;
        const World cells = World{stream}.with_rule(middle_.rule()).moved(origin_);
        common = std::lcm(common.value_or(1), std::max(period_of(cells, shifts_[i], lookout),
                                                       period_of(cells, other, lookout)));
      }
    }
    return common;
  }

 private:
  [[nodiscard]] bool follows(const Cell& cell, const Cell& shift) const {
    const Word about = now_.about(cell);
    return before_.about(cell - shift) == about && after_.about(cell + shift) == about;
  }

  [[nodiscard]] bool has_forebear(const Cell& cell) const {
    return std::ranges::any_of(
        shifts_, [&](const Cell& shift) { return now_.about(cell - shift) == after_.about(cell); });
  }

  /// The first of the cells is at the end of its stream, where only the true shift fits.
  [[nodiscard]] std::optional<Cell> best_shift(const Cells& rest) const {
    const Box in_reach = Box{rest.front(), rest.front()}.widened(period_);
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

  [[nodiscard]] std::int64_t period_of(const World& stream, const Cell& shift,
                                       const Lookout& lookout) const {
    const auto recurs = [&](const Cycle& part) {
      return (stream.moved(part.shift) - lookout.run(middle_, part.period)).empty();
    };
    return shortest({period_, {shift.x, shift.y}}, recurs).period.to_int64();
  }

  std::int64_t period_;
  Offset origin_;
  World middle_;
  Frame before_;
  Frame now_;
  Frame after_;
  Cells shifts_;
};

/// Parts whose shifts differ close in by at least a cell in each period. The margin is for those
/// that meet a stream at a slant.
bool keeps_to_trend(const World& world, const Probe& seen, const Trend& trend, std::int64_t period,
                    const Lookout& lookout) {
  const Window bounds = *world.bounds();
  const BigInt horizon = (bounds.width + bounds.height + period) * period * 64;
  SimulationOptions options = lookout.options();
  options.engine = Engine::hashlife;
  Driver driver{world, options};
  for (BigInt target = power_of_two(10); driver.engine().generation() < horizon; target *= 4) {
    lookout.advance(driver, target - driver.engine().generation());
    if (driver.engine().population() != extrapolate(seen.populations, trend, target / seen.stride))
      return false;
  }
  return true;
}

}  // namespace

std::optional<Growth> confirm_growth(const World& world, const Probe& seen, const Trend& trend,
                                     const Lookout& lookout) {
  const auto foretold = [&](int exponent) {
    return extrapolate(seen.populations, trend, power_of_two(exponent));
  };
  if (!is_listable(world) || foretold(100) <= foretold(50)) return std::nullopt;
  // The population repeats sooner than the cells do if they come back turned or mirrored.
  for (const int multiple : {1, 2, 3, 4}) {
    const std::int64_t period = multiple * trend.lag * seen.stride;
    if (extrapolate(seen.populations, trend, 2 * multiple * trend.lag) > 1 << 21) break;
    Motion motion{world, period, lookout};
    if (!motion.find_shifts(lookout)) continue;
    if (!keeps_to_trend(world, seen, trend, period, lookout)) break;
    return Growth{trend.degree == 1 ? motion.source_period(lookout) : std::nullopt};
  }
  return std::nullopt;
}

}  // namespace lifelab
