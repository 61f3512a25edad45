// An engine implements `EngineBase`. It steps a `Quadtree`, or a `StateTree` if the rule has more
// than two states, with the settings in an `EngineContext`. Each engine has a folder, where an
// `EngineTraits` says what it runs, what it costs and how to create it. engines.cpp lists those in
// a table. The `Chooser` picks an engine from the table and owns it, a `Driver` adds the world's
// settings and the threads, and `Simulation` is the public interface.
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
#include "kernel/kernel_rule.hpp"
#include "support/thread_pool.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

/// Seconds on the system's monotonic clock.
double steady_seconds();

/// Settings that only tests change, mostly so that small worlds take the code paths of large ones.
struct Tuning {
  /// Work shorter than this is not worth giving to another thread.
  double share_nanoseconds = 3e3;
  double report_nanoseconds = 3e5;
  /// The generation at which to begin watching a finite grid for a cycle.
  int first_cycle_check = 1024;
  /// Makes `auto` switch engines whenever it can.
  bool always_switches = false;
  /// As in `KernelRules`.
  std::optional<std::size_t> rule_level{};
  /// The clock with which `auto` times the engines, in seconds.
  std::function<double()> clock = steady_seconds;
};

/// Where a learner is in its series of doubling steps.
struct Pace {
  int exponent = 4;  ///< the next step has 2^`exponent` generations
  BigInt done{};     ///< the generations since the series began
};

/// An engine's settings and resources. They outlive the engine.
struct EngineContext {
  Rule rule;
  Grid grid;
  const Kernel& kernel;
  ThreadPool& pool;
  /// The limit in bytes for the engine plus the quadtree that it returns.
  std::uint64_t memory;
  Tuning tuning{};
  /// Whether the world's generation is odd at the engine's generation 0.
  bool starts_odd = false;
  /// Long work between two reports, such as loading a huge world, calls this periodically. It
  /// throws to stop the run, so call it only where a `MemoryError` would also be safe.
  std::function<void()> check_stop = [] {};
  /// Whether the caller stops and resumes the run many times a second, as it must without threads.
  /// Work that a stop would undo must then run to completion, or it might never finish.
  bool is_sliced = false;

  /// Set by the chooser, for messages.
  std::string_view engine_name{};
  /// Set by the chooser for a variant, which continues the series of the learner that it replaces.
  Pace pace{};

  [[nodiscard]] KernelRules kernel_rules() const {
    return {rule, kernel, starts_odd, tuning.rule_level};
  }
  [[noreturn]] void refuse_memory() const;
  /// Throws `MemoryError` if `bytes` are more than `memory`.
  void check_memory(double bytes) const {
    if (bytes > static_cast<double>(memory)) refuse_memory();
  }
};

/// Called every few milliseconds with the generation reached. Returns whether to continue.
using ProgressCallback = std::function<bool(const BigInt& generation)>;

/// The interface of an engine. The cells it was created with are generation 0.
class EngineBase {
 public:
  EngineBase() = default;
  EngineBase(const EngineBase&) = delete;
  EngineBase& operator=(const EngineBase&) = delete;
  virtual ~EngineBase() = default;

  /// Leaves the engine at a complete generation, even if it throws.
  virtual void advance_to(const BigInt& target, const ProgressCallback& on_progress) = 0;

  [[nodiscard]] virtual BigInt generation() const = 0;
  /// Not `const`, because an engine may have to drop caches to make room for the result.
  [[nodiscard]] virtual Quadtree cells() = 0;
  /// An engine for more than two states overrides this too. Its `cells` are the occupied cells.
  [[nodiscard]] virtual StateTree states() { return {cells()}; }
  [[nodiscard]] virtual BigInt population() { return cells().population(); }
  [[nodiscard]] virtual std::optional<Window> bounds() { return cells().bounds(); }

  /// A multiple of the period once the cells are known to repeat, and 0 until then.
  [[nodiscard]] virtual BigInt known_period() const { return 0; }

  /// The memory in use, and a request to free some.
  [[nodiscard]] virtual double bytes() const = 0;
  virtual void drop_caches() {}
};

/// Estimates for an engine that has not run yet. They only choose the first engine and rule out
/// hopeless challenges; measurements decide the rest.
struct Prospect {
  double bytes;          ///< infinite if the engine cannot hold the cells at all
  double setup_seconds;  ///< to load the cells and show its speed
  double best_rate;      ///< generations per second, at best
};

/// Everything the chooser knows about an engine.
struct EngineTraits {
  std::unique_ptr<EngineBase> (*make)(const StateTree& cells, const EngineContext& context);

  /// Null if it runs everything. `what_it_runs` describes it for messages, as in "the plane".
  bool (*runs)(const Rule& rule, const Grid& grid) = nullptr;
  std::string_view what_it_runs{};

  /// Null if `auto` must never start with it or let it challenge.
  Prospect (*prospect)(const Profile& pattern, const EngineContext& context) = nullptr;
  /// Whether `auto` should start with it for a run of this length. If no engine suits, `auto`
  /// starts with the first candidate in the table that leaves this null, which must run everything.
  bool (*suits)(const Profile& pattern, const BigInt& generations,
                const EngineContext& context) = nullptr;
  /// Whether it caches results. Such a *learner* starts slowly, can speed up without limit, gains
  /// nothing on a soup, and can free memory by dropping its cache.
  bool learns = false;
  /// Set for a learner that beats the given one on a special kind of pattern, and is slower on
  /// others. It replaces only that one, its *parent*, and without a challenge.
  const EngineTraits* variant_of = nullptr;
  /// For a variant, called after each step of the parent. Returns the parent's pace if the variant
  /// should replace it now.
  std::optional<Pace> (*takes_over)(EngineBase& parent, const BigInt& remaining,
                                    const EngineContext& context) = nullptr;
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
