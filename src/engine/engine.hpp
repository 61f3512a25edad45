// An engine steps a `Quadtree`, or for a rule with states a `StateTree`, under an `EngineContext`,
// and answers the calls of `EngineBase`. Each has a folder, in which an `EngineTraits` says what it
// runs, what it would cost and how to make it. engines.cpp is the table of those. The `Chooser`
// owns the engine at work and picks it from that table, a `Driver` adds the world's setting and the
// threads, and `Simulation` is its public face.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

#include <lifelab/grid.hpp>
#include <lifelab/rule.hpp>
#include <lifelab/simulation.hpp>

#include "engine/profile.hpp"
#include "kernel/kernel.hpp"
#include "support/thread_pool.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

/// Seconds on the system's monotonic clock.
double steady_seconds();

/// Settings that only tests change, mostly so that small worlds take the code paths of large ones.
struct Tuning {
  /// The time below which a thread's share of a pass is not worth handing over.
  double share_nanoseconds = 3e3;
  double report_nanoseconds = 3e5;
  /// The generation at which to begin watching a finite grid for a cycle.
  int first_cycle_check = 1024;
  /// Makes `auto` switch engines whenever it can.
  bool always_switches = false;
  /// The clock with which `auto` times the engines, in seconds.
  std::function<double()> clock = steady_seconds;
};

/// What an engine works under. It outlives the engine.
struct EngineContext {
  Rule rule;
  Grid grid;
  const Kernel& kernel;
  ThreadPool& pool;
  /// Bytes for the engine together with the quadtree that it gives back.
  std::uint64_t memory;
  Tuning tuning{};
  /// The parity of the world's generation when the engine's own is 0.
  bool starts_odd = false;
  /// Long work between two reports, such as taking in a vast world, calls this now and then. It
  /// throws if the run is to stop, so call it only where a `MemoryError` would be safe too.
  std::function<void()> check_stop = [] {};
  /// Whether the caller stops the run many times a second and then goes on, as it must where there
  /// are no threads. Work that a stop would undo has to be finished then, or it might never be.
  bool is_sliced = false;

  /// Set by the chooser, for messages.
  std::string_view engine_name{};

  [[noreturn]] void refuse_memory() const;
  /// Throws `MemoryError` if `bytes` are more than `memory`.
  void check_memory(double bytes) const {
    if (bytes > static_cast<double>(memory)) refuse_memory();
  }
};

/// Hears the generation reached, every few milliseconds, and returns whether to go on.
using ProgressCallback = std::function<bool(const BigInt& generation)>;

/// All that a simulation asks of an engine. Generations count from the cells it was given.
class EngineBase {
 public:
  EngineBase() = default;
  EngineBase(const EngineBase&) = delete;
  EngineBase& operator=(const EngineBase&) = delete;
  virtual ~EngineBase() = default;

  /// However this ends, by an exception too, the engine stands at a whole generation.
  virtual void advance_to(const BigInt& target, const ProgressCallback& on_progress) = 0;

  [[nodiscard]] virtual BigInt generation() const = 0;
  /// Not `const`, because an engine may have to give up caches to find the memory.
  [[nodiscard]] virtual Quadtree cells() = 0;
  /// An engine for more than two states overrides this too, and its `cells` are the occupied ones.
  [[nodiscard]] virtual StateTree states() { return {cells()}; }
  [[nodiscard]] virtual BigInt population() { return cells().population(); }
  [[nodiscard]] virtual std::optional<Window> bounds() { return cells().bounds(); }

  /// Once the cells have been seen to repeat, a multiple of their period; until then 0.
  [[nodiscard]] virtual BigInt known_period() const { return 0; }

  /// The memory that it holds, and a request to make do with less.
  [[nodiscard]] virtual double bytes() const = 0;
  virtual void drop_caches() {}
};

/// What can be guessed about an engine without running it. Guesses only choose where to start and
/// spare hopeless challenges; measurements decide the rest.
struct Prospect {
  double bytes;          ///< infinite if the engine cannot hold the cells at all
  double setup_seconds;  ///< to take the cells over and show its speed
  double best_rate;      ///< generations a second, if all goes well
};

/// All that the chooser knows of an engine.
struct EngineTraits {
  std::unique_ptr<EngineBase> (*make)(const StateTree& cells, const EngineContext& context);

  /// Null if it runs everything. `what_it_runs` says the same for a message, as in "the plane".
  bool (*runs)(const Rule& rule, const Grid& grid) = nullptr;
  std::string_view what_it_runs{};

  /// Null if `auto` is never to use it.
  Prospect (*prospect)(const Profile& pattern, const EngineContext& context) = nullptr;
  /// Whether `auto` should start with it, for a run of so many generations. If none suits, `auto`
  /// starts with the first candidate in the table that leaves this null, which runs everything.
  bool (*suits)(const Profile& pattern, const BigInt& generations,
                const EngineContext& context) = nullptr;
  /// Whether it remembers what it has worked out. Such an engine starts slowly, can speed up
  /// without bound, gains nothing on a soup, and makes do with less memory by forgetting.
  bool learns = false;
  /// Set if it is a learner that does better than that one on a special kind of pattern, and worse
  /// on the rest. `auto` then tries it only when that one is at work and has stopped speeding up.
  const EngineTraits* variant_of = nullptr;
};

template <typename Concrete>
std::unique_ptr<EngineBase> make_engine(const StateTree& cells, const EngineContext& context) {
  if constexpr (std::is_constructible_v<Concrete, StateTree, const EngineContext&>) {
    return std::make_unique<Concrete>(cells, context);
  } else {
    return std::make_unique<Concrete>(cells.occupied, context);
  }
}

}  // namespace lifelab
