#include "engine/driver.hpp"

#include <fmt/core.h>

#include "kernel/dispatch.hpp"
#include "support/limits.hpp"
#include "support/machine.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

SimulationOptions resolved(SimulationOptions options) {
  if (options.threads > limits::threads) {
    throw Error(
        fmt::format("{} threads are too many; the limit is {}", options.threads, limits::threads));
  }
  // Asking the system takes longer than stepping a small world, so each is asked once.
  if (options.threads == 0) {
    static const unsigned cores = std::min(usable_cores(), limits::threads);
    options.threads = cores;
  }
  static const std::uint64_t affordable = affordable_threads();
  if (options.threads > affordable) options.threads = static_cast<unsigned>(affordable);
  if (options.memory == 0) {
    static const std::uint64_t bytes = usable_memory() / 4 * 3;
    options.memory = bytes;
  }
  return options;
}

void check_forward(const BigInt& generations) {
  if (generations >= 0) return;
  throw Error(fmt::format("cannot advance by {} generations: Life runs only forward",
                          abbreviate(generations.to_string())));
}

Driver::Driver(const World& world, const SimulationOptions& options, bool is_sliced)
    : start_(with_cells(world, {})),
      pool_(resolved(options).threads),
      // Without a background empty space changes, and only `dense` and `gpu` step every cell.
      chooser_(states_of(world),
               RuleDefinition::of(world.rule()).has_background || options.engine == Engine::gpu
                   ? options.engine
                   : Engine::dense,
               {.rule = world.rule(),
                .grid = world.grid(),
                .kernel = chosen_kernel(),
                .pool = pool_,
                .memory = resolved(options).memory,
                .starts_odd = is_odd(world.generation()),
                .is_sliced = is_sliced}) {}

World Driver::world() const {
  return with_states(start_.with_generation(generation()), chooser_.cells());
}

}  // namespace lifelab
