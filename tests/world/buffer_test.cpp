#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

TEST(Buffer, HoldsTheRowsFromTheTop) {
  const Window window{-1, 5, 9, 2};
  const World world{{-1, 5}, {7, 5}, {0, 6}};
  EXPECT_EQ(from_buffer(Bytes{1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0}, window),
            world);
  EXPECT_EQ(from_buffer(Bytes{1, 0xFF, 2, 0}, window, {}, {}, {.packing = Packing::bits}), world);
  Bytes bits(4, 0xFF);
  to_buffer(world, window, bits, {.packing = Packing::bits});
  EXPECT_EQ(bits, (Bytes{1, 1, 2, 0}));
}

TEST(Buffer, AgreesWithTheCellsInAnyWindow) {
  for_all(60, [](Dice& dice) {
    const Rule rule{dice.one_in(2) ? "B3/S23" : "AntiLife"};
    const World world = random_world(150, 90, 0.3, dice.between(0, 999)).with_rule(rule);
    const Cell corner{dice.between(-70, 70), dice.between(-70, 70)};
    const std::int64_t width = dice.between(0, 200);
    const Window window{corner.x, corner.y, width, dice.between(0, 140)};
    const BufferOptions options{dice.pick({Packing::bytes, Packing::bits})};
    Bytes buffer(buffer_size(window, options.packing), 0xA5);
    to_buffer(world, window, buffer, options);
    EXPECT_EQ(from_buffer(buffer, window, rule, {}, options), world.cropped(window));
    if (options.packing == Packing::bits) return;
    const bool is_inverted = world.background_is_live();
    for (std::int64_t i = 0; i < std::ssize(buffer); i += 7)
      ASSERT_EQ(buffer[i],
                world.contains({corner.x + i % width, corner.y + i / width}) != is_inverted);
  });
}

TEST(Buffer, RefusesAnotherSizeAndCellsOffTheGrid) {
  EXPECT_THAT(error_of([] { from_buffer(Bytes{0, 128}, {0, 0, 2, 1}); }), HasSubstr("not 128"));
  EXPECT_THAT(error_of([] { from_buffer(Bytes(5), {0, 0, 2, 3}); }), HasSubstr("take 6 bytes"));
  EXPECT_THAT(error_of([] {
                from_buffer(Bytes{1}, {9, 9, 1, 1}, {}, Grid::box(4, 4));
              }),
              HasSubstr("beyond the edge"));
}

}  // namespace
}  // namespace lifelab::test
