#pragma once

#include <optional>

#include "analysis/objects/orbit.hpp"

namespace lifelab {

/// A rectangle that moves with an object, and holds all its cells in every generation.
struct Track {
  struct Span {
    double low;  ///< at time 0
    double high;
    double speed;
  };
  Span x;
  Span y;

  explicit Track(const Orbit& orbit);

  /// The track of the same object, offset by `by` and starting `delay` generations later.
  [[nodiscard]] Track moved(const Cell& by, std::int64_t delay = 0) const;
  /// Holds all the cells between two times.
  [[nodiscard]] Box swept(std::int64_t from, std::int64_t to) const;
  [[nodiscard]] bool keeps_pace_with(const Track& other) const {
    return x.speed == other.x.speed && y.speed == other.y.speed;
  }
};

/// The times at which two objects may be within each other's reach. Both ends may be infinite.
struct Encounter {
  double begin;
  double end;
};

std::optional<Encounter> encounter(const Track& a, const Track& b);

}  // namespace lifelab
