#pragma once

#include <string_view>

#include <lifelab/names.hpp>

#include "job/start.hpp"

namespace lifelab {

/// What `Grid` reads, or `box` or `torus` alone. Throws `Error`.
GridChoice grid_named(std::string_view name);

}  // namespace lifelab
