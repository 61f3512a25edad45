// The limits of a Linux container. Other systems lack these files, and so have no such limits.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace lifelab::platform {

/// The CPU quota in cores, and the memory limit in bytes. Each is the maximum value if unlimited.
unsigned cgroup_cores();
std::uint64_t cgroup_memory();

/// The folders of a process's cgroup and of its ancestors, since each can set a limit. `groups` is
/// the text of /proc/self/cgroup.
std::vector<std::string> cgroup_folders(std::istream& groups, std::string_view controller);

}  // namespace lifelab::platform
