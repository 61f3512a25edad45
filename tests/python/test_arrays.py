import numpy as np
import pytest

import lifelab
from lifelab import (
    Grid,
    World,
    builtin,
    neighbor_counts,
    neighbor_counts_array,
    population_series,
    random_world,
    run,
)

CELLS = np.random.default_rng(1).random((70, 131)) < 0.4
DTYPES = "? i1 u1 i2 >u2 >i4 i8 u8 f2 >f2 f4 >f8 g c8 >c16"
LAYOUTS = {
    "rows": lambda array: array,
    "columns": np.asfortranarray,
    "transposed": np.transpose,
    "reversed": lambda array: array[::-1, ::-1],
    "strided": lambda array: array[3::2, 100:2:-3],
    "broadcast": lambda array: np.broadcast_to(array[0], (5, 131)),
    "list": lambda array: array.tolist(),
}


def cells_of(array):
    return {(int(column), int(row)) for row, column in np.argwhere(array)}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES.split())
def test_any_dtype_in_any_layout(dtype, layout):
    array = LAYOUTS[layout](CELLS.astype(dtype))
    height, width = np.shape(array)
    world = World.from_numpy(array)
    assert world == cells_of(array)
    again = world.to_numpy((0, 0, width, height), dtype=dtype)
    assert again.dtype == np.dtype(dtype)
    assert np.array_equal(again, array)


@pytest.mark.parametrize(
    ("array", "error"),
    [
        ([[0.0, np.nan]], ValueError),
        (np.ma.array([[1, 1]], mask=[[0, 1]]), ValueError),
        ([1, 0], ValueError),
        (np.zeros((2, 2, 3)), ValueError),
        ([["@", "."]], TypeError),
        ([[None, 1]], TypeError),
    ],
)
def test_what_has_no_meaning_is_refused(array, error):
    with pytest.raises(error):
        World.from_numpy(array)


@pytest.mark.parametrize(("height", "width"), [(0, 0), (0, 9), (9, 0)])
def test_arrays_without_cells(height, width):
    assert World.from_numpy(np.zeros((height, width))) == set()
    assert builtin("glider").to_numpy((0, 0, width, height)).shape == (height, width)
    assert neighbor_counts_array(builtin("glider"), (0, 0, width, height)).shape == (height, width)
    with pytest.raises(ValueError, match="empty"):
        World.from_numpy(np.zeros((height, width)), grid="box")


def test_the_default_window_is_the_grid_or_else_the_bounds():
    world = World.from_numpy(CELLS, grid="torus")
    assert world.grid == Grid.torus(131, 70)
    assert np.array_equal(world.to_numpy(), CELLS)
    far = builtin("glider").moved(10**30, -5)
    assert far.to_numpy().tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert World.from_numpy(far.to_numpy(), far.bounds[:2]) == far
    assert World().to_numpy().shape == (0, 0)
    assert far.to_numpy().flags.writeable


def test_a_window_cuts_anywhere():
    world = World.from_numpy(CELLS, (-67, 3))
    assert np.array_equal(world.to_numpy((-60, 10, 65, 50)), CELLS[7:57, 7:72])
    assert np.array_equal(world.to_numpy((-70, 0, 137, 76)), np.pad(CELLS, 3))


def test_what_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="beyond the edge"):
        World.from_numpy(CELLS, grid="torus:10x10")
    with pytest.raises(ValueError, match="smaller window"):
        run(builtin("gosper-gun"), 2**70).to_numpy()
    with pytest.raises(TypeError, match="dtype"):
        builtin("glider").to_numpy(dtype="S1")


@pytest.mark.parametrize("grid", ["plane", "box", "torus"])
def test_the_array_of_counts_agrees_with_the_counter(grid):
    world = random_world(70, 20, 0.6, 2, grid=grid)
    counts = neighbor_counts(world)
    xs, ys = range(-40, 75), range(-12, 22)
    assert neighbor_counts_array(world, (xs, ys)).tolist() == [
        [counts[x, y] for x in xs] for y in ys
    ]


def test_population_series():
    acorn = builtin("acorn")
    series = population_series(acorn, 50)
    assert series.dtype == np.int64
    assert series.tolist() == [len(run(acorn, n)) for n in range(51)]
    assert population_series(acorn, 50, step=20).tolist() == series[[0, 20, 40, 50]].tolist()
    gun = builtin("gosper-gun")
    assert population_series(gun, 2**80, step=2**79)[-1] == run(gun, 2**80).population
    with pytest.raises(ValueError, match="at least 1"):
        population_series(acorn, 5, step=0)


def test_arrays_mark_the_live_cells_under_a_live_background():
    live = np.array([[1, 1, 0], [1, 1, 1]], bool)
    world = World.from_numpy(live, rule="AntiLife")
    assert world == {(2, 0)}
    assert np.array_equal(world.to_numpy((0, 0, 3, 2)), live)


def test_buffers_hold_bytes_or_bits():
    glider = lifelab.builtin("glider")
    assert glider.to_buffer() == bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])
    assert glider.to_buffer(packing="bits") == bytes([2, 4, 7])
    assert World.from_buffer(bytes([2, 4, 7]), (0, 0, 3, 3), packing="bits") == glider
    with pytest.raises(ValueError, match="take 9 bytes"):
        World.from_buffer(bytes(3), (0, 0, 3, 3))
    with pytest.raises(ValueError, match="from_numpy"):
        World.from_buffer(np.ones((2, 3), np.uint8), (0, 0, 2, 3))


def test_asarray_gives_the_cells_and_an_object_array_the_worlds():
    glider = builtin("glider")
    assert np.asarray(glider).tolist() == glider.to_numpy().tolist()
    assert np.stack([glider, glider]).shape == (2, 3, 3)
    assert np.asarray(glider, dtype=float).dtype == float
    worlds = [glider, glider.moved(1, 1), run(builtin("gosper-gun"), 2**60)]
    for some in (worlds[:2], worlds):
        assert np.array(some, dtype=object).tolist() == some
