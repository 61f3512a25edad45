#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <lifelab/big_int.hpp>
#include <lifelab/window.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

/// An algorithm. All of them give the same cells.
enum class Engine {
  automatic,   ///< picks one of the others; supports every rule and grid
  reference,   ///< a set of cells and their neighbor counts: simple but slow
  dense,       ///< every cell of a finite grid, in every generation
  tiles,       ///< only the squares where something happens
  hashlife,    ///< caches the future of each square, so it can skip far ahead
  streamlife,  ///< `hashlife` for machines whose streams of gliders pass in opposite directions
  gpu,         ///< every cell of a box or a torus, through OpenCL; `automatic` never picks it
};

/// `auto`, `reference`, `dense`, `tiles`, `hashlife`, `streamlife` or `gpu`.
std::string_view to_string(Engine engine);

struct SimulationOptions {
  Engine engine = Engine::automatic;
  /// The maximum number of threads; 0 means one per core. Small jobs start no threads.
  unsigned threads = 0;
  /// The engine's memory limit in bytes; 0 means three quarters of what the process may use.
  std::uint64_t memory = 0;
};

/// A running world. It keeps its engine between calls, so many small steps cost little more than
/// one large step. Use it from one thread at a time.
class Simulation {
 public:
  /// Throws `Error` if a chosen engine cannot run the world's rule or grid.
  explicit Simulation(World world, const SimulationOptions& options = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Advances by `generations`, or until a stop, and returns the number advanced. The progress
  /// handler must not use the simulation. After a stop or an exception, `MemoryError` included, the
  /// simulation is at a whole generation and can continue. After a `DeviceError` that generation
  /// may be an earlier one.
  BigInt advance(const BigInt& generations, const Control& control = {});

  [[nodiscard]] World world() const;
  /// These are never slower than getting the same values from `world()`.
  [[nodiscard]] BigInt generation() const;
  [[nodiscard]] BigInt population() const;
  [[nodiscard]] std::optional<Window> bounds() const;
  /// The active engine; never `automatic`.
  [[nodiscard]] Engine engine() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The world `generations` later.
World run(World world, const BigInt& generations, const SimulationOptions& options = {});

/// `run(world, 1)`.
World next_generation(World world);

}  // namespace lifelab
