"""NumPy's side of the conversions. It is imported on first use, since NumPy loads slowly."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

_NUMBER_KINDS = "biufc"


def pack(array: ArrayLike) -> tuple[bytes, int, int]:
    """The rows as bits, with the leftmost cell in the lowest bit; then the width and the height."""
    cells = np.asanyarray(array)
    if cells.dtype.kind not in _NUMBER_KINDS:
        raise TypeError(f"expected an array of bools or numbers, not of {cells.dtype}")
    if cells.ndim != 2:
        raise ValueError(f"expected an array of rows and columns, not of shape {cells.shape}")
    if type(cells) is not np.ndarray and np.ma.is_masked(cells):
        raise ValueError("a masked cell is neither live nor dead; use the array's filled()")
    cells = np.asarray(cells)
    if cells.dtype.kind in "fc" and np.isnan(cells).any():
        raise ValueError("NaN is neither live nor dead")
    if cells.dtype not in (np.bool_, np.uint8):
        cells = cells != 0
    height, width = cells.shape
    return np.packbits(cells, axis=1, bitorder="little").tobytes(), width, height


def unpack(rows: NDArray[np.uint8], width: int, dtype: DTypeLike) -> NDArray[Any]:
    wanted = np.dtype(dtype)
    if wanted.kind not in _NUMBER_KINDS:
        raise TypeError(f"expected a bool or number dtype, not {wanted}")
    cells = np.unpackbits(rows, axis=1, count=width, bitorder="little")
    return cells.view(wanted) if wanted.itemsize == 1 else cells.astype(wanted)


def zeros(rows: int, columns: int) -> NDArray[np.uint8]:
    return np.zeros((rows, columns), np.uint8)


def integers(numbers: list[int]) -> NDArray[Any]:
    return np.array(numbers, np.int64 if max(numbers) < 2**63 else object)
