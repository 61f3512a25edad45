#include "analysis/motion.hpp"

#include <utility>

namespace lifelab {
namespace {

constexpr int surroundings_radius = 3;

Word bit_for(const Cell& step) {
  return Word{1} << (8 * (step.y + surroundings_radius) + step.x + surroundings_radius);
}

}  // namespace

World trace_of(const World& world, std::int64_t period, const Cell& shift,
               const AnalysisContext& context) {
  Driver driver{world, context.options_for_short_steps(world)};
  World trace = world;
  for (std::int64_t time = 1; time < period; ++time) {
    context.advance(driver, 1);
    trace |= driver.world().moved(-shift.x * time / period, -shift.y * time / period);
  }
  return trace;
}

Motion::Frame::Frame(const World& world, const Offset& origin)
    : cells_(list_cells(world, origin)), surroundings_(cells_.size(), bit_for({})) {
  for_each_close_pair(cells_, surroundings_radius, [this](std::size_t i, std::size_t j) {
    surroundings_[i] |= bit_for(cells_[j] - cells_[i]);
    surroundings_[j] |= bit_for(cells_[i] - cells_[j]);
  });
}

Word Motion::Frame::surroundings(const Cell& cell) const {
  const auto found = std::lower_bound(cells_.begin(), cells_.end(), cell);
  return found != cells_.end() && *found == cell ? surroundings_[found - cells_.begin()] : 0;
}

Motion::Motion(const World& world, std::int64_t period, const AnalysisContext& context)
    : context_(context),
      period_(period),
      origin_{world.bounds()->x, world.bounds()->y},
      middle_(context.run(world, period)),
      before_(world, origin_),
      now_(middle_, origin_),
      after_(context.run(middle_, period), origin_) {}

bool Motion::find_shifts() {
  constexpr std::size_t most_shifts = 24;
  Cells rest = now_.cells();
  for (std::optional<Cell> shift = Cell{}; shift && shifts_.size() < most_shifts;
       shift = best_shift(rest)) {
    context_.check();
    shifts_.push_back(*shift);
    std::erase_if(rest, [&](const Cell& cell) { return follows(cell, *shift); });
    if (rest.empty())
      return std::ranges::all_of(after_.cells(),
                                 [this](const Cell& cell) { return has_forebear(cell); });
  }
  return false;
}

bool Motion::follows(const Cell& cell, const Cell& shift) const {
  const Word about = now_.surroundings(cell);
  return before_.surroundings(cell - shift) == about && after_.surroundings(cell + shift) == about;
}

bool Motion::has_forebear(const Cell& cell) const {
  return std::ranges::any_of(shifts_, [&](const Cell& shift) {
    return now_.surroundings(cell - shift) == after_.surroundings(cell);
  });
}

/// Of the shifts that fit the first cell of `rest`, the one that fits the most others. Inside a
/// stream of gliders many shifts fit, since each glider looks like the next. But the first cell in
/// reading order is at an end of its stream, where only the true shift does.
std::optional<Cell> Motion::best_shift(const Cells& rest) const {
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

std::vector<Motion::Source> Motion::sources() {
  std::vector<Source> found;
  for (const Cell& shift : shifts_) {
    context_.check();
    Cells followers = now_.cells();
    std::erase_if(followers, [&](const Cell& cell) { return !follows(cell, shift); });
    Cells made = followers;
    std::erase_if(made, [&](const Cell& cell) { return !is_newly_made(cell, shift); });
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

/// A glider that has just left its gun recurs in place, as the whole gun does. It also recurs
/// sooner at a velocity of its own, but only from now on: a period ago it did not exist. Older
/// gliders reveal nothing about their source, since an even stream recurs at many velocities.
bool Motion::is_newly_made(const Cell& cell, const Cell& source_shift) {
  const auto is_followed = [&](const Cell& shift) { return follows(cell, shift); };
  const auto is_own = [&](const Cell& shift) {
    return shift != source_shift && after_.surroundings(cell + shift) == now_.surroundings(cell) &&
           period_of({cell}, shift) <= period_of({cell}, source_shift);
  };
  return std::ranges::count_if(shifts_, is_followed) == 1 && std::ranges::any_of(shifts_, is_own);
}

/// The `followers` (cells that move by `shift`) that can affect `seeds`, even indirectly.
/// Overlaying all the phases, with the motion removed, joins such cells into one cluster. An
/// oscillator next to a gun is not included.
Cells Motion::connected_to(const Cells& seeds, const Cells& followers, const Cell& shift) const {
  const World trace = trace_of(middle_, period_, shift, context_);
  if (!is_listable(trace)) return followers;
  context_.check_room(trace.population());
  const auto is_seed = [&](const Cell& cell) {
    return std::binary_search(seeds.begin(), seeds.end(), cell);
  };
  Cells connected;
  for (const Cells& cluster : clusters_of(followers, list_cells(trace, origin_))) {
    if (std::ranges::any_of(cluster, is_seed))
      connected.insert(connected.end(), cluster.begin(), cluster.end());
  }
  return in_order(std::move(connected));
}

/// The shortest period with which `cells` and their surroundings recur at the velocity of `shift`.
std::int64_t Motion::period_of(const Cells& cells, const Cell& shift) {
  const auto recurs = [&](const Cycle& part) {
    const std::int64_t time = part.period.to_int64();
    if (!later_.contains(time)) {
      context_.check_room(BigInt{later_.size() + 4} * after_.cells().size());
      later_.try_emplace(time, context_.run(middle_, time), origin_);
    }
    const Frame& later = later_.at(time);
    const Cell step{part.shift.dx.to_int64(), part.shift.dy.to_int64()};
    return std::ranges::all_of(cells, [&](const Cell& cell) {
      return later.surroundings(cell + step) == now_.surroundings(cell);
    });
  };
  return shortest({period_, {shift.x, shift.y}}, recurs).period.to_int64();
}

}  // namespace lifelab
