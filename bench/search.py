"""The tables of searches with known answers: lifelab beside the specialists."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from race import Answer, Entrant, Referee, Result
from report import MISSING, figure, print_table, ratio
from workloads import Inputs


@dataclass(frozen=True)
class Search:
    name: str
    count: int  # of the patterns that it must give
    cost: float  # roughly the peer's seconds
    arguments: str
    peer_arguments: str


@dataclass(frozen=True)
class Ladder:
    title: str
    peer: str  # also the option that gives its path
    read_peer: Callable[[str], Answer]
    searches: list[Search]
    threads_option: str = ""  # the peer's, if it has one


def _spaceship(speed: str, width: int, symmetry: str, count: int, cost: float) -> Search:
    # qfind's width is that of one half of a symmetric ship, with the middle column.
    half, kind = (width, "asymmetric") if symmetry == "none" else ((width + 1) // 2, symmetry)
    return Search(
        f"{speed}, width {width}, {symmetry}",
        count,
        cost,
        f"--speed {speed} --width {width} --symmetry {symmetry}",
        f"-v {speed} -w {half} -s {kind} --found 1 --dump-mode disabled",
    )


def _oscillator(
    period: int, width: int, height: int, count: int, cost: float, ours: str = "", theirs: str = ""
) -> Search:
    # No other order or first guess makes rlifesrc clearly faster on these.
    box = f"{width}x{height}"
    return Search(
        f"p{period} in {box} {ours}".strip(),
        count,
        cost,
        f"--period {period} --box {box} {ours}",
        f"{width} {height} {period} {theirs} -n",
    )


def _still_lifes(cells: int, count: int, cost: float) -> Search:
    return Search(f"{cells} cells", count, cost, f"--cells {cells} --all", f"c {cells} {cells}")


def _count_reader(pattern: str) -> Callable[[str], Answer]:
    return lambda stdout: Answer(int(re.findall(pattern, stdout)[-1]))


def _read_rlifesrc(stdout: str) -> Answer:
    return Answer(int("x = " in stdout))


def _read_lifelab(stdout: str) -> Answer:
    return Answer(int(json.loads(stdout)["count"]))


LADDERS = {
    "spaceship": Ladder(
        "Spaceships",
        "qfind",
        _count_reader(r"(\d+) spaceships? found"),
        [
            _spaceship("c/3", 12, "even", 1, 0.01),
            _spaceship("c/4", 13, "odd", 1, 0.2),
            _spaceship("c/4", 8, "none", 0, 0.7),
            _spaceship("2c/5", 15, "odd", 1, 1),
            _spaceship("2c/5", 16, "even", 0, 1),
            _spaceship("c/5", 16, "even", 0, 4),
            _spaceship("c/7", 7, "none", 0, 8),
            _spaceship("c/6", 14, "even", 0, 10),
            _spaceship("c/10", 10, "even", 1, 19),
        ],
        threads_option="--threads",
    ),
    "oscillator": Ladder(
        "Oscillators",
        "rlifesrc",
        _read_rlifesrc,
        [
            _oscillator(3, 6, 6, 0, 0.2),
            _oscillator(4, 6, 6, 1, 0.3),
            _oscillator(3, 7, 7, 1, 2),
            _oscillator(4, 9, 9, 0, 5, "--move 0,1", "0 1"),
            _oscillator(5, 7, 7, 0, 3, "--move 1,1", "1 1"),
            _oscillator(7, 6, 6, 0, 10, "--symmetry D2_x", "-s D2\\"),
            _oscillator(5, 6, 6, 0, 14, "--rule B3/S2-i34q", "-r B3/S2-i34q"),
            _oscillator(5, 6, 6, 0, 14),
            _oscillator(7, 6, 5, 0, 52),
        ],
    ),
    "still-life": Ladder(
        "Strict still lifes",
        "stillcount",
        _count_reader(r"Strict still lifes: +(\d+)"),
        [_still_lifes(16, 3286, 3), _still_lifes(18, 19044, 18)],
    ),
}


def compare_on_searches(
    referee: Referee, inputs: Inputs, kinds: Sequence[str], peers: Mapping[str, Path | None]
) -> None:
    """A scale below 1 leaves out the costlier rows, down to the first."""
    for kind in kinds or LADDERS:
        ladder = LADDERS[kind]
        first, last = ladder.searches[0], ladder.searches[-1]
        rows = [
            _row(referee, inputs, kind, search, peers[ladder.peer])
            for search in ladder.searches
            if search is first or search.cost <= last.cost * inputs.scale
        ]
        header = ["Search", "Found", ladder.peer, "lifelab", "Lead", "Two threads", "Gain"]
        print_table(f"{ladder.title}, seconds", header, rows)


def _row(
    referee: Referee, inputs: Inputs, kind: str, search: Search, peer: Path | None
) -> list[str]:
    ladder = LADDERS[kind]
    ours = [str(inputs.lifelab.path), "search", kind, *search.arguments.split(), "--json"]
    entrants = [
        Entrant("lifelab", [*ours, "--threads", "1"], read=_read_lifelab),
        Entrant("lifelab on two threads", [*ours, "--threads", "2"], read=_read_lifelab),
    ]
    if peer:
        one_thread = [ladder.threads_option, "1"] if ladder.threads_option else []
        command = [str(peer.resolve()), *search.peer_arguments.split(), *one_thread]
        # rlifesrc exits with 1 if there is no such pattern.
        entrants.append(
            Entrant(ladder.peer, command, read=ladder.read_peer, benign_complaint="Not found.")
        )
    results = referee.race(search.name, entrants)
    _check(referee, search, results)
    one, two, *theirs = (result.seconds for result in results)
    return [
        search.name,
        f"{search.count:,}",
        figure(theirs[0]) if theirs else MISSING,
        figure(one),
        ratio(theirs[0], one) if theirs else MISSING,
        figure(two),
        ratio(one, two),
    ]


def _check(referee: Referee, search: Search, results: Sequence[Result]) -> None:
    referee.problems += [
        f"{search.name}: {result.entrant.name} found {count}, not {search.count}"
        for result in results
        for count in sorted(result.populations - {search.count})
    ]
