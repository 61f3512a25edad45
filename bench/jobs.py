"""Tables for the work beyond stepping: the census, finding, MPI and pictures."""

import json
import shutil
from collections.abc import Iterable

import golly_patterns
from against_self import Setup
from peers import bgolly
from process import BenchError, Command
from race import Answer, Entrant
from report import figure, print_table, ratio
from subject import Lifelab
from workloads import Inputs

SOUPS = 50_000
# The cells that the soups of each symmetry fill.
SYMMETRIES = {
    "C1": 256, "C2_1": 511, "C2_2": 512, "C2_4": 512, "C4_1": 961, "C4_4": 1024, "D2_+1": 496,
    "D2_+2": 512, "D2_x": 256, "D4_+1": 961, "D4_+2": 992, "D4_+4": 1024, "D4_x1": 961,
    "D4_x4": 1024, "D8_1": 961, "D8_4": 1024, "8x32": 256, "4x64": 256, "2x128": 256, "1x256": 256,
}  # fmt: skip
# Life; replicators; an isotropic rule with an oscillator of period 160; puffers; Day & Night.
CENSUS_RULES = ["B3/S23", "B36/S23", "B3/S2-i34q", "B368/S245", "B3678/S34678"]
# The least and the greatest rule of some isotropic ranges.
SURVEYS = {
    "The glider's rules": ("B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"),
    "Close to Life": ("B3/S23", "B34cz5ky678/S234cz5ek678"),
    "Never growing": ("B/S", "B45678/S012345678"),
    "Any without B0 or B1": ("B/S", "B2345678/S012345678"),
}
# Golly's patterns, and what to find in them.
NEEDLES = [
    ("linear-propagator-p237228340", "eater"),
    ("linear-propagator-p237228340", "glider"),
    ("metapixel-galaxy", "eater"),
]


def _read_census(stdout: str) -> Answer:
    return Answer(sum(json.loads(stdout)["objects"].values()))


def census_entrant(lifelab: Lifelab, inputs: Inputs, threads: int = 1) -> Entrant:
    order = ["--soups", str(inputs.count(SOUPS)), "--seed", f"k_bench{inputs.seed}_", "--json"]
    command: Command = [lifelab.path, "census", *order, "--threads", str(threads)]
    return Entrant(f"{lifelab.name}, --threads {threads}", command, lifelab.env, _read_census)


def census(setup: Setup) -> None:
    """Machines differ, so soups are counted in the time that bgolly takes for `plane`."""
    if not shutil.which("bgolly"):
        raise BenchError("bgolly is not installed; run `scripts/setup bench`")
    soups = setup.inputs.count(SOUPS)
    entrants = [
        census_entrant(kernel, setup.inputs, threads)
        for kernel in setup.lifelab.kernels()
        for threads in (1, 2)
    ]
    yardstick, *results = setup.referee.race(
        "census", [bgolly(setup.inputs.workload("plane")), *entrants]
    )
    setup.referee.check_agreement("census", results)
    rows = [
        [
            r.entrant.name,
            figure(soups / r.seconds),
            figure(soups / r.seconds * yardstick.seconds),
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
    print_table(f"Census of {soups:,} soups", header, rows)


def _census_speeds(
    setup: Setup, title: str, option: str, values: Iterable[str]
) -> dict[str, float]:
    """Soups a second, for each value of one of the census's options."""
    plain = census_entrant(setup.lifelab, setup.inputs)
    entrants = [Entrant(v, [*plain.command, option, v], plain.env, _read_census) for v in values]
    soups = setup.inputs.count(SOUPS)
    return {r.entrant.name: soups / r.seconds for r in setup.referee.race(title, entrants)}


def symmetries(setup: Setup) -> None:
    soups = setup.inputs.count(SOUPS)
    speeds = _census_speeds(setup, "symmetries", "--symmetry", SYMMETRIES)
    rows = [
        [name, str(cells), figure(speeds[name]), ratio(speeds[name] * cells, speeds["C1"] * 256)]
        for name, cells in SYMMETRIES.items()
    ]
    header = ["Symmetry", "Cells", "Soups a second", "Cells a second / C1"]
    print_table(f"Census of {soups:,} symmetric soups", header, rows)


def census_rules(setup: Setup) -> None:
    soups = setup.inputs.count(SOUPS)
    speeds = _census_speeds(setup, "census_rules", "--rule", CENSUS_RULES)
    rows = [[rule, figure(speed), ratio(speed, speeds["B3/S23"])] for rule, speed in speeds.items()]
    header = ["Rule", "Soups a second", "Relative to Life"]
    print_table(f"Census of {soups:,} soups in each rule", header, rows)


def surveys(setup: Setup) -> None:
    rules = setup.inputs.count(200)
    order = ["--isotropic", "--sample", str(rules), "--threads", "1"]
    entrants = [
        Entrant(name, [setup.lifelab.path, "survey", "--between", *ends, *order], read=None)
        for name, ends in SURVEYS.items()
    ]
    rows = [[r.entrant.name, figure(r.seconds)] for r in setup.referee.race("surveys", entrants)]
    print_table(f"Survey of {rules:,} isotropic rules", ["Range", "Seconds"], rows)


def ranks(setup: Setup) -> None:
    program = setup.lifelab.path.with_name("lifelab-mpi")
    if not program.exists():
        raise BenchError("lifelab-mpi is not built; run `scripts/setup mpi` and `scripts/test`")
    rows = []
    for side, generations in ((16384, 2_000), (65536, 256)):
        order: Command = [
            program,
            "run",
            *setup.inputs.random_torus(side, generations),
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
                f"{setup.inputs.side(side)}², {generations} generations",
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


def _read_count(stdout: str) -> Answer:
    return Answer(int(json.loads(stdout)["count"]))


def finding(setup: Setup) -> None:
    rows = []
    for name, needle in NEEDLES:
        command: Command = [setup.lifelab.path, "find", needle, golly_patterns.find(name), "--json"]
        (result,) = setup.referee.race(name, [Entrant(needle, command, {}, _read_count)])
        rows.append([name, needle, f"{max(result.populations):,}", figure(result.seconds)])
    print_table("finding", ["Pattern", "Needle", "Matches", "Seconds"], rows)


def collisions(setup: Setup) -> None:
    """The snake has no recipe of three gliders, so that job covers the whole range."""
    gliders = "3" if setup.inputs.count(SOUPS) == SOUPS else "2"
    rows = []
    for job in (
        "collide glider lwss",
        "synthesize pentadecathlon",
        f"synthesize snake --gliders {gliders}",
    ):
        command: Command = [setup.lifelab.path, *job.split(), "--threads"]
        entrants = [Entrant(n, [*command, n], read=None) for n in ("1", "2")]
        rows.append([job, *(figure(result.seconds) for result in setup.race(job, entrants))])
    print_table("Collisions, in seconds", ["Job", "One thread", "Two"], rows)


TABLES = {
    table.__name__: table
    for table in (census, symmetries, census_rules, surveys, finding, collisions, ranks, pictures)
}
