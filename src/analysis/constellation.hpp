#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/objects/orbit.hpp"

namespace lifelab {

/// A world on the plane as independently periodic bodies, so that its past and future can be
/// calculated as long as no two of them meet. Time 0 is that world's generation.
class Constellation {
 public:
  /// The first and the last generation in which two bodies may be within each other's reach.
  struct Meeting {
    BigInt first;
    BigInt last;
  };

  /// Returns nothing unless `world` consists of bodies with periods up to `longest_period`.
  static std::optional<Constellation> of(const World& world, std::int64_t longest_period,
                                         const AnalysisContext& context);

  /// Bodies that may be close together, under the rule and at the generation of `setting`.
  Constellation(World setting, std::vector<Body> bodies, std::vector<Offset> origins = {Offset{}});

  [[nodiscard]] const World& setting() const { return world_; }
  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
  [[nodiscard]] std::span<const Body> ships() const { return {bodies_.data(), ship_count_}; }

  [[nodiscard]] std::optional<Meeting> meeting(const Body& a, const Body& b) const;
  /// The number of generations for which the bodies certainly do not interact, or nothing if they
  /// never will. Returns 0 as soon as that number is known to be below `least`.
  [[nodiscard]] std::optional<BigInt> time_to_meeting(const BigInt& least,
                                                      const AnalysisContext& context) const;
  /// The number of generations until a body could be affected by an edge of `grid`, if ever.
  [[nodiscard]] std::optional<BigInt> time_to_edge(const Grid& grid) const;

  /// What to add to the cells of a body's orbit at `time`.
  [[nodiscard]] Offset place_at(const Body& body, const BigInt& time) const;
  /// The cells of a body, relative to a nearby point.
  [[nodiscard]] Cells cells_at(const Body& body, const BigInt& time, const Offset& from) const;
  /// These two assume that the bodies pass through each other.
  [[nodiscard]] std::uint64_t population_at(const BigInt& time) const;
  [[nodiscard]] World world_at(const BigInt& time) const;

  // The rest is for *ash*, whose bodies never meet again.

  /// The period of the bodies that do not fly away.
  [[nodiscard]] BigInt period() const;
  /// The first generation of the run that consists of these bodies, with no later meeting.
  /// `history` holds some generations of the run in order, from its start to this ash.
  [[nodiscard]] World first_generation(std::span<const World> history,
                                       const AnalysisContext& context) const;

 private:
  World world_;
  std::int64_t time_apart_ = 0;  // how long the bodies were seen to stay apart
  std::vector<Offset> origins_;  // of each island
  std::vector<Body> bodies_;     // the ships first
  std::size_t ship_count_ = 0;
};

}  // namespace lifelab
