"""The results of the library's functions, as plain data.

Pickles name this module and its classes, so neither may move. The named tuples are complete; the
data classes may gain fields, which need defaults for older pickles to open.
"""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from lifelab._core import Figure, Rule, World, _add_censuses, _object_with_code, show


class ParseError(ValueError):
    """Text that is not a valid pattern. Lines and columns count from 1; 0 means not applicable."""

    def __init__(self, message: str, file: str = "", line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.column = column


class Window(NamedTuple):
    """A rectangle of cells, given by its top-left cell and its size."""

    x: int
    y: int
    width: int
    height: int


class Info(NamedTuple):
    """The metadata of a pattern file."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Diff(NamedTuple):
    """The cells that are live only after, only before, and both before and after."""

    births: World
    deaths: World
    survivors: World

    def _repr_svg_(self) -> str | None:
        return show(self, legend=True)._repr_svg_()

    def _repr_png_(self) -> bytes | None:
        return show(self, legend=True)._repr_png_()


class BoardDiff(Diff):
    """Its cells are (column, row) from a board's top-left, and it is drawn on the whole board."""

    window: Window | None = None


def board_diff(change: Diff, rows: int, columns: int) -> BoardDiff:
    result = BoardDiff(*change)
    corners = World({(0, 0), (columns - 1, rows - 1)})
    result.window = corners.union(*(part.places() for part in change)).bounds
    return result


@dataclass(frozen=True)
class Difference:
    """Where a sequence of worlds departs from the rule. A notebook shows it as a picture.

    `diff` goes from `expected` to `found`: its births are the extra cells, and its deaths are the
    missing ones. For boards and arrays, `expected` and `found` are boards, and the cells of `diff`
    are (column, row) from the top-left.
    """

    generation: int
    expected: Any = field(repr=False)
    found: Any = field(repr=False)
    diff: Diff

    def _figure(self) -> Figure:
        holds_dead_cells = isinstance(self.expected, World) and self.expected.background_is_live
        title = "The background is live, so these are the dead cells" if holds_dead_cells else None
        return show(self, legend=True, title=title)

    def _repr_svg_(self) -> str | None:
        return self._figure()._repr_svg_()

    def _repr_png_(self) -> bytes | None:
        return self._figure()._repr_png_()


class BoardCell(NamedTuple):
    """A cell of a board, as it was when it was read. In Life, state 0 is dead and 1 live."""

    row: int
    column: int
    state: int


class Outcome(NamedTuple):
    """The first stable generation and its period; or the last one checked, and None.

    On the plane the period is that of what stays behind, so it is 1 for a lone spaceship.
    """

    world: Any  # a World, or a Board if a board was run
    period: int | None


class Lifespan(NamedTuple):
    """The number of a soup, and the generations that it takes to settle."""

    soup: int
    lifespan: int


@dataclass(frozen=True)
class ObjectCount:
    """How often one kind of object was found, and the first few soups that make it.

    `speed` is a spaceship's, such as 'c/4 diagonal', and `population` that of its smallest phase.
    """

    apgcode: str
    name: str
    count: int
    samples: list[int] = field(hash=False)
    period: int | None = None
    speed: str = ""
    population: int | None = None


@dataclass(frozen=True)
class Emission:
    """Objects of one kind and direction that a growing pattern sends out or leaves behind.

    `count` is for one period of what makes them. `dx` and `dy` are the move in their own period.
    """

    apgcode: str
    dx: int
    dy: int
    count: int
    name: str


@dataclass(frozen=True, repr=False)
class Identity:
    """The result of `identify`. Fields that do not apply to its kind are empty, zero or None.

    `period` is that of the pattern, of what stays behind when it settles, or of the gun or puffer
    in it; `dx` and `dy` are the move in one period. `heat` is the mean number of cells that change
    in a generation. `generations` is how many were run.

    Linear growth has Catagolue's `yl` code as its `apgcode`, and `emits` is all that it adds in a
    period. The fields after that are for still lifes, oscillators and spaceships: `width` and
    `height` hold all phases, `mod` is the generations until the shape recurs in any orientation,
    and it runs the same under all rules from `min_rule` to `max_rule`. An oscillator's `rotor` is
    the cells that change and its `stator` those that are always on; `cell_periods` counts them by
    their own periods.
    """

    _summary: str = field(repr=False, compare=False)
    kind: Literal["empty", "still-life", "oscillator", "spaceship", "settles", "grows", "unknown"]
    period: int | None
    dx: int
    dy: int
    speed: str
    heat: float | None
    apgcode: str
    name: str
    lifespan: int | None
    final_population: int | None
    objects: list[ObjectCount] = field(hash=False)
    generations: int
    growth: Literal["gun", "puffer", "rake", "linear", "quadratic"] | None = None
    emits: list[Emission] = field(default_factory=list, hash=False)
    # The statistics, from identify.hpp. scripts/write_statistics.py writes these lines.
    min_population: int | None = None
    max_population: int | None = None
    width: int | None = None
    height: int | None = None
    symmetry: str = ""
    mod: int | None = None
    min_rule: str = ""
    max_rule: str = ""
    min_isotropic_rule: str = ""
    max_isotropic_rule: str = ""
    rotor: int | None = None
    stator: int | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    temperature: float | None = None
    cell_periods: dict[int, int] = field(default_factory=dict, hash=False)

    # `identify` sets it. It is not a field, so that `asdict` gives only what JSON can hold.
    @cached_property
    def period_map(self) -> World | None:
        """An oscillator's cells with a state for each period: `show(period_map, legend=True)`."""
        return None

    def __str__(self) -> str:
        return self._summary

    def __repr__(self) -> str:
        """Omits the fields that do not apply."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.repr)
        shown = (f"{name}={value!r}" for name, value in values if value not in (None, "", [], {}))
        return f"Identity({', '.join(shown)})"

    def __setstate__(self, state: dict[str, object]) -> None:
        """An older pickle lacks the later fields, and these two have no default on the class."""
        self.__dict__.update({"emits": [], "cell_periods": {}, **state})


@dataclass(frozen=True)
class Census:
    """The objects in the ash of a pattern or of many soups, the most common first.

    `longest` has the ten longest-lived soups. Objects in `growing` and `unsettled` soups are not
    counted. `growth` lists the growing soups under the `yl` code of each kind of linear
    growth in them.

    It counts `soups` soups from `first` on, without those in the `gaps`. Censuses of different
    soups add up in any order, with `+` or `sum`. That raises ValueError if a soup is in both, or if
    their seeds, symmetries, soup sizes, rules or limits differ.
    """

    soups: int
    seed: str
    rule: Rule
    objects: list[ObjectCount]
    longest: list[Lifespan]
    growing: list[int]
    unsettled: list[int]
    # A pickle of release 0.1 has none of these.
    growth: dict[str, list[int]] = field(default_factory=dict)
    symmetry: str = "C1"
    first: int = 0
    gaps: list[range] = field(default_factory=list)
    limit: int | None = field(default=None, compare=False)
    soup_size: tuple[int, int] = (16, 16)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"growth": {}, "gaps": [], **state})
        if "soup_size" not in state:  # before release 0.3, objects had no periods either
            vars(self)["objects"] = [
                replace(_object_with_code(old.apgcode, self.rule), **vars(old))
                for old in self.objects
            ]

    def __add__(self, other: "Census | Literal[0]") -> "Census":
        if isinstance(other, Census):
            return _add_censuses(self, other)
        return self if isinstance(other, int) and other == 0 else NotImplemented  # as `sum` starts

    __radd__ = __add__


@dataclass(frozen=True)
class RuleSurvey:
    """What `soups` soups did under one rule, and the objects that they made, the commonest first.

    The verdict is 'explodes' or 'chaotic', whichever is commoner, if together they are an eighth of
    the soups. Otherwise it is 'dies' if nine in ten do, and else 'settles'.
    """

    rule: Rule
    verdict: Literal["dies", "settles", "chaotic", "explodes"]
    soups: int
    died: int
    settled: int
    chaotic: int
    exploded: int
    spaceships: list[ObjectCount] = field(hash=False)
    oscillators: list[ObjectCount] = field(hash=False)
    soup_size: tuple[int, int]


@dataclass(frozen=True)
class PatternEntry:
    """A pattern that `builtin(name)` opens. `full_name` is the name that `identify` reports.

    One from LIFELAB_PATTERNS has a `file`, and no kind, period, speed or rule.
    """

    name: str
    full_name: str
    kind: str
    period: int | None
    speed: str
    rule: str
    description: str
    file: str


@dataclass(frozen=True)
class Match:
    """One occurrence of a needle, with its bounds. On a torus those may reach past an edge.

    To get `cells`, run the needle for `phase` generations, swap left and right if it is `flipped`,
    turn it clockwise by `rotation` degrees, and move it to (x, y). The last three fields are as in
    `PlacedObject`.
    """

    x: int
    y: int
    width: int
    height: int
    phase: int
    rotation: int
    flipped: bool
    cells: World = field(repr=False)
    direction: str = ""
    lane: int | None = None
    timing: int | None = None


@dataclass(frozen=True)
class PlacedObject:
    """A strict object with its bounds, or a cluster of cells that has no apgcode and no period.

    `phase` is the generations since it had the shape that its apgcode encodes, in some orientation.
    `dx` and `dy` are the move in one period. A spaceship also has a `direction` such as "SE", a
    `lane` (how far to the left of (0, 0) it passes) and a `timing` (the generation when it does).
    """

    x: int
    y: int
    width: int
    height: int
    apgcode: str
    name: str
    period: int | None
    phase: int
    dx: int
    dy: int
    cells: World = field(repr=False)
    direction: str = ""
    lane: int | None = None
    timing: int | None = None


@dataclass(frozen=True)
class Collision:
    """One way for two objects to collide. `world` holds them shortly before they meet.

    `angle` is the degrees between their courses, or None if one is at rest. `contact` is the last
    generation in which both are undisturbed, and `lifespan` the first stable one. `result` names
    the `objects` that are left, or is 'nothing', 'grows' or 'unsettled'.
    """

    angle: int | None
    contact: int
    lifespan: int | None
    result: str
    objects: list[ObjectCount] = field(hash=False, repr=False)
    world: World = field(repr=False)


@dataclass(frozen=True)
class SynthesisCheck:
    """What a recipe starts with, whether its spaceships can come from afar, and what it makes.

    If they cannot, `obstacle` says why. `from_afar` is None if only the `loose_cells`, which are in
    no object, leave that in doubt. If the pattern consists of groups that never come near each
    other, `parts` has the same facts about each group with gliders, taken alone.
    """

    gliders: int
    others: list[ObjectCount] = field(hash=False)
    loose_cells: int
    from_afar: bool | None
    obstacle: str
    makes: Identity
    world: World = field(repr=False)
    parts: list["SynthesisCheck"] = field(hash=False)


@dataclass(frozen=True)
class Trial:
    """One random start. `generation` is its first stable one, or the limit if `period` is None.

    On a finite grid `population` counts the live cells, under B0 too, and `final_density` is their
    share of the grid. On an infinite grid there is no density, and it is None.
    """

    density: float
    seed: int
    generation: int
    period: int | None
    population: int
    final_density: float | None
