#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace lifelab {

/// Runs piece `number` of the work. `thread` is the index of the thread that runs it.
using Piece = std::function<void(std::uint64_t number, unsigned thread, const std::stop_token&)>;

/// Distributes pieces 0 to `count` - 1, in order, to new worker threads as they become free. The
/// calling thread only calls `on_wait`, many times a second however long a piece takes. An
/// exception from `on_wait` or a piece stops all the work, and is rethrown. If no thread can be
/// started, the calling thread runs the pieces and calls `on_wait` between them.
void side_by_side(std::uint64_t count, unsigned threads, const Piece& piece,
                  const std::stop_token& stop, const std::function<void()>& on_wait);

}  // namespace lifelab
