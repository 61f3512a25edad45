#pragma once

#include <vector>

#include <lifelab/window.hpp>

namespace lifelab {

/// Finds the window of each frame of an animation, from what all the frames show.
class Camera {
 public:
  /// Takes the frames in order. Generations count from the first frame.
  void see(const BigInt& generation, const Window& shown);

  /// From now on the window moves at a steady pace, from the first thing seen to the last. Moving
  /// it with each frame's bounds would make it shake as a spaceship changes shape.
  void follow();

  /// The least first window with which every frame holds all that it shows.
  [[nodiscard]] Window first_window() const;
  [[nodiscard]] Window moved(const Window& first, const BigInt& generation) const;

 private:
  struct Sight {
    BigInt generation;
    Window shown;
  };

  [[nodiscard]] Offset shift_at(const BigInt& generation) const;

  std::vector<Sight> sights_;
  Offset distance_;
  BigInt duration_ = 1;
};

}  // namespace lifelab
