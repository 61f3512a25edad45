// Worlds as shapes, ignoring position and orientation.
#pragma once

#include <array>

#include <lifelab/world.hpp>

namespace lifelab {

/// The cells on the plane, with the top-left of their bounds at (0, 0).
World at_origin(const World& world);

/// One of a pattern's eight orientations: an optional left-right flip, then a rotation.
struct Pose {
  bool flipped;
  int rotation;  ///< in degrees, clockwise

  [[nodiscard]] World of(const World& world) const {
    return (flipped ? world.flipped(Axis::x) : world).rotated(rotation);
  }
};

inline constexpr auto all_poses = [] {
  std::array<Pose, 8> poses{};
  for (int i = 0; i < 8; ++i) poses[i] = {i >= 4, i % 4 * 90};
  return poses;
}();

/// Whether one is a rotation, reflection or translation of the other.
bool have_same_shape(const World& a, const World& b);

}  // namespace lifelab
