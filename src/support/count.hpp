// Whole numbers as people type them: `1000`, `1_000`, `1,000`, `1e6`, `2.5e6` or `2^64`.
#pragma once

#include <optional>
#include <string_view>

#include <lifelab/big_int.hpp>

namespace lifelab {

/// Returns nothing if `text` is not such a number. Throws `Error` if it is above the limit.
std::optional<BigInt> parse_natural(std::string_view text);

/// These throw an `Error` that says what was expected.
BigInt parse_count(std::string_view text);
BigInt parse_positive_count(std::string_view text);

}  // namespace lifelab
