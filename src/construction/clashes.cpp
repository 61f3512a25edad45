// Bodies with different velocities are near each other for a limited time, and each generation of
// it is checked. Bodies with the same velocity repeat, so one common period is enough. A cell can
// have neighbors in three bodies, so each check of a pair includes the others that are near both.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "construction/past.hpp"

namespace lifelab {
namespace {

/// The bodies that each body may ever be near, by their indices.
using Meetings = std::vector<std::map<std::size_t, Constellation::Meeting>>;

/// Sweeps from left to right over the columns that each body has covered.
Meetings meetings_within(const Constellation& all, const std::optional<BigInt>& generations) {
  const std::vector<Body>& bodies = all.bodies();
  const double time = generations ? std::min(generations->to_double(), 1e250) : 1e250;
  std::vector<std::tuple<double, double, std::size_t>> spans;
  for (const Body& body : bodies) {
    const double origin =
        std::clamp((all.place_at(body, 0).dx - body.place.x).to_double(), -1e200, 1e200);
    const double travel = -body.track.x.speed * time;
    const double slack = all.setting().rule().range() + 1 + 1e-9 * std::abs(origin);
    spans.emplace_back(origin + body.track.x.low + std::min(travel * 1.001, 0.0) - slack,
                       origin + body.track.x.high + std::max(travel * 1.001, 0.0) + slack,
                       spans.size());
  }
  std::ranges::sort(spans);
  Meetings meetings(bodies.size());
  for (auto span = spans.begin(); span != spans.end(); ++span) {
    const auto [left, right, a] = *span;
    for (auto other = span + 1; other != spans.end() && std::get<0>(*other) <= right; ++other) {
      poll_control(1);
      const std::size_t b = std::get<2>(*other);
      const auto meeting = all.meeting(bodies[a], bodies[b]);
      if (meeting && meeting->first < 0) meetings[a][b] = meetings[b][a] = *meeting;
    }
  }
  return meetings;
}

Cells cells_inside(Cells cells, const Box& box) {
  std::erase_if(cells, [&](const Cell& cell) { return !box.contains(cell); });
  return cells;
}

/// Whether `a` and `b` touch at `time`, or a cell near both differs in the next generation from
/// what they and their `company` would give separately.
bool clash_at(const Constellation& all, const Stepper& stepper, const Body& a, const Body& b,
              const std::vector<const Body*>& company, const BigInt& time) {
  const int range = stepper.rule().range();
  const Offset from = all.place_at(a, time);
  const Cells of_a = all.cells_at(a, time, from);
  const Cells of_b = all.cells_at(b, time, from);
  const Box one = box_of(of_a).widened(range);
  const Box two = box_of(of_b).widened(range);
  const Box zone{{std::max(one.first.x, two.first.x), std::max(one.first.y, two.first.y)},
                 {std::min(one.last.x, two.last.x), std::min(one.last.y, two.last.y)}};
  if (!zone.contains(zone.first)) return false;

  if (stepper.touch(cells_inside(of_a, zone), of_b)) return true;

  Cells now;
  Cells expected;
  for (const Body* body : company) {
    std::ranges::copy(all.cells_at(*body, time, from), std::back_inserter(now));
    std::ranges::copy(all.cells_at(*body, time + 1, from), std::back_inserter(expected));
  }
  now = in_order(cells_inside(std::move(now), zone.widened(range)));
  expected = in_order(cells_inside(std::move(expected), zone));
  const Cells actual =
      cells_inside(stepper.next(now, is_odd(all.setting().generation() + time)), zone);
  const auto is_disturbed = [&](const Cell& cell) {
    const auto is_near = [&](const Cell& other) {
      return Box{cell, cell}.widened(range).contains(other);
    };
    return state_at(actual, cell) != state_at(expected, cell) &&
           std::ranges::any_of(of_a, is_near) && std::ranges::any_of(of_b, is_near);
  };
  return std::ranges::any_of(actual, is_disturbed) || std::ranges::any_of(expected, is_disturbed);
}

/// The latest clash of bodies `a` and `b` that is not before `earliest`.
std::optional<Clash> last_clash_of(const Constellation& all, const Stepper& stepper,
                                   const Meetings& meetings, std::size_t a, std::size_t b,
                                   const std::optional<BigInt>& earliest) {
  const Body& first = all.bodies()[a];
  const Body& second = all.bodies()[b];
  const bool repeats = first.track.keeps_pace_with(second.track);
  std::vector<std::size_t> others;
  BigInt period = std::lcm(first.orbit->period(), second.orbit->period());
  for (const auto& [c, meeting] : meetings[b]) {
    const Body& other = all.bodies()[c];
    if (!meetings[a].contains(c) || (repeats && !other.track.keeps_pace_with(first.track)))
      continue;
    others.push_back(c);
    const std::int64_t own = other.orbit->period();
    period *= own / std::gcd((period % own).to_int64(), own);
  }
  const Constellation::Meeting& both = meetings[a].at(b);
  BigInt end = repeats ? -period : both.first;
  if (earliest) end = std::max(end, *earliest);
  for (BigInt time = std::min<BigInt>(both.last, -1); time >= end; --time) {
    poll_control(8);
    std::vector<const Body*> company{&first, &second};
    for (const std::size_t c : others) {
      const auto& [begin, last] = meetings[b].at(c);
      if (all.bodies()[c].track.keeps_pace_with(second.track) || (begin <= time && time <= last))
        company.push_back(&all.bodies()[c]);
    }
    if (clash_at(all, stepper, first, second, company, time)) return Clash{&first, &second, time};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Clash> last_clash(const Constellation& all,
                                const std::optional<BigInt>& generations) {
  const Meetings meetings = meetings_within(all, generations);
  const Stepper stepper{all.setting().rule()};
  std::optional<BigInt> earliest;
  if (generations) earliest = -*generations;
  std::optional<Clash> latest;
  for (std::size_t a = 0; a < meetings.size(); ++a) {
    for (auto b = meetings[a].upper_bound(a); b != meetings[a].end(); ++b) {
      if (auto clash = last_clash_of(all, stepper, meetings, a, b->first, earliest)) {
        earliest = clash->time + 1;
        latest = std::move(clash);
      }
    }
  }
  return latest;
}

}  // namespace lifelab
