#pragma once

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

Pattern read_life106(Reading& reading);
void write_life106(const World& world, Sink& out);

/// The cell that the current line lists as `x y`.
Cell read_pair(const Reading& reading);
/// One coordinate of a `Cell`. `text` is a piece of the current line.
std::int64_t read_coordinate(std::string_view text, const Reading& reading);
/// A line of `x`, the separator and `y` for each live cell, after `header`.
void write_pairs(const World& world, std::string_view header, char separator, Sink& out);

}  // namespace lifelab
