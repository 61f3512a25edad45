"""Calls a student's function on one case, in the form that it takes, and reads its result."""

import io
import sys
import traceback
from collections.abc import Callable, Set
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from numbers import Integral
from types import TracebackType
from typing import Any

from lifelab._check_cases import Case, CellSet, Size, Task
from lifelab._core import Board

# What to call each value of `takes`.
FORMS = {
    "set": "a set of (x, y) tuples",
    "lists": "a list of rows, each a list of 0s and 1s",
    "array": "a NumPy array of 0s and 1s",
    "board": "a Board",
}


class BadResult(Exception):
    """A result that cannot be read as cells. Its arguments are the mistake and the problem."""


@dataclass
class Attempt:
    """One call. If its result cannot be compared with the answer, `mistake` says why."""

    case: Case
    argument: Any
    result: Any = None
    cells: CellSet | None = None
    error: BaseException | None = None
    printed: str = ""
    mistake: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Student:
    step: Callable[[Any], object]
    takes: str
    task: Task

    def write(self, case: Case) -> Any:
        """The case as a new argument for the function."""
        if self.takes == "set":
            return set(case.cells)
        board = self.task.board(case)
        if self.takes == "board":
            return board
        array = board.__array__(int)
        return array if self.takes == "array" else array.tolist()

    def attempt(self, case: Case, argument: Any = None) -> Attempt:
        """Pass an `argument` to give the function one of its own results."""
        attempt = Attempt(case, self.write(case) if argument is None else argument)
        with ExitStack() as stack:
            output = _capture(stack)
            try:
                attempt.result = self.step(attempt.argument)
            except (Exception, SystemExit) as error:
                attempt.error = error
        attempt.printed = output.getvalue()
        try:
            if attempt.error is not None:
                raise BadResult("exception", _describe(attempt.error))
            if attempt.result is None:
                raise BadResult("no-return", "it returned None")
            attempt.cells = self.read(attempt.result, case.size)
        except BadResult as bad:
            attempt.mistake, attempt.problem = bad.args
        return attempt

    def passes(self, case: Case) -> bool:
        return self.attempt(case).cells == self.task.answer(case)

    def cells_in(self, value: Any, size: Size | None) -> CellSet | None:
        try:
            return self.read(value, size)
        except BadResult:
            return None

    def read(self, value: Any, size: Size | None) -> CellSet:
        import numpy as np  # which loads slowly

        types: Any = {"set": Set, "lists": list | tuple, "array": np.ndarray, "board": Board}
        if not isinstance(value, types[self.takes]):
            problem = f"it returned {_kind_of(value)} instead of {FORMS[self.takes]}"
            raise BadResult("wrong-type", problem)
        if self.takes == "set":
            return _read_set(value)
        assert size
        if self.takes == "lists":
            return _read_lists(value, size)
        if value.shape != (size.rows, size.columns):
            raise _wrong_shape(value.shape, size)
        return _read_lists(np.asarray(value).tolist(), size)


def _read_set(cells: Set[Any]) -> CellSet:
    for cell in cells:
        is_pair = isinstance(cell, tuple) and len(cell) == 2
        if not is_pair or not all(isinstance(part, int | Integral) for part in cell):
            problem = f"its result holds {cell!r:.40}, which is not a pair of integers"
            raise BadResult("wrong-type", problem)
    return frozenset((int(x), int(y)) for x, y in cells)


def _read_lists(rows: Any, size: Size) -> CellSet:
    for y, row in enumerate(rows):
        if not isinstance(row, list | tuple):
            raise BadResult("wrong-type", f"row {y} of its result is {_kind_of(row)}, not a list")
        if len(row) != len(rows[0]):
            problem = f"row {y} of its result has length {len(row)}, but row 0 has {len(rows[0])}"
            raise BadResult("wrong-shape", problem)
    if (shape := (len(rows), len(rows[0]) if rows else 0)) != (size.rows, size.columns):
        raise _wrong_shape(shape, size)
    for y, row in enumerate(rows):
        for x, state in enumerate(row):
            if hasattr(state, "__len__") or state not in (0, 1):
                problem = f"row {y}, column {x} of its result is {state!r:.40} instead of 0 or 1"
                raise BadResult("wrong-type", problem)
    return frozenset((x, y) for y, row in enumerate(rows) for x, state in enumerate(row) if state)


def _wrong_shape(shape: tuple[int, ...], size: Size) -> BadResult:
    found = dimensions(*shape) if len(shape) == 2 else f"an array of shape {shape}"
    problem = f"it returned {found} for a board of {dimensions(size.rows, size.columns)}"
    return BadResult("swapped" if shape == tuple(size) else "wrong-shape", problem)


def dimensions(rows: int, columns: int) -> str:
    return f"{counted(rows, 'row')} and {counted(columns, 'column')}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _kind_of(value: object) -> str:
    name = type(value).__name__.replace("ndarray", "array")
    return f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}"


def own_calls(error: BaseException | None) -> list[TracebackType]:
    """The places in the student's own code that led to `error`, outermost first."""
    libraries = {*sys.stdlib_module_names, "lifelab", "numpy", "scipy"}
    calls, call = [], error.__traceback__ if error else None
    while call:
        if str(call.tb_frame.f_globals.get("__name__")).partition(".")[0] not in libraries:
            calls.append(call)
        call = call.tb_next
    return calls


def _describe(error: BaseException) -> str:
    """The exception, and the last line of the student's own code that led to it."""
    text = f"it raised {type(error).__name__}" + f" ({error!s:.300})" * bool(str(error))
    for call in own_calls(error)[-1:]:
        (place,) = traceback.extract_tb(call, 1)
        text += f" on line {place.lineno} in {place.name}"
        text += f": `{place.line}`" if place.line else ""
    return text


class _Output(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 2000 - self.tell())])
        return len(text)


def _capture(stack: ExitStack) -> _Output:
    """Hides all output until `stack` closes, including a notebook's pictures. Standard input is
    empty meanwhile, or `input` would wait behind a hidden prompt."""
    stack.callback(setattr, sys, "stdin", sys.stdin)
    sys.stdin = io.StringIO()
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        stack.enter_context(ipython.utils.capture.capture_output())
    if logging := sys.modules.get("logging"):  # its handlers hold on to the real stderr
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
    output = _Output()
    stack.enter_context(redirect_stdout(output))
    stack.enter_context(redirect_stderr(output))
    return output
