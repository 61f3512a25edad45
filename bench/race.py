"""Runs programs in turn, so that a machine's slow spells fall on all alike, and keeps the best."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from process import Command, Environment, Run, run_timed, run_weighed

DEFAULT_REPEATS = 5
SLOW_SECONDS = 20
SLOW_REPEATS = 2

# lifelab's statuses for bad input and bad usage, as opposed to a crash.
REFUSALS = (1, 2)


@dataclass(frozen=True)
class Answer:
    population: int
    step_seconds: float | None = None


def read_json(stdout: str) -> Answer:
    """Reads `lifelab run --json`, which the peers' drivers imitate."""
    report = json.loads(stdout)
    return Answer(int(report["population"]), float(report["seconds"]["step"]))


@dataclass(frozen=True)
class Entrant:
    name: str
    command: Command
    env: Environment = field(default_factory=dict)
    read: Callable[[str], Answer] | None = read_json
    # Takes over after the first run, for a program that is slowed by giving its answer.
    silent_command: Command | None = None
    may_refuse: bool = False
    # Its message when it gives a normal answer with a failing status.
    benign_complaint: str = ""


@dataclass
class Result:
    entrant: Entrant
    runs: int = 0
    seconds: float = math.inf
    step_seconds: float = math.inf
    peak_bytes: int = 0
    populations: set[int] = field(default_factory=set)
    timed_out: bool = False
    refusal: str = ""
    failure: str = ""

    @property
    def finished(self) -> bool:
        return self.runs > 0 and not self.failure


@dataclass
class Referee:
    """Holds races, and remembers what went wrong in any of them."""

    repeats: int | None
    problems: list[str] = field(default_factory=list)

    def race(
        self,
        title: str,
        entrants: Sequence[Entrant],
        timeout: float | None = None,
        default_repeats: int = DEFAULT_REPEATS,
    ) -> list[Result]:
        results = [Result(entrant) for entrant in entrants]
        for _ in range(self.repeats or default_repeats):
            for result in filter(self._runs_again, results):
                _run_once(result, timeout)
        self.problems += [f"{title}: {r.entrant.name} {r.failure}" for r in results if r.failure]
        return results

    def check_agreement(self, title: str, results: Sequence[Result]) -> None:
        if len({population for r in results for population in r.populations}) > 1:
            answers = (f"{r.entrant.name} {p}" for r in results for p in sorted(r.populations))
            self.problems.append(f"{title}: populations differ: {', '.join(answers)}")

    def _runs_again(self, result: Result) -> bool:
        if result.timed_out or result.refusal or result.failure:
            return False
        slow = self.repeats is None and result.seconds > SLOW_SECONDS
        return not (slow and result.runs >= SLOW_REPEATS)


def _run_once(result: Result, timeout: float | None) -> None:
    entrant = result.entrant
    silent_command = entrant.silent_command if result.runs else None
    # GNU time adds about a millisecond, so only the first run goes through it.
    launch = run_timed if result.runs else run_weighed
    run = launch(silent_command or entrant.command, entrant.env, timeout)

    if run.timed_out:
        result.timed_out = True
    elif entrant.may_refuse and run.status in REFUSALS:
        result.refusal = _complaint(run)
    elif run.status != 0 and _complaint(run) != entrant.benign_complaint:
        result.failure = f"exited with {run.status}: {_complaint(run)}"
    else:
        result.runs += 1
        result.seconds = min(result.seconds, run.seconds)
        result.peak_bytes = max(result.peak_bytes, run.peak_bytes)
        if entrant.read and not silent_command:
            _record_answer(result, entrant.read, run.stdout)


def _record_answer(result: Result, read: Callable[[str], Answer], stdout: str) -> None:
    try:
        answer = read(stdout)
    except (ValueError, LookupError, TypeError):
        result.failure = f"gave no answer: {stdout[-100:]!r}"
        return
    result.populations.add(answer.population)
    if answer.step_seconds is not None:
        result.step_seconds = min(result.step_seconds, answer.step_seconds)


def _complaint(run: Run) -> str:
    return (run.stderr.strip() or "no message").splitlines()[0]
