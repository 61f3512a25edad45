"""The other Life programs, each run the way that suits it best."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from locations import DRIVERS, GOL_ENGINES, LIFELIB_PYTHON, LIFELIB_TILES
from process import BenchError, Command, output_of, run_timed
from race import Answer, Entrant
from workloads import Workload

# Enough that no peer has to collect garbage.
MEMORY_MB = "8000"


def bgolly_version(program: str | Path = "bgolly") -> str:
    # It has no --version, but greets with "This is bgolly 3.3 Copyright ...".
    greeting = re.match(r"This is bgolly (\S+)", run_timed([program], {}, None).stdout)
    if not greeting:
        raise BenchError(f"{program} is not bgolly")
    return greeting[1]


def bgolly(workload: Workload, program: str | Path = "bgolly", name: str = "bgolly") -> Entrant:
    algorithm = "HashLife" if workload.kind == "hashlife" else "QuickLife"
    steps = str(workload.generations)
    options = ["-a", algorithm, "-M", MEMORY_MB, "-m", steps, "-i", steps]
    # On a torus it ignores -i and counts and prints every generation, or with -q -q none.
    silent: Command = [program, *options, "-q", "-q", workload.file]
    return Entrant(
        f"{name} {algorithm}",
        [program, *options, workload.file],
        read=read_bgolly,
        silent_command=silent if workload.kind == "torus" else None,
    )


def read_bgolly(stdout: str) -> Answer:
    """The last line reads "30,000: 1,623"."""
    _, population = stdout.splitlines()[-1].split(":")
    return Answer(int(population.replace(",", "")))


def _lifelib_version() -> str:
    script = "import importlib.metadata as m; print(m.version('python-lifelib'))"
    return output_of([LIFELIB_PYTHON, "-c", script])


def _lifelib(workload: Workload) -> list[Entrant]:
    task: Command = [workload.file, str(workload.generations)]
    if workload.kind == "plane":
        # Which tile heights there are, and which is faster, depends on the processor.
        return [
            Entrant(f"lifelib tiles ({rows} rows)", [LIFELIB_TILES, rows, *task])
            for rows in output_of([LIFELIB_TILES]).split()
        ]
    if workload.kind == "hashlife":
        command: Command = [LIFELIB_PYTHON, DRIVERS / "lifelib_hashlife.py", MEMORY_MB, *task]
        # NumPy would otherwise start a thread for each core.
        return [Entrant("lifelib HashLife", command, {"OPENBLAS_NUM_THREADS": "1"})]
    return []


def _gol_engines_version() -> str:
    return output_of([GOL_ENGINES, "--version"])


def _gol_engines(workload: Workload) -> list[Entrant]:
    task: Command = [workload.file, str(workload.generations)]
    if workload.kind == "torus":
        return [Entrant("gol_engines SIMD", [GOL_ENGINES, "simd", MEMORY_MB, *task])]
    if workload.kind == "hashlife":
        # Sync pays at start-up for all that it is offered, so it gets just enough for the group.
        return [
            Entrant("gol_engines HashLife Small", [GOL_ENGINES, "small", MEMORY_MB, *task]),
            Entrant("gol_engines HashLife Sync", [GOL_ENGINES, "sync", "384", *task]),
        ]
    return []


@dataclass(frozen=True)
class OptionalPeer:
    name: str
    driver: Path  # Built last, so it exists only after a complete installation.
    version: Callable[[], str]
    entrants: Callable[[Workload], list[Entrant]]
    runs_only_life: bool = True


def other_golly(path: Path) -> OptionalPeer:
    """The `bgolly` of another version of Golly, which the user has built."""
    program = path.resolve()
    version = bgolly_version(program)
    return OptionalPeer(
        "Golly",
        program,
        lambda: version,
        lambda workload: [bgolly(workload, program, "Golly")],
        runs_only_life=False,
    )


OPTIONAL_PEERS = [
    OptionalPeer("lifelib", LIFELIB_TILES, _lifelib_version, _lifelib),
    OptionalPeer("gol_engines", GOL_ENGINES, _gol_engines_version, _gol_engines),
]
