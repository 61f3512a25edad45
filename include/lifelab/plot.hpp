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
  /// Generations from one sample to the next. 0 takes every generation of a run of up to 10,000,
  /// and at most about 1,000 of a longer one.
  BigInt step = 0;
  /// With a `step` of 0, spreads the samples of a long run evenly on a logarithmic axis.
  bool logarithmic = false;
  SimulationOptions simulation{};
  /// Under a rule with more than two states, is given `World::populations` at each sample.
  std::function<void(std::map<int, BigInt>)> on_populations{};
};

/// The population of `world` and of the `generations` after it, with the first and the last.
/// On a finite grid it counts the live cells, under a live background too.
/// After a stop it ends at the generation that was reached.
std::vector<Sample> population_series(const World& world, const BigInt& generations,
                                      const SeriesOptions& options = {},
                                      const Control& control = {});

struct PlotOptions {
  std::string title{};
  /// Logarithmic axes, for generation and for population. They leave out the samples at 0.
  bool log_x = false;
  bool log_y = false;
  Theme theme = Theme::light;
  /// If there is one of these for each sample, the commonest states get curves of their own, with
  /// the colors and names that they have under `rule`. Any other number but none is an `Error`.
  std::vector<std::map<int, BigInt>> populations{};
  Rule rule{};
};

/// Population against generation, as one `<svg>` element.
std::string plot(std::span<const Sample> series, const PlotOptions& options = {});
/// The same as the bytes of a PNG, for where SVG is not shown.
std::string plot_png(std::span<const Sample> series, const PlotOptions& options = {});

/// Writes an `.svg` file, which appears whole or not at all.
void save_plot(std::span<const Sample> series, const std::filesystem::path& path,
               const PlotOptions& options = {});

}  // namespace lifelab
