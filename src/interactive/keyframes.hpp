#pragma once

#include <cstddef>
#include <map>

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// Some generations of one run. Life cannot run backward, so an earlier generation is computed
/// again from the keyframe before it. Keyframes are denser near the latest generation.
class Keyframes {
 public:
  /// `start` is always kept, and the others within `budget` bytes.
  Keyframes(const World& start, double budget);

  void add(const World& world);
  /// The last one at or before `generation`, which must not be before the start.
  [[nodiscard]] const World& latest_at(const BigInt& generation) const;
  [[nodiscard]] double bytes() const { return bytes_; }

 private:
  struct Keyframe {
    World world;
    double bytes;
  };

  void drop_least_useful(const BigInt& present);

  std::map<BigInt, Keyframe> kept_;
  double budget_;
  double bytes_ = 0;
};

}  // namespace lifelab::interactive
