#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

std::vector<CellSet> flooded(CellSet left, int gap) {
  std::vector<CellSet> pieces;
  while (!left.empty()) {
    CellSet& piece = pieces.emplace_back();
    for (std::vector<Cell> open{left.extract(left.begin()).value()}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      piece.insert(cell);
      for (int dy = -gap; dy <= gap; ++dy) {
        for (int dx = -gap; dx <= gap; ++dx) {
          if (auto near = left.extract({cell.x + dx, cell.y + dy})) open.push_back(near.value());
        }
      }
    }
  }
  return pieces;
}

TEST(Components, AreWhatAFloodFillGivesAndKeepTheirStates) {
  for_all(12, [](Dice& dice) {
    const int gap = dice.pick({1, 1, 2, 5});
    const World soup = random_world(140, 8, dice.pick({0.02, 0.2, 0.4, 0.99}), dice.bits());
    const World world = dice.with_states(soup.moved(dice.between(-99, 99), -3), Rule{"345/2/4"});
    std::vector<CellSet> found;
    World all = world.with_cells_of({});
    for (const World& piece : components(world, gap)) {
      found.push_back(set_of(piece));
      all |= piece;
    }
    EXPECT_EQ(found, flooded(set_of(world), gap));
    EXPECT_EQ(all, world);
  });
}

TEST(Components, MayBeFarApart) {
  const World far{{0, 0}, {1LL << 60, 5}};
  EXPECT_EQ(components(far, (1LL << 60) - 1).size(), 2);
  EXPECT_THAT(components(far, BigInt{1} << 99), ElementsAre(far));
  EXPECT_THAT(components({}), IsEmpty());
  EXPECT_THROW(components(far, 0), Error);
}

}  // namespace
}  // namespace lifelab::test
