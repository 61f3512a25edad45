// What this process may use of the machine.
#pragma once

#include <cstdint>

namespace lifelab {

/// The cores that it may run on, or fewer if a container grants less time; at least 1.
unsigned usable_cores();

/// How many threads fit in a quarter of the address space that `ulimit` allows; at least 1.
std::uint64_t affordable_threads();

/// Bytes of memory, within a container's and the process's own limits.
std::uint64_t usable_memory();

}  // namespace lifelab
