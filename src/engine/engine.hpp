#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <lifelab/grid.hpp>
#include <lifelab/rule.hpp>
#include <lifelab/simulation.hpp>

#include "kernel/kernel.hpp"
#include "support/thread_pool.hpp"
#include "world/tree/quadtree.hpp"

namespace lifelab {

/// Thresholds that tests lower, so that small worlds take the paths of large ones.
struct Tuning {
  /// The time below which a thread's share of a pass is not worth handing over.
  double share_nanoseconds = 3e3;
  double report_nanoseconds = 3e5;
  /// The generation at which to begin watching a finite grid for a cycle.
  int first_cycle_check = 1024;
  /// Makes `auto` switch engines whenever it can.
  bool always_switches = false;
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

  [[noreturn]] void refuse_memory(Engine engine) const;
  /// Throws `MemoryError` if `bytes` are more than `memory`.
  void check_memory(double bytes, Engine engine) const {
    if (bytes > static_cast<double>(memory)) refuse_memory(engine);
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

  [[nodiscard]] virtual Engine name() const = 0;
  [[nodiscard]] virtual BigInt generation() const = 0;
  /// Not `const`, because an engine may have to give up caches to find the memory.
  [[nodiscard]] virtual Quadtree cells() = 0;
  [[nodiscard]] virtual BigInt population() { return cells().population(); }
  [[nodiscard]] virtual std::optional<Window> bounds() { return cells().bounds(); }

  /// Once the cells have been seen to repeat, a multiple of their period; until then 0.
  [[nodiscard]] virtual BigInt known_period() const { return 0; }

  /// The memory that it holds, and a request to make do with less.
  [[nodiscard]] virtual double bytes() const = 0;
  virtual void drop_caches() {}
};

/// Throws `Error` if `engine` cannot run `grid`.
void check_engine(Engine engine, const Grid& grid);

/// Any engine but `automatic`, which is the `Chooser`.
std::unique_ptr<EngineBase> make_engine(Engine engine, const Quadtree& cells,
                                        const EngineContext& context);

}  // namespace lifelab
