"""The patterns to run, and for how long."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import golly_patterns
from locations import INPUTS
from process import Command, output_of
from subject import Lifelab

# Decides which of a peer's engines takes part.
Kind = Literal["torus", "plane", "isotropic", "hashlife"]

TORUS_SIDE = 4096

# What each name on the command line stands for.
GROUPS: dict[str, list[str]] = {
    "torus": ["torus"],
    "plane": ["plane"],
    "methuselah": ["methuselah"],
    "isotropic": ["isotropic"],
    "hashlife": list(golly_patterns.LOG2_GENERATIONS),
    **{name: [name] for name in golly_patterns.LOG2_GENERATIONS},
}


@dataclass(frozen=True)
class Workload:
    name: str
    kind: Kind
    file: Path
    generations: int

    @property
    def arguments(self) -> Command:
        return [self.file, "-g", str(self.generations)]


def expand(groups: Sequence[str]) -> list[str]:
    """The workloads in these groups, or in all if none is given, each once."""
    return list(dict.fromkeys(name for group in groups or GROUPS for name in GROUPS[group]))


@dataclass(frozen=True)
class Inputs:
    """`scale` multiplies the cells of a random square, or the generations of a fixed pattern."""

    lifelab: Lifelab
    seed: int
    scale: float

    def count(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def side(self, usual: int) -> int:
        return max(16, round(usual * math.sqrt(self.scale)))

    def random_square(self, usual_side: int) -> Command:
        side = self.side(usual_side)
        return ["--random", f"{side}x{side}", "--seed", str(self.seed)]

    def random_torus(self, usual_side: int, generations: int) -> Command:
        """Made in memory: as RLE, a big one would take hundreds of megabytes."""
        return [*self.random_square(usual_side), "--grid", "torus", "-g", str(generations)]

    def workload(self, name: str) -> Workload:
        """Writes the input afresh, so that it never comes from another seed or another build."""
        match name:
            case "torus":
                file = self._saved(name, [*self.random_square(TORUS_SIDE), "--grid", "torus"])
                return Workload(name, "torus", file, 1_000)
            case "plane":
                return Workload(name, "plane", self._saved(name, self.random_square(2048)), 10_000)
            case "methuselah":
                return Workload(name, "plane", self._saved(name, ["lidka"]), self.count(30_000))
            case "isotropic":
                square = [*self.random_square(1024), "--grid", "torus", "--rule", "B3/S2-i34q"]
                return Workload(name, "isotropic", self._saved(name, square), 1_000)
            case _:
                generations = self.count(1 << golly_patterns.LOG2_GENERATIONS[name])
                return Workload(name, "hashlife", golly_patterns.find(name), generations)

    def _saved(self, name: str, start: Command) -> Path:
        file = INPUTS / f"{name}-{self.scale:g}.rle"
        output_of([self.lifelab.path, "convert", *start, file])
        return file
