// This folder has a reader and a writer for each format, and RLE is the one to read first. A reader
// takes a `Reading` and returns a `Pattern`; a writer takes a `World` and a `Sink`. formats.cpp
// chooses among them. The `RunDecoder` of RLE also serves the formats that borrow its runs.
#pragma once

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

/// Reads from the header, or from the first runs if there is none.
Pattern read_rle(Reading& reading);
/// Whether the line is a whole pattern with states, such as `2A!`, which without a rule for it
/// could as well be a word.
bool is_bare_state_runs(std::string_view line);
void write_rle(const World& given, Sink& out);

}  // namespace lifelab
