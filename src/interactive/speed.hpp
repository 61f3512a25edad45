#pragma once

#include <string>

#include <lifelab/big_int.hpp>

namespace lifelab::interactive {

/// How fast a world is played: `step` generations at a time, `pause` seconds apart.
struct Speed {
  /// Negative levels play single generations, more slowly at each level. From level 0 up, steps of
  /// 2^level generations play at the screen's frame rate.
  static constexpr int slowest = -6;
  static constexpr int fastest = 256;
  static Speed at_level(int level);

  BigInt step = 1;
  double pause = 0.1;

  /// The level that is closest to this speed.
  [[nodiscard]] int level() const;
  [[nodiscard]] Speed faster() const { return at_level(level() + 1); }
  [[nodiscard]] Speed slower() const { return at_level(level() - 1); }
  /// Such as `16` or `2^20`.
  [[nodiscard]] std::string step_text() const;
  /// Such as `10 gen/s` or `2^20 gen/step`.
  [[nodiscard]] std::string to_string() const;
};

}  // namespace lifelab::interactive
