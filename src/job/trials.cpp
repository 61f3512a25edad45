#include <algorithm>
#include <atomic>

#include <lifelab/start.hpp>
#include <lifelab/trials.hpp>

#include "engine/driver.hpp"
#include "support/big_math.hpp"
#include "support/side_by_side.hpp"
#include "world/background.hpp"
#include "world/random.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

constexpr std::uint64_t most_trials = 100'000'000;

void check(const Experiment& experiment) {
  if (experiment.width < 1 || experiment.height < 1) {
    throw Error(fmt::format("trials need a rectangle of cells, not {}x{}", experiment.width,
                            experiment.height));
  }
  if (BigInt{experiment.trials} * experiment.densities.size() > most_trials) {
    throw Error(fmt::format("more than {} trials are too many for one experiment", most_trials));
  }
  for (const double density : experiment.densities) RandomCells{density, 0};
}

std::optional<Trial> run_trial(const Experiment& experiment, std::uint64_t number,
                               const SimulationOptions& options, const std::stop_token& stop) {
  const RandomFill fill{experiment.width, experiment.height,
                        experiment.densities[number / experiment.trials], experiment.seed + number};
  const World start = make_world({fill, without_annotations(experiment.rule), experiment.grid});
  const auto [world, period] = run_until_stable(start, experiment.limit, options, {stop});
  if (stop.stop_requested()) return std::nullopt;
  Trial trial{.density = fill.density,
              .seed = fill.seed,
              .generation = world.generation(),
              .period = period,
              .population = against_background(world, world.population())};
  if (const auto area = experiment.grid.window())
    trial.final_density = trial.population.to_double() / (area->width * area->height).to_double();
  return trial;
}

}  // namespace

std::vector<Trial> run_trials(const Experiment& experiment, const SimulationOptions& options,
                              const Control& control) {
  check(experiment);
  const std::uint64_t count = experiment.trials * experiment.densities.size();
  SimulationOptions each = resolved(options);
  const auto at_once = static_cast<unsigned>(std::clamp<std::uint64_t>(count, 1, each.threads));
  each.threads /= at_once;
  each.memory = std::max<std::uint64_t>(each.memory / at_once, 1);

  std::vector<std::optional<Trial>> results(count);
  std::atomic<std::uint64_t> done = 0;
  const auto run_one = [&](std::uint64_t number, unsigned /*thread*/, const std::stop_token& halt) {
    results[number] = run_trial(experiment, number, each, halt);
    done += results[number] ? 1 : 0;
  };
  const auto report = [&] { control.report({done.load(), count}); };
  side_by_side(count, at_once, run_one, control.stop, report);
  report();
  std::vector<Trial> trials;
  for (std::size_t i = 0; i < count && results[i]; ++i) trials.push_back(std::move(*results[i]));
  return trials;
}

}  // namespace lifelab
