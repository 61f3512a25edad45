// Names objects by apgcode, and the common ones by their common names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/rule.hpp>

#include "analysis/objects/orbit.hpp"

namespace lifelab {

/// The code for an oversized object, as in Catagolue: `ov_s1200`, `ov_p46`, `ov_q270`.
std::string oversized_code(const BigInt& period, bool moves, const BigInt& population);

/// The code for cells on a bounded grid that would behave differently on the plane.
inline constexpr std::string_view edge_bound_code = "edge-bound";

class Namer {
 public:
  explicit Namer(const Rule& rule);

  [[nodiscard]] const Stepper& stepper() const { return stepper_; }
  [[nodiscard]] bool is_hexagonal() const { return is_hexagonal_; }
  /// The orientations that preserve the rule, or may under a table. The first is the identity.
  [[nodiscard]] const std::vector<Orientation>& orientations() const { return orientations_; }
  /// The smallest code (by length, then alphabetically) over all phases and allowed orientations.
  [[nodiscard]] std::string apgcode(const Orbit& orbit) const;
  /// The smallest code of one phase, without the prefix.
  [[nodiscard]] std::string body_of(const Cells& cells) const;
  /// The generations since `orbit` was in the phase that its apgcode encodes. A symmetric object
  /// has several such phases, and then the first orientation that gives one decides.
  [[nodiscard]] std::int64_t phase(const Orbit& orbit, std::string_view apgcode) const;
  /// The strict objects in `orbit`, or all of it if it is oversized.
  [[nodiscard]] std::vector<Orbit> split(const Orbit& orbit) const;
  /// Their apgcodes.
  [[nodiscard]] std::vector<std::string> object_codes(const Orbit& orbit) const;

 private:
  [[nodiscard]] std::vector<Orientation> orientations_of(const Orbit& orbit) const;

  Stepper stepper_;
  std::vector<Orientation> orientations_;
  bool is_hexagonal_ = false;
};

/// These three return an empty string if there is no name.
std::string object_name(std::string_view apgcode, const Rule& rule);
/// The name of a non-periodic pattern, such as a methuselah.
std::string shape_name(const World& world);
/// The same, or of a gun or a puffer in any generation. `period` is that of its fate, if known.
/// A gun may lack its furthest gliders, or all of them, since it is then an earlier generation.
std::string pattern_name(const World& world, std::optional<std::int64_t> period,
                         const AnalysisContext& context);

}  // namespace lifelab
