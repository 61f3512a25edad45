#include "common/output/report.hpp"

#include <lifelab/rule_and_grid.hpp>

#include "support/big_math.hpp"

namespace lifelab::cli {

Report report_on(const World& world) {
  return {.generation = world.generation(),
          .population = world.population(),
          .bounds = world.bounds(),
          .rule = rule_with_suffix(world),
          .background_is_live = world.background_is_live(),
          .states = world.rule().states() > 2 ? std::optional{world.populations()} : std::nullopt};
}

Report report_on(const Simulation& simulation) {
  return {.generation = simulation.generation(),
          .population = simulation.population(),
          .bounds = simulation.bounds()};
}

std::string headline(const Report& report) {
  return fmt::format("Generation {}, Population {}\n", report.generation, report.population);
}

std::string stability(const std::optional<BigInt>& period) {
  return period ? fmt::format("Stable, with period {}\n", *period) : "Not known to be stable\n";
}

std::string summary(const Report& report) {
  std::string text = headline(report);
  if (const auto& bounds = report.bounds) {
    text += fmt::format("Bounds {}x{} at ({}, {})\n", bounds->width, bounds->height, bounds->x,
                        bounds->y);
  }
  if (report.states && !report.states->empty()) {
    std::string counts;
    for (const auto& [state, count] : *report.states)
      counts += fmt::format(", {}: {}", state, count);
    text += fmt::format("States{}\n", counts.substr(1));
  }
  if (report.is_stable) text += stability(report.period);
  if (report.background_is_live) text += fmt::format("{}\n", live_background);
  text += "Rule " + report.rule;
  if (report.seed) text += fmt::format(", seed {}", *report.seed);
  if (report.run)
    text += fmt::format(", {} engine, {:.3f} s", to_string(report.run->engine),
                        report.run->step_seconds);
  return text + '\n';
}

std::string csv_row(const Report& report) {
  const auto& bounds = report.bounds;
  const std::string place =
      bounds ? fmt::format("{},{},{},{}", bounds->x, bounds->y, bounds->width, bounds->height)
             : ",,0,0";
  return fmt::format("{},{},{}\n", report.generation, report.population, place);
}

}  // namespace lifelab::cli
