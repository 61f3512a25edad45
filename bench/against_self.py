"""Tables of lifelab beside itself."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from awkward import awkward_runs
from locations import DRIVERS, INPUTS
from process import Command, output_of
from race import Entrant, Referee, Result
from report import MISSING, figure, print_paragraph, print_table, ratio
from subject import Lifelab
from workloads import METHUSELAHS, TORUS_SIDE, Inputs

FORCED_ENGINES = ["dense", "tiles", "hashlife"]
# Life, and then rules that keep a torus from falling into a cycle, which would be skipped.
RULES = [
    "B3/S23",
    "B37/S23",
    "B34/S34",
    "B3578/S24678",
    "B34-q/S34",
    "B3-cnqy/S23-k4r",
    "B2ce3aejk4nqz5ciy6ak7e/S1e2akn3-ceq4eirtw5jnr6cen",
]

# A run costs next to nothing, and the best of a few would be mostly noise.
STARTUP_REPEATS = 100


@dataclass(frozen=True)
class Setup:
    referee: Referee
    inputs: Inputs
    workload_names: Sequence[str]
    timeout: float

    @property
    def lifelab(self) -> Lifelab:
        return self.inputs.lifelab

    def race(
        self, title: str, entrants: Sequence[Entrant], timeout: float | None = None
    ) -> list[Result]:
        results = self.referee.race(title, entrants, timeout)
        self.referee.check_agreement(title, results)
        return results


def engines(setup: Setup) -> None:
    rows = []
    refusals = set()
    runs: dict[str, Command] = {
        **{name: setup.inputs.workload(name).arguments for name in setup.workload_names},
        **awkward_runs(setup.inputs),
    }
    for name, arguments in runs.items():
        entrants = [_with_engine(setup.lifelab, arguments, e) for e in ("auto", *FORCED_ENGINES)]
        auto, *forced = setup.race(name, entrants, setup.timeout)
        times = [_seconds_or_reason(result, setup.timeout) for result in (auto, *forced)]
        rows.append([name, *times, ratio(auto.seconds, min(r.seconds for r in forced))])
        refusals |= {f"- {r.entrant.name}: `{r.refusal}`" for r in forced if r.refusal}
    print_table("Engines, in seconds", ["Workload", "auto", *FORCED_ENGINES, "auto / best"], rows)
    if refusals:
        print_paragraph("\n".join(["Skipped:", "", *sorted(refusals)]))


def _with_engine(lifelab: Lifelab, arguments: Command, engine: str) -> Entrant:
    entrant = lifelab.entrant([*arguments, "--engine", engine], engine)
    return replace(entrant, may_refuse=engine != "auto")


def _seconds_or_reason(result: Result, timeout: float) -> str:
    if result.finished:
        return figure(result.seconds)
    if result.timed_out:
        return f"> {timeout:g} s"
    return MISSING if result.refusal else "failed"


def threads(setup: Setup) -> None:
    rows = []
    for name in setup.workload_names:
        if name == "torus":
            rows.append(
                _threads_row(setup, "16384² torus", setup.inputs.random_torus(16384, 1_000))
            )
        elif name not in ("methuselah", "isotropic", *METHUSELAHS):  # Too small to share out.
            rows.append(_threads_row(setup, name, setup.inputs.workload(name).arguments))
    header = ["Workload", "One thread", "Two threads", "Speed-up", "Stepping only"]
    print_table("Threads, in seconds", header, rows)


def _threads_row(setup: Setup, title: str, arguments: Command) -> list[str]:
    entrants = [setup.lifelab.entrant(arguments, f"--threads {n}", threads=n) for n in (1, 2)]
    one, two = setup.race(title, entrants)
    speedups = ratio(one.seconds, two.seconds), ratio(one.step_seconds, two.step_seconds)
    return [title, figure(one.seconds), figure(two.seconds), *speedups]


def throughput(setup: Setup) -> None:
    generations = 1_000
    ceiling = _ceiling() if "avx512" in setup.lifelab.version else math.nan
    rows = []
    for usual_side in (TORUS_SIDE, 32768):
        side = setup.inputs.side(usual_side)
        title = f"{side}² torus"
        arguments = setup.inputs.random_torus(usual_side, generations)
        for result in setup.race(title, [k.entrant(arguments) for k in setup.lifelab.kernels()]):
            rate = side**2 * generations / result.step_seconds
            share = MISSING if result.entrant.env else figure(100 * rate / ceiling, "%")
            bits = figure(8 * result.peak_bytes / side**2)
            rows.append([f"{title}, {result.entrant.name}", figure(rate / 1e9), share, bits])
    header = ["Grid", "10⁹ cell updates a second", "Of the ceiling", "Peak bits a cell"]
    print_table(f"Throughput over {generations:,} generations of stepping", header, rows)


def _ceiling() -> float:
    """Cell updates a second, at the 9 three-input instructions for 512 cells of plain adders."""
    program = INPUTS / "logic_rate"
    output_of(["g++", "-std=c++20", "-O2", "-mavx512f", DRIVERS / "logic_rate.cpp", "-o", program])
    rate = float(output_of([program]))
    print_paragraph(f"The core does {figure(rate / 1e9)} three-input instructions a nanosecond.")
    return rate * 512 / 9


def rules(setup: Setup) -> None:
    # `dense` steps every cell, so a rule gains nothing where its soup calms down.
    torus = [*setup.inputs.random_torus(1024, 4_000), "--engine", "dense"]
    for kernel in setup.lifelab.kernels():
        entrants = [kernel.entrant([*torus, "--rule", rule], rule) for rule in RULES]
        # Each rule gives another population, so there is no agreement to check.
        results = setup.referee.race("rules", entrants)
        life = results[0].step_seconds
        rows = [
            [r.entrant.name, figure(r.step_seconds), ratio(life, r.step_seconds)] for r in results
        ]
        title = f"Rules on a {setup.inputs.side(1024)}² torus, {kernel.name}"
        print_table(title, ["Rule", "Seconds of stepping", "Speed / Life"], rows)


def grids(setup: Setup) -> None:
    forms = ["T{0},{0}", "T{0}+5,{0}", "T{0},{0}+5", "K{0}*,{0}", "K{0},{0}*", "C{0},{0}", "S{0}"]
    rows = []
    for usual_side, generations in ((64, 1_000), (256, 1_000), (2048, 1_000), (16384, 100)):
        side = setup.inputs.side(usual_side)
        soup = [*setup.inputs.random_square(usual_side), "-g", str(generations)]
        names = [form.format(side) for form in forms]
        entrants = [setup.lifelab.entrant([*soup, "--grid", name], name) for name in names]
        # Each grid gives another population, so there is no agreement to check.
        plain, *others = (r.step_seconds for r in setup.referee.race(f"{side}²", entrants))
        rows.append([f"{side}²", figure(plain), *(ratio(other, plain) for other in others)])
    header = ["Side n", "Torus, seconds", *(f"`{form.format('n')}`" for form in forms[1:])]
    print_table("Twisted and shifted grids, in multiples of the torus's stepping", header, rows)


def loading(setup: Setup) -> None:
    """Random squares whose files come to about 10 MB and 100 MB."""
    rows = []
    sides = {"rle": 3600, "cells": 3160, "lif": 1530, "csv": 1530, "mc": 2950, "pbm": 8950}
    for extension, small_side in sides.items():
        row = [extension]
        for side in (small_side, round(small_side * 10**0.5)):
            file = INPUTS / f"loading.{extension}"
            output_of([setup.lifelab.path, "convert", *setup.inputs.random_square(side), file])
            [result] = setup.race(extension, [setup.lifelab.entrant([file, "-g", "0"])])
            megabytes = file.stat().st_size / 1e6
            row += [figure(megabytes), figure(result.seconds), figure(result.peak_bytes / 2**20)]
            file.unlink()
        rows.append(row)
    print_table("Loading", ["Format", *["MB", "Seconds", "Peak MiB"] * 2], rows)


def startup(setup: Setup) -> None:
    command: Command = [setup.lifelab.path, "run", "glider", "-g", "4"]
    entrant = Entrant("lifelab run glider -g 4", command, read=None)
    [result] = setup.referee.race("startup", [entrant], default_repeats=STARTUP_REPEATS)
    row = [f"`{entrant.name}`", figure(1000 * result.seconds), str(result.runs)]
    print_table("Start-up", ["Command", "Milliseconds", "Runs"], [row])


TABLES: dict[str, Callable[[Setup], None]] = {
    table.__name__: table
    for table in (engines, threads, throughput, rules, grids, loading, startup)
}
