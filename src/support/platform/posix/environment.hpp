#pragma once

#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

namespace lifelab::platform {

/// This process's environment variables, to pass on to another program.
inline char** environment() {
#ifdef __APPLE__
  return *_NSGetEnviron();
#else
  return environ;
#endif
}

}  // namespace lifelab::platform
