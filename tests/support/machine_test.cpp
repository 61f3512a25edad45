#include "support/machine.hpp"

#include <sstream>

#include <gmock/gmock.h>

#include "support/platform/cgroup.hpp"

namespace lifelab::test {
namespace {

TEST(Machine, FindsACgroupWhosePathHasColons) {
  std::istringstream groups{"3:cpu,cpuacct:/other\n0::/pod.slice:cri-containerd:abc\n"};
  EXPECT_THAT(
      platform::cgroup_folders(groups, "memory"),
      testing::ElementsAre("/sys/fs/cgroup//", "/sys/fs/cgroup//pod.slice:cri-containerd:abc/"));
}

}  // namespace
}  // namespace lifelab::test
