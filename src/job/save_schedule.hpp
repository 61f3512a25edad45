// What all kinds of checkpoint have in common.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string_view>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/bits.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace lifelab {

/// At first every second, later every minute, and never for more than a twentieth of the time.
class SaveSchedule {
 public:
  [[nodiscard]] bool is_due() const { return stopwatch_.seconds() >= due_; }

  /// Notes a save that took so long.
  void note(const Stopwatch& saving) {
    const double now = stopwatch_.seconds();
    due_ = now + std::max(std::clamp(now / 10, 1.0, 60.0), 20 * saving.seconds());
  }

 private:
  Stopwatch stopwatch_;
  double due_ = 1;
};

inline Word hash_of(std::string_view text) {
  Word hash = 0;
  for (const char c : text) hash = mix(hash ^ static_cast<unsigned char>(c));
  return hash;
}

inline bool is_missing_or_empty(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::file_size(path, missing) == 0 || missing;
}

[[noreturn]] inline void refuse_checkpoint(const std::filesystem::path& path,
                                           std::string_view cause) {
  throw Error(fmt::format("{}: {}; name another checkpoint, or remove this one to start afresh",
                          printable(path.string()), cause));
}

}  // namespace lifelab
