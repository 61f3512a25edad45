// What all kinds of checkpoint have in common.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <lifelab/control.hpp>

#include "format/streams/output_file.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace lifelab {

/// Saves every second at first and every minute later, but spends at most 5% of the time saving.
class SaveSchedule {
 public:
  [[nodiscard]] bool is_due() const { return stopwatch_.seconds() >= due_; }

  /// Calls `save`. A failure is only a warning, since the run matters more than its checkpoint and
  /// a full disk may recover. It warns once until a save succeeds. Without a handler, it throws.
  void attempt(const std::function<void()>& save, const WarningHandler& on_warning) {
    const auto fail = [&](const std::string& cause) {
      if (!std::exchange(failure_, cause)) on_warning("the checkpoint was not saved: " + cause);
    };
    const Stopwatch saving;
    try {
      save();
      failure_.reset();
    } catch (const Error& error) {
      if (!on_warning) throw;
      fail(error.what());
    } catch (const std::bad_alloc&) {
      if (!on_warning) throw;
      fail("out of memory");
    }
    const double now = stopwatch_.seconds();
    due_ = now + std::max(std::clamp(now / 10, 1.0, 60.0), 20 * saving.seconds());
  }

  /// Why the latest save failed, if it did.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

 private:
  std::optional<std::string> failure_;
  Stopwatch stopwatch_;
  double due_ = 1;
};

/// Throws unless a checkpoint can be written at `path` and read back.
inline void check_checkpoint_path(const std::filesystem::path& path) {
  OutputFile::check(path);
  if (std::error_code missing; std::filesystem::is_fifo(path, missing))
    throw Error(fmt::format("{}: a checkpoint cannot be a pipe", printable(path_text(path))));
}

inline bool is_missing_or_empty(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::file_size(path, missing) == 0 || missing;
}

[[noreturn]] inline void refuse_checkpoint(const std::filesystem::path& path,
                                           std::string_view cause) {
  throw Error(fmt::format("{}: {}; use another checkpoint file, or remove this one to start over",
                          printable(path_text(path)), cause));
}

}  // namespace lifelab
