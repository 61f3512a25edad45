// The machine resources available to this process.
#pragma once

#include <algorithm>
#include <cstdint>

#include "support/platform/platform.hpp"

namespace lifelab {

/// The number of cores it may run on, reduced by any container CPU quota; at least 1.
inline unsigned usable_cores() {
  const auto allowed = static_cast<unsigned>(platform::allowed_cores().size());
  return std::max(std::min(allowed, platform::core_quota()), 1U);
}

/// How many threads fit in a quarter of the address space that `ulimit` allows; at least 1.
inline std::uint64_t affordable_threads() {
  // A thread has a stack, usually of 8 MiB, and glibc reserves a heap of 64 MiB for it.
  constexpr std::uint64_t bytes_per_thread = (8 + 64) << 20;
  return std::max<std::uint64_t>(platform::address_space_limit() / 4 / bytes_per_thread, 1);
}

/// Bytes of memory, within a container's and the process's own limits.
inline std::uint64_t usable_memory() {
  return std::min(platform::memory_limit(), platform::address_space_limit());
}

}  // namespace lifelab
