// RLE is how patterns are exchanged with Golly 5, which differs from lifelab in two ways. It
// rejects some spellings of range rules. And under a range rule with B0 it stores the cells that
// differ from the background, while a `World` stores the live ones.
//
// Release 0.2 wrote the live cells. Its files have a `#CXRLE` line and the rule's `to_string()`, so
// a file with both is read unchanged. A file that uses Golly's convention spells its rule as Golly
// does, with `C0`.
//
// Golly cannot run a range rule on a strip or a tube, with `NG` beyond range 50, or with both B0
// and more than two states.
#pragma once

#include "format/pattern.hpp"

namespace lifelab {

/// The same world, but its rule's `to_string()` is `text`.
World with_spelling(const World& world, std::string text);

/// The cells to write to an RLE file of `world`, under a rule whose `to_string()` is the header's.
World for_golly(const World& world);

/// The live cells of a pattern that Golly wrote under `rule`.
Pattern from_golly(Pattern pattern, const Rule& rule);

/// Throws `Error` if Golly would run a file with this rule and grid differently.
void check_runs_as_in_golly(const Rule& rule, const Grid& grid);

/// Release 0.2 ran two kinds of rule differently from Golly: it ignored `M1` under `NG`, and read a
/// hexagonal `MAP` from the bottom up with states too. `to_string()` no longer returns those
/// spellings, so this converts a stored one to the text of the intended rule.
std::string as_meant_by_0_2(std::string text);

}  // namespace lifelab
