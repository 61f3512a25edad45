#pragma once

#include <optional>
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

}  // namespace lifelab
