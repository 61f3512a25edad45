#pragma once

#include <span>
#include <vector>

#include "analysis/constellation.hpp"

namespace lifelab {

/// A stable world on the plane: a constellation whose bodies never meet again.
class Ash {
 public:
  explicit Ash(Constellation constellation);

  [[nodiscard]] const std::vector<Body>& bodies() const { return all_.bodies(); }
  /// The period of the objects that do not fly away.
  [[nodiscard]] BigInt period() const;

  /// The first generation of the run that consists of these bodies, with no later meeting.
  /// `history` holds some generations of the run in order, from its start to this ash.
  [[nodiscard]] World first_generation(std::span<const World> history,
                                       const AnalysisContext& context) const;

 private:
  [[nodiscard]] BigInt last_meeting(const Body& ship, const BigInt& after) const;
  [[nodiscard]] bool is_disturbed(const Body& ship, std::span<const Body* const> near,
                                  const BigInt& time) const;

  Constellation all_;
  Stepper stepper_;
};

}  // namespace lifelab
