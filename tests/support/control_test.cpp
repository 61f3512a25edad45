#include <stop_token>

#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// Whether `work` ends at the first poll, where the stop is requested.
bool stops_half_way(const std::function<void()>& work) {
  std::stop_source source;
  bool has_finished = false;
  const Control control{source.get_token(), [&](const Progress&) { source.request_stop(); }};
  const std::string error = error_of([&] {
    with_control(control, [&] {
      work();
      has_finished = true;
    });
  });
  return error == StoppedError{}.what() && !has_finished;
}

TEST(Control, StopsCallsThatTakeNone) {
  const World soup = random_world(1200, 1200, 0.5, 1);
  const World shifted = soup.moved(1, 1);
  EXPECT_TRUE(stops_half_way([&] { EXPECT_NE(soup | shifted, soup); }));
  EXPECT_TRUE(stops_half_way([&] { EXPECT_NE(soup.rotated(), soup); }));
  EXPECT_TRUE(stops_half_way([&] { random_world(1200, 1200, 0.5, 1); }));
  EXPECT_TRUE(stops_half_way([&] { serialize(soup); }));
  EXPECT_TRUE(stops_half_way([&] { neighbor_counts(soup); }));
  EXPECT_TRUE(stops_half_way([&] { picture(soup); }));
  EXPECT_TRUE(stops_half_way([] { image(builtin("glider"), ImageFormat::png); }));
  EXPECT_TRUE(stops_half_way([] { run(builtin("acorn"), 1'000'000, {Engine::reference}); }));
}

TEST(Control, ReachesIntoAReaderAndIsNotTakenForBadText) {
  EXPECT_TRUE(stops_half_way([] { from_text("3o!"); }));
}

TEST(Control, AHandlerMayCallTheLibrary) {
  const World soup = random_world(1200, 1200, 0.5, 1);
  bool is_in_handler = false;
  World rotated_in_handler;
  const auto on_progress = [&](const Progress&) {
    ASSERT_FALSE(std::exchange(is_in_handler, true));
    rotated_in_handler = soup.rotated();
    is_in_handler = false;
  };
  const World rotated = with_control({.on_progress = on_progress}, [&] { return soup.rotated(); });
  EXPECT_EQ(rotated, rotated_in_handler);
}

TEST(Control, AStopWithoutAPartialResultIsAStoppedError) {
  std::stop_source source;
  source.request_stop();
  const Control stopped{source.get_token()};
  const World soup = random_world(64, 64, 0.5, 1);
  EXPECT_THROW(census(soup, default_limit, {}, stopped), StoppedError);
  EXPECT_THROW(objects(soup, {}, stopped), StoppedError);
  EXPECT_THROW(find(builtin("block"), soup, {}, {}, stopped), StoppedError);
}

}  // namespace
}  // namespace lifelab::test
