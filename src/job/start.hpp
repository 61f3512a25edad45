// Whole jobs, put together from the layers below. A `Start` names the world that one begins with,
// as every front end lets its user do. A `CheckpointedRun` keeps its world in a `Checkpoint`,
// signed by a `CheckpointNote`, as often as its `SaveSchedule` says. In a census a `SoupTeam`
// counts ranges of soups, and the `CensusLedger` adds them up in order and keeps a
// `CensusCheckpoint`. Finished ones are read by census_file.cpp and merged by census_sum.cpp.
// Animations and series sample an `ObservedRun`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <lifelab/world.hpp>

#include "format/pattern.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {

struct RandomFill {
  std::int64_t width = 0;
  std::int64_t height = 0;
  double density = 0.5;
  std::uint64_t seed = 0;
};

/// The pattern's own grid, a given one, or one of this kind with the pattern's size.
using GridChoice = std::variant<std::monostate, Grid, Grid::Kind>;

struct Start {
  /// A file, `-` for standard input, a built-in name, an apgcode, `soup:NAME` or RLE text.
  std::variant<std::string, RandomFill> pattern{};
  std::optional<Rule> rule{};
  GridChoice grid{};
  RuleLookup lookup{};
  ReadAs read_as{};
};

World make_world(const Start& start, const WarningHandler& on_warning);
/// For a text that a stranger may have written, which is never taken for a file's name.
World make_world_without_files(const Start& start, const WarningHandler& on_warning);

/// Under a live background, releases 0.1 and 0.2 took the random cells for the dead ones. This is
/// the start that holds those cells, under Life, so that a checkpoint of such a run can be resumed.
/// There is none for any other start.
std::optional<Start> former_start(Start start);

// The steps of `make_world`, for a front end that gets the cells by other means.

inline constexpr const char* random_name = "the random pattern";
/// Where the rectangle of a random start is before it is placed.
Window random_frame(const RandomFill& fill, const Start& start);
/// Gives a pattern the start's rule and puts it on the start's grid. `name` is for messages.
World place(Pattern pattern, const std::string& name, const Start& start,
            const WarningHandler& on_warning);

}  // namespace lifelab
