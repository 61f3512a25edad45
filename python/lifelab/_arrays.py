"""NumPy's side of the conversions. It is imported on first use, since NumPy loads slowly."""

import math
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lifelab._core import Board, Rule, World

_NUMBER_KINDS = "biufc"


def _numbers(array: ArrayLike) -> NDArray[Any]:
    if to_dense := getattr(array, "toarray", None):  # a sparse matrix
        array = to_dense()
    try:
        cells = np.asanyarray(array)
    except ValueError as error:
        if isinstance(array, list | tuple) and "inhomogeneous" in str(error):
            raise ValueError("the rows or boards in the list differ in shape") from error
        raise
    if cells.dtype.kind not in _NUMBER_KINDS:
        raise TypeError(f"expected an array of bools or numbers, not of {cells.dtype}")
    if type(cells) is not np.ndarray and np.ma.is_masked(cells):
        raise ValueError("a masked cell is neither live nor dead; use the array's filled()")
    return np.asarray(cells)


def _check_states(cells: NDArray[Any], count: int) -> None:
    """Works in chunks, so that it needs little memory."""
    if cells.dtype == np.bool_:
        return
    is_natural = cells.dtype.kind == "u" or (cells.dtype.kind == "i" and cells.min(initial=0) >= 0)
    if is_natural and cells.max(initial=0) < count:
        return
    pieces: Any = np.nditer(cells, ["external_loop", "buffered", "zerosize_ok"], buffersize=1 << 15)
    for piece in pieces:
        with np.errstate(invalid="ignore"):
            narrow = piece.real.astype(np.uint8)
        if (others := piece[(piece != narrow) | (narrow > count - 1)]).size:
            if np.isnan(others[0]):
                raise ValueError("NaN is neither live nor dead")
            allowed = "0 for dead or 1 for live" if count == 2 else f"from 0 to {count - 1}"
            remedy = "; say which cells are live, as in array > 0" if count == 2 else ""
            raise ValueError(f"a state is {allowed}, not {others[0]}{remedy}")


def _rows_and_columns(array: ArrayLike) -> NDArray[Any]:
    cells = _numbers(array)
    if cells.ndim != 2:
        raise ValueError(f"expected an array of rows and columns, not of shape {cells.shape}")
    return cells


def pack(array: ArrayLike, count: int) -> tuple[bytes, int, int]:
    """The rows, then the width and the height. For a `count` of two states the rows are bits, with
    the leftmost cell in the lowest, and for more they are bytes."""
    cells = _rows_and_columns(array)
    height, width = cells.shape
    if count > 2:
        return _states(cells, count).tobytes(), width, height
    _check_states(cells, count)
    if cells.dtype not in (np.bool_, np.uint8):
        cells = cells != 0
    return np.packbits(cells, axis=1, bitorder="little").tobytes(), width, height


def _number_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    wanted = np.dtype(dtype)
    if wanted.kind not in _NUMBER_KINDS:
        raise TypeError(f"expected a bool or number dtype, not {wanted}")
    return wanted


def unpack(rows: NDArray[np.uint8], width: int, dtype: DTypeLike | None) -> NDArray[Any]:
    wanted = _number_dtype(bool if dtype is None else dtype)
    cells = np.unpackbits(rows, axis=1, count=width, bitorder="little")
    return cells.view(wanted) if wanted.itemsize == 1 else cells.astype(wanted)


def widen(cells: NDArray[np.uint8], dtype: DTypeLike | None) -> NDArray[Any]:
    wanted = _number_dtype(np.uint8 if dtype is None else dtype)
    highest = cells.max(initial=0)
    if highest.astype(wanted) != highest:
        raise ValueError(f"an array of {wanted} cannot hold state {highest}; leave out the dtype")
    return cells.astype(wanted, copy=False)


def zeros(rows: int, columns: int) -> NDArray[np.uint8]:
    return np.zeros((rows, columns), np.uint8)


def integers(numbers: list[int]) -> NDArray[Any]:
    return np.array(numbers, np.int64 if max(numbers) < 2**63 else object)


def read_only(cells: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(cells, np.uint8)


def holding(item: object) -> NDArray[np.object_]:
    holder = np.empty((), object)
    holder[()] = item
    return holder


def _states(cells: NDArray[Any], count: int) -> NDArray[np.uint8]:
    _check_states(cells, count)
    return np.ascontiguousarray(cells.real, np.uint8)


def states(array: ArrayLike, count: int) -> NDArray[np.uint8]:
    return _states(_rows_and_columns(array), count)


def spread(value: ArrayLike, rows: int, columns: int, count: int) -> NDArray[np.uint8]:
    """The states that a slice takes from a state, a line of them or a rectangle."""
    cells = _numbers(Board(value) if isinstance(value, str) else value)
    if cells.ndim == 0:
        cells = np.broadcast_to(cells, (rows, columns))
    elif cells.shape == (rows * columns,) and 1 in (rows, columns):
        cells = cells.reshape(rows, columns)
    if cells.shape != (rows, columns):
        raise ValueError(f"cells of shape {cells.shape} do not fit a slice of ({rows}, {columns})")
    return states(cells, count)


def with_rule(boards: Any, rule: Rule) -> Any:
    """The boards and worlds of a nested list under `rule`, which may keep just their live cells."""
    if isinstance(boards, list | tuple):
        return [with_rule(board, rule) for board in boards]
    if isinstance(boards, Board):
        return Board(boards, rule=rule)
    return boards.with_rule(rule) if isinstance(boards, World) else boards


def flat_rules(rules: object) -> tuple[list[Any], tuple[int, ...]] | None:
    """The items and the shape of a list, an array or one index, or None for anything else."""
    if isinstance(rules, int | np.integer):
        return [rules], ()
    if isinstance(rules, str | bytes | Set | Mapping) or not isinstance(rules, Iterable):
        return None
    if not isinstance(rules, np.ndarray):
        items = list(rules)
        if not items or not isinstance(items[0], list | tuple | np.ndarray):
            return items, (len(items),)
        rules = np.array(items, object)
    return rules.ravel().tolist(), rules.shape


class Batch:
    """The memory of one `run_batch`, which reads `source` and writes `target`, a byte per cell.

    Boards of any other layout or dtype are turned into bytes within the result's own memory, run
    there, and widened there. So it needs no memory beyond the input and the result. With a measure,
    the result is numbers, and such boards are copied.
    """

    def __init__(
        self,
        boards: ArrayLike,
        frames: int | None,
        count: int,
        rules_shape: tuple[int, ...] | None,
        is_measured: bool,
    ) -> None:
        cells = _numbers(boards)
        _check_states(cells, count)
        dtype = cells.dtype
        if (dtype == np.bool_ and count > 2) or (dtype == np.int8 and count > 128):
            dtype = np.dtype(np.uint8)
        if cells.ndim < 2:
            raise ValueError(f"expected boards of shape (..., rows, columns), not {cells.shape}")
        self.rows, self.columns = board = cells.shape[-2:]
        leading = self._broadcast(cells.shape[:-2], rules_shape)
        shape = (*leading, *([frames] if frames else []), *(() if is_measured else board))
        try:
            self._result = np.empty(shape, np.int32 if is_measured else dtype)
        except ValueError:
            raise MemoryError("the history is too large for an array; ask for less") from None
        self.source = self.target = self._result.reshape(-1).view(np.uint8)
        self._needs_widening = not is_measured and dtype.itemsize > 1
        if self._needs_widening:
            self.source = self.target = self.target[: self._result.size]
        if math.prod(cells.shape[:-2]) == 1 < math.prod(leading):
            self.source = np.ascontiguousarray(cells.real, np.uint8)  # all the rules share it
            return
        cells = np.broadcast_to(cells, (*leading, *board))
        if cells.itemsize == 1 and cells.flags.c_contiguous:
            self.source = cells.reshape(-1).view(np.uint8)
        elif is_measured:
            self.source = np.ascontiguousarray(cells.real, np.uint8)
        else:
            starts = self.target.reshape(shape)
            np.copyto(starts[..., 0, :, :] if frames else starts, cells.real, casting="unsafe")

    def _broadcast(self, boards: tuple[int, ...], rules: tuple[int, ...] | None) -> tuple[int, ...]:
        """Their joint shape. If rules repeat in it, `rule_order` says which one each board has."""
        try:
            shape = np.broadcast_shapes(boards, rules or ())
        except ValueError:
            raise ValueError(
                f"rules of shape {rules} do not match boards of shape {boards}; give one rule for "
                "each board, or rules of shape (count, 1) to run every rule on every board"
            ) from None
        self.rule_order = None
        if rules is not None and math.prod(rules) != math.prod(shape):
            order = np.arange(math.prod(rules), dtype=np.int64).reshape(rules)
            self.rule_order = np.broadcast_to(order, shape).flatten()
        return shape

    def finish(self) -> NDArray[Any]:
        if self._needs_widening:
            # From the end, so that no byte is overwritten before it is read.
            flat, piece = self._result.reshape(-1), 1 << 16
            for first in reversed(range(0, flat.size, piece)):
                flat[first : first + piece] = self.target[first : first + piece].copy()
        return self._result
