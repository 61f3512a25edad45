#pragma once

#include <span>
#include <string>
#include <string_view>

#include "format/reading.hpp"

namespace lifelab {

/// Whether `text` starts as an apgcode does: `xs4_`, `xp2_`, `xq4_`.
bool looks_like_apgcode(std::string_view text);

/// The object that an apgcode spells, from (0, 0). Throws `Error`.
World decode_apgcode(std::string_view code);

/// What follows the `_` for cells in reading order whose bounds start at (0, 0).
std::string apgcode_body(std::span<const Cell> cells);

/// Reads a line with an apgcode, and a rule after `/` as in Catagolue's addresses.
Pattern read_apgcode(Reading& reading);

}  // namespace lifelab
