#pragma once

#include <csignal>

namespace lifelab::platform {

/// Remembers whether a signal is a Ctrl-C that was typed. A handler that takes a signal now and
/// raises it again later must call this, because the sender is lost by then.
void note_sender(const siginfo_t& signal);

/// Ends the program by a signal, whatever handler that had.
void die_by_signal(int number);

}  // namespace lifelab::platform
