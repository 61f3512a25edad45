"""Coordinate arrays and sparse matrices."""

import sys

import numpy as np
import pytest

from lifelab import Board, World, builtin, run

XY = np.random.default_rng(1).integers(-100, 100, (3000, 2))
STATES = np.random.default_rng(2).integers(0, 4, (70, 131))


@pytest.fixture
def sparse():
    return pytest.importorskip("scipy.sparse")


@pytest.mark.parametrize("dtype", ["i1", ">i4", "i8", "f4"])
def test_coordinates_in_any_dtype_and_layout(dtype):
    expected = World(XY.tolist())
    assert World.from_coordinates(XY.astype(dtype)) == expected
    assert World.from_coordinates(np.asfortranarray(XY.astype(dtype))[::-1]) == expected
    assert expected.coordinates().tolist() == [list(cell) for cell in expected]


def test_the_ends_of_the_range():
    far = [[2**63 - 1, -(2**63)], [-(2**63), 2**63 - 1]]
    assert World.from_coordinates(far).coordinates().tolist() == far
    empty = World.from_coordinates([]).coordinates()
    assert (empty.shape, empty.dtype) == ((0, 2), np.int64)
    with pytest.raises(ValueError, match="64"):
        builtin("glider").moved(2**70, 0).coordinates()


def test_states_rules_and_grids():
    world = World.from_coordinates([(0, 0), (1, 0), (0, 0), (2, 0)], [1, 3, 2, 0], rule="WireWorld")
    assert [world.state_at((x, 0)) for x in range(3)] == [2, 3, 0]
    assert World.from_coordinates([(0, 0)], 3, rule="WireWorld").populations == {3: 1}
    assert World.from_coordinates(XY, grid="torus:200x200") == World(XY.tolist()).on(
        "torus:200x200"
    )


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([XY.T], {}, "transpose"),
        ([[(0.5, 1)]], {}, "not 0.5"),
        ([[(np.nan, 1)]], {}, "not nan"),
        ([np.array([(2**63, 1)], np.uint64)], {}, "64-bit"),
        ([XY, [1, 1]], {}, "each of 3000 cells"),
        ([XY, 2], {}, "not 2"),
        ([XY], {"grid": "box:8x8"}, "box:8x8"),
    ],
)
def test_bad_coordinates(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        World.from_coordinates(*arguments, **options)


@pytest.mark.parametrize("form", ["coo_array", "csr_array", "csc_matrix", "lil_array", "dok_array"])
@pytest.mark.parametrize("rule", ["Life", "WireWorld", "AntiLife"])
def test_sparse_matrices_agree_with_arrays(sparse, form, rule):
    array = STATES if rule == "WireWorld" else STATES == 1
    matrix = getattr(sparse, form)(array)
    for options in ({"grid": "torus"}, {"offset": (2**70, -5)}):
        world = World.from_sparse(matrix, rule=rule, **options)
        assert world == World.from_numpy(array, rule=rule, **options)
        for window in (None, (-9, -3, 20, 50)):
            dense, expected = world.to_sparse(window).toarray(), world.to_numpy(window)
            assert dense.dtype == expected.dtype and np.array_equal(dense, expected)
    assert Board(matrix, rule=rule) == Board(array, rule=rule)


def test_a_huge_matrix_stays_sparse(sparse):
    world = builtin("block") | run(builtin("glider"), 4 * 10**12)
    matrix = world.to_sparse(dtype=float)
    assert (matrix.shape, matrix.nnz, matrix.dtype) == ((10**12 + 3,) * 2, 9, float)
    assert World.from_sparse(matrix) == world
    assert World().to_sparse((0, 0, 3, 2)).toarray().tolist() == [[False] * 3] * 2


def test_stored_zeros_and_duplicates_mean_what_they_do_in_scipy(sparse):
    matrix = sparse.coo_array(([0, 1, 1, -1], ([0, 0, 1, 1], [0, 2, 1, 1])))
    assert World.from_sparse(matrix) == {(2, 0)}
    assert matrix.nnz == 4
    with pytest.raises(ValueError, match="not 2"):
        World.from_sparse(sparse.coo_array(([1, 1], ([0, 0], [0, 0]))))


def test_scipy_is_optional(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    with pytest.raises(ImportError, match="pip install scipy"):
        builtin("glider").to_sparse()
