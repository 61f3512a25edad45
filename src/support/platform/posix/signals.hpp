#pragma once

#include <csignal>

namespace lifelab::platform {

/// Records whether a signal is a typed Ctrl-C. A handler that catches a signal and raises it again
/// later must call this, because the sender is lost by then.
void note_sender(const siginfo_t& signal);

/// Ends the program with a signal, bypassing its handler.
void die_by_signal(int number);

}  // namespace lifelab::platform
