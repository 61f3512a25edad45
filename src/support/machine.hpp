// The machine resources available to this process.
#pragma once

#include <cstdint>

namespace lifelab {

/// The number of cores it may run on, reduced by any container CPU quota; at least 1.
unsigned usable_cores();

/// How many threads fit in a quarter of the address space that `ulimit` allows; at least 1.
std::uint64_t affordable_threads();

/// Bytes of memory, within a container's and the process's own limits.
std::uint64_t usable_memory();

}  // namespace lifelab
