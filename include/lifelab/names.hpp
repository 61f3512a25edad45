// Parses names, ignoring case. An unknown name throws an `Error` that lists the choices.
#pragma once

#include <string_view>
#include <vector>

#include <lifelab/file.hpp>
#include <lifelab/image.hpp>
#include <lifelab/simulation.hpp>

namespace lifelab {

Axis axis_named(std::string_view name);
Engine engine_named(std::string_view name);
Format format_named(std::string_view name);
Theme theme_named(std::string_view name);
View view_named(std::string_view name);

/// The names of all engines except `auto`.
std::vector<std::string_view> engine_names();

}  // namespace lifelab
