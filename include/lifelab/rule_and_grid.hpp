// Files and the command line spell a rule and a grid as one string: `B3/S23:T30,20`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/world.hpp>

namespace lifelab {

struct RuleAndGrid {
  Rule rule{};
  std::optional<Grid> grid{};  ///< empty if there is no suffix
};

/// The folders in `rules` are searched first for a rule file. Throws `Error`.
RuleAndGrid parse_rule_and_grid(std::string_view text,
                                const std::vector<std::filesystem::path>& rules = {});

/// The world's rule, followed by its grid's suffix unless that is the plane.
std::string rule_with_suffix(const World& world);

}  // namespace lifelab
