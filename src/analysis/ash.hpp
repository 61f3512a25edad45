#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/objects/body.hpp"

namespace lifelab {

/// A stable world on the plane, as bodies that never meet again. Time counts from that world.
class Ash {
 public:
  /// Nothing, unless `world` can be shown to be stable with no period above `longest_period`.
  static std::optional<Ash> of(const World& world, std::int64_t longest_period,
                               const AnalysisContext& context);

  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
  /// The period of what stays behind.
  [[nodiscard]] BigInt period() const;

  /// The first generation of the run that consists of these bodies, never to meet again. `history`
  /// is some generations of the run in order, from its start to this ash.
  [[nodiscard]] World first_generation(std::span<const World> history,
                                       const AnalysisContext& context) const;

 private:
  Ash(const World& world, Offset origin, std::vector<Body> bodies);

  [[nodiscard]] std::span<const Body> ships() const { return {bodies_.data(), ship_count_}; }
  [[nodiscard]] bool ship_may_collide(std::int64_t generations_apart,
                                      const AnalysisContext& context) const;
  [[nodiscard]] std::int64_t last_meeting(const Body& ship, std::int64_t after) const;
  [[nodiscard]] bool is_disturbed(const Body& ship, std::span<const Body* const> near,
                                  std::int64_t time) const;
  [[nodiscard]] bool matches(const World& world) const;

  BigInt generation_;
  Stepper stepper_;
  Offset origin_;
  std::vector<Body> bodies_;  // the ships first
  std::size_t ship_count_ = 0;
};

}  // namespace lifelab
