#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <lifelab/identify.hpp>

#include "analysis/settling.hpp"

namespace lifelab {

/// By apgcode.
using ObjectCounts = std::map<std::string, std::uint64_t>;

/// The strict objects of a run that has become stable, unless its cells are too many or too far
/// apart to be listed, or its rule leaves no empty space.
std::optional<ObjectCounts> objects_of(const Settling& settled);

/// Such as `2c/5 orthogonal`, for a move of `dx` and `dy` in each `period`.
std::string speed_of(std::int64_t dx, std::int64_t dy, std::int64_t period);

/// Throws `Error` for a range rule with B0, under which there are no separate objects.
void require_empty_space(const Rule& rule);

/// With their names, the commonest first.
std::vector<ObjectCount> ranked(const ObjectCounts& counts, const Rule& rule);
void rank(std::vector<ObjectCount>& objects);

}  // namespace lifelab
