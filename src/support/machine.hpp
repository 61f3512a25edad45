// What this process may use of the machine.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace lifelab {

/// The numbers of the cores in the affinity mask.
std::vector<unsigned> allowed_cores();
/// How many cores' worth of time the cgroup grants, which is the largest number if it sets no
/// limit.
unsigned core_quota();
/// The lesser of those two counts, and at least 1.
unsigned usable_cores();

/// How many threads fit in a quarter of the address space that `ulimit` allows; at least 1.
std::uint64_t affordable_threads();

/// Bytes of memory, within the cgroup's and the process's own limits.
std::uint64_t usable_memory();

/// The folders of a process's cgroup and of all above it, since each can set a limit. `groups` is
/// the text of /proc/self/cgroup.
std::vector<std::string> cgroup_folders(std::istream& groups, std::string_view controller);

}  // namespace lifelab
