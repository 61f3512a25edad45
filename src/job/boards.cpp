// The `Board` overloads of the functions on worlds. Each moves its window onto the board's grid,
// calls the function for worlds, and moves the result back.
#include <algorithm>

#include <lifelab/board.hpp>

#include "support/big_math.hpp"
#include "support/poll.hpp"

namespace lifelab {
namespace {

Window on_grid(const Board& board, const Window& window) {
  const auto [dx, dy] = board.corner();
  return {window.x + dx, window.y + dy, window.width, window.height};
}

template <typename Options>
Options on_grid(const Board& board, Options options) {
  if (options.window) options.window = on_grid(board, *options.window);
  return options;
}

AnimationOptions on_grid(const Board& board, AnimationOptions options) {
  options.image = on_grid(board, options.image);
  return options;
}

Image on_board(const Board& board, Image image) {
  image.window.x -= board.corner().dx;
  image.window.y -= board.corner().dy;
  return image;
}

Animation on_board(const Board& board, Animation animation) {
  animation.image = on_board(board, std::move(animation.image));
  return animation;
}

template <typename Found>
std::vector<Found> on_board(const Board& board, std::vector<Found> all) {
  const auto [dx, dy] = board.corner();
  for (Found& found : all) {
    found.x -= dx;
    found.y -= dy;
    found.cells = found.cells.on(Grid::plane()).moved(-dx, -dy);
  }
  return all;
}

World cells_from_top_left(const World& world) {
  if (!world.grid().is_finite()) return world;
  return Board{world.grid(), world.rule()}.with_cells_of(world).cells();
}

}  // namespace

Board next_generation(const Board& board) { return run(board, 1); }

Board run(const Board& board, const BigInt& generations, const SimulationOptions& options) {
  return board.with_cells_of(run(board.literal_world(), generations, options));
}

std::optional<Board> predecessor(const Board& board, const BigInt& generations,
                                 const PredecessorOptions& options, const Control& control) {
  const auto found = predecessor(board.world(), generations, options, control);
  return found ? std::optional{Board{*found}} : std::nullopt;
}

BoardOutcome run_until_stable(const Board& board, const BigInt& limit,
                              const SimulationOptions& options, const Control& control) {
  const auto [end, period] = run_until_stable(board.literal_world(), limit, options, control);
  return {board.with_cells_of(end), period};
}

std::vector<Sample> population_series(const Board& board, const BigInt& generations,
                                      const SeriesOptions& options, const Control& control) {
  return population_series(board.literal_world(), generations, options, control);
}

Diff diff(const Board& before, const Board& after) { return diff(before.cells(), after.cells()); }

Diff diff(const Board& before, const World& after) {
  return diff(before.cells(), cells_from_top_left(after));
}

Diff diff(const World& before, const Board& after) {
  return diff(cells_from_top_left(before), after.cells());
}

std::optional<BoardDifference> first_difference(std::span<const Board> boards) {
  if (boards.empty()) return std::nullopt;
  Board expected = boards.front();
  for (const Board& board : boards.subspan(1)) {
    expected = next_generation(expected);
    if (board.grid().window() != expected.grid().window()) {
      throw Error(fmt::format("generation {} has {} rows and {} columns, not {} and {}",
                              expected.generation(), board.rows(), board.columns(), expected.rows(),
                              expected.columns()));
    }
    poll_control();
    if (std::ranges::equal(board.states(), expected.states())) continue;
    Board found = expected;
    poll_control();
    found.assign(board.states());
    return BoardDifference{expected.generation(), expected, found, diff(expected, found)};
  }
  return std::nullopt;
}

std::vector<Match> find(const World& needle, const Board& board, std::optional<std::uint64_t> limit,
                        const SimulationOptions& options, const Control& control) {
  return on_board(board, find(needle, board.world(), limit, options, control));
}

std::vector<PlacedObject> objects(const Board& board, const SimulationOptions& options,
                                  const Control& control) {
  return on_board(board, objects(board.world(), options, control));
}

std::unordered_map<Cell, int> neighbor_counts(const Board& board) {
  const Cell corner{board.corner().dx.to_int64(), board.corner().dy.to_int64()};
  std::unordered_map<Cell, int> counts;
  for (const auto& [cell, count] : neighbor_counts(board.literal_world()))
    counts[{cell.x - corner.x, cell.y - corner.y}] = count;
  return counts;
}

std::vector<std::uint8_t> neighbor_counts_buffer(const Board& board, const Window& window) {
  return neighbor_counts_buffer(board.literal_world(), on_grid(board, window));
}

void to_buffer(const Board& board, const Window& window, std::span<std::uint8_t> buffer,
               const BufferOptions& options) {
  to_buffer(board.cells(), window, buffer, options);
}

Window default_window(const Board& board, View /*view*/) {
  return {0, 0, board.columns(), board.rows()};
}

std::string picture(const Board& board, const PictureOptions& options) {
  return picture(board.literal_world(), on_grid(board, options));
}

std::string overview(const Board& board, const PictureOptions& options, int most_marks) {
  return overview(board.literal_world(), on_grid(board, options), most_marks);
}

Image image(const Board& board, ImageFormat format, const ImageOptions& options) {
  return on_board(board, image(board.literal_world(), format, on_grid(board, options)));
}

Image save_image(const Board& board, const std::filesystem::path& path,
                 const ImageOptions& options) {
  return on_board(board, save_image(board.literal_world(), path, on_grid(board, options)));
}

Animation animate(const Board& board, const BigInt& generations, AnimationFormat format,
                  const AnimationOptions& options, const Control& control) {
  return on_board(
      board, animate(board.literal_world(), generations, format, on_grid(board, options), control));
}

Animation save_animation(const Board& board, const BigInt& generations,
                         const std::filesystem::path& path, const AnimationOptions& options,
                         const Control& control) {
  return on_board(board, save_animation(board.literal_world(), generations, path,
                                        on_grid(board, options), control));
}

}  // namespace lifelab
