#if defined(__linux__) && defined(__x86_64__)  // Arm runs in an emulator

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "engine/rig.hpp"

namespace lifelab::test {
namespace {

TEST(Engines, GetTheirRulesInAChildThatWasForkedWhileAnotherThreadDid) {
  if (std::getenv("LIFELAB_SANITIZED") != nullptr) GTEST_SKIP() << "its allocator can hang there";
  const Kernel& kernel = chosen_kernel();
  std::vector<Rule> rules;  // more than the cache holds
  for (int count = 0; count <= 8; ++count) rules.emplace_back("B2/S" + std::to_string(count));
  const auto use = [&](std::size_t i) { return KernelRules{rules[i % rules.size()], kernel}; };
  use(0);
  const std::jthread other{[&](const std::stop_token& stop) {
    for (std::size_t i = 0; !stop.stop_requested(); ++i) use(i);
  }};
  for (int i = 0; i < 100; ++i) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);  // ends a deadlock
      use(0);
      _exit(0);
    }
    int status = -1;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_EQ(status, 0);
  }
}

}  // namespace
}  // namespace lifelab::test

#endif
