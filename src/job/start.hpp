// Whole jobs, built from the layers below. A `Start` describes the world that a job begins with. A
// `CheckpointedRun` saves its world to a `Checkpoint` as often as its `SaveSchedule` allows. In a
// census, a `SoupTeam` counts ranges of soups, and the `CensusLedger` adds them up in order and
// saves them. census_file.cpp reads finished censuses, and census_sum.cpp merges them. Animations
// and plots sample an `ObservedRun`.
#pragma once

#include <lifelab/start.hpp>

#include "format/pattern.hpp"

namespace lifelab {

/// The last step of `make_world`: applies the start's rule and grid. `name` is for messages.
World place(Pattern pattern, const std::string& name, const Start& start,
            const WarningHandler& on_warning);

/// Under a live background, releases 0.1 and 0.2 treated the random cells as the dead ones. For
/// such a start, this returns one with those cells under Life, so that its checkpoint can resume.
std::optional<Start> former_start(Start start);

}  // namespace lifelab
