#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <lifelab/image.hpp>
#include <lifelab/simulation.hpp>

namespace lifelab {

struct Sample {
  BigInt generation{};
  BigInt population{};

  friend bool operator==(const Sample&, const Sample&) = default;
};

struct SeriesOptions {
  /// Generations between samples. 0 samples every generation for runs of up to 10,000, and takes at
  /// most about 1,000 samples from longer runs.
  BigInt step = 0;
  /// With a `step` of 0, spreads the samples of a long run evenly on a logarithmic axis.
  bool logarithmic = false;
  SimulationOptions simulation{};
  /// Under a rule with more than two states, is called with `World::populations` at each sample.
  std::function<void(std::map<int, BigInt>)> on_populations{};
};

/// Samples the population over `generations`, including the first and the last. On a finite grid it
/// counts live cells, even if the background is live. If stopped, the series ends at the generation
/// reached.
std::vector<Sample> population_series(const World& world, const BigInt& generations,
                                      const SeriesOptions& options = {},
                                      const Control& control = {});

struct PlotOptions {
  std::string title{};
  /// Logarithmic axes, for generation and for population. They leave out the samples at 0.
  bool log_x = false;
  bool log_y = false;
  Theme theme = Theme::light;
  /// Populations by state: either empty or one entry per sample, or else `Error` is thrown. The
  /// commonest states get their own curves, with their colors and names under `rule`.
  std::vector<std::map<int, BigInt>> populations{};
  Rule rule{};
};

/// Population against generation, as one `<svg>` element.
std::string plot(std::span<const Sample> series, const PlotOptions& options = {});
/// The same plot as PNG bytes, for viewers without SVG support.
std::string plot_png(std::span<const Sample> series, const PlotOptions& options = {});

/// Writes an `.svg` or `.png` file atomically.
void save_plot(std::span<const Sample> series, const std::filesystem::path& path,
               const PlotOptions& options = {});

/// One of several series in a plot, with its label in the legend.
struct Curve {
  std::string label{};
  std::vector<Sample> series{};
};

/// Overloads for up to 100 series in one plot. `PlotOptions::populations` needs a single one.
std::string plot(std::span<const Curve> curves, const PlotOptions& options = {});
std::string plot_png(std::span<const Curve> curves, const PlotOptions& options = {});
void save_plot(std::span<const Curve> curves, const std::filesystem::path& path,
               const PlotOptions& options = {});

}  // namespace lifelab
