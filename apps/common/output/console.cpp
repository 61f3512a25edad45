#include "common/output/console.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "format/streams/output_file.hpp"
#include "support/platform/files.hpp"

namespace lifelab::cli {

Sink& standard_output() {
  static Sink sink{[](std::string_view bytes) {
    write_all(platform::standard_output, bytes, "standard output");
  }};
  return sink;
}

void print_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

Options console_options() {
  return {{"--json", "", "Print the result as one JSON object"},
          {"--quiet,-q", "", "Print no progress, notes or warnings"}};
}

WarningHandler messages(const Arguments& arguments, std::string_view label) {
  return [label, quiet = arguments.has("--quiet")](const std::string& message) {
    if (!quiet) print_error(fmt::format("lifelab: {}: {}\n", label, message));
  };
}

}  // namespace lifelab::cli
