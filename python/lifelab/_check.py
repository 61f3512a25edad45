"""`check`: feedback on a student's own next-generation function.

`_check_cases` makes the cases and their answers, `_check_student` calls the function on a case,
`_check_mistakes` names the mistake behind a failure with the help of `_check_models`, and
`_check_report` presents it.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from lifelab._check_cases import Size, Task
from lifelab._check_mistakes import KEEPS_STATE, changed_argument, hints_for
from lifelab._check_models import Hint
from lifelab._check_report import Comparison, Report, is_under_pytest
from lifelab._check_student import FORMS, Attempt, Student, counted, own_calls
from lifelab._core import Grid, Rule, World


def check(
    step: Callable[[Any], object],
    takes: Literal["set", "lists", "array", "board"] | None = None,
    rule: Rule | str = "B3/S23",
    grid: Grid | str | None = None,
) -> Report:
    """Tests a function that returns the next generation, and explains its first mistake.

    `step` must return the same form that it takes, and leave its argument unchanged. A result may
    hold True or 1.0 instead of 1. What `step` prints is hidden, except on the failing case.

    The cases cover all 512 neighborhoods, the edges and corners, empty and full boards, shapes from
    1×1 to 300×4, negative and distant coordinates, and a run on the function's own results.

    takes: 'set' of (x, y) tuples, nested 'lists', a NumPy 'array', or a 'board'. By default it is
        the first of these that `step` can handle.
    rule: any rule with two states on the 3×3 neighborhood.
    grid: by default 'plane' for sets, and 'box' for the other forms, which also allow 'torus'. With
        a size, as in 'torus:30x20', every case has that size and its top-left cell is (0, 0).
        Each side can be from 3 to 128.
    """
    if not callable(step):
        raise TypeError(
            f"expected a function, not {type(step).__name__}; write check(step), without calling it"
        )
    if takes is not None and takes not in FORMS:
        raise ValueError(f"takes must be 'set', 'lists', 'array' or 'board', not {takes!r}")
    setting = World(rule=rule)
    if setting.grid.kind != "plane":
        if grid is not None:
            raise ValueError("give the grid either in the rule or as grid=, not both")
        grid = setting.grid
    _refuse_other_rules(setting.rule)
    form = takes or _guess_form(step, setting.rule, grid)
    task = _task(setting.rule, grid or ("plane" if form == "set" else "box"))
    _refuse_other_forms(form, task)
    report = _test(Student(step, form, task))
    if not report and is_under_pytest():
        # pytest shortens an object in a failed assertion, but shows all the test's output.
        print(report, file=sys.stderr)
    return report


def _refuse_other_rules(rule: Rule) -> None:
    with suppress(ValueError):  # a range rule has no table of 3×3 blocks
        rule.next_state(0)
        if rule.states == 2:
            return
    raise ValueError(
        f"check needs a rule with two states on the 3×3 neighborhood, which {rule} is not; "
        "first_difference checks a run under any rule"
    )


def _task(rule: Rule, grid: Grid | str) -> Task:
    if isinstance(grid, str) and grid.lower() in ("box", "torus"):
        return Task(rule, grid.lower(), None)
    whole = Grid(grid)
    if whole.kind == "plane":
        return Task(rule, "plane", None)
    if not (3 <= whole.width <= 128 and 3 <= whole.height <= 128):
        raise ValueError(f"check needs a grid with sides from 3 to 128, which {whole} is not")
    return Task(rule, whole.kind, whole)


def _refuse_other_forms(takes: str, task: Task) -> None:
    if takes != "set" and task.kind == "plane":
        raise ValueError("only a set can hold the plane; use grid='box' or grid='torus'")
    if takes == "set" and task.kind != "plane" and not task.fixed:
        raise ValueError(f"a set has no size, so give one, as in grid='{task.kind}:30x20'")
    if task.kind == "plane" and task.rule.next_state(0):
        raise ValueError(f"{task.rule} fills the plane at once; use a grid such as 'box:30x20'")


def _guess_form(step: Callable[[Any], object], rule: Rule, grid: Grid | str | None) -> str:
    """The first form that the function gets furthest with. Whether it is right plays no part, or a
    shallow copy of lists would pass as a good copy of an array."""
    task = _task(rule, grid or "box")
    if task.kind == "plane":
        return "set"

    def progress(takes: str) -> tuple[int, list[int]]:
        attempt = Student(step, takes, task).attempt(task.soup(Size(6, 6), 0))
        error = attempt.error
        is_scalar = "0-dimensional" in str(error)  # which is what NumPy makes of a set
        if is_scalar or isinstance(error, TypeError | AttributeError | ValueError):
            # The wrong form raises these, but so may a mistake further on.
            return 0, [call.tb_lasti for call in own_calls(error)]
        return {"exception": 1, "wrong-type": 2, "": 4}.get(attempt.mistake, 3), []

    return max(["lists", "array", "board", "set"] if grid else FORMS, key=progress)


def _test(student: Student) -> Report:
    task = student.task
    # Wrong cells teach more than a side effect does, so a side effect is reported only at the end.
    side_effect: tuple[Attempt, list[Hint]] | None = None
    previous: Attempt | None = None
    for count, case in enumerate(task.cases(), 1):
        attempt = student.attempt(case)
        if attempt.cells != task.answer(case):
            failure = _shrunk(student, attempt)
            return _failed(student, count, failure, hints_for(student, failure))
        if not side_effect and (hints := changed_argument(student, attempt)):
            problem = "its result is right, but it changed its argument"
            side_effect = replace(attempt, problem=problem), hints
        is_overwritten = previous and (
            student.cells_in(previous.result, previous.case.size) != previous.cells
        )
        if not side_effect and is_overwritten:
            problem = "its result is right, but it overwrote the result of the call before"
            side_effect = replace(attempt, problem=problem), [KEEPS_STATE]
        previous = attempt
    if side_effect:
        return _failed(student, count, *side_effect)
    return _test_a_run(student, count)


def _test_a_run(student: Student, count: int) -> Report:
    """Gives the function its own results, which may differ from our arguments in type or grid."""
    case, argument = student.task.soup(Size(9, 7), 1), None
    for _ in range(8):
        attempt, answer = student.attempt(case, argument), student.task.answer(case)
        count += 1
        if attempt.cells != answer:
            failure = student.attempt(case)
            if failure.cells != answer:
                failure = _shrunk(student, failure)
                return _failed(student, count, failure, hints_for(student, failure))
            text = (
                "It is right for one generation, but fails on its own result. Return what you were "
                "given: the same dtype for an array, and the same rule and grid for a Board."
            )
            return _failed(student, count, attempt, [Hint("own-result", text)])
        case, argument = replace(case, cells=answer), attempt.result
    return Report(True, (), count, f"{_name(student)} passes all {counted(count, 'case')}.", ())


def _shrunk(student: Student, failure: Attempt) -> Attempt:
    """The smallest attempt that fails in the same way."""
    while True:
        for case in student.task.smaller(failure.case):
            attempt = student.attempt(case)
            is_alike = (attempt.mistake, type(attempt.error)) == (
                failure.mistake,
                type(failure.error),
            )
            if is_alike and attempt.cells != student.task.answer(case):
                failure = attempt
                break
        else:
            return failure


def _name(student: Student) -> str:
    """Such as `step (lists, B3/S23, box)`."""
    name, task = getattr(student.step, "__name__", ""), student.task
    name = name if name.isidentifier() else "The function"
    return f"{name} ({student.takes}, {task.rule}, {task.fixed or task.kind})"


def _failed(student: Student, count: int, failure: Attempt, hints: list[Hint]) -> Report:
    case, found = failure.case, failure.cells
    comparison = Comparison(case, student.task.answer(case), found)
    problem = failure.problem or _wrong_cell(student, comparison)
    mistakes = [hint.mistake for hint in hints] or [failure.mistake or "wrong-cells"]
    return Report(
        passed=False,
        mistakes=tuple(dict.fromkeys(mistakes)),
        cases=count,
        summary=f"{_name(student)} fails: {problem}.",
        hints=tuple(hint.text for hint in hints),
        given=student.write(case),
        expected=student.write(replace(case, cells=comparison.expected)),
        found=None if found is None else student.write(replace(case, cells=found)),
        printed=failure.printed,
        _comparison=comparison,
    )


def _wrong_cell(student: Student, comparison: Comparison) -> str:
    case, cell = comparison.case, comparison.wrong_cells()[0]
    where = f"cell {cell}" if student.takes == "set" else f"row {cell[1]}, column {cell[0]}"
    if case.size and not case.size.holds(cell):
        return f"{where} is off the grid, but it is in the result"
    was_live, should_live = cell in case.cells, cell in comparison.expected
    fate = [["stay dead", "be born"], ["die", "survive"]][was_live][should_live]
    return (
        f"{where} was {'live' if was_live else 'dead'} with "
        f"{counted(student.task.live_neighbors(case, cell), 'neighbor')} and should {fate}"
    )
