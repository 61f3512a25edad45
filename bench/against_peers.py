"""Tables of lifelab beside other programs, or beside another build of itself."""

import math
import statistics
from collections.abc import Sequence

from peers import OptionalPeer, bgolly
from race import Referee, Result
from report import MISSING, figure, print_table, ratio
from subject import Lifelab
from workloads import Workload

HEADER = ["Program", "Seconds", "Speed / bgolly", "Stepping only", "Peak MiB", "Population", "Runs"]


def compare_with_peers(
    referee: Referee, lifelab: Lifelab, peers: Sequence[OptionalPeer], workloads: Sequence[Workload]
) -> None:
    names = ["bgolly", *(peer.name for peer in peers)]
    hashlife_races = []
    leads = []
    for workload in workloads:
        able = [peer for peer in peers if workload.is_life or not peer.runs_only_life]
        entrants = [
            bgolly(workload),
            *(entrant for peer in able for entrant in peer.entrants(workload)),
            *(kernel.entrant(workload.arguments) for kernel in lifelab.kernels()),
        ]
        results = referee.race(workload.name, entrants)
        referee.check_agreement(workload.name, results)
        rows = [_row(result, baseline=results[0]) for result in results]
        print_table(f"{workload.name}, {workload.generations:,} generations", HEADER, rows)
        leads.append(_lead_row(workload, names, results))
        if workload.kind == "hashlife":
            hashlife_races.append(results)
    if len(hashlife_races) > 1:
        _print_hashlife_summary(hashlife_races)
    header = ["Workload", "Generations", *names, "lifelab", "Lead"]
    print_table("The best of each program, in seconds", header, leads)


def compare_with_before(
    referee: Referee, lifelab: Lifelab, before: Lifelab, workloads: Sequence[Workload]
) -> None:
    rows = []
    for workload in workloads:
        entrants = [
            before.entrant(workload.arguments, "before"),
            lifelab.entrant(workload.arguments),
        ]
        old, new = results = referee.race(workload.name, entrants)
        referee.check_agreement(workload.name, results)
        speedups = ratio(old.seconds, new.seconds), ratio(old.step_seconds, new.step_seconds)
        rows.append([workload.name, figure(old.seconds), figure(new.seconds), *speedups])
    header = ["Workload", "Before", "Now", "Speed-up", "Stepping only"]
    print_table("Two builds of lifelab, in seconds", header, rows)


def _lead_row(workload: Workload, names: Sequence[str], results: Sequence[Result]) -> list[str]:
    ours = next(result for result in results if result.entrant.name == "lifelab")
    peers = [
        min((r.seconds for r in results if r.entrant.name.startswith(name)), default=math.inf)
        for name in names
    ]
    seconds = map(figure, [*peers, ours.seconds])
    return [workload.name, f"{workload.generations:,}", *seconds, ratio(min(peers), ours.seconds)]


def _row(result: Result, baseline: Result) -> list[str]:
    if not result.finished:
        return [result.entrant.name, "failed", *[MISSING] * (len(HEADER) - 2)]
    return [
        result.entrant.name,
        figure(result.seconds),
        ratio(baseline.seconds, result.seconds),
        figure(result.step_seconds),
        figure(result.peak_bytes / 2**20),
        " or ".join(map(str, sorted(result.populations))),
        str(result.runs),
    ]


def _print_hashlife_summary(races: Sequence[Sequence[Result]]) -> None:
    baselines, *others = zip(*races, strict=True)
    rows = []
    for results in others:
        # A mean over fewer patterns could not be compared with the other rows.
        speeds = [math.inf]
        if all(result.finished for result in (*baselines, *results)):
            speeds = [b.seconds / r.seconds for b, r in zip(baselines, results, strict=True)]
        summary = statistics.geometric_mean(speeds), min(speeds), max(speeds)
        rows.append([results[0].entrant.name, *(figure(speed, "x") for speed in summary)])
    header = ["Program", "Geometric mean", "Worst", "Best"]
    print_table(f"hashlife, speed / bgolly over {len(races)} patterns", header, rows)
