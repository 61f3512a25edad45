#include <limits>

#include "analysis/objects/orbit.hpp"

namespace lifelab {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

Track::Span span_of(const Orbit& orbit, std::int64_t Cell::*axis) {
  Track::Span span{forever, -forever,
                   static_cast<double>(orbit.shift.*axis) / static_cast<double>(orbit.period())};
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    const Box box = box_of(orbit.phases[time]);
    const double travelled = span.speed * static_cast<double>(time);
    span.low = std::min(span.low, static_cast<double>(box.first.*axis) - travelled);
    span.high = std::max(span.high, static_cast<double>(box.last.*axis) - travelled);
  }
  return span;
}

Encounter overlap(const Track::Span& a, const Track::Span& b) {
  constexpr double reach = out_of_reach - 0.5;  // half a cell is far more than any rounding
  const double least = b.low - a.high - reach;  // the distance `a` must gain on `b`
  const double most = b.high - a.low + reach;
  const double speed = a.speed - b.speed;
  if (speed > 0) return {least / speed, most / speed};
  if (speed < 0) return {most / speed, least / speed};
  return least <= 0 && most >= 0 ? Encounter{-forever, forever} : Encounter{forever, -forever};
}

}  // namespace

Track::Track(const Orbit& orbit) : x(span_of(orbit, &Cell::x)), y(span_of(orbit, &Cell::y)) {}

Track Track::moved(const Cell& by, std::int64_t delay) const {
  const auto move = [delay](Span& span, std::int64_t cells) {
    const double distance = static_cast<double>(cells) - span.speed * static_cast<double>(delay);
    span.low += distance;
    span.high += distance;
  };
  Track track = *this;
  move(track.x, by.x);
  move(track.y, by.y);
  return track;
}

Box Track::swept(std::int64_t from, std::int64_t to) const {
  const auto cells_of = [&](const Span& span) {
    const auto [least, most] =
        std::minmax({span.speed * static_cast<double>(from), span.speed * static_cast<double>(to)});
    // Rounded outward, without a call to the maths library.
    return std::pair{static_cast<std::int64_t>(span.low + least) - 1,
                     static_cast<std::int64_t>(span.high + most) + 1};
  };
  const auto [left, right] = cells_of(x);
  const auto [top, bottom] = cells_of(y);
  return {{left, top}, {right, bottom}};
}

std::optional<Encounter> encounter(const Track& a, const Track& b) {
  const Encounter in_x = overlap(a.x, b.x);
  const Encounter in_y = overlap(a.y, b.y);
  const Encounter both{std::max(in_x.begin, in_y.begin), std::min(in_x.end, in_y.end)};
  return both.begin <= both.end ? std::optional{both} : std::nullopt;
}

}  // namespace lifelab
