"""NumPy's and SciPy's side of coordinate arrays and sparse matrices. SciPy is optional."""

from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lifelab import _arrays


def pairs(xy: ArrayLike) -> NDArray[np.int64]:
    """Laid out as C++'s cells are. Whole floats are accepted, since `np.loadtxt` returns them."""
    given = np.asarray(xy)
    if given.shape == (0,):
        return np.empty((0, 2), np.int64)
    if given.dtype.kind not in "iuf":
        raise TypeError(f"expected an array of 64-bit integers, not of {given.dtype}")
    if given.ndim != 2 or given.shape[1] != 2:
        advice = "; transpose it" if given.ndim == 2 and len(given) == 2 else ""
        raise ValueError(f"expected (x, y) pairs of shape (n, 2), not {given.shape}{advice}")
    if type(xy) is not np.ndarray and np.ma.is_masked(xy):
        raise ValueError("a coordinate is masked; use np.ma.compress_rows")
    with np.errstate(invalid="ignore"):
        cells: NDArray[np.int64] = np.require(given, np.int64, ["C", "A"])
    if given.dtype.kind != "i" and (wrong := given[(cells != given) | (given >= 2.0**63)]).size:
        raise ValueError(f"a coordinate must be a 64-bit integer, not {wrong[0]}")
    return cells


def states(values: ArrayLike, cells: int, count: int) -> NDArray[np.uint8]:
    """One state for each cell, from a list of them or a single one."""
    given = np.asarray(values)
    if given.shape not in ((), (cells,)):
        raise ValueError(f"expected a state for each of {cells} cells, not shape {given.shape}")
    return _arrays.states(np.broadcast_to(given, (1, cells)), count)


def entries(matrix: Any) -> tuple[NDArray[Any], NDArray[Any], int, int]:
    """The (column, row) and the value of each stored item, then the width and the height."""
    if not hasattr(matrix, "tocoo"):
        raise TypeError(f"expected a SciPy sparse matrix, not {type(matrix).__name__}")
    if len(matrix.shape) != 2:
        raise ValueError(f"expected a matrix of rows and columns, not of shape {matrix.shape}")
    height, width = matrix.shape
    if not getattr(matrix, "has_canonical_format", False):
        # CSR adds up duplicates much faster, but needs memory for every row.
        matrix = matrix.tocsr(copy=True) if height < 16 * matrix.nnz else matrix.tocoo(copy=True)
        matrix.sum_duplicates()
    stored = matrix.tocoo(copy=False)
    return np.column_stack((stored.col, stored.row)), stored.data, width, height


def sparse(
    by_state: dict[int, NDArray[np.int64]], width: int, height: int, dtype: DTypeLike | None
) -> Any:
    try:
        coo_array = import_module("scipy.sparse").coo_array
    except ImportError:
        raise ImportError("to_sparse needs SciPy: pip install scipy", name="scipy") from None
    x, y = np.concatenate([np.empty((0, 2), np.int64), *by_state.values()]).T
    values = np.repeat(np.array([*by_state], np.uint8), [len(xy) for xy in by_state.values()])
    return coo_array((_arrays.widen(values, dtype), (y, x)), shape=(height, width))
