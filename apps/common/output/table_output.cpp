#include "common/output/table_output.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "format/streams/output_file.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace lifelab::cli {

TableOutput::TableOutput(const Arguments& arguments)
    : path_(arguments.text("-o")), limits_(arguments) {
  if (path_ && platform::names_standard_output(*path_)) path_ = "-";
  if (is_standard_output() && arguments.has("--json")) {
    throw UsageError("--json and '-o -' both want standard output; give -o a file");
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
    OutputFile file{*path_, [this] { return limits_.is_stopped(); }};
    const RemovedOnSignal draft{file.draft()};
    file.sink().write(text);
    file.commit();
  } catch (const FileError& error) {
    print(text);  // it may have taken days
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
