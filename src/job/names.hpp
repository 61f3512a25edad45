// What users call engines, axes and grids, in any case. Each of these throws `Error`.
#pragma once

#include <string_view>

#include <lifelab/simulation.hpp>

#include "job/start.hpp"

namespace lifelab {

Engine engine_named(std::string_view name);
Axis axis_named(std::string_view name);
/// What `Grid` reads, or `box` or `torus` alone.
GridChoice grid_named(std::string_view name);

}  // namespace lifelab
