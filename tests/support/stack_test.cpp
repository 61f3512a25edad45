// The deepest trees, on the stack that macOS gives a thread.
#include "support/stack.hpp"

#include <future>
#include <thread>

#include <gmock/gmock.h>

#include <lifelab/lifelab.hpp>

#include "interactive/footprint.hpp"
#include "support/limits.hpp"
#include "support/platform/platform.hpp"

namespace lifelab::test {
namespace {

constexpr std::size_t small_stack = 512 << 10;

/// Calls `check` with two gliders far apart. Some such trees just fit the stack, and most do not.
void on_small_stack(const std::function<void(const World& gliders, const BigInt& gap)>& check) {
  std::packaged_task<void()> task{[&] {
    for (const int levels : {60, 230, limits::levels - 6}) {
      const BigInt gap = (BigInt{1} << levels) / 3;  // so that no square is aligned to the other
      const World glider = shape(".@.\n..@\n@@@");
      check(glider | glider.moved(gap, gap), gap);
    }
  }};
  platform::run_on_thread(small_stack, std::ref(task), [] {});
  task.get_future().get();
}

TEST(SmallStack, HoldsTheOperationsOfAWorld) {
  on_small_stack([](const World& gliders, const BigInt& gap) {
    EXPECT_EQ((gliders ^ gliders.moved(1, 0)).population(), 12);
    EXPECT_EQ(gliders.cropped({1, 0, gap + 1, gap + 3}).population(), 7);
    EXPECT_TRUE(gliders.rotated(90).rotated(270) == gliders);
    EXPECT_EQ(std::hash<World>{}(gliders.rotated(180).rotated(180)), std::hash<World>{}(gliders));
    EXPECT_GT(interactive::footprint(gliders, {}), 0);
  });
}

TEST(SmallStack, HoldsFiles) {
  on_small_stack([](const World& gliders, const BigInt& /*gap*/) {
    EXPECT_TRUE(deserialize(serialize(gliders)) == gliders);
    const auto caller = std::this_thread::get_id();
    const std::string text = to_text(
        gliders, Format::macrocell,
        {.on_progress = [&](const Progress&) { EXPECT_EQ(std::this_thread::get_id(), caller); }});
    EXPECT_TRUE(from_text(text) == gliders);
  });
}

TEST(SmallStack, HoldsPictures) {
  on_small_stack([](const World& gliders, const BigInt& gap) {
    for (const View view : {View::cells, View::neighbors, View::diff})
      EXPECT_THAT(overview(gliders, {Window{-gap / 5, -gap / 7, 2 * gap, 2 * gap}, view}),
                  testing::HasSubstr("Population 10"));
  });
}

TEST(SmallStack, HoldsHashLifeWhichReportsOnTheCallingThread) {
  on_small_stack([](const World& gliders, const BigInt& /*gap*/) {
    const auto caller = std::this_thread::get_id();
    Simulation simulation{gliders, {.engine = Engine::hashlife, .threads = 2}};
    simulation.advance(64, {.on_progress = [&](const Progress&) {
                         EXPECT_EQ(std::this_thread::get_id(), caller);
                       }});
    EXPECT_TRUE(simulation.world() == gliders.moved(16, 16));
    EXPECT_TRUE(run(gliders, 4) == gliders.moved(1, 1));
  });
}

TEST(SmallStack, HoldsWorldsWithStates) {
  on_small_stack([](const World& gliders, const BigInt& gap) {
    const World marked = gliders.with_rule(Rule{"LifeHistory"});
    const World later = run(marked, 4, {.engine = Engine::hashlife});
    EXPECT_TRUE(later.in_state(1) == marked.moved(1, 1));
    EXPECT_EQ(later.populations().at(2), 12);
    EXPECT_TRUE(from_text(to_text(later, Format::macrocell)) == later);
    EXPECT_TRUE(later.with_cells_of(deserialize(serialize(later))) == later);
    EXPECT_TRUE(later.rotated(90).rotated(270) == later);
    EXPECT_EQ(find(builtin("glider"), later).size(), 2);
    EXPECT_EQ(objects(later).size(), 2);
    for (const View view : {View::cells, View::neighbors, View::diff})
      EXPECT_THAT(overview(later, {Window{-gap / 5, -gap / 7, 2 * gap, 2 * gap}, view}),
                  testing::HasSubstr("Population 22"));
  });
}

TEST(SmallStack, HoldsAVeryLongRunWithStates) {
  on_small_stack([](const World& /*gliders*/, const BigInt& gap) {
    const World circuit = builtin("wireworld");
    const std::int64_t period = *identify(circuit).period;
    const BigInt generations = std::min(gap, BigInt{1} << 950);
    EXPECT_TRUE(run(circuit, generations) == run(circuit, generations % period + 10 * period));
  });
}

TEST(SmallStack, HoldsStreamLife) {
  on_small_stack([](const World& gliders, const BigInt& /*gap*/) {
    const World back = gliders.rotated(180).moved(20, 0);
    EXPECT_TRUE(run(gliders | back, 64, {.engine = Engine::streamlife}) ==
                (gliders.moved(16, 16) | back.moved(-16, -16)));
  });
}

TEST(SmallStack, IsLeftForAThreadThatPassesBackCallsAndExceptions) {
  on_small_stack([](const World& /*gliders*/, const BigInt& /*gap*/) {
    const auto caller = std::this_thread::get_id();
    const auto work = [&] {
      EXPECT_GT(platform::stack_left(), 8 * small_stack);
      on_calling_thread([&] {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        throw StoppedError{};
      });
    };
    EXPECT_THROW(with_stack_for(limits::levels, work), StoppedError);
  });
}

}  // namespace
}  // namespace lifelab::test
