"""Times the Python package beside the two ways in which Life is usually written in Python.

Run it with an interpreter that has lifelab and SciPy installed. It prints Markdown tables, and
exits with 1 if the results differ.
"""

import math
import platform
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

import lifelab
from report import MISSING, figure, print_paragraph, print_table, ratio

Cells = set[tuple[int, int]]
Array = NDArray[np.uint8]
Result = TypeVar("Result")

REPEATS = 5
BUDGET_SECONDS = 3
# Boards, their side, generations, and the gain over the stencil that we aim for.
BATCHES = [(20_000, 32, 1, 4), (20_000, 25, 100, 60), (1, 1024, 1, 2)]
# Rules, the side of their boards, and generations.
SWEEPS = [(2**18, 32, 100), (2**12, 64, 1000)]
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def with_sets(cells: Cells, generations: int) -> Cells:
    for _ in range(generations):
        counts = Counter([(x + dx, y + dy) for x, y in cells for dx, dy in AROUND])
        cells = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    return cells


def with_stencil(cells: Array, generations: int) -> Array:
    """On tori. The 3x3 sums take two passes of two additions, which beats eight shifts."""
    for _ in range(generations):
        wrapped = np.pad(cells, [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2, mode="wrap")
        columns = wrapped[..., :-2, :] + wrapped[..., 1:-1, :] + wrapped[..., 2:, :]
        blocks = columns[..., :-2] + columns[..., 1:-1] + columns[..., 2:]
        cells = ((blocks == 3) | ((blocks == 4) & cells.view(bool))).view(np.uint8)
    return cells


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """The best of a few runs, or of fewer if they are slow."""
    best, end = math.inf, time.perf_counter() + BUDGET_SECONDS
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() > end:
            break
    return best, result


@dataclass(frozen=True)
class Race:
    name: str
    plain: float
    run: float
    round_trip: float
    agrees: bool

    def row(self) -> list[str]:
        times = [figure(1000 * s, " ms") for s in (self.plain, self.run, self.round_trip)]
        return [self.name, *times, ratio(self.plain, self.round_trip) if self.agrees else MISSING]


def on_the_plane(name: str, world: lifelab.World, generations: int) -> Race:
    cells = set(world)
    plain, expected = timed(lambda: with_sets(cells, generations))
    run, later = timed(lambda: lifelab.run(world, generations, threads=1))
    round_trip, again = timed(lambda: set(lifelab.run(cells, generations, threads=1)))
    return Race(f"{name}, -g {generations}", plain, run, round_trip, later == expected == again)


def on_a_torus(side: int, generations: int) -> Race:
    world = lifelab.random_world(side, side, 0.5, 1, grid="torus")
    cells = world.to_numpy(dtype=np.uint8)

    def through_lifelab() -> Array:
        start = lifelab.World.from_numpy(cells, grid="torus")
        return lifelab.run(start, generations, threads=1).to_numpy(dtype=np.uint8)

    plain, expected = timed(lambda: with_stencil(cells, generations))
    run, later = timed(lambda: lifelab.run(world, generations, threads=1))
    round_trip, again = timed(through_lifelab)
    agrees = np.array_equal(later.to_numpy(), expected) and np.array_equal(again, expected)
    return Race(f"{side}x{side}, -g {generations}", plain, run, round_trip, agrees)


def in_a_batch(boards: int, side: int, generations: int, target: int) -> list[str]:
    cells = np.random.default_rng(1).integers(2, size=(boards, side, side), dtype=np.uint8)
    plain, expected = timed(lambda: with_stencil(cells, generations))
    batch, later = timed(lambda: lifelab.run_batch(cells, generations, threads=1))
    threaded, again = timed(lambda: lifelab.run_batch(cells, generations))
    agrees = np.array_equal(later, expected) and np.array_equal(again, expected)
    return [
        f"{boards} of {side}x{side}, -g {generations}",
        *(figure(1000 * seconds, " ms") for seconds in (plain, batch, threaded)),
        f"{target}x",
        ratio(plain, batch) if agrees else MISSING,
    ]


def in_a_sweep(count: int, side: int, generations: int) -> list[str]:
    """Each speed is in cells a second, as a fraction of Life's on a 1024x1024 torus."""
    dice = np.random.default_rng(1)
    cells = dice.integers(2, size=(count, side, side), dtype=np.uint8)
    indices = dice.permutation(2**18)[:count]
    world = lifelab.random_world(1024, 1024, 0.5, 1, grid="torus")
    life, _ = timed(lambda: lifelab.run(world, 4000, engine="dense", threads=1))
    par = life / (1024**2 * 4000) * cells.size * generations
    sweep = partial(lifelab.run_batch, cells, generations, threads=1)
    by_index, later = timed(lambda: sweep(indices))
    by_rule, _ = timed(lambda: sweep([lifelab.Rule.from_index(i) for i in indices.tolist()]))
    measured, populations = timed(lambda: sweep(indices, measure="population"))
    last = lifelab.run_batch(cells[-1], generations, lifelab.Rule.from_index(indices[-1]))
    agrees = np.array_equal(later[-1], last) and populations[-1, -1] == last.sum()
    speeds = [ratio(par, s) if agrees else MISSING for s in (by_index, by_rule, measured)]
    return [f"{count} of {side}x{side}, -g {generations}", "0.17x", *speeds]


def reading_each_generation(side: int) -> list[str]:
    steps = 200
    simulation = lifelab.Simulation(lifelab.random_world(side, side, 0.5, 1, grid="torus"))
    step, _ = timed(lambda: [simulation.advance() for _ in range(steps)])
    both, _ = timed(lambda: [simulation.advance() and bool(simulation.world) for _ in range(steps)])
    return [f"{side}x{side}", *(figure(1e6 * s / steps, " us") for s in (step, both))]


def in_components(name: str, world: lifelab.World) -> list[str]:
    """`label` only numbers the cells. With `find_objects` it also says where each piece is."""
    ndimage = import_module("scipy.ndimage")
    cells = world.to_numpy()
    plain, (labels, count) = timed(lambda: ndimage.label(cells, np.ones((3, 3))))
    boxes, _ = timed(lambda: ndimage.find_objects(labels))
    own, pieces = timed(lambda: lifelab.components(world))
    times = [figure(1000 * seconds, " ms") for seconds in (plain, plain + boxes, own)]
    return [name, str(count), *times, ratio(plain, own) if len(pieces) == count else MISSING]


def main() -> int:
    print_paragraph(
        f"lifelab {lifelab.__version__} ({lifelab.instruction_set()}), "
        f"Python {platform.python_version()}, NumPy {np.__version__}. "
        f"One thread, best of {REPEATS} or of as many as start within {BUDGET_SECONDS} s."
    )
    plane = [
        on_the_plane("glider", lifelab.builtin("glider"), 1),
        on_the_plane("r-pentomino", lifelab.builtin("r-pentomino"), 1103),
        on_the_plane("acorn", lifelab.builtin("acorn"), 5206),
        on_the_plane("256x256 soup", lifelab.random_world(256, 256, 0.5, 1), 100),
    ]
    header = ["Plane", "Loop over sets", "`run`", "Set, `run`, set", "Gain"]
    print_table("Sets", header, [race.row() for race in plane])
    torus = [on_a_torus(*size) for size in [(32, 100), (1024, 1), (1024, 1000), (4096, 100)]]
    header = ["Torus", "NumPy stencil", "`run`", "Array, `run`, array", "Gain"]
    print_table("Arrays", header, [race.row() for race in torus])
    batches = [in_a_batch(*batch) for batch in BATCHES]
    header = ["Tori", "NumPy stencil", "`run_batch`", "All threads", "Target", "Gain"]
    print_table("Batches", header, batches)
    sweeps = [in_a_sweep(*sweep) for sweep in SWEEPS]
    header = ["Tori", "Target", "Indices", "Making `Rule`s", "`measure`"]
    print_table("A rule for each board, against Life on one large torus", header, sweeps)
    header = ["Torus", "`advance()`", "`advance()` and `world`"]
    print_table("One generation at a time", header, [reading_each_generation(512)])
    soups = {f"2048x2048 at {d}": lifelab.random_world(2048, 2048, d, 1) for d in (0.5, 0.3, 0.01)}
    soups["2048x2048 ash"] = lifelab.run(lifelab.random_world(2048, 2048, 0.5, 1, grid="box"), 2000)
    splits = [in_components(*each) for each in soups.items()]
    header = ["World", "Pieces", "SciPy's `label`", "With `find_objects`", "`components`", "Gain"]
    print_table("Components", header, splits)
    wrong = [race.name for race in plane + torus if not race.agrees]
    wrong += [row[0] for row in batches + sweeps + splits if row[-1] == MISSING]
    for name in wrong:
        print(f"bench: the results of {name} differ", file=sys.stderr)
    return int(bool(wrong))


if __name__ == "__main__":
    raise SystemExit(main())
