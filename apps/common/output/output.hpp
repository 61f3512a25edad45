#pragma once

#include <string>

#include "common/options/command.hpp"
#include "common/watch.hpp"
#include "format/formats.hpp"

namespace lifelab::cli {

Option format_option();

/// Where a pattern is to be written: a file, or standard output for `-`.
class Output {
 public:
  /// Checks the format and the path now, before any work is done that could be lost.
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

}  // namespace lifelab::cli
