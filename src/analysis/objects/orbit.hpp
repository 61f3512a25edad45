#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/objects/cells.hpp"

namespace lifelab {

/// One whole period of a still life, an oscillator or a spaceship on the plane.
struct Orbit {
  std::vector<Cells> phases;
  Cell shift;               ///< in each period
  bool starts_odd = false;  ///< the parity of the first phase's generation, for rules with B0

  [[nodiscard]] std::int64_t period() const { return std::ssize(phases); }
  [[nodiscard]] bool moves() const { return shift != Cell{}; }
  [[nodiscard]] bool is_odd_at(std::int64_t time) const { return starts_odd != (time % 2 != 0); }
  /// The cells `time` generations after the first phase, or before it.
  [[nodiscard]] Cells at(std::int64_t time) const;
};

/// The orbit of `cells`, if their shape recurs within `longest` generations. It gives up earlier if
/// the orbit gets too large. A `context` can stop it, and enforces the memory limit.
std::optional<Orbit> find_orbit(const Cells& cells, const Stepper& stepper, bool is_odd,
                                std::int64_t longest, const AnalysisContext* context = nullptr);
/// The same for a whole world, as it runs on the plane, with its bounds moved to (0, 0).
std::optional<Orbit> find_orbit(const World& world, const BigInt& longest,
                                const AnalysisContext* context = nullptr);

/// Splits a periodic cluster into strict objects, and returns the first phase of each. Cells belong
/// together when they touch in some phase, or when the pieces would not evolve the same alone.
std::vector<Cells> strict_objects(const Orbit& orbit, const Stepper& stepper);

/// A rectangle that moves with an object, and holds all its cells in every generation.
struct Track {
  struct Extent {
    double low;  ///< at time 0
    double high;
    double speed;
  };
  Extent x;
  Extent y;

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

std::optional<Encounter> encounter(const Track& a, const Track& b, int reach);

/// A cluster of cells that is periodic on its own. It may be several strict objects.
struct Body {
  std::shared_ptr<const Orbit> orbit;  ///< shared by all clusters of one shape
  Cell place;                          ///< added to the orbit's cells
  Track track;
  std::size_t island = 0;  ///< in a `Constellation`, the part that `place` is relative to
};

/// All the cells that are occupied in `world` or in the `generations` after it, in state 1. With a
/// `shift`, they are seen from a viewpoint that moves that far in `generations` + 1.
World envelope_of(const World& world, std::int64_t generations, const AnalysisContext& context,
                  const Cell& shift = {});

/// Cuts a world on the plane, of at most `most_listed_cells`, into parts that lie far apart and are
/// narrow enough to be listed.
std::vector<World> islands_of(const World& world, const AnalysisContext& context);

/// Finds the orbits of clusters, each shape once.
class BodyFinder {
 public:
  BodyFinder(const World& world, std::int64_t longest_period, const AnalysisContext& context)
      : context_(context), world_(world), stepper_(world.rule()), longest_period_(longest_period) {}

  std::optional<Body> find(const Cells& cluster);

 private:
  const AnalysisContext& context_;
  World world_;
  Stepper stepper_;
  std::int64_t longest_period_;
  std::unordered_map<Cells, std::optional<Body>> known_;
};

}  // namespace lifelab
