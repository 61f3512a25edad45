#include "common/output/output.hpp"

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "format/streams/output_file.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

void write_file(const std::string& path, const SteppingOptions& limits,
                const std::function<void(Sink&)>& write) {
  OutputFile file{path, [&] { return limits.is_stopped(); }};
  const RemovedOnSignal draft{file.draft()};
  write(file.sink());
  file.commit();
}

}  // namespace

Option format_option() {
  return {"--to", "FORMAT", "rle, cells, life105, life106, mc, pbm or csv (default: by extension)"};
}

Output::Output(std::string path, const Arguments& arguments)
    : path_(std::move(path)), on_warning_(messages(arguments)) {
  const auto format = arguments.get("--to", format_named);
  // If standard output is redirected to this file, append to it instead of replacing it.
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
  const auto write_to = [&](Sink& sink) { write_pattern(world, encoding, sink, on_warning_); };
  try {
    is_standard_output() ? write_to(standard_output()) : write_file(path_, limits, write_to);
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("cannot write {}: {}",
                            is_standard_output() ? "standard output" : printable(path_),
                            error.what()));
  }
}

ResultOutput::ResultOutput(const Arguments& arguments) : wants_json(arguments.has("--json")) {
  if (arguments.has("-o") || !wants_json)
    pattern.emplace(arguments.text("-o").value_or("-"), arguments);
}

void ResultOutput::write(const std::optional<World>& found, std::string_view report,
                         const SteppingOptions& limits) const {
  if (found && pattern) pattern->write(*found, limits);
  flush_output();
  (pattern && pattern->is_standard_output() && (found || wants_json) ? print_error : print)(report);
}

TableOutput::TableOutput(const Arguments& arguments)
    : path_(arguments.text("-o")), limits_(arguments) {
  if (path_ && platform::names_standard_output(*path_)) path_ = "-";
  if (is_standard_output() && arguments.has("--json")) {
    throw UsageError("--json and '-o -' both write to standard output; give -o a file");
  }
  if (!is_file()) return;
  const std::string extension = to_lower(std::filesystem::path{*path_}.extension().string());
  if (extension != ".csv" && !extension.empty() && !is_json()) {
    throw UsageError(
        fmt::format("-o: a table is written as .csv or .json, not {}", quote(extension)));
  }
  OutputFile::check(*path_);
}

void TableOutput::write(std::string_view text) const {
  if (is_standard_output()) print(text);
  if (!is_file()) return;
  try {
    write_file(*path_, limits_, [&](Sink& sink) { sink.write(text); });
  } catch (const FileError& error) {
    print(text);  // the result may have taken days
    throw FileError(fmt::format("{}; the table is on standard output instead", error.what()),
                    error.code());
  }
}

void check_checkpoint_is_apart(const Arguments& arguments) {
  const auto path = arguments.text("--checkpoint");
  std::error_code ignored;
  const auto place = [&](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  };
  if (path && (path->empty() || *path == "-" ||
               place(*path) == place(arguments.text("-o").value_or("-")))) {
    throw UsageError("--checkpoint needs a file of its own");
  }
}

}  // namespace lifelab::cli
