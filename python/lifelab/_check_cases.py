"""The cases that `check` tries, their right answers, and the ways to shrink one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import NamedTuple, TypeAlias

from lifelab._core import Board, Grid, Rule, World, next_generation

Cell: TypeAlias = tuple[int, int]  # (x, y), which on a board is (column, row)
CellSet: TypeAlias = frozenset[Cell]

# The cells of a 3×3 block in reading order, which is that of the bits of `Rule.next_state`.
OFFSETS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
BITS = {offset: 1 << (8 - place) for place, offset in enumerate(OFFSETS)}
BLOCKS = sorted(range(512), key=int.bit_count)
_DENSITIES = [0.2, 0.35, 0.5, 0.7]


class Size(NamedTuple):
    columns: int
    rows: int

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows


@dataclass(frozen=True)
class Case:
    """Live cells on a board whose top-left is (0, 0), or on the plane if there is no size."""

    cells: CellSet
    size: Size | None

    def moved(self, dx: int, dy: int) -> "Case":
        return replace(self, cells=frozenset((x + dx, y + dy) for x, y in self.cells))

    def cropped(self, size: Size) -> "Case":
        return Case(frozenset(filter(size.holds, self.cells)), size)


@dataclass(frozen=True)
class Task:
    """What the function should compute. `fixed` is the grid, if it was given with its size."""

    rule: Rule
    kind: str  # as in Grid.kind
    fixed: Grid | None

    @property
    def size(self) -> Size | None:
        return Size(self.fixed.width, self.fixed.height) if self.fixed else None

    def board(self, case: Case) -> Board:
        assert case.size
        board = Board(case.size.rows, case.size.columns, self.rule, self.fixed or self.kind)
        for x, y in case.cells:
            board[y, x] = 1
        return board

    def answer(self, case: Case) -> CellSet:
        if case.size is None:
            return frozenset(next_generation(World(case.cells, rule=self.rule)))
        rows, columns = next_generation(self.board(case)).__array__().nonzero()
        return frozenset(zip(columns.tolist(), rows.tolist(), strict=True))

    def live_neighbors(self, case: Case, cell: Cell) -> int:
        x, y = cell
        if case.size:
            return self.board(case).live_neighbors(y, x)
        block = case.moved(1 - x, 1 - y).cropped(Size(3, 3))
        return replace(self, kind="box").live_neighbors(block, (1, 1))

    def _case(self, cells: CellSet, size: Size) -> Case:
        return Case(cells, None if self.kind == "plane" else size)

    def block(self, bits: int, side: int = 5) -> tuple[Case, Cell]:
        """One 3×3 neighborhood alone in the middle of a square, and where its centre is."""
        size = self.size or Size(side, side)
        centre = size.columns // 2, size.rows // 2
        return self._case(_cells_of_blocks([bits], [centre]), size), centre

    def soup(self, size: Size, seed: int, density: float = 0.4) -> Case:
        size, random = self.size or size, Random(seed)
        places = product(range(size.columns), range(size.rows))
        return self._case(frozenset(cell for cell in places if random.random() < density), size)

    def cases(self) -> Iterator[Case]:
        """The same cases every time, the simplest first."""
        return self._cases_of_size(self.size) if self.size else self._cases_of_any_size()

    def _cases_of_size(self, size: Size) -> Iterator[Case]:
        """The board may be large, so each case holds as many neighborhoods as fit."""
        centres = list(product(range(1, size.columns - 1, 3), range(1, size.rows - 1, 3)))
        for first in range(0, len(BLOCKS), len(centres)):
            yield Case(_cells_of_blocks(BLOCKS[first:], centres), size)
        for seed, density in enumerate([0, 1, *_DENSITIES * 40]):
            yield self.soup(size, seed, density)

    def _cases_of_any_size(self) -> Iterator[Case]:
        yield from (self.block(bits)[0] for bits in BLOCKS)
        if self.kind == "plane":
            far = [(-3, -3), (-40, 7), (7, -40), (1000, 300), (-(10**6), 10**6), (10**6, -(10**6))]
            for seed, offset in enumerate(far * 4):
                yield self.soup(Size(6, 6), seed).moved(*offset)
        else:
            # These give each cell on an edge or in a corner every neighborhood that it can have.
            yield from (self.block(bits, side=3)[0] for bits in BLOCKS)
        sizes = [Size(4, 3), Size(3, 4), Size(7, 5), Size(5, 8), Size(10, 10)]
        if self.kind == "box":  # on so thin a torus, a cell would be a neighbor more than once
            sizes += [Size(1, 1), Size(5, 1), Size(1, 5), Size(2, 2), Size(6, 2), Size(2, 6)]
        for seed, (size, density) in enumerate(product(sizes, [0, 1, *_DENSITIES * 4])):
            yield self.soup(size, seed, density)
        for seed, size in enumerate([Size(23, 17), Size(41, 67), Size(300, 4), Size(4, 300)]):
            yield self.soup(size, seed)

    def smaller(self, case: Case) -> Iterator[Case]:
        """The biggest cuts come first. A board keeps three rows and columns, to be easy to read."""
        if case.size and not self.fixed:
            columns, rows = case.size
            for cut in _halves(columns - 3):
                yield from (
                    case.moved(dx, 0).cropped(Size(columns - cut, rows)) for dx in (0, -cut)
                )
            for cut in _halves(rows - 3):
                yield from (
                    case.moved(0, dy).cropped(Size(columns, rows - cut)) for dy in (0, -cut)
                )
        cells = sorted(case.cells)
        for count in _halves(len(cells)):
            for first in range(0, len(cells), count):
                yield replace(case, cells=case.cells.difference(cells[first : first + count]))
        if cells and not case.size:
            left, top = min(x for x, _ in cells), min(y for _, y in cells)
            for cut in _halves(abs(left)):
                yield case.moved(-cut if left > 0 else cut, 0)
            for cut in _halves(abs(top)):
                yield case.moved(0, -cut if top > 0 else cut)


def _cells_of_blocks(blocks: list[int], centres: list[Cell]) -> CellSet:
    return frozenset(
        (x + dx, y + dy)
        for bits, (x, y) in zip(blocks, centres, strict=False)
        for (dx, dy), bit in BITS.items()
        if bits & bit
    )


def _halves(number: int) -> Iterator[int]:
    while number > 0:
        yield number
        number //= 2
