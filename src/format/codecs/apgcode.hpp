#pragma once

#include <span>
#include <string>
#include <string_view>

#include "format/reading.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Whether `text` starts as an apgcode does: `xs4_`, `xp2_`, `xq4_`.
bool looks_like_apgcode(std::string_view text);

/// Decodes an apgcode, placing the object at (0, 0). Throws `Error`.
World decode_apgcode(std::string_view code, const Rule& rule = {});

/// With more than two states a code has layers, separated by `_`. The result has a bit for each
/// layer that contains the cells in `state`. Under Generations the first layer holds live cells,
/// the second dying cells, and the rest count the dying cells' remaining generations in binary.
/// Under other rules the layers are the binary digits of the state.
inline int apgcode_layers(int state, const RuleDefinition& rule) {
  return state >= 2 && rule.has_dying_states() ? 4 * (rule.states - 1 - state) + 2 : state;
}

/// The text after the `_`. The cells must be in reading order, with bounds starting at (0, 0).
std::string apgcode_body(std::span<const Cell> cells);

/// Reads a line with an apgcode, and a rule after `/` as in Catagolue's URLs.
Pattern read_apgcode(Reading& reading);

}  // namespace lifelab
