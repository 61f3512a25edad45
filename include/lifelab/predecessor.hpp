#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct PredecessorResult {
  /// The best that was found. It has been run forward to confirm `wrong_cells`.
  std::optional<World> world{};
  /// In how many cells it ends up different from the target. Only `closest` allows any.
  std::int64_t wrong_cells = 0;
  /// False if a stop left the answer open. Otherwise no `world` means that there is none within the
  /// margin, and the `smallest` or the `closest` is proved to be that.
  bool is_finished = false;
  std::optional<BigInt> margin{};  ///< the one used; empty if all of a finite grid was searched
};

struct PredecessorOptions {
  /// How far outside the world's bounds a predecessor's cells may lie: by default `generations` +
  /// 2, or all of a finite grid. The generations in between may spread further.
  std::optional<std::int64_t> margin{};
  /// Looks for the one with the fewest cells. By default a little work goes into making it sparse.
  bool smallest = false;
  /// Looks for the world that ends up with the fewest wrong cells. Unless it reaches 0, this
  /// usually runs until it is stopped.
  bool closest = false;
  /// Is called with each result that is better than the one before.
  std::function<void(const PredecessorResult&)> on_improvement{};
};

/// A world that becomes exactly `world` after `generations`, or nothing if it is proved that
/// there is none within the margin. The rule must have two states and range 1. Going back 2 from
/// generation 10 gives generation 8. A negative generation becomes 0, or 1 if the rule's background
/// needs an odd one.
///
/// The search can take a very long time. It cannot estimate its progress, so it always reports 0.
/// Throws `Error` if the problem is too large, or if lifelab was built without its solver.
/// After a stop it returns the best so far, with a warning if that is not exact or not proved
/// smallest. If it has found nothing, it throws `StoppedError`.
std::optional<World> predecessor(const World& world, const BigInt& generations = 1,
                                 const PredecessorOptions& options = {},
                                 const Control& control = {});
/// The same search, with all that is known of its result. It neither warns nor throws for a stop.
PredecessorResult search_predecessor(const World& world, const BigInt& generations = 1,
                                     const PredecessorOptions& options = {},
                                     const Control& control = {});

}  // namespace lifelab
