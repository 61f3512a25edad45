#include <utility>

#include <lifelab/simulation.hpp>

#include "engine/driver.hpp"
#include "support/poll.hpp"

namespace lifelab {

struct Simulation::State : Driver {
  using Driver::Driver;
};

Simulation::Simulation(World world, const SimulationOptions& options)
    : state_(std::make_unique<State>(std::exchange(world, {}), options)) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

BigInt Simulation::advance(const BigInt& generations, const Control& control) {
  check_forward(generations);
  if (generations == 0 || control.is_stopped()) return 0;
  Chooser& engine = state_->chooser();
  const BigInt from = engine.generation();
  engine.advance_to(from + generations, [&](const BigInt& generation) {
    poll_control(16);
    if (control.on_progress) control.on_progress({generation - from, generations});
    return !control.is_stopped();
  });
  return engine.generation() - from;
}

World Simulation::world() const { return state_->world(); }

BigInt Simulation::generation() const { return state_->generation(); }

BigInt Simulation::population() const { return state_->chooser().population(); }

std::optional<Window> Simulation::bounds() const { return state_->chooser().bounds(); }

Engine Simulation::engine() const { return state_->chooser().name(); }

World run(World world, const BigInt& generations, const SimulationOptions& options) {
  Simulation simulation{std::move(world), options};
  simulation.advance(generations);
  return simulation.world();
}

World next_generation(World world) { return run(std::move(world), 1); }

}  // namespace lifelab
