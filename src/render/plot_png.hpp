#pragma once

#include <lifelab/plot.hpp>

namespace lifelab {

/// What `plot` draws, as a PNG. Jupyter shows no SVG in a notebook that is not trusted.
std::string plot_png(std::span<const Sample> series, const PlotOptions& options);

}  // namespace lifelab
