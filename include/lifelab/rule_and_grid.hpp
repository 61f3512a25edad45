// Files and the command line spell a rule and a grid as one string: `B3/S23:T30,20`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lifelab/world.hpp>

namespace lifelab {

struct RuleAndGrid {
  Rule rule{};
  std::optional<Grid> grid{};  ///< nothing without a suffix
};

/// Throws `Error`.
RuleAndGrid parse_rule_and_grid(std::string_view text);

/// The world's rule, followed by its grid's suffix unless that is the plane.
std::string rule_with_suffix(const World& world);

}  // namespace lifelab
