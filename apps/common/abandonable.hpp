#pragma once

#include <string>
#include <thread>

#include "common/watch.hpp"
#include "job/start.hpp"

namespace lifelab::cli {

/// Stands for work that cannot stop half way and has nothing to save, such as drawing an image.
/// While it lives, Ctrl-C ends the program at once. So does the time limit, but only once the work
/// has had a second.
class Abandonable {
 public:
  /// `activity` ends the message, as in "the time limit of 3 s ran out while drawing".
  Abandonable(const SteppingOptions& options, const std::string& activity);

 private:
  std::jthread timer_;
};

/// `make_world`, which is `Abandonable` if it has to wait for another program.
World load_start(const Start& start, const SteppingOptions& options, const Arguments& arguments);

}  // namespace lifelab::cli
