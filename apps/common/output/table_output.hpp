#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/options/command.hpp"
#include "common/watch.hpp"

namespace lifelab::cli {

/// The `-o` of a command whose result is a table: a CSV or JSON file, or `-` for CSV on standard
/// output.
class TableOutput {
 public:
  /// Checks the path now, before any work is done that could be lost.
  explicit TableOutput(const Arguments& arguments);

  [[nodiscard]] bool is_file() const { return path_ && *path_ != "-"; }
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] bool is_json() const { return is_file() && path_->ends_with(".json"); }
  [[nodiscard]] const std::string& path() const { return *path_; }

  /// Does nothing without `-o`.
  void write(std::string_view text) const;

 private:
  std::optional<std::string> path_;
  SteppingOptions limits_;  // on the wait for a pipe's reader
};

/// Throws `UsageError` if `--checkpoint` is also `-o`.
void check_checkpoint_is_apart(const Arguments& arguments);

}  // namespace lifelab::cli
