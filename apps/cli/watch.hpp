#pragma once

#include <stop_token>

#include "stepping.hpp"

namespace lifelab::cli {

/// Watches a long call of the library: shows its progress, and stops it on Ctrl-C or at the time
/// limit.
class Watch {
 public:
  explicit Watch(const SteppingOptions& options, std::string_view unit = "generations");

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  [[nodiscard]] ProgressHandler on_progress();
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
  void clear_progress() { bar_.clear(); }

 private:
  SteppingOptions options_;
  ProgressBar bar_;
  std::stop_source source_;
  std::optional<Stop> stop_;
};

}  // namespace lifelab::cli
