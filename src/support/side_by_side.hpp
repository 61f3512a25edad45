#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace lifelab {

/// Does the piece of work with this number. `thread` tells apart the threads that do so at once.
using Piece = std::function<void(std::uint64_t number, unsigned thread, const std::stop_token&)>;

/// Hands out the pieces from 0 to `count` - 1, in order, to threads of its own as they come free.
/// The calling thread only watches: it calls `on_wait` many times a second, however long a piece
/// takes. An exception from there or from a piece stops all the work, and is passed on. If
/// the system refuses every thread, the calling one does the pieces, and watches between them.
void side_by_side(std::uint64_t count, unsigned threads, const Piece& piece,
                  const std::stop_token& stop, const std::function<void()>& on_wait);

}  // namespace lifelab
