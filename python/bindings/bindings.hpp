// The module `lifelab._core`, which uses only the public headers and the editor's `Host`. A
// `Conversion` translates each type. A `LongCall` runs the library without the GIL, and takes it
// back for Ctrl-C, progress and warnings. These functions define the module's parts, in this order.
#pragma once

#include "conversions.hpp"

namespace lifelab::python {

using WorldClass = nb::class_<World>;

void bind_rule_and_grid(nb::module_& module);
WorldClass bind_world(nb::module_& module);
void bind_set_methods(nb::module_& module, WorldClass& world_class);
void bind_pickling(WorldClass& world_class);
void bind_coordinates(WorldClass& world_class);
void bind_arrays(nb::module_& module, WorldClass& world_class);
void bind_board(nb::module_& module);
void bind_batch(nb::module_& module);
void bind_patterns(nb::module_& module);
void bind_drawables(nb::module_& module);
void bind_files(nb::module_& module);
void bind_simulation(nb::module_& module);
void bind_analysis(nb::module_& module);
void bind_census(nb::module_& module);
void bind_survey(nb::module_& module);
void bind_find(nb::module_& module);
void bind_search(nb::module_& module);
void bind_collisions(nb::module_& module);
void bind_figures(nb::module_& module, WorldClass& world_class);
void bind_editor(nb::module_& module);
/// The items may be rules, their text or their indices.
std::vector<Rule> rules_in(nb::handle items);
/// Gives the functions and classes in `scope` a one-line `TypeError` for wrong arguments.
void reword_argument_errors(nb::handle scope);

}  // namespace lifelab::python
