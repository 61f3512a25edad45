#include "support/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <numeric>
#include <thread>

#include "support/text.hpp"

namespace lifelab {
namespace {

std::vector<std::string> own_cgroup_folders(std::string_view controller) {
  std::ifstream groups{"/proc/self/cgroup"};
  return cgroup_folders(groups, controller);
}

std::uint64_t ulimit_of(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

std::uint64_t address_space() { return std::min(ulimit_of(RLIMIT_AS), ulimit_of(RLIMIT_DATA)); }

/// The numbers that a file starts with. "No limit" is spelled `max` or -1, and gives none.
std::vector<std::uint64_t> numbers_in(const std::string& path) {
  std::vector<std::uint64_t> numbers;
  std::ifstream file{path};
  for (std::string word; file >> word;) {
    const auto number = parse_number<std::uint64_t>(word);
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

std::vector<std::string> cgroup_folders(std::istream& groups, std::string_view controller) {
  std::vector<std::string> folders;
  // A line is NUMBER:CONTROLLERS:PATH, and the path may have colons of its own.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    // Version 2 names no controller; version 1 mounts each under its name.
    if (!controllers.empty() && std::ranges::count(split(controllers, ','), controller) == 0)
      continue;
    std::string folder = "/sys/fs/cgroup/" + controllers;
    for (const std::string_view part : split(path, '/')) {
      folder.append(part).append("/");
      folders.push_back(folder);
    }
  }
  return folders;
}

std::vector<unsigned> allowed_cores() {
  std::vector<unsigned> cores;
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    for (unsigned core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    return cores;
  }
#endif
  cores.resize(std::thread::hardware_concurrency());
  std::iota(cores.begin(), cores.end(), 0U);
  return cores;
}

unsigned core_quota() {
  std::uint64_t cores = std::numeric_limits<unsigned>::max();
  for (const std::string& folder : own_cgroup_folders("cpu")) {
    std::vector<std::uint64_t> quota_and_period;
    for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
      std::ranges::copy(numbers_in(folder + file), std::back_inserter(quota_and_period));
    }
    if (quota_and_period.size() == 2 && quota_and_period[1] != 0) {
      cores = std::min(cores, quota_and_period[0] / quota_and_period[1]);
    }
  }
  return static_cast<unsigned>(cores);
}

unsigned usable_cores() {
  return std::max(std::min(static_cast<unsigned>(allowed_cores().size()), core_quota()), 1U);
}

std::uint64_t affordable_threads() {
  // A thread has a stack, usually of 8 MiB, and glibc reserves a heap of 64 MiB for it.
  constexpr std::uint64_t bytes_per_thread = (8 + 64) << 20;
  return std::max<std::uint64_t>(address_space() / 4 / bytes_per_thread, 1);
}

std::uint64_t usable_memory() {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  bytes = std::min(bytes, address_space());
  for (const std::string& folder : own_cgroup_folders("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      for (const std::uint64_t limit : numbers_in(folder + file)) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

}  // namespace lifelab
