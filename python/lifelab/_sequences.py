"""Sequences of worlds, boards, sets and arrays, as `animate` and `first_difference` take them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain, islice
from operator import index as as_integer
from typing import Any, SupportsIndex

from lifelab._core import Board, Grid, Rule, World, _check_step, _grid_for, next_generation
from lifelab._records import Difference

# Unless `n` is given, a generator with more items after the first is treated as endless.
_ENDLESS_STEPS = 10_000
# The maximum number of items after the first in an animation.
_MOST_STEPS = 100_000


def inspect(given: Any) -> tuple[Any, bool]:
    """Returns `given` with any peeked item restored, and whether it is a sequence of worlds."""
    if _world_in(given) is not None or isinstance(given, str) or not isinstance(given, Iterable):
        return given, False
    if _is_array(given):
        return given, len(getattr(given, "shape", ())) > 2
    rest = iter(given)
    first = list(islice(rest, 1))
    again = given if isinstance(given, Sized) and rest is not given else chain(first, rest)
    return again, bool(first) and not _is_flat(first[0])


def first_difference(
    worlds: Iterable[Any],
    n: SupportsIndex | None = None,
    *,
    rule: Rule | str | None = None,
    grid: Grid | str | None = None,
) -> Difference | None:
    """The first of `worlds` that is not the generation after the one before it, or None.

    It takes the same sequences as `animate`, and checks all the worlds, or the first and at most
    `n` more. Without `n`, a generator of more than 10,000 steps raises ValueError. The rule and the
    grid default to the first world's. Arrays may follow the edges of a box or of a torus. In a
    mixed sequence, each set or array takes the rule and the grid of the item before it.

    The items must be one generation apart. A generator may change one board in place and yield it
    again, but a list must hold a separate copy of each generation.
    """
    rest, is_grid_open = _read(worlds, None if n is None else as_integer(n), rule, grid)
    first = next(rest)
    return _follow([first, Board(first, grid="torus")] if is_grid_open else [first], rest)


def frames_of(
    items: Any, n: int | None, rule: Rule | str | None, grid: Grid | str | None
) -> list[Any]:
    """The frames of an animation, which are all worlds or all boards."""
    if n is not None and n > _MOST_STEPS and not isinstance(items, Sized):
        raise ValueError(f"n, the number of worlds after the first, must be 0 to {_MOST_STEPS}")
    converted, is_grid_open = _read(items, n, rule, grid)
    first, *rest = frames = list(converted)
    if (
        is_grid_open
        and all(frame.shape == first.shape for frame in rest)
        and _follow([first], rest)
        and not _follow([Board(first, grid="torus")], rest)
    ):
        return [Board(frame, grid="torus") for frame in frames]
    return frames


def _follow(starts: list[Any], rest: Iterable[Any]) -> Difference | None:
    """Where `rest` departs from the run that it follows longest, or with the fewest mistakes."""
    runs = starts
    for item in rest:
        verdicts = [_check_step(run, item) for run in runs]
        runs = [next_generation(run) for run, v in zip(runs, verdicts, strict=True) if v is None]
        if not runs:
            return min(filter(None, verdicts), key=_wrong_cells)
    return None


def _wrong_cells(difference: Difference) -> int:
    return difference.diff.births.population + difference.diff.deaths.population


def _read(
    items: Any, n: int | None, rule: Rule | str | None, grid: Grid | str | None
) -> tuple[Iterator[Any], bool]:
    """The items as worlds or as boards, and whether their grid is unspecified."""
    items, is_sequence = inspect(items)
    count = len(items) if is_sequence and isinstance(items, Sized) else None
    if not is_sequence or count == 0:
        raise TypeError("expected a sequence of one or more worlds, boards, sets or arrays")
    if n is not None and n < 0:
        raise ValueError("n, the number of worlds after the first, must be 0 or more")
    listed = items if isinstance(items, list | tuple) else ()
    if len(listed) > 2 and all(_is_same_object(item, listed[0]) for item in listed):
        raise _lost_generations(f"all {count} items", listed[0])
    rest = iter(items)
    first = next(rest)
    own_rule = None if rule is None else Rule(rule)
    if isinstance(first, Board) and not _fits(grid, first):
        own_rule = own_rule or first.rule

    def converted() -> Iterator[World | Board]:
        """Converts each item before it asks for the next, which may be the same object changed."""
        before: Any = None
        for index, item in enumerate(chain([first], rest)):
            if n is None and count is None and index > _ENDLESS_STEPS:
                raise ValueError(
                    f"the generator has not ended after {_ENDLESS_STEPS} steps; pass n, the number "
                    "of steps to take"
                )
            try:
                before = _convert(item, before, own_rule, grid)
            except (TypeError, ValueError) as error:
                if count == 1:  # as when `animate` is given one world
                    raise
                raise type(error)(f"item {index} of the sequence: {error}") from None
            is_repeated = 0 < index < len(listed) and _is_same_object(item, listed[index - 1])
            if is_repeated and _check_step(before, before):
                raise _lost_generations(f"items {index - 1} and {index}", item)
            yield before
            if index == n:
                return

    return converted(), grid is None and not isinstance(first, Board) and _is_board_like(first)


def _world_in(item: Any) -> World | None:
    """The world of a `World` or a `Simulation`. A board counts as an array."""
    world = None if isinstance(item, Board) else getattr(item, "world", item)
    return world if isinstance(world, World) else None


def _is_array(item: Any) -> bool:
    return hasattr(item, "shape") or hasattr(item, "__array__")


def _is_flat(item: Any) -> bool:
    """Whether the item is a cell, a row or a scalar, rather than a whole world."""
    if _world_in(item) is not None or isinstance(item, str):
        return False
    if _is_array(item):
        return len(getattr(item, "shape", ())) < 2
    if isinstance(item, Sequence):
        return len(item) > 0 and not isinstance(item[0], Iterable)
    return not isinstance(item, Iterable)


def _is_same_object(a: Any, b: Any) -> bool:
    """Whether a change to one changes the other, as with a NumPy array and `array[:]`."""
    if all(hasattr(item, "ctypes") for item in (a, b)):
        return bool(a.__array_interface__ == b.__array_interface__)
    return a is b and not isinstance(a, World | frozenset | tuple | str)


def _lost_generations(which: str, item: Any) -> ValueError:
    return ValueError(
        f"{which} are the same {type(item).__name__}, so only its last state is left; keep a "
        "copy() of each generation, or yield it from a generator"
    )


def _fits(grid: Grid | str | None, item: Any) -> bool:
    """Whether the item can be a board on `grid`. On any other grid it is a pattern in a world."""
    if grid is None:
        return True
    rows, columns = getattr(item, "shape", None) or (len(item), len(item[0]))
    sized = _grid_for(grid, columns, rows)
    return (sized.width, sized.height) == (columns, rows)


def _is_rows(item: Any) -> bool:
    """Whether it is a board as nested lists, rather than a list of cells."""
    if not isinstance(item, list | tuple) or not item or not isinstance(item[0], Sized):
        return False
    if len(item[0]) != 2:
        return True
    if all(isinstance(row, list) and set(row) <= {0, 1} for row in item):
        raise TypeError("these could be rows or (x, y) pairs; make it an array, or a set of tuples")
    return False


def _is_board_like(item: Any) -> bool:
    return _world_in(item) is None and (_is_array(item) or _is_rows(item))


def _convert(
    item: Any, before: World | Board | None, rule: Rule | None, grid: Grid | str | None
) -> World | Board:
    """An item without its own rule or grid takes those of the one `before` it."""
    if isinstance(item, Mapping):
        raise TypeError("expected the live cells, not a dict")
    if isinstance(item, str):
        item = World(item, rule=rule)
    if isinstance(before, Board):
        return _to_board(item, before)
    if before is None and _is_board_like(item) and _fits(grid, item):
        return Board(item, rule=rule, grid=grid)
    return _to_world(item, before, rule, grid)


def _to_board(item: Any, before: Board) -> Board:
    world = _world_in(item)
    if world is not None and world.grid.is_finite:
        item = world.to_numpy()
    elif not _is_board_like(item):
        cells = World(item) if world is None else world
        window = (0, 0, before.columns, before.rows)
        if cells.cropped(window) != cells:
            raise ValueError("the cells do not lie on the board, whose top-left is (0, 0)")
        item = cells.to_numpy(window)
    board = Board(item, rule=before.rule)
    return Board(board, grid=before.grid) if board.shape == before.shape else board


def _to_world(item: Any, before: World | None, rule: Rule | None, grid: Grid | str | None) -> World:
    if (world := _world_in(item)) is not None:
        if str(grid).lower() in ("box", "torus") and not world.grid.is_finite:
            if before is not None or world.bounds is None:
                raise ValueError(f"give the size of the grid, as in grid='{grid}:30x20'")
            x, y, width, height = world.bounds
            world = world.moved(-x - width // 2, -y - height // 2).on(f"{grid}:{width}x{height}")
        elif grid is not None:
            world = world.on(_grid_for(grid, world.grid.width, world.grid.height))
        return world if rule is None else world.with_rule(rule)
    like = World(rule=rule) if before is None else before
    if _is_board_like(item):
        board = World.from_numpy(item, rule=like.rule, grid=grid or "box")
        is_alike = grid is None and board.grid.window == like.grid.window
        return board.on(like.grid) if is_alike else board
    cells = World(item, rule=like.rule, generation=0 if before is None else before.generation + 1)
    wanted = like.grid if grid is None or before is not None else Grid(grid)
    x, y, width, height = cells.bounds or (0, 0, 1, 1)
    if (x, y) in wanted and (x + width - 1, y + height - 1) in wanted:
        return cells.on(wanted)
    if before is None:
        raise ValueError(f"the cells do not lie on {wanted}, whose centre is (0, 0)")
    return cells  # those beyond the edge are a mistake that should be seen
