"""Tables for the work beyond stepping: the census, MPI and pictures."""

import json
import shutil

import golly_patterns
from against_self import Setup
from peers import bgolly
from process import BenchError, Command
from race import Answer, Entrant
from report import figure, print_table, ratio

SOUPS = 50_000


def _read_census(stdout: str) -> Answer:
    return Answer(sum(json.loads(stdout)["objects"].values()))


def census(setup: Setup) -> None:
    """Machines differ, so soups are counted in the time that bgolly takes for `plane`."""
    if not shutil.which("bgolly"):
        raise BenchError("bgolly is not installed; run `scripts/setup bench`")
    order = ["census", "--soups", str(SOUPS), "--seed", f"k_bench{setup.seed}_", "--json"]
    entrants = [
        Entrant(
            f"{kernel.name}, --threads {threads}",
            [kernel.path, *order, "--threads", threads],
            kernel.env,
            _read_census,
        )
        for kernel in setup.lifelab.kernels()
        for threads in ("1", "2")
    ]
    yardstick, *results = setup.referee.race("census", [bgolly(setup.workload("plane")), *entrants])
    setup.referee.check_agreement("census", results)
    rows = [
        [
            r.entrant.name,
            figure(SOUPS / r.seconds),
            figure(SOUPS / r.seconds * yardstick.seconds),
            figure(r.peak_bytes / 2**20),
        ]
        for r in results
    ]
    header = [
        "Program",
        "Soups a second",
        f"Soups in bgolly's {figure(yardstick.seconds)} s",
        "Peak MiB",
    ]
    print_table(f"Census of {SOUPS:,} soups", header, rows)


def ranks(setup: Setup) -> None:
    program = setup.lifelab.path.with_name("lifelab-mpi")
    if not program.exists():
        raise BenchError("lifelab-mpi is not built; run `scripts/setup mpi` and `scripts/test`")
    rows = []
    for side, generations in ((16384, 2_000), (65536, 64)):
        order: Command = [
            program,
            "run",
            *setup.random_torus(side, generations),
            "--threads",
            "1",
            "--json",
        ]
        results = setup.race(
            "ranks", [Entrant(n, ["mpiexec", "-n", n, *order]) for n in ("1", "2")]
        )
        one, two = results
        speedups = ratio(one.seconds, two.seconds), ratio(one.step_seconds, two.step_seconds)
        rows.append(
            [
                f"{side}², {generations} generations",
                *(figure(r.seconds) for r in results),
                *speedups,
                *(figure(r.peak_bytes / 2**20) for r in results),
            ]
        )
    header = [
        "Torus",
        "One rank",
        "Two",
        "Speed-up",
        "Stepping only",
        "MiB, one rank",
        "MiB, each of two",
    ]
    print_table("Ranks of one thread, in seconds", header, rows)


def pictures(setup: Setup) -> None:
    jobs: dict[str, Command] = {
        "metapixel-galaxy as PNG": ["show", golly_patterns.find("metapixel-galaxy"), "-o", "a.png"],
        "Gosper's gun at 2^50 as PNG": [
            "show",
            "gosper-gun",
            "-g",
            "2^50",
            "-o",
            "a.png",
        ],
        "R-pentomino until stable, as GIF": [
            "animate",
            "r-pentomino",
            "--until-stable",
            "-o",
            "a.gif",
        ],
    }
    rows = []
    for title, arguments in jobs.items():
        [result] = setup.race(title, [Entrant(title, [setup.lifelab.path, *arguments], read=None)])
        rows.append([title, figure(result.seconds)])
    print_table("Pictures", ["Job", "Seconds"], rows)


TABLES = {table.__name__: table for table in (census, ranks, pictures)}
