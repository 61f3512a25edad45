#include <lifelab/rule_and_grid.hpp>

#include "support/text.hpp"
#include "world/topology.hpp"

namespace lifelab {

RuleAndGrid parse_rule_and_grid(std::string_view text) {
  const std::size_t colon = text.find(':');
  const Rule rule{trim(text.substr(0, colon))};
  if (colon == std::string_view::npos || trim(text.substr(colon + 1)).empty()) return {rule};
  return {rule, Grid{text.substr(colon + 1)}};
}

std::string rule_with_suffix(const World& world) {
  return world.rule().to_string() + Topology::suffix(world.grid());
}

}  // namespace lifelab
