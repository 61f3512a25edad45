// Writes what `Reading::take_comment` reads.
#pragma once

#include <lifelab/world.hpp>

#include "format/streams/sink.hpp"

namespace lifelab {

inline constexpr std::size_t line_width = 70;

/// In `#CXRLE`, this says that the rule's file follows the cells and ends with `end_of_rule`.
inline constexpr std::string_view rule_is_below = "Rule=below";
inline constexpr std::string_view end_of_rule = "# End of the rule";
/// Starts the last line of a macrocell file.
inline constexpr std::string_view checksum_tag = "#CRC ";

/// `#N`, `#O` and `#C` lines. A text that is too long for one line continues after `#C+`, so that
/// it is read back as one.
void write_info(const Info& info, Sink& out);

/// `#CXRLE` with the position of the first cell and, if it is not 0, the generation.
void write_position(const BigInt& x, const BigInt& y, const BigInt& generation, Sink& out);

}  // namespace lifelab
