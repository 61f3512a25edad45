#include "support/platform/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <limits>

#include "support/text.hpp"

namespace lifelab::platform {
namespace {

std::vector<std::string> own_cgroup_folders(std::string_view controller) {
  std::ifstream groups{"/proc/self/cgroup"};
  return cgroup_folders(groups, controller);
}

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
  // A line is NUMBER:CONTROLLERS:PATH, and the path may contain colons.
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

unsigned cgroup_cores() {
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

std::uint64_t cgroup_memory() {
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();
  for (const std::string& folder : own_cgroup_folders("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      for (const std::uint64_t limit : numbers_in(folder + file)) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

}  // namespace lifelab::platform
