#pragma once

#include <optional>

#include <lifelab/big_int.hpp>
#include <lifelab/grid.hpp>

namespace lifelab {

/// The default margin of a search. A finite grid has none, because all of it is searched. Elsewhere
/// the margin covers every cell that can affect the pattern, plus two more for cleanup.
inline std::optional<BigInt> default_margin(const Grid& grid, const BigInt& generations) {
  return grid.is_finite() ? std::nullopt : std::optional{generations + 2};
}

}  // namespace lifelab
