// What the files of this folder share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>

namespace lifelab::platform {

HANDLE handle_of(int descriptor);

/// Sets `errno` to the closest match for the last Windows error.
void set_errno_from_last_error();

/// One argument of a command line.
std::string quoted_argument(std::string_view argument);

/// Called after a write to a closed pipe, instead of SIGPIPE.
void on_closed_pipe();

/// Makes the console show UTF-8 and obey escape sequences. A console outlives its programs, so
/// `restore_console` undoes that.
void prepare_console();
void restore_console();

/// Delivers a console event, such as CTRL_C_EVENT, to the program's handler.
void deliver_interrupt(DWORD event);

}  // namespace lifelab::platform
