// Runs an engine on every instruction set and with several threads. tests/neon/ builds the tests
// that use this without the readers, so they cannot call `builtin` or `from_text`.
#pragma once

#include <cstdlib>

#include <fmt/core.h>

#include "engine/chooser.hpp"
#include "kernel/circuit/program.hpp"
#include "kernel/dispatch.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab::test {

inline World one_glider() { return World{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}; }

struct Choice {
  Engine engine;
  std::uint64_t memory = std::uint64_t{1} << 30;
  bool always_switches = false;
  bool is_sliced = false;
};

/// One engine with thresholds so low that a small world is shared among threads, reports often and
/// is watched for cycles from the start. With several threads its rule is compiled, if it can be.
class Rig {
 public:
  Rig(const World& world, const Choice& choice, const Kernel& kernel, unsigned threads)
      : start_(world),
        pool_(threads),
        engine_(states_of(world), choice.engine,
                {world.rule(),
                 world.grid(),
                 kernel,
                 pool_,
                 choice.memory,
                 {.share_nanoseconds = 1e-3,
                  .report_nanoseconds = 3000,
                  .first_cycle_check = 1,
                  .always_switches = choice.always_switches,
                  .rule_level = threads > 1 && can_compile(kernel.lanes) ? 1 : 0},
                 is_odd(world.generation()),
                 [] {},
                 choice.is_sliced}) {}

  Chooser& engine() { return engine_; }
  World world() {
    return with_states(start_.with_generation(start_.generation() + engine_.generation()),
                       engine_.cells());
  }
  void advance_to(const BigInt& target) {
    engine_.advance_to(target, [](const BigInt&) { return true; });
  }

 private:
  World start_;
  ThreadPool pool_;
  Chooser engine_;
};

/// Sanitizers are slow, so they get fewer pairs: a race needs threads but no particular kernel, and
/// a stray access needs each kernel but only one thread.
inline bool is_tested(const Kernel* kernel, unsigned threads) {
  const char* sanitizer = std::getenv("LIFELAB_SANITIZED");
  if (sanitizer == nullptr) return true;
  if (threads > 1) return kernel == available_kernels().front();
  return std::string_view{sanitizer} != "thread";
}

inline void for_each_rig(const World& world, const Choice& choice,
                         const std::function<void(Rig&)>& check) {
  for (const Kernel* kernel : available_kernels()) {
    for (const unsigned threads : {1, 3}) {
      if (!is_tested(kernel, threads)) continue;
      SCOPED_TRACE(
          fmt::format("{} on {} with {} threads", to_string(choice.engine), kernel->name, threads));
      Rig rig{world, choice, *kernel, threads};
      check(rig);
      if (testing::Test::HasFailure()) return;
    }
  }
}

/// A few calls of unlike lengths, since engines keep state from one to the next.
inline std::vector<World> history_of(const World& world, Dice& dice, int longest_step) {
  Simulation truth{world, {.engine = Engine::reference}};
  std::vector<World> history;
  for (int call = 0; call < 5 && truth.population() < 3000; ++call) {
    truth.advance(dice.pick<std::int64_t>({1, 1, 2, 4, dice.between(1, longest_step)}));
    history.push_back(truth.world());
  }
  return history;
}

inline void expect_history(const World& world, const std::vector<World>& history,
                           const Choice& choice) {
  for_each_rig(world, choice, [&](Rig& rig) {
    for (const World& expected : history) {
      rig.advance_to(expected.generation() - world.generation());
      ASSERT_EQ(rig.engine().population(), expected.population()) << expected;
      ASSERT_EQ(rig.engine().bounds(), expected.bounds()) << expected;
      ASSERT_EQ(rig.world(), expected);
    }
  });
}

}  // namespace lifelab::test
