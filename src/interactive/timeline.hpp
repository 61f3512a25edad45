#pragma once

#include <optional>
#include <stop_token>

#include <lifelab/simulation.hpp>

#include "interactive/keyframes.hpp"
#include "support/stopwatch.hpp"

namespace lifelab::interactive {

/// The generations of one run, in any order. Use it from one thread at a time.
class Timeline {
 public:
  Timeline(const World& start, const SimulationOptions& options, double keyframe_budget)
      : options_(options), keyframes_(start, keyframe_budget) {}

  /// The world at `target`, given that it is `known` at some generation. If that takes long it
  /// gives an earlier one, from which the next call goes on. After a stop it gives `known`.
  World toward(const BigInt& target, const World& known, const std::stop_token& stop);

 private:
  void advance(const BigInt& target, const std::stop_token& stop);
  World take_world();

  SimulationOptions options_;
  Keyframes keyframes_;
  std::optional<Simulation> simulation_;
  double take_world_seconds_ = 0;
  double keyframe_seconds_ = 0;
  Stopwatch since_keyframe_;
};

}  // namespace lifelab::interactive
