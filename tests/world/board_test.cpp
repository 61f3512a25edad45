#include <sstream>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

static_assert(std::ranges::forward_range<Board>);
// A write into a slice, which is a temporary copy, does not compile.
static_assert(!std::is_assignable_v<decltype(Board{1, 1}[{0, 0}]), int>);

std::string text_of(const Board& board) {
  std::ostringstream text;
  text << board;
  return text.str();
}

TEST(Board, CountsRowsAndColumnsFromTheTopLeft) {
  Board board{2, 3};
  board[{0, 2}] = 1;
  board[{1, 0}] = board[{0, 2}];
  EXPECT_EQ(text_of(board), ". . @\n@ . .");
  EXPECT_EQ(board.world(), (World{{1, -1}, {-1, 0}}.on(Grid::box(3, 2))));
  EXPECT_EQ(picture(board), text_of(board));
  EXPECT_THAT(board.neighbors({0, 0}),
              ElementsAre(BoardCell{0, 1, 0}, BoardCell{1, 0, 1}, BoardCell{1, 1, 0}));
  EXPECT_EQ(std::ranges::count(board, 1, &BoardCell::state), board.population());
}

TEST(Board, RefusesWhatIsOffItOrNoState) {
  Board board{2, 3};
  for (const Board::Index index : {Board::Index{-1, 0}, {2, 0}, {0, -1}, {0, 3}}) {
    EXPECT_THROW(board[index], IndexError);
    EXPECT_THROW(std::ignore = board.neighbors(index), IndexError);
  }
  EXPECT_THROW(std::ignore = board.slice({1, 1}, 2, 1), IndexError);
  EXPECT_THROW(board.paste({0, 2}, Board(1, 2)), IndexError);
  EXPECT_THAT(error_of([&] { board[{0, 0}] = 256; }), HasSubstr("not 256"));
  EXPECT_THAT(error_of([] { Board(1 << 20, 1 << 20); }), HasSubstr("cells"));
  EXPECT_THAT(error_of([] { Board{World{}}; }), HasSubstr("no size"));
  EXPECT_EQ(board, Board(2, 3));
}

TEST(Board, SlicesAndPastesRectangles) {
  const Board glider{builtin("glider")};
  Board board{4, 5};
  board.fill(1);
  board.paste({1, 1}, glider);
  EXPECT_EQ(text_of(board), "@ @ @ @ @\n@ . @ . @\n@ . . @ @\n@ @ @ @ @");
  EXPECT_EQ(board.slice({1, 1}, 3, 3), glider);
}

TEST(Board, ConvertsToAndFromAnyFiniteWorld) {
  for_all(60, [](Dice& dice) {
    const Grid grid = dice.grid(40);
    if (!grid.is_finite()) return;
    const World world =
        dice.patches(grid, 20).with_rule(dice.rule()).with_generation(dice.between(0, 3));
    if (grid.kind() == Grid::Kind::box && world.rule().next_state(0)) {
      ASSERT_THAT(error_of([&] { Board{world}; }), HasSubstr("would run differently"));
      ASSERT_THROW(std::ignore = Board(grid, world.rule()).world(), Error);
      return;
    }
    const Board board{world};
    ASSERT_EQ(board.world(), world);
    ASSERT_EQ(next_generation(board).world(), next_generation(world));
    for (const auto [row, column, state] : board) {
      const Cell cell{column - grid.width() / 2, row - grid.height() / 2};
      ASSERT_EQ(state != 0, world.contains(cell) != world.background_is_live());
    }
  });
}

TEST(Board, WindowsAndResultsCountFromTheTopLeft) {
  Board board{9, 12};
  board.paste({1, 6}, Board{builtin("glider")});
  const World glider = builtin("glider").moved(6, 1);
  const Window window{6, 1, 3, 3};
  EXPECT_EQ(picture(board, window), picture(glider));
  EXPECT_EQ(picture(board, default_window(board)), text_of(board));
  const Image drawn = image(board, ImageFormat::png, {.window = window});
  EXPECT_EQ(drawn.window, window);
  EXPECT_EQ(drawn.bytes, image(glider, ImageFormat::png).bytes);
  EXPECT_EQ(animate(board, 1, AnimationFormat::gif, {.image = {.window = window}}).image.bytes,
            animate(glider, 1, AnimationFormat::gif, {.image = {.window = window}}).image.bytes);
  EXPECT_EQ(neighbor_counts(board), neighbor_counts(glider));
  EXPECT_EQ(neighbor_counts_buffer(board, window), neighbor_counts_buffer(glider, window));
  EXPECT_EQ(diff(board, next_generation(board)), diff(glider, next_generation(glider)));
  EXPECT_EQ(diff(board.world(), board).survivors, glider);
  EXPECT_EQ(find(glider, board).at(0).cells, glider);
  EXPECT_EQ(objects(board).at(0).x, 6);
  EXPECT_EQ(run_until_stable(board).board.population(), 4);

  std::vector film{board, next_generation(board)};
  EXPECT_FALSE(first_difference(film));
  film[1][{2, 1}] = 1;
  EXPECT_EQ(first_difference(film).value().diff.births, (World{{1, 2}}));
}

TEST(Board, ItsNeighborCountsGiveTheNextGeneration) {
  for (const Grid::Kind kind : {Grid::Kind::box, Grid::Kind::torus}) {
    Board board{7, 9, Rule{"B2/S34H"}, kind};
    board.randomize(0.4, 1);
    Board next = board;
    for (const auto [row, column, state] : board) {
      const int count = board.live_neighbors({row, column});
      next[{row, column}] = state != 0 ? count == 3 || count == 4 : count == 2;
    }
    EXPECT_EQ(next, next_generation(board));
  }
}

}  // namespace
}  // namespace lifelab::test
