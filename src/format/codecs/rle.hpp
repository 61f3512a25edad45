// This folder has a reader and a writer for each format, and RLE is the one to read first. A reader
// takes a `Reading` and returns a `Pattern`; a writer takes a `World` and a `Sink`. formats.cpp
// chooses among them. Other formats that use RLE's runs share its `RunDecoder`.
#pragma once

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

/// Reads from the header, or from the first runs if there is none.
Pattern read_rle(Reading& reading);
/// Whether the line is a whole multi-state pattern, such as `2A!`. Without a multi-state rule it
/// could equally be a word.
bool is_bare_state_runs(std::string_view line);
void write_rle(const World& given, Sink& out);

}  // namespace lifelab
