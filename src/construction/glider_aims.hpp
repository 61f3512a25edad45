#pragma once

#include <array>
#include <functional>

#include "construction/pairings.hpp"

namespace lifelab {

/// Finds every way to add one glider from afar to a collision of gliders.
class GliderAims {
 public:
  /// Throws `Error` unless the rule is isotropic, has two states and has Life's glider.
  explicit GliderAims(const Namer& namer);

  /// One for each direction.
  [[nodiscard]] const std::vector<Course>& courses() const { return courses_; }

  /// Gets the longer collision and its cells at the new glider's contact. Returns false to stop.
  using Visit = std::function<bool(const Pairing&, const Cells&)>;
  /// Visits the gliders that first interact from `from` to `to` generations after the contact of
  /// `base`, the earliest first. Of those that give the same shape, only one is visited.
  void for_each(const Pairing& base, std::int64_t from, std::int64_t to, const Visit& visit) const;

 private:
  static constexpr int period = 4;

  /// A cell in or next to a glider in one direction and phase.
  struct Site {
    int direction;
    int phase;
    Cell cell;
  };

  const Namer& namer_;
  std::vector<Course> courses_;
  /// For each 3×3 block of other cells, the sites at which the glider would interact with them.
  std::array<std::vector<Site>, 512> sites_;
};

}  // namespace lifelab
