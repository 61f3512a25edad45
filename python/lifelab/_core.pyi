import collections
from collections.abc import Iterable, Iterator, Set
from typing import Any, NoReturn, SupportsIndex, overload

import numpy.typing

import lifelab._records
import lifelab._types


def _version() -> str: ...

def instruction_set() -> str:
    """
    The instruction set that the engines use: avx512, avx2, sse2, neon or portable.

    The environment variable LIFELAB_ISA forces one.
    """

class Rule:
    """
    A rule such as 'B36/S23', 'B2-a/S12', '345/2/4', 'LifeHistory' or 'WireWorld'.

    It may also be the name or the text of one of Golly's rule files. Functions that take a Rule also take its text.
    """

    def __init__(self, text: Rule | str = 'B3/S23') -> None: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    @staticmethod
    def from_counts(birth: Iterable[SupportsIndex], survival: Iterable[SupportsIndex]) -> Rule:
        """
        The rule in which a cell is born, or survives, with these numbers of live neighbors.
        """

    @staticmethod
    def from_index(index: SupportsIndex) -> Rule:
        """
        One of the 2**18 Life-like rules.

        Bit n of `index` is birth with n live neighbors, and bit 9 + n is survival, so Life is 6152.
        """

    @property
    def is_life_like(self) -> bool:
        """
        Whether it has two states and depends only on how many of 8 neighbors are live.
        """

    @property
    def index(self) -> int:
        """
        The inverse of `from_index`. Raises ValueError unless the rule is Life-like.
        """

    @property
    def birth(self) -> frozenset[int]:
        """
        The numbers of live neighbors with which a cell is born.

        Raises ValueError if the neighbors' positions, weights or states matter too.
        """

    @property
    def survival(self) -> frozenset[int]:
        """Like `birth`, for a live cell. It never counts the cell itself."""

    @staticmethod
    def from_file(path: lifelab._types.Path) -> Rule:
        """Reads one of Golly's .rule files. Raises OSError or ParseError."""

    @property
    def states(self) -> int:
        """How many states a cell can have, from 2 to 256."""

    @property
    def range(self) -> int:
        """How far away a cell's furthest neighbors are."""

    def to_text(self) -> str:
        """
        Text that `Rule` reads on any machine: its rule file, or else its name.
        """

    @staticmethod
    def from_table(table: Iterable[object]) -> Rule:
        """The rule whose `next_state(block)` is `table[block]`, for 512 blocks."""

    def next_state(self, block: SupportsIndex) -> bool:
        """
        Whether the centre of a block is live in the next generation.

        The nine bits of `block`, from the highest down, are its cells in reading order.
        """

class Grid:
    """
    The surface that cells live on: 'plane', 'box:30x20', 'torus:30x20', or one of Golly's suffixes.

    A finite grid's top-left cell is (-(width // 2), -(height // 2)). Functions that take a Grid also take its text.
    """

    def __init__(self, text: Grid | str = 'plane') -> None: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple[Any, ...]: ...

    @staticmethod
    def plane() -> Grid:
        """The infinite plane."""

    @staticmethod
    def box(width: SupportsIndex, height: SupportsIndex) -> Grid:
        """A rectangle with nothing but dead cells beyond its edges."""

    @staticmethod
    def torus(width: SupportsIndex, height: SupportsIndex) -> Grid:
        """A rectangle whose opposite edges are joined."""

    @property
    def kind(self) -> str:
        """plane, box, torus, klein-bottle, cross-surface or sphere."""

    @property
    def width(self) -> int:
        """0 means infinite."""

    @property
    def height(self) -> int:
        """0 means infinite."""

    @property
    def is_finite(self) -> bool:
        """Whether both sides are finite."""

    @property
    def window(self) -> lifelab._records.Window | None:
        """All the cells of a finite grid."""

    def __contains__(self, cell: lifelab._types.Pair) -> bool: ...

def _grid_for(grid: Grid | str, width: int, height: int) -> Grid: ...

class World(Set[tuple[int, int]]):
    """
    A set of live (x, y) cells, with its rule, grid and generation. x grows right and y down.

    It is immutable and works like a frozenset: `in`, iteration (in reading order), `len`, `| & - ^`,
    `<=`, hashing and pickling. It equals a plain set of the same cells. Two worlds are equal when
    their cells, rules and grids are, whatever their generations. It cannot be subclassed.

    Set operations and subset tests need matching rules and grids, and a plain set takes the world's.
    They raise ValueError if the result would have cells outside the grid. Methods such as `union` read
    text as a pattern, but operators and `issuperset` do not, so a world never equals a string.

    `population` and `bool` work at any size. Iteration is limited to 2**32 cells, and `len` to fewer
    than 2**63. The hash equals a frozenset's up to 2**28 cells. `with_cell`, `without_cell`,
    `neighbors` and `neighbor_counts` need 64-bit coordinates.

    Under a rule with more than two states, its cells are those that are not in state 0. The set
    operators compare only positions, and a cell that is in both worlds keeps its state in the left.
    A plain set has only state 1.
    """

    def __init__(self, cells: lifelab._types.Cells = (), *, rule: Rule | str | None = None, grid: Grid | str | None = None, generation: SupportsIndex | None = None) -> None:
        """
        Takes any iterable of (x, y) pairs of integers. By default it is Life on the plane.
        """

    def __repr__(self) -> str: ...

    @property
    def population(self) -> int:
        """The number of live cells."""

    @property
    def populations(self) -> dict[int, int]:
        """The number of cells in each state from 1 up that has any."""

    def state_at(self, cell: lifelab._types.Pair) -> int:
        """The state of `cell`: 0 if it is not in the world."""

    @property
    def bounds(self) -> lifelab._records.Window | None:
        """
        The smallest window that holds every live cell, or None if there is none.
        """

    @property
    def generation(self) -> int:
        """The generation number."""

    @property
    def rule(self) -> Rule:
        """The rule that it runs under."""

    @property
    def grid(self) -> Grid:
        """The grid that it lies on."""

    @property
    def rule_with_suffix(self) -> str:
        """The rule and the grid as written in files: 'B3/S23:T30,20'."""

    @property
    def info(self) -> lifelab._records.Info:
        """The name, author and comments from its file."""

    @property
    def background_is_live(self) -> bool:
        """
        Whether a rule with B0 has filled empty space. The world's cells are then the dead ones.
        """

    def moved(self, dx: SupportsIndex, dy: SupportsIndex) -> World:
        """
        The cells moved right and down. They wrap around a torus, and may not leave a box.
        """

    def rotated(self, degrees: SupportsIndex = 90) -> World:
        """
        Rotated clockwise by a multiple of 90 degrees, keeping the top-left of the bounds.
        """

    def flipped(self, axis: lifelab._types.Axis) -> World:
        """
        Mirrored within the bounds: 'x' swaps left and right, 'y' top and bottom.
        """

    def cropped(self, window: lifelab._types.WindowLike) -> World:
        """The cells inside `window`, at their original positions."""

    def with_cell(self, cell: lifelab._types.Pair) -> World:
        """The world with `cell` live."""

    def without_cell(self, cell: lifelab._types.Pair) -> World:
        """The world with `cell` dead."""

    def with_state(self, cell: lifelab._types.Pair, state: SupportsIndex) -> World:
        """The world with `cell` in that state."""

    def in_state(self, state: SupportsIndex) -> World:
        """Only the cells that are in that state."""

    def places(self) -> World:
        """
        Only the positions of the cells, without their states: Life on the plane.
        """

    def with_rule(self, rule: Rule | str) -> World:
        """
        The same cells under another rule, and on the grid of its suffix if it has one.
        """

    def with_generation(self, generation: SupportsIndex) -> World:
        """The same cells with another generation number."""

    def with_info(self, info: lifelab._records.Info) -> World:
        """The same cells with another name, author and comments."""

    def on(self, grid: Grid | str) -> World:
        """
        The same cells on another grid. If they do not lie inside it they are centred, with a warning.
        """

    def transformed(self, name: str) -> World:
        """
        Rotated or reflected about (0, 0), so that parts can be transformed and then joined.

        The names are Golly's: 'identity', 'rcw', 'flip' (a half turn), 'rccw', 'flip_x', 'flip_y',
        'swap_xy' and 'swap_xy_flip'. The grid is transformed too, about its own centre unless it is a torus.
        Raises ValueError if the rule or the grid lacks that symmetry.
        """

    def orientations(self) -> list[World]:
        """
        The distinct transforms that the rule allows, on the plane with their bounds at (0, 0).
        """

    def canonical(self) -> World:
        """The same one of the `orientations`, however the world is placed."""

    def __iter__(self) -> Iterator[tuple[int, int]]: ...

    def __contains__(self, cell: object, /) -> bool: ...

    def __len__(self) -> int: ...

    def __bool__(self) -> bool: ...

    def __hash__(self) -> int: ...

    def copy(self) -> World:
        """An equal world."""

    def __eq__(self, other: object, /) -> bool: ...

    def __le__(self, other: Set[Any], /) -> bool: ...

    def __lt__(self, other: Set[Any], /) -> bool: ...

    def __ge__(self, other: Set[Any], /) -> bool: ...

    def __gt__(self, other: Set[Any], /) -> bool: ...

    def issubset(self, other: Iterable[Any]) -> bool:
        """Whether every live cell is in `other`."""

    def issuperset(self, other: Iterable[Any]) -> bool:
        """Whether every cell of `other` is live."""

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        """Whether no cell of `other` is live."""

    def __or__(self, other: Set[Any], /) -> World: ...

    def __ror__(self, other: Set[Any], /) -> World: ...

    def union(self, *others: lifelab._types.Cells) -> World:
        """The cells of this world or of any other."""

    def __and__(self, other: Set[Any], /) -> World: ...

    def __rand__(self, other: Set[Any], /) -> World: ...

    def intersection(self, *others: lifelab._types.Cells) -> World:
        """The cells of this world that are in all the others."""

    def __sub__(self, other: Set[Any], /) -> World: ...

    def __rsub__(self, other: Set[Any], /) -> World: ...

    def difference(self, *others: lifelab._types.Cells) -> World:
        """The cells of this world that are in none of the others."""

    def __xor__(self, other: Set[Any], /) -> World: ...

    def __rxor__(self, other: Set[Any], /) -> World: ...

    def symmetric_difference(self, *others: lifelab._types.Cells) -> World:
        """The cells that are in this world or the other, and not in both."""

    def __reduce__(self) -> tuple[Any, ...]: ...

    def __setstate__(self, state: tuple[Any, ...], /) -> None: ...

    def __copy__(self) -> World: ...

    def __deepcopy__(self, arg: object, /) -> World: ...

    @staticmethod
    def from_coordinates(xy: numpy.typing.ArrayLike, states: numpy.typing.ArrayLike | None = None, *, rule: Rule | str = 'B3/S23', grid: Grid | str = 'plane') -> World:
        """
        The world whose cells are the (x, y) rows of an array of shape (n, 2).

        `states` is each cell's state, or one for all; the default is 1. A cell that is listed twice gets
        the higher state. For NumPy's (row, column) pairs, pass `np.argwhere(array)[:, ::-1]`.
        """

    def coordinates(self) -> numpy.typing.NDArray[Any]:
        """
        The cells as an int64 array of (x, y) rows, in reading order.

        For the cells of one state, use `world.in_state(state).coordinates()`. Under a live background these
        are the dead cells, which the world stores, whereas `to_sparse` marks the live ones.
        """

    @staticmethod
    def from_sparse(matrix: Any, offset: lifelab._types.Pair | None = None, *, rule: Rule | str = 'B3/S23', grid: Grid | str = 'plane') -> World:
        """Like `from_numpy`, for a SciPy sparse matrix or array in any format."""

    def to_sparse(self, window: lifelab._types.WindowLike | None = None, *, dtype: numpy.typing.DTypeLike | None = None) -> Any:
        """
        Like `to_numpy`, but returns a `scipy.sparse.coo_array`. It needs SciPy.
        """

    @staticmethod
    def from_numpy(array: numpy.typing.ArrayLike, offset: lifelab._types.Pair | None = None, *, rule: Rule | str = 'B3/S23', grid: Grid | str = 'plane') -> World:
        """
        The world whose live cells are the 1s of `array`, indexed [row, column].

        It takes any layout and any bool or number dtype. Each item must be a state of the rule. Item [0, 0]
        lies at `offset`, which by default is (0, 0) on the plane and the top-left cell of any other grid.
        `grid` may be 'box' or 'torus' for one of the array's size.
        """

    def to_numpy(self, window: lifelab._types.WindowLike | None = None, *, dtype: numpy.typing.DTypeLike | None = None) -> numpy.typing.NDArray[Any]:
        """
        The cells in `window` as an array, indexed [row, column].

        The default dtype is bool, or uint8 under a rule with more states, which the array then holds.
        The default window is all of a finite grid, or else the bounds. It marks the live cells, also
        where a live background makes the world hold the dead ones.
        """

    def __array__(self, dtype: object | None = None, copy: bool | None = None) -> numpy.typing.NDArray[Any]:
        """`to_numpy()`, for np.asarray."""

    @staticmethod
    def from_buffer(buffer: lifelab._types.Buffer, window: lifelab._types.WindowLike, *, packing: lifelab._types.Packing = 'bytes', rule: Rule | str = 'B3/S23', grid: Grid | str = 'plane') -> World:
        """
        The world that has the cells of `buffer` in `window`, laid out as by `to_buffer`.
        """

    def to_buffer(self, window: lifelab._types.WindowLike | None = None, *, packing: lifelab._types.Packing = 'bytes') -> bytearray:
        """
        The rows of `window` from the top, without NumPy. The other arguments are those of `to_numpy`.

        packing: 'bytes' for a byte a cell, or 'bits' with the leftmost cell in the lowest bit and each
        row starting a new byte.
        """

    def _repr_svg_(self) -> str | None: ...

    def _repr_png_(self) -> bytes | None: ...

class _CellIterator:
    def __iter__(self) -> Iterator[tuple[int, int]]: ...

    def __next__(self) -> tuple[int, int]: ...

def neighbor_counts_array(world: lifelab._types.Cells, window: lifelab._types.WindowLike | None = None) -> numpy.typing.NDArray[Any]:
    """
    The number of live neighbors of each cell in `window`, laid out as by `to_numpy`.

    It counts live cells under B0 too.
    """

def population_series(world: lifelab._types.Cells, n: SupportsIndex, *, step: SupportsIndex = 1, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> numpy.typing.NDArray[Any]:
    """
    The populations of `world` and of the `n` generations after it, as an array.

    It holds every `step`-th generation, and the last. Its dtype is int64, or object if a population
    needs more. On a finite grid it counts the live cells, under B0 too. The other keywords are those of
    `run`.
    """

class Board:
    """
    A grid with edges whose cells can be changed in place: `board[row, column] = 1`.

    Rows and columns count from 0 at the top-left; a negative one is off the board. A state is 0 for
    dead and 1 for live, under B0 too, and a rule with more states allows higher ones.
    Iteration gives each cell's (row, column, state), which is an index too. You can assign a state, an
    array or a world to a slice. Reading one gives a read-only copy: an array for a single row or
    column, and otherwise a board.

    Functions that take a world also take a board: `run` then returns a board, and (x, y) in a window or
    a result is (column, row). Converting it to a world, as `Simulation` and `save` do, moves (0, 0) to
    its centre. It equals a world with the same cells, rule and grid. It can have up to 2**30 cells.
    """

    @overload
    def __init__(self, rows: SupportsIndex, columns: SupportsIndex, rule: Rule | str = 'B3/S23', grid: Grid | str | None = None) -> None:
        """Dead cells. `grid` is 'box' by default, or for example 'torus'."""

    @overload
    def __init__(self, cells: Board | str | Set[tuple[int, int]] | numpy.typing.ArrayLike, *, rule: Rule | str | None = None, grid: Grid | str | None = None) -> None:
        """
        The cells of a world, a board or an array. A world on the plane gets a box of its bounds.
        """

    def __getitem__(self, index: lifelab._types.BoardIndex) -> Any: ...

    def __setitem__(self, index: lifelab._types.BoardIndex, value: Board | str | Set[tuple[int, int]] | numpy.typing.ArrayLike | None) -> None: ...

    def __iter__(self) -> Iterator[lifelab._records.BoardCell]: ...

    def __contains__(self, cell: lifelab._types.Pair) -> bool:
        """
        Whether (row, column) is on the board, live or dead, so that `board[cell]` works.
        """

    def randomize(self, density: float = 0.5, seed: SupportsIndex | None = None) -> None:
        """
        Makes each cell live with probability `density`. A seed gives the cells of `random_world`.
        """

    @overload
    def neighbors(self, row: SupportsIndex, column: SupportsIndex) -> list[lifelab._records.BoardCell]:
        """
        A cell's neighbors, in reading order. A box omits those beyond its edges.
        """

    @overload
    def neighbors(self, cell: lifelab._types.Pair) -> list[lifelab._records.BoardCell]:
        """
        The same for a (row, column), or for a cell from a loop over the board.
        """

    @overload
    def live_neighbors(self, row: SupportsIndex, column: SupportsIndex) -> int:
        """How many of a cell's `neighbors` are live."""

    @overload
    def live_neighbors(self, cell: lifelab._types.Pair) -> int:
        """
        The same for a (row, column), or for a cell from a loop over the board.
        """

    @property
    def rows(self) -> int:
        """The number of rows."""

    @property
    def columns(self) -> int:
        """The number of columns."""

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns), like an array's shape."""

    def __bool__(self) -> bool:
        """Whether any cell is not in state 0."""

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""

    @property
    def rule(self) -> Rule:
        """The rule that it runs under."""

    @property
    def grid(self) -> Grid:
        """The grid, which sets its edges."""

    @property
    def rule_with_suffix(self) -> str:
        """The rule and the grid as written in files: 'B3/S23:T30,20'."""

    @property
    def generation(self) -> int:
        """The generation number."""

    @property
    def world(self) -> World:
        """
        The board as a World, whose (0, 0) is the centre. A box under B0 has none.
        """

    def copy(self) -> Board:
        """An independent copy."""

    def __copy__(self) -> Board: ...

    def __deepcopy__(self, arg: object, /) -> Board: ...

    def __reduce__(self) -> Any: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __array__(self, dtype: object | None = None, copy: bool | None = None) -> numpy.typing.NDArray[Any]:
        """A copy of the states, for np.asarray."""

    def __repr__(self) -> str: ...

    def _repr_svg_(self) -> Any: ...

    def _repr_png_(self) -> Any: ...

    __hash__: None = None

class _BoardIterator:
    def __iter__(self) -> Iterator[lifelab._records.BoardCell]: ...

    def __next__(self) -> lifelab._records.BoardCell: ...

class _BoardSlice(Board):
    def __setitem__(self, *args: object, **kwargs: object) -> NoReturn: ...

    def randomize(self, *args: object, **kwargs: object) -> NoReturn: ...

def run_batch(boards: numpy.typing.ArrayLike, n: SupportsIndex, rule: Rule | str | SupportsIndex | lifelab._types.Rules | None = None, grid: Grid | str | None = None, *, rules: Rule | str | SupportsIndex | lifelab._types.Rules | None = None, history: bool = False, measure: lifelab._types.Measure | None = None, noise: float = 0.0, update_probability: float = 1.0, seed: SupportsIndex | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> numpy.typing.NDArray[Any]:
    """
    Runs each board of an array (..., rows, columns) for `n` generations.

    It takes any layout and any bool or number dtype, and returns a new array of the same shape and dtype.
    Each item must be a state of the rule: 0 for dead and 1 for live, under B0 too. A dtype too small
    for the rule's states is widened. The other keywords are as in `run`.

    rule, grid: by default Life on a torus, or those of a list of boards. 'box' gives dead edges.
    rules: a list or array of rules, their text or their indices (see `Rule.from_index`), which may also
        be given as `rule`. Its shape is broadcast against the boards' leading dimensions.
    history: returns generations 0 to `n` of each board, in the shape (..., n + 1, rows, columns).
    measure: returns an int32 for each generation instead, in the shape (..., n + 1). 'population' counts
        the nonzero cells, and 'changed' those that differ from the generation before (0 at first).
    update_probability: the chance that a cell follows the rule in a generation, and does not just stay.
    noise: the chance that a cell then flips: 0 becomes 1, and any other state becomes 0.
    seed: fixes both, on any machine; lifelab/batch.hpp has the formula. Each board gets its own random
        numbers, by its position in the batch. Use a new seed to continue a run. It is random by default.

    The 'gpu' engine takes only one rule, and no measure or randomness.
    """

def shape(picture: str, offset: lifelab._types.Pair = (0, 0)) -> World:
    """
    The world that a picture shows, with its first symbol at `offset`.

    Each line is a row. Any of `@Oo*Xx#1` marks a live cell, and any of `.0-_` a dead one.
    """

@overload
def move(cells: Board, offset: lifelab._types.Pair) -> Board:
    """A new board with the cells moved right and down by (dx, dy)."""

@overload
def move(cells: lifelab._types.Cells, offset: lifelab._types.Pair) -> World:
    """The cells moved by (dx, dy)."""

def random_world(width: SupportsIndex, height: SupportsIndex, density: float = 0.5, seed: SupportsIndex | None = None, *, rule: Rule | str = 'B3/S23', grid: Grid | str = 'plane') -> World:
    """
    A rectangle from (0, 0) in which each cell is live with probability `density`.

    A seed gives the same cells everywhere and in every release. Without one, a seed is drawn
    and noted in the world's info. `grid` may be 'box' or 'torus' for one of this size.
    """

def builtin(name: str) -> World:
    """
    The pattern with this name, such as 'glider', "Kok's galaxy" or 'weekender'.

    It takes any name that `identify` reports, ignoring case, spaces, hyphens and apostrophes. The world
    has its own rule, and its top-left at (0, 0). Any other name is looked up in the folders of the
    environment variable LIFELAB_PATTERNS.
    """

def builtin_names() -> list[str]:
    """The names of all built-in patterns."""

def patterns(kind: str | None = None, period: SupportsIndex | None = None, speed: str | None = None) -> list[lifelab._records.PatternEntry]:
    """
    The named patterns that match, as in `patterns(kind='oscillator', period=5)`.

    kind: 'still-life', 'oscillator', 'spaceship', 'gun', 'puffer', 'methuselah', 'settles' or 'grows'.
    speed: such as 'c/2', '2c/4', 'c/4 diagonal' or 'oblique'.

    Without a filter, the list also has the files in LIFELAB_PATTERNS.
    """

def neighbors(cell: lifelab._types.Pair, grid: Grid | str = 'plane') -> list[tuple[int, int]]:
    """
    The eight cells around `cell`, in reading order.

    A box leaves out those beyond its edges, and other grids join their edges.
    """

def neighbor_counts(world: lifelab._types.Cells) -> collections.Counter[tuple[int, int]]:
    """The number of live neighbors of every cell that has any."""

@overload
def picture(world: lifelab._types.Cells | lifelab._records.Diff | lifelab._records.Difference, window: lifelab._types.WindowLike | None = None, *, view: lifelab._types.View = 'cells', after: SupportsIndex | None = None, mark_live: bool = False, live: str = '@', empty: str = '.', pad: str = ' ') -> str:
    """
    The cells in `window` of a world or a Diff, as rows of text.

    The default window is all of a finite grid, or else the bounds.

    view: 'neighbors' shows counts, 'diff' marks births with + and deaths with a comma, 'age' shows
        ages below 10, and 'trail' marks with - where cells have been.
    after: draws the world this many generations later. Ages and trails count from `world`.
    mark_live: in the neighbors view, puts `live` before the count of each live cell.
    live, empty, pad: the symbols for a live and a dead cell, and the separator between cells.
    """

@overload
def picture(world: lifelab._types.Cells | lifelab._records.Diff | lifelab._records.Difference, Xs: range, Ys: range, *, view: lifelab._types.View = 'cells', after: SupportsIndex | None = None, mark_live: bool = False, live: str = '@', empty: str = '.', pad: str = ' ') -> str:
    """The picture of these columns and rows."""

def lettering(text: str) -> World:
    """
    `text` written in cells, from (0, 0), in a font of 5x7 cells.

    Accents are dropped. A character that the font lacks raises ValueError.
    """

def diff(before: lifelab._types.Cells, after: lifelab._types.Cells) -> lifelab._records.Diff:
    """
    The births, deaths and survivors between any two worlds, compared by position.

    For a board they are (column, row) from its top-left. Under B0 it compares the live
    cells of boards, but the cells of worlds that differ from the background.
    """

@overload
def _check_step(before: Board, after: Board) -> lifelab._records.Difference | None: ...

@overload
def _check_step(before: World, after: World) -> lifelab._records.Difference | None: ...

def load(path: lifelab._types.Path, *, rule: Rule | str | None = None, rules: lifelab._types.Path | None = None, read_as: str | None = None, width: SupportsIndex | None = None) -> World:
    """
    Reads a pattern file: RLE, macrocell, plaintext, Life 1.0x, PBM or CSV, gzipped or not.

    The content tells the format. `rule` replaces the file's own, even one that lifelab does not know.
    `rules` is a folder with .rule files. If the lines could mean two things, `read_as` says which:
    'pairs' (x and y), 'board', or 'board:X' with X as the live mark. Raises OSError or ParseError.

    It also reads a PNG or JPEG image, with dark as live, scaled to `width` cells across. By default an
    image with two shades keeps its size, and any other is scaled down to fit 256x256. A `read_as` of
    'drawing' keeps its lines and 'photo' its shades; the default depends on the image.
    """

def from_text(text: str, *, rule: Rule | str | None = None, rules: lifelab._types.Path | None = None, read_as: str | None = None) -> World:
    """
    Reads a pattern from text in any format that `load` reads, or from an apgcode.
    """

def save(world: lifelab._types.Cells, path: lifelab._types.Path, format: lifelab._types.Format | None = None) -> None:
    """
    Writes a pattern file in the format that its extension names, gzipped after .gz.

    The file appears whole or not at all. Life 1.06 and CSV leave out the rule and the grid, with a warning.
    """

def to_text(world: lifelab._types.Cells, format: lifelab._types.Format = 'rle') -> str:
    """What `save` would write."""

class Simulation:
    """
    A running world. It keeps its engine between calls, so many small steps cost little more than
    one large step. While one call is running, any other raises ValueError.

    After a fork, the child can use a simulation that was not running at the time.
    """

    def __init__(self, world: lifelab._types.Cells, *, rule: Rule | str | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0) -> None:
        """The keywords are as in `run`."""

    def advance(self, n: SupportsIndex = 1, *, progress: lifelab._types.Progress | None = False) -> int:
        """
        Advances by `n` generations, and returns that number.

        After Ctrl-C or an error the simulation is at a whole generation, and can continue.
        """

    @property
    def world(self) -> World:
        """The current world."""

    @property
    def generation(self) -> int:
        """The current generation."""

    @property
    def population(self) -> int:
        """The number of live cells."""

    @property
    def bounds(self) -> lifelab._records.Window | None:
        """The bounds of the live cells."""

    @property
    def engine(self) -> lifelab._types.Engine:
        """The engine in use; never 'auto'."""

    def __repr__(self) -> str: ...

    def __reduce__(self) -> NoReturn: ...

@overload
def run(world: Board, n: SupportsIndex, *, rule: Rule | str | None = None, checkpoint: lifelab._types.Path | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Board:
    """A new board, `n` generations later."""

@overload
def run(world: lifelab._types.Cells, n: SupportsIndex, *, rule: Rule | str | None = None, checkpoint: lifelab._types.Path | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> World:
    """
    The world `n` generations later. `n` may be of any size.

    rule: replaces the world's own.
    checkpoint: a file to save progress to, also on Ctrl-C, and to resume from.
    engine: 'auto', 'reference', 'dense', 'tiles', 'hashlife', 'streamlife' or 'gpu'. All give the same result.
    threads: the maximum number; 0 means one per core.
    memory: the engine's limit in bytes; 0 means 3/4 of the available memory.
    progress: True for a tqdm bar, or a function of (done, total), called up to ten times a second.
    """

@overload
def next_generation(world: Board, *, rule: Rule | str | None = None) -> Board:
    """A new board, one generation later."""

@overload
def next_generation(world: lifelab._types.Cells, *, rule: Rule | str | None = None) -> World:
    """The world one generation later, under `rule` if that is given."""

def run_until_stable(world: lifelab._types.Cells, limit: SupportsIndex = 1000000, *, rule: Rule | str | None = None, checkpoint: lifelab._types.Path | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> lifelab._records.Outcome:
    """
    Runs until the world is stable, for at most `limit` generations.

    On a finite grid that is the first generation whose cells occur again. On the plane it is the first
    one made only of still lifes, oscillators and spaceships that never meet again. The keywords are
    as in `run`.
    """

def apgcode(world: lifelab._types.Cells, limit: SupportsIndex = 10000) -> str:
    """
    The apgcode of a still life, an oscillator or a spaceship, as it runs on the plane.

    It is much faster than `identify`. Raises ValueError unless the shape recurs within `limit`
    generations. `from_text` reads an apgcode.
    """

def identify(world: lifelab._types.Cells, limit: SupportsIndex = 1000000, *, rule: Rule | str | None = None, time_limit: float | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> lifelab._records.Identity:
    """
    Identifies a pattern by running it for at most `limit` generations.

    The kind is 'unknown' if nothing is proved by then, or within `time_limit` seconds. The other
    keywords are as in `run`.
    """

def check_synthesis(world: lifelab._types.Cells, limit: SupportsIndex = 1000000, *, rule: Rule | str | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> lifelab._records.SynthesisCheck:
    """
    Counts a recipe's gliders, checks that they can come from afar, and runs it.
    """

def run_trials(width: SupportsIndex, height: SupportsIndex, trials: SupportsIndex, densities: float | Iterable[float] = 0.5, *, seed: SupportsIndex | None = None, rule: Rule | str = 'B3/S23', grid: Grid | str = 'plane', limit: SupportsIndex = 1000000, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> list[lifelab._records.Trial]:
    """
    Runs `trials` random rectangles for each density until they are stable.

    `pandas.DataFrame(result)` makes a table. The seeds count up from `seed`, which is random by default.
    `grid` may be 'box' or 'torus' for a grid of the rectangle's size.
    """

@overload
def predecessor(world: Board, n: SupportsIndex = 1, *, margin: SupportsIndex | None = None, smallest: bool = False, closest: bool = False, rule: Rule | str | None = None, time_limit: float | None = None) -> Board | None:
    """A board that becomes exactly this one in `n` generations, or None."""

@overload
def predecessor(world: lifelab._types.Cells, n: SupportsIndex = 1, *, margin: SupportsIndex | None = None, smallest: bool = False, closest: bool = False, rule: Rule | str | None = None, time_limit: float | None = None) -> World | None:
    """
    A world that becomes exactly this one in `n` generations, or None if there is none.

    The search covers `margin` cells around the world's bounds: by default `n` + 2, or all of a finite
    grid. It may take very long, and raises TimeoutError after `time_limit` seconds.

    smallest: gives the one with the fewest cells. At the time limit it gives the best so far, and warns
    that this is not proved smallest.
    closest: gives the world that ends up with the fewest wrong cells by the time limit, which is 10
    seconds by default. It warns with their count, unless that is 0.
    """

def soup(name: str) -> World:
    """
    Catagolue's soup with this name, which is a seed and a number: 'k_example17'.

    It may start with a symmetry and a size, as in 'D8_1/k_example17' or 'C1-32x32/k_example17'.
    """

@overload
def census(soups: SupportsIndex, seed: str | None = None, *, symmetry: str = 'C1', soup_size: lifelab._types.Pair | int | str = 16, first: SupportsIndex = 0, rule: Rule | str = 'B3/S23', limit: SupportsIndex = 100000, checkpoint: lifelab._types.Path | None = None, threads: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> lifelab._records.Census:
    """
    Counts the objects in the ash of `soups` soups, named `seed` and a number from `first` on.

    Without a seed, a random one is used and stored in the result. `symmetry` is one of Catagolue's
    twenty, such as 'D8_1'. `soup_size` is a side, (width, height) or '64x32'. A soup is abandoned at
    generation `limit`. Progress is saved to `checkpoint`, also on Ctrl-C, and resumes from there.
    `+` merges results, and `DataFrame(result.objects)` is a table.
    """

@overload
def census(world: lifelab._types.Cells, *, limit: SupportsIndex = 1000000, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> lifelab._records.Census:
    """
    Runs one pattern until it is stable, and counts the objects in its ash.

    Raises ValueError if it grows, or has not settled after `limit` generations.
    """

def load_census(path: lifelab._types.Path, *, rules: lifelab._types.Path | None = None) -> lifelab._records.Census:
    """
    Reads the checkpoint of a census of soups, or the JSON that the command has written for one.

    `rules` is a folder with .rule files. Raises OSError or ValueError.
    """

def _object_with_code(apgcode: str, rule: Rule) -> lifelab._records.ObjectCount: ...

def _add_censuses(a: lifelab._records.Census, b: lifelab._records.Census) -> lifelab._records.Census: ...

def survey(rules: Rule | str | SupportsIndex | lifelab._types.Rules, *, soups: SupportsIndex = 64, seed: str | int = 'k_survey', soup_size: lifelab._types.Pair | int | str | None = None, limit: SupportsIndex = 5000, checkpoint: lifelab._types.Path | None = None, threads: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> list[lifelab._records.RuleSurvey]:
    """
    Runs a few soups under each rule, and reports their fates, spaceships and oscillators.

    The rules may be given as text or indices, as in `run_batch`. `pandas.DataFrame(result)` is a table.
    A rule gets at most `soups` soups of up to `limit` generations, and fewer if they are costly. They
    are 16x16 by default, and larger for a longer range.
    Progress is saved to `checkpoint`, also on Ctrl-C, and resumes from there.
    """

def rules_between(min: Rule | str, max: Rule | str, sample: SupportsIndex | None = None, *, seed: str | int = 'k_survey', isotropic: bool = False) -> list[Rule]:
    """
    All the rules from `min` to `max`, such as `identify` gives, or a `sample` of different ones.

    They are totalistic if both ends are, unless `isotropic` is set.
    """

def components(world: lifelab._types.Cells, gap: SupportsIndex = 1) -> list[World]:
    """
    The pieces of the world that are separated by at least `gap` empty rows or columns.

    By default a piece is the cells that touch, even at a corner. The pieces keep their positions and
    states, and are in the reading order of their first cells. They do not cross a grid's edges.
    """

def rewind(world: lifelab._types.Cells, n: SupportsIndex) -> World:
    """
    A world of spaceships, oscillators and still lifes, as it was `n` generations earlier.

    Running the result for `n` generations gives `world`. Raises ValueError, naming the objects, if two
    would have touched or disturbed each other, or one would have reached an edge of the grid. It also
    does if some cells are not in an object with a period up to 1024.
    """

def find(needle: lifelab._types.Cells, world: lifelab._types.Cells, *, limit: SupportsIndex | None = None, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> list[lifelab._records.Match]:
    """
    The isolated occurrences of `needle` in `world`, in any phase and orientation.

    The needle runs under the world's rule, and has one phase unless it is periodic or a gun. An
    occurrence is isolated if no other cell touches it in this generation or the next, and it and the
    rest of the world take that step as they would apart. With a `limit`, at most that many are returned.
    Raises ValueError if there are too many to list.
    """

def objects(world: lifelab._types.Cells, *, memory: SupportsIndex = 0) -> list[lifelab._records.PlacedObject]:
    """
    The strict objects of the world as it is now, each with its position and phase.

    Cells that belong to no object are listed as clusters without an apgcode, so each cell is in exactly
    one of the parts. `pandas.DataFrame(result)` makes a table.
    """

class Search:
    """
    An iterator over the results of a search. It works only while it is asked for the next one.

    It ends normally only when the search is finished, so an empty loop proves that there is none. It
    raises TimeoutError at the time limit, and MemoryError. After Ctrl-C it can continue.
    A result's `info` has its apgcode as the only comment, and its common name.
    """

    def __iter__(self) -> Search: ...

    def __next__(self) -> World: ...

    @property
    def space(self) -> str:
        """What is being searched."""

    @property
    def found(self) -> bool | None:
        """
        True after a result, False if the space has none, and None if that is not known.
        """

    @property
    def finished(self) -> bool:
        """
        Whether it has given all its results, or has proved the last one smallest.
        """

    @property
    def partial(self) -> World:
        """
        The longest unfinished spaceship so far. The progress function may read it.
        """

def search_spaceship(speed: str, width: SupportsIndex | None = None, symmetry: lifelab._types.ShipSymmetry | None = None, *, rule: Rule | str = 'B3/S23', all: bool = False, smallest: bool = False, time_limit: float | None = None, checkpoint: lifelab._types.Path | None = None, part: lifelab._types.Pair = (1, 1), threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Search:
    """
    Yields an orthogonal spaceship of any length, with a `speed` such as 'c/4' or '2c/5'.

    width: the most columns that it covers; by default, ever more.
    symmetry: 'none', 'odd', 'even' or 'gutter'; by default, each in turn.
    all: yields every result, once up to symmetry and phase.
    smallest: yields ever smaller results, ending with the smallest.
    time_limit: seconds of searching before TimeoutError.
    checkpoint: a file to save progress to, and to resume from. Its results are yielded first.
    part: (3, 8) searches only the third of eight parts.
    The other keywords are as in `run`. Progress is counted in tasks, with a total of 0.
    """

def search_oscillator(period: SupportsIndex, box: lifelab._types.Pair, *, move: lifelab._types.Pair = (0, 0), symmetry: str = 'C1', rule: Rule | str = 'B3/S23', all: bool = False, smallest: bool = False, time_limit: float | None = None, checkpoint: lifelab._types.Path | None = None, part: lifelab._types.Pair = (1, 1), threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Search:
    """
    Yields a pattern of exactly this period whose phases all fit in `box`, a (width, height).

    With `move`, it is a spaceship that moves by that (dx, dy) in each period. `symmetry` is one of the
    census's, such as 'D2_+1'. The other keywords are as in `search_spaceship`.
    """

def search_still_life(cells: SupportsIndex, *, rule: Rule | str = 'B3/S23', all: bool = False, smallest: bool = False, time_limit: float | None = None, checkpoint: lifelab._types.Path | None = None, part: lifelab._types.Pair = (1, 1), threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Search:
    """
    Yields a strict still life of exactly this many cells.

    The keywords are as in `search_spaceship`.
    """

def complete(fragment: lifelab._types.Cells, *, period: SupportsIndex = 1, margin: SupportsIndex = 4, rule: Rule | str | None = None, all: bool = False, smallest: bool = False, time_limit: float | None = None, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Search:
    """
    Yields a still life, or an oscillator of exactly `period`, that contains the fragment.

    The fragment's live cells are live in it, and under LifeHistory its cells in state 4 are dead. It
    keeps the fragment's position and phase, and stays within `margin` cells of its bounds.
    The other keywords are as in `search_spaceship`.
    """

def collisions(a: lifelab._types.Cells, b: lifelab._types.Cells, *, result: lifelab._types.Cells | None = None, contains: lifelab._types.Cells | None = None, limit: SupportsIndex = 100000, rule: Rule | str | None = None, threads: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> list[lifelab._records.Collision]:
    """
    Every distinct way in which a spaceship can hit another one or a periodic object.

    `result` keeps the collisions that leave just the objects of that pattern, or 'nothing'; `contains`
    keeps those that leave at least its objects. One that lasts over `limit` generations is unsettled.
    """

def collision_sheet(collisions: Iterable[lifelab._records.Collision]) -> World:
    """
    Up to 1,000 collisions in one world, numbered from 1, that never disturb each other.

    The labels are marks of the rule's History form. Collisions that do not settle are left out.
    """

def synthesize(target: lifelab._types.Cells, gliders: SupportsIndex = 3, *, rule: Rule | str | None = None, time_limit: float | None = None, threads: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> World | None:
    """
    The fewest gliders from afar that become exactly `target`, or None if none is found.

    It tries up to `gliders` of them, where two collide first, each other one joins in at most 256
    generations after the one before, and the target appears at most 512 after the last contact. With
    four that takes days, so give a `time_limit` in seconds, after which it raises TimeoutError.
    """

class Figure:
    """
    An image or a plot. A notebook shows it as a picture, and a terminal as text.

    The picture is SVG, with a PNG that Jupyter uses in untrusted notebooks. A very detailed
    one is only PNG.
    """

    def __repr__(self) -> str: ...

    def _repr_png_(self) -> bytes | None: ...

    def _repr_svg_(self) -> str | None: ...

    def _repr_html_(self) -> str | None: ...

    def save(self, path: lifelab._types.Path) -> None:
        """
        Writes an image as .png, .svg or .html, a plot as .png or .svg, and an animation as .gif, .html or .mp4.

        The file looks as the figure does in a notebook. MP4 needs ffmpeg on PATH.
        """

class Animation(Figure):
    """
    A player that needs no kernel and no network. Elsewhere it shows as its last frame.
    """

    @property
    def frames(self) -> int:
        """The number of frames."""

    @property
    def last(self) -> Any:
        """
        The world in the last frame, or the board if the frames are boards or arrays.
        """

    @property
    def period(self) -> int | None:
        """
        With `until_stable`, the period if the world was seen to become stable.
        """

def show(world: lifelab._types.Cells | lifelab._records.Diff | lifelab._records.Difference | lifelab._types.Several, window: lifelab._types.WindowLike | None = None, *, view: lifelab._types.View = 'cells', theme: lifelab._types.Theme = 'light', cell_size: SupportsIndex = 0, size: SupportsIndex = 400, lines: bool = True, caption: bool = True, legend: bool = False, title: str | None = None, colors: lifelab._types.Colors | None = None, mark_live: bool = False, after: SupportsIndex | None = None) -> Figure:
    """
    An image of a world or a Diff, for a notebook to show or to save.

    A list of worlds is drawn side by side, and so is a dict, whose keys become the titles.

    view: 'cells', 'neighbors' for each cell's count, 'diff' for the coming births and deaths, 'age'
        for how long each cell has lived, or 'trail' for where cells have been.
    theme: 'light', 'dark' or 'accessible'.
    cell_size: pixels along a cell; 0 is as many as fit `size`, zooming out if need be.
    title: words for the caption, instead of the world's name.
    colors: a dict with any of 'live', 'dead', 'birth', 'death', 'trail', 'lines' and 'outside', and
        lists for 'neighbors' and 'age'. A color is (red, green, blue), '#rrggbb' or a CSS name.
    mark_live: in the neighbors view, puts a dot on each live cell.
    after: draws the world this many generations later. Ages and trails count from `world`.
    """

def animate(world: lifelab._types.Cells | lifelab._types.Worlds, n: SupportsIndex | None = None, window: lifelab._types.WindowLike | None = None, *, step: SupportsIndex = 1, pause: float = 0.1, hold: float = 0.0, follow: bool = False, diffs: bool = False, until_stable: bool = False, view: lifelab._types.View = 'cells', theme: lifelab._types.Theme = 'light', cell_size: SupportsIndex = 0, size: SupportsIndex = 400, lines: bool = True, caption: bool = True, legend: bool = False, title: str | None = None, colors: lifelab._types.Colors | None = None, mark_live: bool = False, after: SupportsIndex | None = None, rule: Rule | str | None = None, grid: Grid | str | None = None, engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Animation:
    """
    An animation of `world` and the `n` generations after it, or of a sequence of worlds.

    A sequence is a list or generator of worlds, boards, sets of cells or arrays, or one array of
    [generation, row, column]. `n` then ends it after the first and `n` more; a generator of more than
    10,000 steps needs it. The default window holds every frame. The other keywords are those of `show`
    and `run`.

    With a sequence, `step` counts items, each diff compares an item with the next, and items without a
    generation are numbered consecutively. The age and trail views assume that the items are one
    generation apart. `until_stable`, `after` and the engine's keywords cannot be used.

    step: generations from one frame to the next.
    pause: seconds for each frame.
    hold: extra seconds for the first frame.
    follow: moves the window with the pattern.
    diffs: puts the diff view between the frames.
    until_stable: ends early once the world is stable and has gone through its period.
    rule, grid: these override the worlds' own. Arrays lie on a 'box' unless they fit a 'torus'.
    """

def plot(world: lifelab._types.Cells | lifelab._types.Several, n: SupportsIndex, *, step: SupportsIndex = 0, log_x: bool = False, log_y: bool = False, title: str | None = None, theme: lifelab._types.Theme = 'light', engine: lifelab._types.Engine = 'auto', threads: SupportsIndex = 0, memory: SupportsIndex = 0, progress: lifelab._types.Progress | None = False) -> Figure:
    """
    A plot of the population over `n` generations.

    A list of worlds gets a curve for each, and so does a dict, whose keys become the labels.

    A `step` of 0 takes every generation of a short run, and about 1,000 of a long one. The title is
    the world's name unless given. The other keywords are those of `run`.
    """

class _Host:
    def __init__(self, world: lifelab._types.Cells) -> None: ...

    def receive(self, tab: SupportsIndex, message: bytes) -> None: ...

    def forget(self, tab: SupportsIndex) -> None: ...

    def open(self, world: lifelab._types.Cells) -> None: ...

    def world(self) -> World: ...

    def pause(self) -> None: ...

    def close(self) -> None: ...

    def next_messages(self) -> list[tuple[int, bytes]]: ...

    @staticmethod
    def page_files() -> dict[str, str]: ...
