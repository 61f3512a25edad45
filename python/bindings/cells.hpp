// A world's cells, one at a time. Python's coordinates are unbounded, unlike those of a `Cell`.
#pragma once

#include "conversions.hpp"

namespace lifelab::python {

/// A parameter that is converted later, by `world_under`.
using CellsArgument = Typed<Conversion<Like<World>>::name>;

/// A parameter that is only run or drawn. A board becomes its `literal_world`, and `corner` is the
/// origin of the user's coordinates.
struct Literal {
  World world;
  Offset corner{};
};
LIFELAB_CONVERSION(Literal, "lifelab._types.Cells", "");

/// Converts a window relative to `corner` into the world's coordinates.
std::optional<Window> from_corner(const Offset& corner, const std::optional<Window>& window);

/// Gives the cells as tuples, in reading order.
class CellIterator {
 public:
  /// Throws `Error` if they are too many to list.
  explicit CellIterator(const World& world);

  /// An invalid object at the end.
  nb::object next();

 private:
  World::Iterator near_;
  std::vector<Offset> far_;  // last first; all the cells if coordinates exceed 64 bits
  unsigned given_ = 0;
};

/// Raises `TypeError` for an array of rows and columns. Even one of two columns could be a bitmap,
/// (x, y) pairs, or NumPy's (row, column) pairs.
void check_is_no_array(nb::handle object);

/// Whether `object` is a `World` or any other set.
bool is_set(nb::handle object);

/// The world of a board, and any other object as it is.
nb::object world_if_board(nb::handle object);

/// The world that a name, an apgcode or a pattern's text stands for. It is never taken as a path.
World world_of_text(Start start);
/// Converts `cells`. Text is read under `rule`, which decides what its states are.
World world_for_rule(nb::handle cells, const std::optional<RuleAndGrid>& rule);

/// `World::on`, with its warning.
World placed(const World& world, const Grid& grid);
/// The same cells under `rule`, and on its grid if it has one.
World under(const World& world, const RuleAndGrid& rule);
/// The same live cells under `rule` and on `grid`, where those are given.
Board board_under(Board board, const std::optional<RuleAndGrid>& rule,
                  const std::optional<GridChoice>& grid = {});
/// Combines a function's `world` and `rule` arguments.
World world_under(nb::handle cells, const std::optional<RuleAndGrid>& rule);

/// Whether `object` is a live cell. As in a frozenset, (1.0, 2.0) is (1, 2) and "x" is just absent.
bool holds(const World& world, nb::handle object);

/// `hash(frozenset(world))`, for any world whose frozenset could be made.
Py_hash_t frozenset_hash(const World& world);

}  // namespace lifelab::python
