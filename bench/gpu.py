"""The table of the gpu engine, beside one core."""

import os

from process import output_of
from race import Entrant, Referee
from report import MISSING, figure, print_paragraph, print_table, ratio
from workloads import Inputs

TORUS_SIDE = 65536
GENERATIONS = 4096
# The rule, and the 10^12 cells a second that we aim for on an H100.
RULES = {"B3/S23": 20, "B3/S2-i34q": 5}
BOARDS, BOARD_SIDE, BOARD_GENERATIONS = 1_000_000, 32, 1000


def compare_on_gpu(referee: Referee, inputs: Inputs) -> None:
    print_paragraph(output_of([inputs.lifelab.path, "--version"]).partition("\n")[2])
    rows = []
    side = inputs.side(TORUS_SIDE)
    for rule, target in RULES.items():
        run = [*inputs.random_torus(TORUS_SIDE, GENERATIONS), "--rule", rule, "--engine"]
        entrants = [inputs.lifelab.entrant([*run, engine], engine) for engine in ("gpu", "dense")]
        name = f"{side}x{side} torus, {rule}"
        rows.append([*_row(referee, name, entrants, side**2 * GENERATIONS), f"{target}e12 cells/s"])

    driver = inputs.lifelab.path.with_name("bench_batch")
    if not driver.exists():
        output_of(["cmake", "--build", driver.parent, "--target", driver.name])
    boards = inputs.count(BOARDS)
    batch = [str(number) for number in (boards, BOARD_SIDE, BOARD_GENERATIONS, inputs.seed)]
    entrants = [
        Entrant("gpu", [driver, "gpu", str(os.cpu_count()), *batch]),
        Entrant("auto", [driver, "auto", "1", *batch]),
    ]
    name = f"Batch of {boards:,} {BOARD_SIDE}x{BOARD_SIDE} tori"
    rows.append([*_row(referee, name, entrants, boards * BOARD_SIDE**2 * BOARD_GENERATIONS), "20x"])
    header = ["Workload", "`gpu`", "One core", "1e12 cells/s", "Gain", "Target"]
    print_table("The GPU, seconds of stepping", header, rows)


def _row(referee: Referee, name: str, entrants: list[Entrant], cells: int) -> list[str]:
    gpu, core = results = referee.race(name, entrants)
    referee.check_agreement(name, results)
    seconds = [figure(result.step_seconds) for result in results]
    rate = figure(cells / 1e12 / gpu.step_seconds) if gpu.finished else MISSING
    return [name, *seconds, rate, ratio(core.step_seconds, gpu.step_seconds)]
