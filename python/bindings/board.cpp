// `Board`, with Python's indexes and slices.
#include <random>
#include <sstream>

#include "arrays.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {

LIFELAB_RECORD(BoardCell, it.row, it.column, it.state);

namespace {

constexpr auto source_name =
    const_name("Board | str | collections.abc.Set[tuple[int, int]] | numpy.typing.ArrayLike");
constexpr auto index_name = const_name("lifelab._types.BoardIndex");
constexpr auto place_name = const_name("lifelab._types.Pair");
constexpr auto any_name = const_name("typing.Any");
constexpr auto board_iterator_name =
    const_name("collections.abc.Iterator[lifelab._records.BoardCell]");

/// The result of two slices. It is a copy, so it rejects changes, which would not reach the board.
struct BoardSlice : Board {};

[[noreturn]] void refuse_change(const BoardSlice& /*slice*/, const nb::args& /*arguments*/,
                                const nb::kwargs& /*keywords*/) {
  throw Error(
      "a slice is a read-only copy; assign to the board itself, or take the slice's copy()");
}

/// The board's cells under Life if its own rule cannot be pickled with them.
World pickled_cells(const Board& board) {
  const World world = board.literal_world();
  return world.rule() == board.rule() ? world : world.with_rule(Rule{});
}

Board board_of_array(nb::handle array, const Rule& rule) {
  const nb::object states = package("_arrays", "states")(array, rule.states());
  const nb::object shape = states.attr("shape");
  Board board{nb::cast<std::int64_t>(shape[0]), nb::cast<std::int64_t>(shape[1]), rule};
  check_signals();
  board.assign(Memory{states}.bytes());
  return board;
}

Board board_of(nb::handle source, const Rule& rule_of_array,
               const std::optional<GridChoice>& grid) {
  if (const Board* board = instance<Board>(source)) return *board;
  if (!is_set(source)) return board_of_array(source, rule_of_array);
  const World world = from_python<Like<World>>(source);
  // Release 0.2 pickled a board as the call `Board(world)`, even in a box under B0.
  if (!grid && world.grid().is_finite() &&
      from_python<bool>(package("_unpickled", "is_unpickled")(source)))
    return Board{world.grid(), world.rule()}.with_cells_of(world);
  if (!grid) return Board{world};
  if (const Grid* whole = std::get_if<Grid>(&*grid)) return Board{placed(world, *whole)};
  const Window size = default_window(world);
  return Board{world.on(chosen_grid({}, *grid, size.width.to_int64(), size.height.to_int64()))};
}

/// Without a grid, the board is the rectangle that the text draws, with any dead margins.
Board board_of_text(const std::string& text, const std::optional<RuleAndGrid>& rule,
                    const std::optional<GridChoice>& grid) {
  Start start{.pattern = text, .grid = grid};
  if (rule) start.rule = rule->rule;
  if (!grid && !world_of_text(start).grid().is_finite()) start.grid = Grid::Kind::box;
  return Board{world_of_text(start)};
}

void initialise_from(Board* self, const Typed<source_name>& source,
                     const std::optional<RuleAndGrid>& rule,
                     const std::optional<GridChoice>& grid) {
  const auto wanted = rule && rule->grid ? GridChoice{*rule->grid} : grid;
  Board board = nb::isinstance<nb::str>(source.object)
                    ? board_of_text(from_python<std::string>(source.object), rule, wanted)
                    : board_of(source.object, rule.value_or(RuleAndGrid{}).rule, wanted);
  new (self) Board{board_under(std::move(board), rule, grid)};
}

void initialise_dead(Board* self, Whole<std::int64_t> rows, Whole<std::int64_t> columns,
                     const RuleAndGrid& rule, const std::optional<GridChoice>& grid) {
  new (self) Board{grid_of_array(rule, grid, {Grid::Kind::box}, rows, columns), rule.rule};
}

std::int64_t line_number(nb::handle number) {
  const auto line = from_python<BigInt>(number);
  if (!line.fits_int64()) throw IndexError(brief(line) + " is off the board");
  return line.to_int64();
}

/// Whether `cell` is a (row, column), or a `BoardCell`, which also has a state.
bool is_place(nb::handle cell) {
  return is_sequence_of(cell, 2) || cell.type().is(package("_records", "BoardCell"));
}

Board::Index index_of(const Typed<place_name>& cell) {
  if (!is_place(cell.object)) refuse(cell.object, "a cell of the board, or (row, column)");
  return {line_number(cell.object[0]), line_number(cell.object[1])};
}

bool is_on_board(const Board& board, const Typed<place_name>& cell) {
  if (!is_place(cell.object)) refuse(cell.object, "a cell of the board, or (row, column)");
  const auto row = from_python<BigInt>(cell.object[0]);
  const auto column = from_python<BigInt>(cell.object[1]);
  return row >= 0 && row < board.rows() && column >= 0 && column < board.columns();
}

/// The rows or the columns that an integer or a slice picks.
struct LineRange {
  LineRange(nb::handle index, std::int64_t all) : is_slice(PySlice_Check(index.ptr())) {
    if (!is_slice) {
      first = line_number(index);
      return;
    }
    const auto [start, stop, stride, length] = nb::borrow<nb::slice>(index).compute(all);
    first = start;
    step = stride;
    count = static_cast<std::int64_t>(length);
  }

  bool is_slice;
  std::int64_t first = 0;
  std::int64_t step = 1;
  std::int64_t count = 1;
};

struct Selection {
  [[nodiscard]] bool is_one_cell() const { return !rows.is_slice && !columns.is_slice; }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::int64_t y = 0; y < rows.count; ++y) {
      for (std::int64_t x = 0; x < columns.count; ++x)
        visit(Board::Index{rows.first + y * rows.step, columns.first + x * columns.step});
    }
  }

  LineRange rows;
  LineRange columns;
};

Selection selection(const Board& board, const nb::object& index) {
  if (!nb::isinstance<nb::tuple>(index)) {
    return {{index, board.rows()},
            {checked(PySlice_New(nullptr, nullptr, nullptr)), board.columns()}};
  }
  if (!is_place(index)) refuse(index, "[row, column]");
  return {{index[0], board.rows()}, {index[1], board.columns()}};
}

nb::object array_of(std::span<const std::uint8_t> states, std::int64_t rows, std::int64_t columns) {
  nb::object array = package("_arrays", "zeros")(rows, columns);
  std::ranges::copy(states, Memory{array, PyBUF_WRITABLE}.bytes().begin());
  return array;
}

Typed<any_name> get_cells(const Board& board, const Typed<index_name>& index) {
  const Selection chosen = selection(board, index.object);
  if (chosen.is_one_cell()) return {nb::int_(board[{chosen.rows.first, chosen.columns.first}])};
  std::vector<std::uint8_t> states;
  chosen.for_each([&](const Board::Index& cell) { states.push_back(board[cell]); });
  if (states.empty()) throw IndexError("the slice holds no cell of the board");
  if (chosen.rows.is_slice && chosen.columns.is_slice) {
    Board part = Board{chosen.rows.count, chosen.columns.count, board.rule()}.with_cells_of(
        World{}.with_generation(board.generation()));
    part.assign(states);
    return {nb::cast(BoardSlice{std::move(part)})};
  }
  // It is read-only, so that `board[row][column] = 1` cannot be lost on a copy.
  return {package("_arrays", "read_only")(nb::bytes{states.data(), states.size()})};
}

void set_cells(Board& board, const Typed<index_name>& index, const Typed<source_name>& value) {
  const Selection chosen = selection(board, index.object);
  if (chosen.is_one_cell() && PyLong_Check(value.object.ptr())) {
    board[{chosen.rows.first, chosen.columns.first}] = from_python<Whole<int>>(value.object);
    return;
  }
  if (chosen.rows.count == 0 || chosen.columns.count == 0)
    throw IndexError("the slice holds no cell of the board");
  const Memory states{package("_arrays", "spread")(value.object, chosen.rows.count,
                                                   chosen.columns.count, board.rule().states())};
  chosen.for_each([&, next = states.bytes().begin()](const Board::Index& cell) mutable {
    board[cell] = *next++;
  });
}

nb::object compare_with(const Board& board, nb::handle other) {
  if (const Board* that = instance<Board>(other)) return nb::bool_(board == *that);
  const World* const world = instance<World>(other);
  if (world == nullptr) return nb::not_implemented();
  return nb::bool_(world->grid() == board.grid() && world->rule() == board.rule() &&
                   board.with_cells_of(*world) == board);
}

std::string describe_board(const Board& board) {
  constexpr std::int64_t most_marks = 64;
  std::ostringstream text;
  text << "<Board of " << board.rows() << " rows and " << board.columns() << " columns, "
       << board.rule() << " on " << board.grid();
  if (std::max(board.rows(), board.columns()) <= most_marks) text << '\n' << board;
  text << '>';
  return text.str();
}

struct BoardWalk {
  nb::object owner;
  Board::Iterator next;
  Board::Iterator end;
};

/// Defines a method that takes a row and a column, or one cell.
template <typename Result>
void def_for_cell(nb::class_<Board>& board_class, const char* name,
                  Result (Board::*method)(const Board::Index&) const, const char* doc) {
  board_class
      .def(
          name,
          [method](const Board& self, Whole<std::int64_t> row, Whole<std::int64_t> column) {
            return (self.*method)({row, column});
          },
          "row"_a, "column"_a, doc)
      .def(
          name,
          [method](const Board& self, const Typed<place_name>& cell) {
            return (self.*method)(index_of(cell));
          },
          "cell"_a, "The same for a (row, column), or for a cell from a loop over the board.");
}

void bind_cells(nb::module_& module, nb::class_<Board>& board_class) {
  nb::class_<BoardWalk>(module, "_BoardIterator", nb::is_final())
      .def("__iter__", [](nb::handle self) { return Typed<board_iterator_name>{nb::borrow(self)}; })
      .def("__next__", [](BoardWalk& self) {
        if (self.next == self.end) throw nb::stop_iteration();
        return *self.next++;
      });
  board_class.def("__getitem__", get_cells, "index"_a)
      .def("__setitem__", set_cells, "index"_a, "value"_a.none())
      .def("__iter__",
           [](nb::pointer_and_handle<Board> self) {
             return Typed<board_iterator_name>{
                 nb::cast(BoardWalk{nb::borrow(self.h), self.p->begin(), self.p->end()})};
           })
      .def("__contains__", is_on_board, "cell"_a,
           "Whether (row, column) is on the board, live or dead, so that `board[cell]` works.")
      .def(
          "randomize",
          [](Board& self, double density, std::optional<Whole<std::uint64_t>> seed) {
            self.randomize(density, seed ? seed->value : std::random_device{}());
          },
          "density"_a = 0.5, "seed"_a = nb::none(),
          "Makes each cell live with probability `density`. A seed gives the cells of "
          "`random_world`.");
  def_for_cell(board_class, "neighbors", &Board::neighbors,
               "A cell's neighbors, in reading order. A box omits those beyond its edges.");
  def_for_cell(board_class, "live_neighbors", &Board::live_neighbors,
               "How many of a cell's `neighbors` are live.");
}

void bind_whole(nb::class_<Board>& board_class) {
  const auto copy = [](const Board& self) { return self; };
  const auto picture_by = [](const char* method) {
    return [method](const Board& self) {
      // A caption would name a generation, but nothing counts the steps that a user makes by hand.
      const nb::object figure = package("_core", "show")(self, "caption"_a = false);
      return Typed<any_name>{figure.attr(method)()};
    };
  };
  board_class.def_prop_ro("rows", &Board::rows, "The number of rows.")
      .def_prop_ro("columns", &Board::columns, "The number of columns.")
      .def_prop_ro(
          "shape",
          [](const Board& self) {
            return Cell{self.rows(), self.columns()};
          },
          "(rows, columns), like an array's shape.")
      .def(
          "__bool__", [](const Board& self) { return self.population() != 0; },
          "Whether any cell is not in state 0.")
      .def_prop_ro("population", &Board::population, "The number of cells that are not in state 0.")
      .def_prop_ro("rule", &Board::rule, nb::rv_policy::copy, "The rule that it runs under.")
      .def_prop_ro("grid", &Board::grid, nb::rv_policy::copy, "The grid, which sets its edges.")
      .def_prop_ro(
          "rule_with_suffix",
          [](const Board& self) {
            return rule_with_suffix(World{}.with_rule(self.rule()).on(self.grid()));
          },
          "The rule and the grid as written in files: 'B3/S23:T30,20'.")
      .def_prop_ro("generation", &Board::generation, "The generation number.")
      .def_prop_ro("world", &Board::world,
                   "The board as a World, whose (0, 0) is the centre. A box under B0 has none.")
      .def("copy", copy, "An independent copy.")
      .def("__copy__", copy)
      .def("__deepcopy__", [](const Board& self, nb::handle /*memo*/) { return self; })
      .def("__reduce__",
           [](const Board& self) {
             const nb::object make =
                 nb::module_::import_("functools")
                     .attr("partial")(nb::type<Board>(), "rule"_a = self.rule());
             return Typed<any_name>{nb::make_tuple(make, nb::make_tuple(pickled_cells(self)))};
           })
      .def("__eq__", compare_with, "other"_a.none(),
           nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def(
          "__array__",
          [](nb::pointer_and_handle<Board> self, nb::handle dtype, std::optional<bool> is_copy) {
            return as_array(self.h, dtype, is_copy, [&] {
              return array_of(self.p->states(), self.p->rows(), self.p->columns());
            });
          },
          "dtype"_a = nb::none(), "copy"_a = nb::none(), "A copy of the states, for np.asarray.")
      .def("__repr__", describe_board)
      .def("_repr_svg_", picture_by("_repr_svg_"))
      .def("_repr_png_", picture_by("_repr_png_"));
  board_class.attr("__hash__") = nb::none();
}

}  // namespace

Board board_under(Board board, const std::optional<RuleAndGrid>& rule,
                  const std::optional<GridChoice>& grid) {
  const Grid chosen = grid_of_array(rule, grid, {board.grid()}, board.rows(), board.columns());
  check_signals();
  interruptible(rule || grid, [&] {
    if (chosen != board.grid())
      board = Board{chosen, board.rule()}.with_cells_of(board.literal_world());
    if (rule && rule->rule != board.rule()) board = board.with_rule(rule->rule);
  });
  return board;
}

World world_under(nb::handle cells, const std::optional<RuleAndGrid>& rule) {
  if (const Board* board = instance<Board>(cells)) return board_under(*board, rule).world();
  const World world = world_for_rule(cells, rule);
  return rule ? under(world, *rule) : world;
}

void bind_board(nb::module_& module) {
  nb::class_<Board> board_class{
      module, "Board", nb::is_weak_referenceable(),
      R"(A grid with edges whose cells can be changed in place: `board[row, column] = 1`.

Rows and columns count from 0 at the top-left; a negative one is off the board. A state is 0 for
dead and 1 for live, under B0 too, and a rule with more states allows higher ones.
Iteration gives each cell's (row, column, state), which is an index too. You can assign a state, an
array or a world to a slice. Reading one gives a read-only copy: an array for a single row or
column, and otherwise a board.

Functions that take a world also take a board: `run` then returns a board, and (x, y) in a window or
a result is (column, row). Converting it to a world, as `Simulation` and `save` do, moves (0, 0) to
its centre. It equals a world with the same cells, rule and grid. It can have up to 2**30 cells.)"};
  board_class
      .def("__init__", initialise_dead, "rows"_a, "columns"_a, "rule"_a = "B3/S23",
           "grid"_a = nb::none(), "Dead cells. `grid` is 'box' by default, or for example 'torus'.")
      .def("__init__", initialise_from, "cells"_a, nb::kw_only(), "rule"_a = nb::none(),
           "grid"_a = nb::none(),
           "The cells of a world, a board or an array. A world on the plane gets a box of its "
           "bounds.");
  bind_cells(module, board_class);
  bind_whole(board_class);
  nb::class_<BoardSlice, Board>(module, "_BoardSlice", nb::is_final())
      .def("__setitem__", refuse_change,
           nb::sig("def __setitem__(self, *args: object, **kwargs: object) -> typing.NoReturn"))
      .def("randomize", refuse_change,
           nb::sig("def randomize(self, *args: object, **kwargs: object) -> typing.NoReturn"));
}

}  // namespace lifelab::python
