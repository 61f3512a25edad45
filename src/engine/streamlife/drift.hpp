// Detects ships from the cells of one 64×64 square.
#pragma once

#include <array>
#include <cstdint>

#include "engine/streamlife/lanes.hpp"
#include "kernel/kernel.hpp"
#include "kernel/kernel_rule.hpp"
#include "kernel/square_layout.hpp"
#include "support/bits.hpp"

namespace lifelab::streamlife {

inline constexpr int ship_period = 4;

/// How far a ship flies in its period.
struct Course {
  int dx;
  int dy;

  /// Numbers the lines parallel to this course, and returns the one that the cell is on.
  [[nodiscard]] constexpr int lane(int x, int y) const { return x * dy - y * dx; }
};

/// The courses of the outbound layer: those of Life's gliders and its c/2 spaceships. The opposite
/// courses are inbound.
inline constexpr auto courses = std::to_array<Course>({{-1, -1}, {1, -1}, {0, -2}, {-2, 0}});

/// A set of courses. Bit i is `courses[i]`, and bit i + `inbound_shift` is its opposite.
using Drifts = std::uint32_t;
inline constexpr int inbound_shift = courses.size();
inline constexpr Drifts any_drift = low_bits(2 * inbound_shift);

/// The courses along which one period only shifts the square. Its outer `ship_period` cells are
/// ignored, since they are unknown by then. The square must be at an even generation.
Drifts drifts_of(const Bitmap& square, const Kernel& kernel, const KernelRules& rules);
/// The lanes of the cells that are known to be live at some time in that period.
Lanes lanes_of(const Bitmap& square, Course course, const Kernel& kernel, const KernelRules& rules);

/// 32×32 cells, from the top down.
using Rows = std::array<LeafRow, 32>;

/// Guesses which cells of `centre` belong to outbound ships. `centre` is the centre of `square`
/// after `periods` periods. A wrong guess costs only time.
Rows outbound_cells(const Bitmap& square, const Rows& centre, int periods);

/// A guess at which ships some squares hold. It ignores the cells near their edges.
struct Ships {
  void add(const Bitmap& square, const Kernel& kernel, const KernelRules& rules);

  Drifts seen = 0;  ///< the courses that have a ship
  /// Bit i is set if every cell is in a ship on `courses[i]` or on its opposite.
  Drifts unmixed = low_bits(inbound_shift);
};

}  // namespace lifelab::streamlife
