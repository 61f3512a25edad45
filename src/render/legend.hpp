#pragma once

#include <string>
#include <vector>

#include <lifelab/image.hpp>

#include "render/raster/ink.hpp"

namespace lifelab {

struct LegendEntry {
  Ink ink;
  std::string label;
};

/// A state's number, and its name if it has one.
LegendEntry state_entry(const Rule& rule, int state);

/// The colors of a picture. Under a rule with B0 the labels refer to cells that differ from the
/// background, not to live and dead cells.
std::vector<LegendEntry> legend(const Drawable& drawable, View view, bool has_dots = false,
                                const Colors& own = {});

}  // namespace lifelab
