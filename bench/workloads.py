"""The patterns to run, and for how long."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import golly_patterns
from locations import INPUTS
from process import Command, output_of
from subject import Lifelab

# Decides which of a peer's engines takes part.
Kind = Literal["torus", "plane", "hashlife"]

TORUS_SIDE = 4096

# Soups on the plane: three isotropic rules, then three totalistic ones. None explodes, and
# all still have spaceships or chaos at the end.
SOUPS = {
    f"soup {rule}": rule
    for rule in (
        *("B3/S2-i34q", "B2-a/S12", "B34kz5e7c8/S23-a4ityz5k"),
        *("B36/S23", "B3678/S34678", "B37/S23"),
    )
}
# The longest-lived soups of short censuses, each with its rule and its lifespan.
METHUSELAHS = {
    f"methuselah {rule}": (rule, soup, lifespan)
    for rule, soup, lifespan in (
        ("B3/S234c", "k_m648", 5523),
        ("B37e/S23", "k_m15", 5015),
        ("B38/S23", "k_m501", 6947),
        ("B36/S125", "k_m755", 3921),
    )
}

# What each name on the command line stands for.
GROUPS: dict[str, list[str]] = {
    "torus": ["torus"],
    "plane": ["plane"],
    "methuselah": ["methuselah"],
    "isotropic": ["isotropic"],
    "soups": list(SOUPS),
    "methuselahs": list(METHUSELAHS),
    "hashlife": list(golly_patterns.LOG2_GENERATIONS),
    **{name: [name] for name in golly_patterns.LOG2_GENERATIONS},
}


@dataclass(frozen=True)
class Workload:
    name: str
    kind: Kind
    file: Path
    generations: int
    is_life: bool = True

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
                return Workload(name, "torus", self._saved(name, square), 1_000, is_life=False)
            case _ if name in SOUPS:
                file = self._saved(name, [*self.random_square(1024), "--rule", SOUPS[name]])
                return Workload(name, "plane", file, 4_000, is_life=False)
            case _ if name in METHUSELAHS:
                rule, soup, lifespan = METHUSELAHS[name]
                file = self._saved(name, [f"soup:{soup}", "--rule", rule])
                return Workload(name, "plane", file, self.count(lifespan), is_life=False)
            case _:
                generations = self.count(1 << golly_patterns.LOG2_GENERATIONS[name])
                return Workload(name, "hashlife", golly_patterns.find(name), generations)

    def _saved(self, name: str, start: Command) -> Path:
        file = INPUTS / f"{re.sub('[ /]', '_', name)}-{self.scale:g}.rle"
        output_of([self.lifelab.path, "convert", *start, file])
        return file
