#include "common/output/output.hpp"

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "format/streams/output_file.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace lifelab::cli {

Option format_option() {
  return {"--to", "FORMAT", "rle, cells, life105, life106, mc, pbm or csv (default: by extension)"};
}

Output::Output(std::string path, const Arguments& arguments)
    : path_(std::move(path)), on_warning_(messages(arguments)) {
  const auto format = arguments.get("--to", format_named);
  // A file behind the standard output must be added to, not replaced.
  if (platform::names_standard_output(path_)) path_ = std::string{"-"};
  if (is_standard_output()) {
    encoding_.format = format.value_or(Format::rle);
    return;
  }
  OutputFile::check(path_);
  try {
    encoding_ = encoding_for(path_, format);
  } catch (const Error& error) {
    throw UsageError(fmt::format("{}, or give --to", error.what()));
  }
}

void Output::write(const World& world, const SteppingOptions& limits) const {
  Encoding encoding = encoding_;
  encoding.memory = limits.simulation.memory;
  try {
    if (is_standard_output()) return write_pattern(world, encoding, standard_output(), on_warning_);
    OutputFile file{path_, [&] { return limits.is_stopped(); }};
    const RemovedOnSignal draft{file.draft()};
    write_pattern(world, encoding, file.sink(), on_warning_);
    file.commit();
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("cannot write {}: {}",
                            is_standard_output() ? "standard output" : printable(path_),
                            error.what()));
  }
}

}  // namespace lifelab::cli
