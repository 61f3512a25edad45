// The geometry of collisions. A `Course` is a periodic object in one orientation, and a `Mover` is
// a course with a position and a phase. A `Pairing` is two movers that are about to interact.
#pragma once

#include <span>

#include "analysis/objects/naming.hpp"
#include "support/bits.hpp"

namespace lifelab {

struct Course {
  Orbit orbit;
  Track track;
};

inline constexpr std::int64_t longest_course_period = 4096;

/// The distinct orientations of `cells` that the rule allows, starting with the one given. Empty
/// unless they are periodic.
std::vector<Course> courses_of(const Cells& cells, const Namer& namer);

struct Mover {
  const Course* course = nullptr;
  Cell place;
  std::int64_t phase = 0;  ///< at time 0

  [[nodiscard]] Cells at(std::int64_t time) const {
    return moved(course->orbit.at(time + phase), place);
  }
  [[nodiscard]] Track track() const { return course->track.moved(place, -phase); }
};

/// All their cells, as if they passed through each other.
Cells cells_of_movers(std::span<const Mover> movers, std::int64_t time);

/// The first time before `end` after which two movers no longer evolve as they would alone.
std::optional<std::int64_t> first_contact(const Mover& a, const Mover& b, const Stepper& stepper,
                                          std::int64_t end);

/// Movers that are out of each other's reach until time 0.
struct Pairing {
  std::vector<Mover> movers;
  std::int64_t contact = 0;  ///< when the last one first interacts
};

/// Every distinct collision of `ship`, as it is, with one of `others`. Throws `Error` if there are
/// too many to try.
std::vector<Pairing> pairings_of(const Course& ship, std::span<const Course> others,
                                 const Namer& namer, unsigned threads, const Control& control);

/// A hash that is the same for all moves of `cells` and all orientations that the rule allows.
Word shape_key(const Cells& cells, const Namer& namer);

/// The positions of `cells` for `Arena::start`, or nothing if they are too far apart for an arena.
std::optional<std::vector<Cell>> arena_soup(const Cells& cells);

}  // namespace lifelab
