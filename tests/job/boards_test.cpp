#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(Boards, RunAndCountUnderB0AsABatchDoes) {
  for_all(30, [](Dice& dice) {
    std::bitset<512> table{1};
    for (std::size_t block = 1; block < table.size(); ++block) table[block] = dice.one_in(2);
    const Grid grid = dice.one_in(2) ? Grid::box(70, 9) : Grid::torus(70, 9);
    Board board{grid, Rule::from_table(table)};
    board.randomize(0.4, dice.bits());
    const std::int64_t generations = dice.pick({1, 2, 37});
    std::vector<std::uint8_t> expected(board.states().size());
    run_batch(board.states(), expected, grid, generations, {.rule = board.rule()});
    ASSERT_TRUE(std::ranges::equal(run(board, generations).states(), expected)) << grid;
    ASSERT_EQ(population_series(board, generations).back().population,
              std::ranges::count(expected, 1));
  });
}

}  // namespace
}  // namespace lifelab::test
