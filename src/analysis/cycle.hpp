#pragma once

#include <functional>
#include <optional>
#include <span>

#include "analysis/context.hpp"

namespace lifelab {

/// A whole world repeats after `period` generations, moved by `shift`.
struct Cycle {
  BigInt period;
  Offset shift{};

  [[nodiscard]] bool moves() const { return shift != Offset{}; }
};

/// The shortest cycle for which `holds` is true, found by dividing `cycle` by its prime factors:
/// for a blinker, 12 becomes 2. `holds` must be true of every multiple of that cycle.
Cycle shortest(Cycle cycle, const std::function<bool(const Cycle&)>& holds);

/// The shortest cycle of a world that is known to repeat with cycle `multiple`.
Cycle shortest_cycle(const World& world, const Cycle& multiple, const AnalysisContext& context);

/// Advances a world that is in `cycle` by any number of generations, however large.
World ahead_in(const World& world, const Cycle& cycle, const BigInt& generations,
               const AnalysisContext& context);

/// The period of a world that travels round a plain torus by `cycle`.
BigInt period_on_torus(const World& world, const Cycle& cycle, const AnalysisContext& context);

/// Finds a cycle without a shift. It always succeeds if the period is at most `longest`.
std::optional<Cycle> find_return(const World& world, const BigInt& longest,
                                 const AnalysisContext& context);

/// The first generation of a run that is in `cycle`. `history` is some of its generations in order,
/// from its start to one that is in the cycle.
World start_of_cycle(std::span<const World> history, const Cycle& cycle,
                     const AnalysisContext& context);

}  // namespace lifelab
