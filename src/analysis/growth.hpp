// A growing world is a few parts, each periodic and in uniform motion: a gun stands still and its
// gliders fly; a puffer flies and its debris stands still. growth.cpp finds those parts, and
// pieces.cpp cuts them up, so that emissions.cpp can count the output and growth_code.cpp can name
// it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lifelab/identify.hpp>

#include "analysis/cycle.hpp"
#include "analysis/objects/cells.hpp"

namespace lifelab {

/// What makes the world grow, such as a gun or a puffer. All with the same velocity count as one
/// source.
struct GrowthSource {
  std::int64_t period;  ///< may be longer than the period of its output
  Cell shift;           ///< in the recurrence of the `Growth`
  /// The cells that recur with it: its own, and its streams except their far ends. They are from
  /// one recurrence after `Growth::world`, relative to its `origin`.
  Cells followers;
};

/// A world that is known to grow forever.
struct Growth {
  World world;  ///< a generation after which the growth is regular
  bool is_linear;
  /// After this many generations every part of it recurs, moved by one of the `shifts`.
  std::int64_t recurrence;
  std::vector<Cell> shifts;
  std::vector<GrowthSource> sources;  ///< only of linear growth

  /// The period after which all the sources recur together.
  [[nodiscard]] std::optional<std::int64_t> period() const;
  /// The origin for lists of its cells.
  [[nodiscard]] Offset origin() const { return {world.bounds()->x, world.bounds()->y}; }
};

struct GrowthVerdict {
  std::optional<Growth> growth{};
  /// If the trend will end, a number of generations for which it still holds.
  BigInt lasts{};
};

/// Checks that a world on the plane, whose probe shows a rising `trend`, follows it forever.
///
/// Two things must hold. First, every cell and its surroundings recur at one of a few velocities,
/// so the world consists of periodic parts in uniform motion, with no counter or fuse. Second,
/// a run confirms the predicted population up to a generation by which such parts would have
/// collided, if they ever do.
GrowthVerdict confirm_growth(const World& world, const Probe& seen, const Trend& trend,
                             const AnalysisContext& context);

/// Splits some of `world`'s cells by its envelope over one period, in a view that moves by `shift`.
/// Empty if that envelope is too large.
std::vector<Cells> clusters_along(const Cells& cells, const World& world, const Offset& origin,
                                  std::int64_t period, const Cell& shift,
                                  const AnalysisContext& context);

/// The numbers of generations to try for `pieces_of`, in ascending order. An object is one piece
/// only if it is traced for long enough, and most need just a few generations.
std::vector<std::int64_t> tracing_times(const Growth& growth);

/// The pieces after the given number of `recurrences`. Two cells are in one piece if their
/// ancestors touched or interacted in the last `traced` generations.
std::vector<Cells> pieces_of(const Growth& growth, int recurrences, std::int64_t traced,
                             const AnalysisContext& context);

/// What linear growth emits in one period of its sources, commonest first. Empty unless it is all
/// separate objects (a wick is not).
std::vector<Emission> emissions_of(const Growth& growth, const AnalysisContext& context);

/// The code of each growing object, in alphabetical order. Nothing if the growth is not linear, or
/// if the objects alone do not grow as they do in the world.
std::vector<std::string> growth_codes(const Growth& growth, const AnalysisContext& context);

/// One code for all the growing objects together. The growth must be linear.
std::string common_growth_code(const Growth& growth, const AnalysisContext& context);

}  // namespace lifelab
