#include "interactive/web/commands.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(RandomSoup, StaysAliveUnderBosco) {
  const World bosco = World{}.with_rule(Rule{"R5,C0,M1,S34..58,B34..45,NM"});
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_GT(run(interactive::random_soup(bosco, seed), 60).population(), 100) << seed;
}

TEST(RandomSoup, FillsTheGridAtTheUsualDensityUnderLife) {
  const Grid torus = Grid::torus(30, 20);
  EXPECT_EQ(interactive::random_soup(World{}.on(torus), 1),
            random_world(30, 20, 0.35, 1).moved(-15, -10).on(torus));
}

}  // namespace
}  // namespace lifelab::test
