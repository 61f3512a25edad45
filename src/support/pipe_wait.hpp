// Waiting for the other end of a pipe, without going deaf to a stop.
#pragma once

#include <poll.h>

#include <functional>

namespace lifelab {

/// Is asked many times a second while a pipe keeps the caller waiting. It may also throw.
using IsStopped = std::function<bool()>;

/// Waits for `POLLIN` or `POLLOUT`, but for no more than a moment, and says whether that came.
/// With a negative descriptor it only waits.
inline bool wait_briefly(int descriptor, short event) {
  constexpr int milliseconds = 20;
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace lifelab
