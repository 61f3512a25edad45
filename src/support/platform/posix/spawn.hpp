#pragma once

#include <spawn.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

#include <string>
#include <vector>

namespace lifelab::platform {

/// Starts a program from `PATH` in a new process group, which Ctrl-C does not reach, and destroys
/// `files`. Returns 0 or an error number.
inline int spawn_apart(pid_t* process, std::vector<std::string> arguments,
                       posix_spawn_file_actions_t& files) {
#ifdef __APPLE__
  char** const environ = *_NSGetEnviron();
#endif
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int fault = posix_spawnp(process, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return fault;
}

}  // namespace lifelab::platform
