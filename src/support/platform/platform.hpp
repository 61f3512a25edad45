// This folder is the only place that knows the operating system, the compiler or the processor.
//
//   platform.hpp   what the machine has: cores, memory, stacks, random bytes and libraries
//   files.hpp      files and pipes
//   process.hpp    Ctrl-C, the end of the program, and starting other programs
//   terminal.hpp   the terminal's size, its screen and its keys
//   compiler.hpp   all that differs between compilers or processors
//   vectors.hpp    the vector instructions, for the kernels alone
//
// The first four are implemented twice, by the files of the same names in posix/ (Linux and macOS)
// and in windows/. The build takes one of those two folders, or for a browser wasm/, which has only
// the first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace lifelab::platform {

/// The numbers of the cores that this process may run on.
std::vector<unsigned> allowed_cores();
/// The container's CPU quota in cores, or the maximum value if there is none.
unsigned core_quota();

/// The machine's memory in bytes, or less if a container grants less.
std::uint64_t memory_limit();
/// The address space limit from `ulimit` in bytes, or the maximum value if there is none.
std::uint64_t address_space_limit();

/// Zeroed memory that costs nothing until it is touched, or null if the system refuses.
void* allocate_pages(std::size_t bytes);
/// Resizes the pages without copying; their address may change. If the system cannot do that,
/// returns null and changes nothing.
void* remap_pages(void* start, std::size_t old_bytes, std::size_t bytes);
void free_pages(void* start, std::size_t bytes);

/// The bytes of this thread's stack that are not in use.
std::size_t stack_left();
/// Calls `work` on a new thread with a stack of this size, and `meanwhile` on this thread, and
/// waits for both. Neither may throw. Throws `MemoryError` if the system refuses the thread.
void run_on_thread(std::size_t stack_bytes, std::function<void()> work,
                   const std::function<void()>& meanwhile);

/// Cryptographically secure random bytes. Throws `FileError` if the system has none.
void fill_with_random_bytes(std::span<unsigned char> bytes);

/// The name under which the system loads its OpenCL library.
const char* opencl_library();
/// A function of a shared library, which stays loaded. Null if either is missing.
void* library_function(const char* library, const char* name);

/// Whether a server should set SO_REUSEADDR. Under POSIX that lets it listen again right after a
/// restart. Under Windows it would let it take a port from a server that is still running.
bool should_reuse_address();

}  // namespace lifelab::platform
