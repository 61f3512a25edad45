// The `-o` option. The constructors check the path, so that an error comes before the work.
#pragma once

#include <string>

#include "common/options/command.hpp"
#include "common/watch.hpp"
#include "format/formats.hpp"

namespace lifelab::cli {

Option format_option();

/// Where to write a pattern: a file, or standard output for `-`.
class Output {
 public:
  Output(std::string path, const Arguments& arguments);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] Format format() const { return encoding_.format; }

  /// `limits` caps the memory, and the wait for a pipe's reader.
  void write(const World& world, const SteppingOptions& limits) const;

 private:
  std::string path_;
  Encoding encoding_;
  WarningHandler on_warning_;
};

/// For a command that makes a pattern and a report on it.
struct ResultOutput {
  explicit ResultOutput(const Arguments& arguments);
  /// The report goes to standard error if standard output is for the pattern.
  void write(const std::optional<World>& found, std::string_view report,
             const SteppingOptions& limits) const;

  bool wants_json;
  std::optional<Output> pattern;  ///< `-o`, or else standard output unless the JSON goes there
};

/// Where to write a table: a CSV or JSON file, or `-` for CSV on standard
/// output.
class TableOutput {
 public:
  explicit TableOutput(const Arguments& arguments);

  [[nodiscard]] bool is_file() const { return path_ && *path_ != "-"; }
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] bool is_json() const { return is_file() && path_->ends_with(".json"); }

  /// Does nothing without `-o`.
  void write(std::string_view text) const;

 private:
  std::optional<std::string> path_;
  SteppingOptions limits_;  // caps the wait for a pipe's reader
};

/// Throws `UsageError` if `--checkpoint` is also `-o`.
void check_checkpoint_is_apart(const Arguments& arguments);

}  // namespace lifelab::cli
