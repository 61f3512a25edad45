"""The table of the gpu engine, beside one core."""

import os

from process import output_of
from race import Entrant, Referee
from report import figure, print_paragraph, print_table, ratio
from workloads import Inputs

TORUS_SIDE = 65536
GENERATIONS = 4096
# The rule, and the 10^12 cells a second that we aim for on an H100.
RULES = {"B3/S23": 20, "B3/S2-i34q": 5}
BOARDS, BOARD_SIDE, BOARD_GENERATIONS = 1_000_000, 32, 1000


def compare_on_gpu(referee: Referee, inputs: Inputs, rebuilds: bool) -> None:
    print_paragraph(output_of([inputs.lifelab.path, "--version"]).partition("\n")[2])
    rows = [[*_torus(referee, inputs, rule), f"{aim}e12 cells/s"] for rule, aim in RULES.items()]
    rows.append([*_batch(referee, inputs, rebuilds), "20x"])
    header = ["Workload", "`gpu`", "One core", "1e12 cells/s", "Gain", "Target"]
    print_table("The GPU, seconds of stepping", header, rows)


def _torus(referee: Referee, inputs: Inputs, rule: str) -> list[str]:
    """Subtracts a run of one generation, which leaves out compiling and loading the cells."""
    side = inputs.side(TORUS_SIDE)
    name = f"{side}x{side} torus, {rule}"

    def seconds(generations: int) -> list[float]:
        run = [*inputs.random_torus(TORUS_SIDE, generations), "--rule", rule, "--engine"]
        entrants = [inputs.lifelab.entrant([*run, engine], engine) for engine in ("gpu", "dense")]
        return _race(referee, name, entrants)

    seconds(1)  # fills the driver's cache of compiled programs
    gpu, core = (
        long - short for long, short in zip(seconds(GENERATIONS + 1), seconds(1), strict=True)
    )
    return _row(name, gpu, core, side**2 * GENERATIONS)


def _batch(referee: Referee, inputs: Inputs, rebuilds: bool) -> list[str]:
    driver = inputs.lifelab.path.with_name("bench_batch")
    if rebuilds or not driver.exists():
        output_of(["cmake", "--build", driver.parent, "--target", driver.name])
    boards = inputs.count(BOARDS)
    batch = [str(number) for number in (boards, BOARD_SIDE, BOARD_GENERATIONS, inputs.seed)]
    entrants = [
        Entrant("gpu", [driver, "gpu", str(os.cpu_count()), *batch]),
        Entrant("auto", [driver, "auto", "1", *batch]),
    ]
    name = f"{boards:,} tori of {BOARD_SIDE}x{BOARD_SIDE}, with transfers"
    gpu, core = _race(referee, name, entrants)
    return _row(name, gpu, core, boards * BOARD_SIDE**2 * BOARD_GENERATIONS)


def _race(referee: Referee, name: str, entrants: list[Entrant]) -> list[float]:
    results = referee.race(name, entrants)
    referee.check_agreement(name, results)
    return [result.step_seconds for result in results]


def _row(name: str, gpu: float, core: float, cells: int) -> list[str]:
    rate = figure(cells / 1e12 / gpu if gpu > 0 else 0)
    return [name, figure(gpu), figure(core), rate, ratio(core, gpu)]
