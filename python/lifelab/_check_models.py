"""Models of wrong solutions: the rule with one or more of the usual mistakes built in.

A model's mistakes are named only if it predicts the student's result on every sample.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from lifelab._check_cases import BITS, Case, Cell, Task
from lifelab._check_student import Attempt, Student
from lifelab._core import Rule

Table: TypeAlias = Sequence[bool]  # the next state for each 3×3 block
Fates: TypeAlias = dict[tuple[bool, int], bool]  # the same for each state and count


class Hint(NamedTuple):
    mistake: str  # a name for `Report.mistakes`
    text: str


IN_PLACE = Hint(
    "in-place",
    "It changes cells in place, so later cells see neighbors that have already changed. Count "
    "neighbors in the old generation, and write to a separate new one.",
)
SWAPPED = Hint(
    "swapped",
    "It swaps rows and columns. The row comes first: a board is indexed by row, then column.",
)
_CENTRE = BITS[0, 0]
_DIRECTIONS = [
    "top-left",
    "top",
    "top-right",
    "left",
    "",
    "right",
    "bottom-left",
    "bottom",
    "bottom-right",
]

# Which row or column each model reads for index `i` of `n`. None is a dead cell.
_Edge: TypeAlias = Callable[[int, int], int | None]
_EDGES: dict[str, _Edge] = {
    "box": lambda i, n: i if 0 <= i < n else None,
    "torus": lambda i, n: i % n,
    "negative-index": lambda i, n: i % n if i < n else None,
    "mirror": lambda i, n: min(max(i, 0), n - 1),
    "skips-first": lambda i, n: i if 0 < i < n else None,
    "skips-last": lambda i, n: i if 0 <= i < n - 1 else None,
}
_EDGE_HINTS = {
    "box": Hint(
        "no-wrap",
        "It treats the cells beyond the edges as dead, but on this grid the edges are joined.",
    ),
    "torus": Hint(
        "wraps",
        "It wraps around the edges, as `%` and `np.roll` do, but the cells beyond them should "
        'count as dead. If you want a torus, pass `grid="torus"` to `check`.',
    ),
    "negative-index": Hint(
        "negative-index",
        "It wraps around at the top or the left edge. In Python, index -1 is the last item and "
        "raises no IndexError, so test the row and the column before you use them.",
    ),
    "mirror": Hint(
        "edges",
        "It counts cells on the edge again instead of the cells beyond it. SciPy's `ndimage` does "
        "that unless you choose a `mode`. So does `np.pad` with the mode 'edge', and clamping an "
        "index with `min` and `max`.",
    ),
    "skips-first": Hint(
        "edges", "It never counts neighbors in row 0 or column 0. Look for `> 0` instead of `>= 0`."
    ),
    "skips-last": Hint(
        "edges", "It never counts neighbors in the last row or column. Look for a stray `- 1`."
    ),
}


def matching_hints(student: Student, samples: list[Attempt]) -> list[Hint]:
    """The mistakes of the first model that fits. The later samples are busier, so they go first."""
    for hints, model in _models(student):
        if hints and all(map(model.predicts, reversed(samples))):
            return hints
    return []


class _Slip(NamedTuple):
    """A mistake that changes the result of a step that is otherwise complete."""

    is_skipped: Callable[[Case, Cell], bool] = lambda case, cell: False
    keeps_skipped: bool = False  # or else the skipped cells are dead
    transposes: bool = False


class _Model(NamedTuple):
    table: Table
    edges: tuple[str, str]  # keys of `_EDGES`, for x and for y
    in_place: str | None  # "rows" or "columns": the outer loop, if it overwrites cells as it goes
    slip: _Slip

    def predicts(self, attempt: Attempt) -> bool:
        """Stops at the first cell that differs, since most models fail at once."""
        case, found = attempt.case, attempt.cells or frozenset()
        new = set(case.cells)
        seen = new if self.in_place else case.cells
        for x, y in self._places(case):
            if self.slip.is_skipped(case, (x, y)):
                is_live = self.slip.keeps_skipped and (x, y) in case.cells
            else:
                around = (bit for to, bit in BITS.items() if self._read(case, (x, y), to) in seen)
                is_live = self.table[sum(around)]
            if is_live != (((y, x) if self.slip.transposes else (x, y)) in found):
                return False
            (new.add if is_live else new.discard)((x, y))
        return len(new) == len(found)

    def _places(self, case: Case) -> Iterable[Cell]:
        if case.size:
            xs, ys = range(case.size.columns), range(case.size.rows)
        else:
            xs, ys = (_around({cell[axis] for cell in case.cells}) for axis in (0, 1))
        return product(xs, ys) if self.in_place == "columns" else ((x, y) for y in ys for x in xs)

    def _read(self, case: Case, cell: Cell, offset: Cell) -> tuple[int | None, int | None]:
        x, y = cell[0] + offset[0], cell[1] + offset[1]
        if case.size is None or offset == (0, 0):
            return x, y
        across, down = self.edges
        return _EDGES[across](x, case.size.columns), _EDGES[down](y, case.size.rows)


def _around(places: set[int]) -> range:
    return range(min(places, default=0) - 1, max(places, default=0) + 2)


def _models(student: Student) -> Iterator[tuple[list[Hint], _Model]]:
    """Every combination of a rule, a slip, an order of updates and an edge."""
    task = student.task
    right = "box" if task.kind == "plane" else task.kind
    edges: list[tuple[tuple[str, str], list[Hint]]] = []
    if right in _EDGES:
        edges.append(((right, right), []))
    for wrong in _EDGES if task.kind in ("box", "torus") else ():
        if wrong != right:
            edges.append(((wrong, wrong), [_EDGE_HINTS[wrong]]))
            for pair, axis in (((wrong, right), "columns"), ((right, wrong), "rows")):
                mistake, text = _EDGE_HINTS[wrong]
                edges.append((pair, [Hint(mistake, f"{text} Only the {axis} have this mistake.")]))
    orders = [None, "rows", "columns"]
    for table, rule_hints in _rules(student):
        for (slip, slip_hints), order, (edge, edge_hints) in product(_slips(task), orders, edges):
            hints = [IN_PLACE] * bool(order) + rule_hints + edge_hints + slip_hints
            yield hints, _Model(table, edge, order, slip)


def _slips(task: Task) -> Iterator[tuple[_Slip, list[Hint]]]:
    yield _Slip(), []
    is_plane = task.kind == "plane"
    yield _Slip(transposes=True), [Hint("swapped", "It swaps x and y.") if is_plane else SWAPPED]
    for is_skipped, hint in _SKIPS_ON_THE_PLANE if is_plane else _SKIPS_ON_A_BOARD:
        yield from ((_Slip(is_skipped, keeps), [hint]) for keeps in (False, True))


def _is_in_last_line(case: Case, cell: Cell) -> bool:
    return any(place + 1 == length for place, length in zip(cell, case.size or (), strict=False))


def is_on_border(case: Case, cell: Cell) -> bool:
    return 0 in cell or _is_in_last_line(case, cell)


def _is_outside_bounds(case: Case, cell: Cell) -> bool:
    axes = zip(cell, zip(*case.cells, strict=True), strict=False)
    return not all(min(axis) <= place <= max(axis) for place, axis in axes)


_Skips: TypeAlias = list[tuple[Callable[[Case, Cell], bool], Hint]]
_SKIPS_ON_THE_PLANE: _Skips = [
    (
        _is_outside_bounds,
        Hint("bounded", "It looks only inside the live cells' bounds. Cells are born outside too."),
    )
]
_SKIPS_ON_A_BOARD: _Skips = [
    (is_on_border, Hint("edges", "It skips the cells on the border. They follow the rule too.")),
    (
        _is_in_last_line,
        Hint("edges", "It skips the last row and column. `range(n)` already stops at `n - 1`."),
    ),
    (
        lambda _, cell: cell[1] > 0,
        Hint("early-return", "It handles only the first row. Is its `return` inside a loop?"),
    ),
    (
        lambda _, cell: 0 in cell,
        Hint(
            "negative-index",
            "It finds no neighbors for row 0 and column 0. A slice that starts at -1, such as "
            "`board[-1:2]`, is empty. Or does a loop start at 1?",
        ),
    ),
]


def _rules(student: Student) -> Iterator[tuple[Table, list[Hint]]]:
    """The right rule, the rule with a cell as its own neighbor, and the rule that is observed."""
    task = student.task
    right = [task.rule.next_state(block) for block in range(512)]
    yield right, []
    fates = _by_count(right)
    if fates:
        text = "It counts a cell as its own neighbor. Skip the middle of the 3×3 block."
        yield _weighted(fates, dict.fromkeys(BITS.values(), 1)), [Hint("counts-itself", text)]
    observed = []
    for block in range(512):
        case, centre = task.block(block)
        observed.append(centre in (student.attempt(case).cells or ()))
    if observed == right:
        return
    if own := _by_count(observed):
        yield observed, [_count_hint(own, fates, task.rule)]
    elif fates and (hint := _neighbor_hint(observed, fates)):
        yield observed, [hint]


def _by_count(table: Table) -> Fates | None:
    """The next state by the present one and the count, if nothing else matters."""
    fates: Fates = {}
    for block, state in enumerate(table):
        key = (bool(block & _CENTRE), (block & ~_CENTRE).bit_count())
        if fates.setdefault(key, state) != state:
            return None
    return fates


def _weighted(fates: Fates, weights: dict[int, int]) -> Table:
    counts = (sum(n for bit, n in weights.items() if block & bit) for block in range(512))
    return [fates.get((bool(block & _CENTRE), n), False) for block, n in enumerate(counts)]


def _count_hint(own: Fates, right: Fates | None, rule: Rule) -> Hint:
    birth, survival = ([n for n in range(9) if own[live, n]] for live in (False, True))
    text = f"It follows the rule {Rule.from_counts(birth, survival)} instead of {rule}."
    if right:
        for live, fate in (
            (False, "A dead cell should be born"),
            (True, "A live cell should survive"),
        ):
            should, does = (_when(fates, live) for fates in (right, own))
            if should != does:
                text += f" {fate} {should}, but here that happens {does}."
    if not birth:
        text += " Does it look at the dead cells too?"
    return Hint("wrong-rule", text)


def _when(fates: Fates, live: bool) -> str:
    counts = [str(n) for n in range(9) if fates[live, n]]
    return f"with {_listed(counts, 'or')} live neighbors" if counts else "in no case"


def _neighbor_hint(observed: Table, fates: Fates) -> Hint | None:
    """For the right rule, applied to a count of the wrong cells."""
    names = {bit: name for bit, name in zip(BITS.values(), _DIRECTIONS, strict=True) if name}
    unused = [bit for bit in names if all(observed[b] == observed[b ^ bit] for b in range(512))]
    for itself, twice in product((0, 1), (0, *names)):
        weights = {bit: (bit not in unused) * (1 + (bit == twice)) for bit in names}
        if _weighted(fates, {**weights, _CENTRE: itself}) != observed:
            continue
        faults = []
        if unused:
            ignored = _listed([names[bit] for bit in unused], "and")
            faults.append(f"ignores the {ignored} neighbor{'s' * (len(unused) > 1)}")
        if twice:
            faults.append(f"counts the {names[twice]} neighbor twice")
        if itself:
            faults.append("counts the cell itself")
        return Hint("wrong-neighbors", f"It {'. It also '.join(faults)}.")
    return None


def _listed(words: list[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
