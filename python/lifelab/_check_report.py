"""The result of `check`, as text for a terminal or pytest, and as HTML for a notebook."""

import os
import re
import sys
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from lifelab._check_cases import Case, Cell, CellSet

_MOST_CELLS_A_SIDE = 12
_MOST_PRINTED_LINES = 8


class _Look(NamedTuple):
    mark: str
    color: str  # as in the diff view


_LOOKS = {
    "live": _Look("@", "#000"),
    "dead": _Look(".", "#fff"),
    "missing": _Look("-", "#f00"),
    "extra": _Look("+", "#0ff"),
}


@dataclass(frozen=True)
class Comparison:
    """A case, its answer, and the function's result if that could be read."""

    case: Case
    expected: CellSet
    found: CellSet | None

    def wrong_cells(self) -> list[Cell]:
        """In reading order."""
        wrong = () if self.found is None else self.expected ^ self.found
        return sorted(wrong, key=lambda cell: cell[::-1])

    def span(self, axis: int) -> list[int]:
        """The columns or the rows to draw. If there are too many, empty ones go first, and then
        those furthest from the first wrong cell."""
        cells = self.wrong_cells() + sorted(self.case.cells | self.expected)
        places = [cell[axis] for cell in cells] or [1]
        near = {place + step for place in places for step in (-1, 0, 1)}
        if self.case.size:
            whole = range(self.case.size[axis])
            near = {*places, *near.intersection(whole)} if cells else set(whole[:3])
        else:
            whole = range(min(near), max(near) + 1)
        if len(whole) <= _MOST_CELLS_A_SIDE:
            near.update(whole)
        return sorted(sorted(near, key=lambda place: abs(place - places[0]))[:_MOST_CELLS_A_SIDE])

    def note(self) -> str:
        xs, ys = self.span(0), self.span(1)
        size = self.case.size or (xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1)
        is_whole = len(xs) >= size[0] and len(ys) >= size[1]
        is_whole &= all(x in xs and y in ys for x, y in self.case.cells)
        return "" if is_whole else "Some rows or columns are left out; see their numbers."

    def panels(self) -> dict[str, list[list[str]]]:
        """For each picture's title, its rows of keys to `_LOOKS`."""

        def panel(right: CellSet, shown: CellSet) -> list[list[str]]:
            names = [["dead", "extra"], ["missing", "live"]]
            return [[names[(x, y) in right][(x, y) in shown] for x in xs] for y in ys]

        xs, ys = self.span(0), self.span(1)
        panels = {"Given": panel(self.case.cells, self.case.cells)}
        if self.found is not None:
            panels["Expected"] = panel(self.expected, self.expected)
            panels["Returned"] = panel(self.expected, self.found)
        return panels

    def text(self) -> str:
        xs, ys = self.span(0), self.span(1)
        width, margin = (max(len(str(number)) for number in span) for span in (xs, ys))
        blocks = []
        for title, rows in self.panels().items():
            marks = [list(map(str, xs)), *([_LOOKS[name].mark for name in row] for row in rows)]
            lines = [" ".join(f"{mark:>{width}}" for mark in row) for row in marks]
            labelled = (f"{y:>{margin}} {line}" for y, line in zip(["", *ys], lines, strict=True))
            blocks.append([title, *labelled])
        room = max(len(line) for block in blocks for line in block) + 4
        lines = ["".join(f"{part:{room}}" for part in row) for row in zip(*blocks, strict=True)]
        if self.wrong_cells():
            lines.append("   ".join(f"{look.mark} {name}" for name, look in _LOOKS.items()))
        return "\n".join(line.rstrip() for line in [*lines, self.note()]).rstrip()

    def html(self) -> str:
        """Only inline styles that Jupyter also allows in an untrusted notebook."""
        xs, ys = self.span(0), self.span(1)
        first_wrong = self.wrong_cells()[:1]
        label = '<td style="padding:0 4px;text-align:center;font-size:11px">{}</td>'.format
        tables = ""
        for title, rows in self.panels().items():
            lines = ["".join(map(label, ["", *xs]))]
            for y, row in zip(ys, rows, strict=True):
                cells = zip(xs, row, strict=True)
                squares = (_square(name, (x, y) in first_wrong) for x, name in cells)
                lines.append(label(y) + "".join(squares))
            tables += _table(title, lines)
        if first_wrong:
            key = '<td style="padding:0 6px;text-align:left">{}</td>'.format
            tables += _table("&nbsp;", [_square(name, False) + key(name) for name in _LOOKS])
        return f"<div>{tables}</div>{self.note() and _paragraph(self.note())}"


def _square(name: str, is_named: bool) -> str:
    """Wrong cells have a mark as well as a color. The cell that the summary names has a frame."""
    mark = {"missing": "&minus;", "extra": "+"}.get(name, "")
    border = "3px solid #f90" if is_named else "1px solid #aaa"
    return (
        f'<td title="{name}" style="width:24px;height:24px;padding:0;text-align:center;color:#000;'
        f'font-weight:bold;border:{border};background-color:{_LOOKS[name].color}">{mark}</td>'
    )


def _table(title: str, rows: list[str]) -> str:
    body = "".join(f'<tr style="background-color:transparent">{row}</tr>' for row in rows)
    return (
        f'<div style="display:inline-block;vertical-align:top;margin-right:24px"><b>{title}</b>'
        f'<table style="border-collapse:collapse;margin:4px 0 10px">{body}</table></div>'
    )


def _paragraph(text: str) -> str:
    """Backticks mark code. Jupyter would take text between two dollar signs for a formula."""
    html = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return f"<p>{html.replace('$', '<span>$</span>')}</p>"


def is_under_pytest() -> bool:
    return "pytest" in sys.modules and "PYTEST_CURRENT_TEST" in os.environ


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """What `check` found. It is true if it `passed`, and a notebook draws it.

    `summary` says what went wrong, `hints` explain why, and `mistakes` has a short name for each
    mistake, such as 'in-place'. `cases` is how many were tried. `given`, `expected` and `found` are
    the smallest failing case, in the form that the function takes; `found` is None if the function
    returned no cells. `printed` is the start of what it printed on that case.

    The mistakes say that the function:

    in-place: changes its argument, or updates cells while it still needs their old states.
    counts-itself: counts a cell as its own neighbor.
    wrong-neighbors: ignores some neighbors, counts one twice, or looks too far.
    wrong-rule: uses the wrong counts for birth or survival.
    negative-index: wraps around through index -1, or slices from it.
    wraps, no-wrap: computes a torus instead of a box, or the reverse.
    edges, off-the-board: is wrong at the edges in another way, or raises IndexError there.
    swapped: swaps rows and columns, or works only on square boards.
    fixed-size, bounded: assumes one size of board, or a limit to the plane.
    empty-world: raises an exception when there are no live cells.
    no-return, early-return: returns None, or returns inside a loop.
    shared-rows: builds its result as `[[0] * columns] * rows`.
    unchanged, constant: returns the old generation, or always the same cells.
    keeps-state: keeps data between calls, in a global variable or a default argument.
    own-result: is right once, but cannot continue from its own result.
    arguments, exception: needs other arguments, or raises another exception.
    wrong-type, wrong-shape, wrong-cells: returns something else that is wrong.
    """

    passed: bool
    mistakes: tuple[str, ...]
    cases: int
    summary: str
    hints: tuple[str, ...]
    given: Any = None
    expected: Any = None
    found: Any = None
    printed: str = ""
    _comparison: Comparison | None = None

    def __bool__(self) -> bool:
        return self.passed

    def _output(self) -> str:
        lines = self.printed.rstrip().splitlines()
        more = ["..."] * (len(lines) > _MOST_PRINTED_LINES)
        return "\n".join([*(line[:100] for line in lines[:_MOST_PRINTED_LINES]), *more])

    def __str__(self) -> str:
        summary, *hints = (textwrap.fill(text, 88) for text in (self.summary, *self.hints))
        picture = self._comparison.text() if self._comparison else ""
        output = self._output() and f"It printed:\n{self._output()}"
        return "\n\n".join(filter(None, [summary, picture, *hints, output]))

    def __repr__(self) -> str:
        """pytest puts this on one line."""
        return f"<{' '.join([self.summary, *self.hints])}>" if is_under_pytest() else str(self)

    def _repr_html_(self) -> str:
        parts = [_paragraph(self.summary), self._comparison.html() if self._comparison else ""]
        parts += map(_paragraph, self.hints)
        if self._output():
            parts.append(f"<p>It printed:</p><pre>{escape(self._output())}</pre>")
        color = "#2a2" if self.passed else "#d22"
        return (
            f'<div style="border-left:4px solid {color};padding-left:12px">{"".join(parts)}</div>'
        )
