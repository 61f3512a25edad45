// Debian compiles libpng's archive for programs, where `stderr` lies at a fixed distance from the
// code. That is not so in a shared module, so the linker's --wrap points libpng at this copy.
#ifdef __linux__

#include <cstdio>

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" {
[[gnu::visibility("default")]] extern std::FILE* __real_stderr;
std::FILE* __wrap_stderr = nullptr;
}
// NOLINTEND(readability-identifier-naming)

namespace {

/// Before the standard streams are set up, since they read it too.
[[gnu::constructor(101)]] void copy_stderr() { __wrap_stderr = __real_stderr; }

}  // namespace

#endif
