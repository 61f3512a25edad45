// Results go to standard output; everything else, such as the progress bar, goes to standard
// error. A `Report` and findings.hpp format results as text, CSV or JSON. `-o` is an `Output` if it
// takes a pattern, and a `TableOutput` if it takes a table.
#pragma once

#include <string_view>

#include <lifelab/control.hpp>

#include "common/options/command.hpp"
#include "format/streams/sink.hpp"

namespace lifelab::cli {

Sink& standard_output();
inline void print(std::string_view text) { standard_output().write(text); }
inline void flush_output() { standard_output().flush(); }
void print_error(std::string_view text);

/// `--json` and `--quiet`.
Options console_options();

/// Prints each message as a line with this label, unless `--quiet` was given.
WarningHandler messages(const Arguments& arguments, std::string_view label = "warning");

}  // namespace lifelab::cli
