#pragma once

#include <span>
#include <string>
#include <string_view>

#include "format/reading.hpp"

namespace lifelab {

/// Whether `text` starts as an apgcode does: `xs4_`, `xp2_`, `xq4_`.
bool looks_like_apgcode(std::string_view text);

/// Decodes an apgcode, placing the object at (0, 0). Throws `Error`.
World decode_apgcode(std::string_view code, const Rule& rule = {});

/// Under Generations a code has layers, separated by `_`. The result has a bit for each layer that
/// contains the cells in `state`. The first layer holds live cells, the second dying cells, and the
/// rest count the dying cells' remaining generations in binary.
constexpr int apgcode_layers(int state, int states) {
  return state < 2 ? state : 4 * (states - 1 - state) + 2;
}

/// The text after the `_`. The cells must be in reading order, with bounds starting at (0, 0).
std::string apgcode_body(std::span<const Cell> cells);

/// Reads a line with an apgcode, and a rule after `/` as in Catagolue's URLs.
Pattern read_apgcode(Reading& reading);

}  // namespace lifelab
