"""Boards and arrays give what the obvious NumPy loop gives, under random rules."""

import pickle

import numpy as np
import pytest

import lifelab
from lifelab import (
    Board,
    Rule,
    World,
    animate,
    builtin,
    diff,
    first_difference,
    next_generation,
    picture,
    run,
    run_batch,
    show,
)

STEPS = 6


class Case:
    """A random rule and start. `film` has generations 0 to `STEPS`, as NumPy computes them."""

    def __init__(self, family, grid, seed):
        self.dice = dice = np.random.default_rng(seed)
        self.grid = grid
        self.births, self.survivals = dice.random((2, 9)) < 0.45
        self.births[0], self.survivals[8] = "B0" in family, "S8" in family
        self.rule = Rule.from_counts(np.flatnonzero(self.births), np.flatnonzero(self.survivals))
        self.has_world = grid == "torus" or "B0" not in family
        self.start = dice.random(dice.choice([1, 2, 5, 8, 13, 70], 2)) < dice.choice([0, 0.3, 0.8])
        self.board = Board(self.start, rule=self.rule, grid=grid)
        self.film = self.run(self.start, STEPS)

    def counts(self, cells):
        padded = np.pad(cells.astype(int), 1, "wrap" if self.grid == "torus" else "constant")
        return np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum((2, 3)) - cells

    def run(self, cells, n):
        film = [cells]
        for _ in range(n):
            counts = self.counts(film[-1])
            film.append(np.where(film[-1], self.survivals[counts], self.births[counts]))
        return np.array(film)


@pytest.fixture(
    params=[
        (family, grid, seed)
        for family in ("plain", "S8", "B0", "B0 S8")
        for grid in ("box", "torus")
        for seed in range(8)
    ],
    ids=str,
)
def case(request):
    return Case(*request.param)


def cells_of(array):
    return {(int(column), int(row)) for row, column in np.argwhere(array)}


def marks(array, of=".@"):
    return "\n".join(" ".join(of[int(cell)] for cell in row) for row in array)


def test_a_board_steps(case):
    board = case.board
    for generation, expected in enumerate(case.film[1:], 1):
        board = next_generation(board)
        assert isinstance(board, Board) and board.generation == generation
        assert np.array_equal(board, expected)
        assert pickle.loads(pickle.dumps(board)) == board
    for engine in ("auto", "reference", "tiles"):
        assert run(case.board, STEPS, engine=engine) == board
    assert run(Board(case.start, grid=case.grid), STEPS, rule=case.rule) == board
    assert animate(case.board, STEPS).last == board
    assert np.array_equal(lifelab.population_series(case.board, STEPS), case.film.sum((1, 2)))


@pytest.mark.parametrize("count", [1, 100])
@pytest.mark.parametrize("engine", ["auto", "tiles"])
def test_a_batch_steps(case, count, engine):
    boards = np.array([case.start] * count)
    setting = {"rule": case.rule, "grid": case.grid, "engine": engine}
    assert np.array_equal(run_batch(boards, STEPS, history=True, **setting)[-1], case.film)
    assert np.array_equal(run_batch(run_batch(boards, 1, **setting), 2, **setting)[0], case.film[3])


def test_a_small_board_cycles(case):
    start = case.start[:3, :3]
    film = [frame.tobytes() for frame in case.run(start, 512)]
    again = next(n for n, frame in enumerate(film) if frame in film[:n])
    first = film.index(film[again])
    board = Board(start, rule=case.rule, grid=case.grid)
    end, period = lifelab.run_until_stable(board)
    assert (end.generation, period) == (first, again - first)
    assert np.asarray(end, bool).tobytes() == film[first]
    assert run(board, first + period * 10**30) == end


def test_a_world_agrees_or_is_refused(case):
    world = World.from_numpy(case.start, rule=case.rule, grid=case.grid)
    assert np.array_equal(world.to_numpy(), case.start) and case.board == world
    if not case.has_world:
        for convert in (lambda: case.board.world, lambda: Board(world), lambda: World(case.board)):
            with pytest.raises(ValueError, match="would run differently; use a torus"):
                convert()
        return
    for n, expected in enumerate(case.film):
        later = run(world, n)
        assert Board(later).world == later
        assert np.array_equal(later.to_numpy(), expected)
        assert bytes(later.to_buffer()) == expected.tobytes()
        assert np.array_equal(lifelab.neighbor_counts_array(later), case.counts(expected))
    assert np.array_equal(lifelab.population_series(world, STEPS), case.film.sum((1, 2)))
    assert lifelab.plot(world, STEPS)._repr_svg_() == lifelab.plot(case.board, STEPS)._repr_svg_()


def test_windows_count_from_the_top_left(case):
    board, cells, after = next_generation(case.board), case.film[1], case.film[2]
    top, left = (case.dice.integers(side) for side in cells.shape)
    window, part = (range(left, board.columns), range(top, board.rows)), np.s_[top:, left:]
    counts = case.counts(cells)
    assert picture(board) == marks(cells)
    assert picture(board, *window) == marks(cells[part])
    assert picture(board, window, view="neighbors") == marks(counts[part], "012345678")
    assert picture(board, window, view="diff") == marks((cells + 2 * after)[part], ".,+@")
    assert picture(case.board, window, after=1) == marks(cells[part])
    assert np.array_equal(lifelab.neighbor_counts_array(board, window), counts[part])
    assert lifelab.neighbor_counts(board) == {(x, y): counts[y, x] for x, y in cells_of(counts)}
    if max(cells.shape) <= 64:
        assert repr(show(board, window)).endswith(marks(cells[part]))
        assert repr(animate(case.board, 1, window)).endswith(marks(cells[part]))
        assert repr(animate(case.film[:2], None, window)).endswith(marks(cells[part]))


def test_diffs_count_from_the_top_left(case):
    before, after = case.film[:2]
    others = [next_generation(case.board), cells_of(after)]
    for other in others + ([others[0].world] if case.has_world else []):
        change = diff(case.board, other)
        assert change == tuple(map(cells_of, [after & ~before, before & ~after, before & after]))
        assert picture(change) == marks(before + 2 * after, ".,+@")


def test_a_mistake_is_found_where_it_is(case):
    assert first_difference(case.film, rule=case.rule) is None
    generation = case.dice.integers(1, STEPS + 1)
    row, column = (int(case.dice.integers(side)) for side in case.start.shape)
    film = case.film.copy()
    film[generation, row, column] ^= True
    boards = [Board(frame, rule=case.rule, grid=case.grid) for frame in film]
    for wrong in (first_difference(boards), first_difference(film, rule=case.rule, grid=case.grid)):
        assert wrong.generation == generation
        assert wrong.diff.births | wrong.diff.deaths == {(column, row)}
        assert np.array_equal(wrong.expected, case.film[generation])
        assert wrong.found == boards[generation]


def test_a_density_is_that_of_the_live_cells(case):
    rows, columns = case.start.shape
    case.board.randomize(0.2, seed=3)
    setting = {"seed": 3, "rule": case.rule, "grid": case.grid}
    assert np.array_equal(lifelab.random_world(columns, rows, 0.2, **setting), case.board)
    if case.has_world:
        (trial,) = lifelab.run_trials(columns, rows, 1, 0.2, limit=STEPS, **setting)
        end = case.run(np.asarray(case.board, bool), trial.generation)[-1]
        assert (trial.population, trial.final_density) == (end.sum(), end.mean())


def test_arrays_follow_whichever_edges_fit():
    start = np.random.default_rng(1).random((9, 7)) < 0.5
    films = {grid: run_batch(start, 5, grid=grid, history=True) for grid in ("box", "torus")}
    for grid, film in films.items():
        assert first_difference(film) is None
        assert animate(film).last.grid.kind == grid
        for generation in (1, 4):
            spoiled = film.copy()
            spoiled[generation, 2, 1] ^= True
            wrong = first_difference(spoiled)
            assert (wrong.generation, wrong.expected.grid.kind) == (generation, grid)
            assert wrong.diff.births | wrong.diff.deaths == {(1, 2)}
    mixed = [*films["box"][:2], run_batch(films["box"][1], 1)]
    assert first_difference(mixed).generation == 2
    assert first_difference(films["torus"], grid="box").generation == 1
    with pytest.raises(ValueError, match="has 8 rows and 7 columns, not 9 and 7"):
        first_difference([start, films["box"][1, :-1]])


@pytest.mark.parametrize("grid", ["box", "torus"])
def test_searches_count_from_the_top_left(grid):
    board = Board(12, 15, grid=grid)
    board[2:5, 8:11] = builtin("glider")
    (match,), (placed,) = lifelab.find(builtin("glider"), board), lifelab.objects(board)
    for found in (match, placed):
        assert (found.x, found.y, found.cells) == (8, 2, cells_of(np.asarray(board)))
    assert np.array_equal(lifelab.move(board, (1, 2)), np.roll(board, (2, 1), (0, 1)))
    assert next_generation(lifelab.predecessor(board)) == board


@pytest.mark.parametrize(
    "cells",
    [
        np.array([[1, -1], [-1, 1]], np.int8),
        np.array([[0, 0.25], [1, 0.5]]),
        np.array([[0, 128], [255, 7]], np.uint8),
        np.array([[0, 256], [1, 0]]),
        np.array([[0, np.inf], [1, 0]]),
        np.array([[0, 1j], [1, 0]]),
    ],
    ids=["signs", "fractions", "grays", "wide", "infinite", "complex"],
)
@pytest.mark.parametrize(
    "take",
    [Board, World.from_numpy, lambda a: run_batch(a, 1), lambda a: first_difference([a, a])],
)
def test_what_is_not_a_board_is_refused(cells, take):
    with pytest.raises(ValueError, match=r"0 for dead or 1 for live, not .* array > 0"):
        take(cells)


def test_a_buffer_of_grays_is_refused():
    with pytest.raises(ValueError, match="not 255"):
        World.from_buffer(bytes([0, 255]), (0, 0, 2, 1))


@pytest.mark.parametrize("dtype", [int, np.uint8, bool])
def test_masks_are_not_counts(dtype):
    births, survivals = (np.isin(range(9), counts).astype(dtype) for counts in ([3], [2, 3]))
    with pytest.raises((TypeError, ValueError), match=r"not a mask|expected an integer"):
        Rule.from_counts(births, survivals)
    assert Rule.from_counts([0, 1], [1, 0]) == Rule("B01/S01")


def blinker():
    cells = np.zeros((5, 5), int)
    cells[2, 1:4] = 1
    return cells


def test_a_list_that_lost_its_generations_is_not_blamed_on_the_step():
    cells = blinker()
    for frames in ([cells.T.copy(), cells, cells], [cells[:], cells[:], cells[:]]):
        with pytest.raises(ValueError, match=r"keep a copy\(\)"):
            first_difference(frames)
    block = np.ones((2, 2), int)
    assert first_difference([block, block]) is None


@pytest.mark.parametrize("grid", ["plane", "torus:20x20"])
def test_boards_may_lie_on_a_larger_grid(grid):
    for kind in (np.array, Board):
        frames = [kind(blinker()), kind(blinker().T)]
        assert first_difference(frames, grid=grid) is None
        assert animate(frames, grid=grid).last.grid == lifelab.Grid(grid)


def test_a_board_is_false_once_it_has_died():
    board = Board([[0, 1, 1]])
    assert board
    assert not next_generation(board)
