// RLE is how patterns travel to and from Golly 5, which differs from lifelab in two ways. It
// refuses some spellings of range rules. And under a range rule with B0 it keeps the cells that
// differ from the background, where a `World` has the live ones.
//
// Release 0.2 wrote the live cells. Its files have a `#CXRLE` line and the rule's `to_string()`, so
// a file with both is read as it stands, and one that holds the other cells spells its rule as
// Golly does, with `C0`.
#pragma once

#include "format/pattern.hpp"

namespace lifelab {

/// The same world, but its rule's `to_string()` is `text`.
World with_spelling(const World& world, std::string text);

/// The cells that an RLE file of `world` holds, under a rule whose `to_string()` its header has.
World for_golly(const World& world);

/// The live cells of a pattern that Golly wrote under `rule`.
Pattern from_golly(Pattern pattern, const Rule& rule);

/// Throws `Error` if Golly would run a file with this rule and grid differently.
void check_runs_as_in_golly(const Rule& rule, const Grid& grid);

/// Release 0.2 ran two kinds of rule differently from Golly: it ignored `M1` under `NG`, and took a
/// hexagonal `MAP` from the bottom up with states too. `to_string()` no longer gives those
/// spellings, so where one is stored this gives the text for the rule that was meant.
std::string as_meant_by_0_2(std::string text);

}  // namespace lifelab
