#include "analysis/context.hpp"

#include <algorithm>

#include "engine/engines.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {

bool is_huge(const World& world) {
  constexpr int widest_bits = Bands::max_extent_bits - 1;
  const auto bounds = occupied_cells(world).level > widest_bits ? world.bounds() : std::nullopt;
  return bounds && std::max(bounds->width, bounds->height) > power_of_two(widest_bits);
}

bool has_hashlife(const Rule& rule) {
  return std::ranges::count(engine_table(rule), Engine::hashlife, &EngineRow::id) != 0;
}

SimulationOptions AnalysisContext::options_for_short_steps(const World& world) const {
  SimulationOptions options = options_;
  if (world.grid() == Grid::plane() && options.engine != Engine::reference)
    options.engine =
        is_huge(world) && has_hashlife(world.rule()) ? Engine::hashlife : Engine::tiles;
  return options;
}

bool AnalysisContext::should_continue() const {
  control_.report(progress_);
  return !control_.is_stopped();
}

BigInt AnalysisContext::step_between(const World& unstable, const World& stable) const {
  const BigInt half = (stable.generation() - unstable.generation()) / 2;
  return step_limit_ ? std::min(half, step_limit_(unstable)) : half;
}

void AnalysisContext::check_room(const BigInt& cells) const {
  constexpr double bytes_per_cell = 40;  // its coordinates and associated data
  const auto allowed = static_cast<double>(resolved(options_).memory);
  if (cells.to_double() * bytes_per_cell > allowed) {
    throw MemoryError("out of memory: the analysis needs more than the " + describe_bytes(allowed) +
                      " allowed");
  }
}

void AnalysisContext::advance(Driver& driver, const BigInt& generations) const {
  if (generations == 0) return;
  Chooser& engine = driver.chooser();
  engine.advance_to(engine.generation() + generations,
                    [this](const BigInt& /*generation*/) { return should_continue(); });
  if (control_.is_stopped()) throw StoppedError{};
}

World AnalysisContext::run(const World& world, const BigInt& generations) const {
  Driver driver{world, options_};
  advance(driver, generations);
  return driver.world();
}

}  // namespace lifelab
