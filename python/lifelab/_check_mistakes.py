"""Names the mistake behind a failure, from what the function does and never from its source."""

from itertools import product

from lifelab._check_cases import BITS, Case, Size
from lifelab._check_models import IN_PLACE, SWAPPED, Hint, is_on_border, matching_hints
from lifelab._check_student import FORMS, Attempt, Student

KEEPS_STATE = Hint(
    "keeps-state",
    "It keeps something from one call to the next. Look for a global variable or a default "
    "argument such as `new=[]` or `new=set()`, and create it inside the function instead.",
)
SQUARE_ONLY = Hint(
    "swapped",
    "It is right only on square boards. It swaps rows and columns somewhere, or uses one length "
    "for both.",
)
FIXED_SIZE = Hint(
    "fixed-size",
    "It seems to expect a board of one size. Take the size and the cells from the argument, not "
    'from a global variable. Or tell `check` the size, as in `grid="box:10x10"`.',
)


def hints_for(student: Student, failure: Attempt) -> list[Hint]:
    """The mistakes that explain `failure`, if any are known."""
    if failure.mistake == "no-return":
        printing = " Printing the result is not the same as returning it." * bool(failure.printed)
        text = f"It needs a `return` that gives back the next generation.{printing}"
        busy = student.attempt(student.task.soup(Size(6, 6), 0))
        if not busy.mistake:
            return [Hint("no-return", "Only some paths through the function reach a `return`.")]
        return [Hint("no-return", text), *changed_argument(student, busy)]
    if failure.mistake == "exception":
        return _exception_hints(student, failure)
    if failure.mistake == "swapped":
        return [SWAPPED]
    if failure.mistake == "wrong-shape":
        return _shape_hints(student, failure)
    if failure.mistake:
        return []
    if hints := changed_argument(student, failure):
        return hints
    rows = failure.result if student.takes == "lists" else []
    if len(set(map(id, rows))) < len(rows):
        text = (
            "The rows of its result are all the same list, as `[[0] * columns] * rows` makes "
            "them. Use `[[0] * columns for _ in range(rows)]`."
        )
        return [Hint("shared-rows", text)]
    return _wrong_cell_hints(student, failure)


def changed_argument(student: Student, attempt: Attempt) -> list[Hint]:
    if student.cells_in(attempt.argument, attempt.case.size) == attempt.case.cells:
        return []
    text = "It changes its argument in place. Leave the old generation alone, and build a new one."
    if attempt.cells not in (None, student.task.answer(attempt.case)):
        text += " Otherwise later cells see neighbors that have already changed."
    if (
        student.takes == "lists"
        and attempt.cells is not None
        and attempt.result is not attempt.argument
    ):
        if set(map(id, attempt.result)) & set(map(id, attempt.argument)):
            text += " `board.copy()` and `board[:]` share their rows with `board`: copy each row."
    elif attempt.result is attempt.argument:
        text += " `new = old` makes no copy."
    return [Hint("in-place", text)]


def _exception_hints(student: Student, failure: Attempt) -> list[Hint]:
    error, size = failure.error, failure.case.size
    assert error is not None and error.__traceback__
    if isinstance(error, TypeError) and not error.__traceback__.tb_next:
        text = (
            "`check` passes one argument. If your function needs more, wrap it, as in "
            "`check(lambda board: step(board, len(board), len(board[0])))`."
        )
        return [Hint("arguments", text)]
    if "changed size during iteration" in str(error):
        return [IN_PLACE]
    if isinstance(error, EOFError):
        return [Hint("exception", "It waits for input. Move `input()` out of the function.")]
    if "truth value of an array" in str(error):  # NumPy's own advice is wrong here
        text = (
            "`and`, `or`, `not` and `if` do not work cell by cell, nor do `any()` and `all()`. "
            "Use `&`, `|` and `~`, with each comparison in parentheses: `(a == 1) & (b > 1)`."
        )
        return [Hint("exception", text)]
    if size and size.rows != size.columns and _passes_squares(student):
        return [SQUARE_ONLY]
    if size and isinstance(error, IndexError):
        if min(size) < 3:
            return [Hint("off-the-board", "A board may have only one or two rows or columns.")]
        if not student.task.fixed and not student.attempt(_roomy(student)).error:
            return [FIXED_SIZE]
        text = "It reads or writes beyond an edge. The last index is one less than the length."
        return [Hint("off-the-board", text)]
    if not failure.case.cells and not student.attempt(student.task.soup(Size(5, 5), 0)).error:
        return [Hint("empty-world", "It fails when there are no live cells.")]
    if isinstance(error, TypeError | AttributeError):
        text = f"`check` gave it {FORMS[student.takes]}. For another form, pass `takes=`."
        return [Hint("exception", text)]
    return []


def _shape_hints(student: Student, failure: Attempt) -> list[Hint]:
    size = failure.case.size
    assert size
    rows = _rows_in(failure.result)
    if student.attempt(failure.case).result is failure.result:
        return [KEEPS_STATE]
    if size.rows != size.columns and _passes_squares(student):
        return [SQUARE_ONLY]
    if rows == 1 < size.rows:
        return [Hint("early-return", "Is its `return` indented too far, inside a loop?")]
    if (
        rows
        and not student.task.fixed
        and _rows_in(student.attempt(_roomy(student)).result) == rows
    ):
        return [FIXED_SIZE]
    return []


def _rows_in(result: object) -> int | None:
    shape = (len(result),) if isinstance(result, list | tuple) else getattr(result, "shape", ())
    return shape[0] if shape else None


def _roomy(student: Student) -> Case:
    """A board with room for any size that a function is likely to assume."""
    return student.task.soup(Size(128, 128), 0, density=0.01)


def _passes_squares(student: Student) -> bool:
    """Whether it is right on square boards, and wrong on wide ones or on tall ones."""

    def passes(size: Size) -> bool:
        return all(student.passes(student.task.soup(size, seed)) for seed in range(4))

    squares = (Size(side, side) for side in (1, 2, 3, 6) if side > 2 or student.task.kind == "box")
    return all(map(passes, squares)) and not (passes(Size(6, 4)) and passes(Size(4, 6)))


def _wrong_cell_hints(student: Student, failure: Attempt) -> list[Hint]:
    task = student.task
    samples = [failure]
    samples += [student.attempt(task.soup(Size(6, 6), seed, 0.3 + seed / 40)) for seed in range(12)]
    samples = [each for each in samples if each.cells is not None]
    again = student.attempt(failure.case)
    is_reused = again.result is failure.result and not isinstance(again.result, frozenset | tuple)
    if again.cells != failure.cells or is_reused:
        return [KEEPS_STATE]
    if all(each.cells == each.case.cells for each in samples):
        text = "It changes no cell. Does it return the old generation, or use `==` for `=`?"
        return [Hint("unchanged", text)]
    if all(each.cells == failure.cells for each in samples):
        text = "It returns the same cells whatever it is given. Does it use its argument?"
        if not failure.cells:
            text = (
                "It never returns a live cell. Does it use `==` for `=`, or `return` inside a loop?"
            )
            if student.takes == "array":
                text += " Or does it add arrays of bools? In NumPy, their sum is never more than 1."
        return [Hint("constant", text)]
    return matching_hints(student, samples) or _where_it_fails(student, samples)


def _where_it_fails(student: Student, samples: list[Attempt]) -> list[Hint]:
    """Weaker hints, for a function that fits no model."""
    task, case = student.task, samples[0].case
    if not task.fixed and (hints := _interior_hints(student)):
        return hints
    if case.size is None:
        left, top = (min((cell[axis] for cell in case.cells), default=2) for axis in (0, 1))
        if not student.passes(case.moved(2 - left, 2 - top)):
            return []
        text = (
            "It gets this pattern right in another place. The plane has no edges: coordinates "
            "can be negative, or very large."
        )
        return [Hint("bounded", text)]
    if case.size.rows != case.size.columns and _passes_squares(student):
        return [SQUARE_ONLY]
    padded = Case(case.moved(3, 3).cells, Size(case.size.columns + 6, case.size.rows + 6))
    if all(
        is_on_border(each.case, cell)
        for each in samples
        for cell in task.answer(each.case).symmetric_difference(each.cells or ())
    ) and (task.fixed or student.passes(padded)):
        return [Hint("edges", "It is right in the middle of a board, and wrong only at the edges.")]
    return []


def _interior_hints(student: Student) -> list[Hint]:
    """Away from the edges, a cell's fate must depend only on its own 3×3 block."""
    soup = student.task.soup(Size(10, 10), 0)
    roomy = Case(soup.cells, soup.size and Size(24, 24))
    results = [student.attempt(roomy.moved(x, y)).cells for x, y in ((4, 4), (9, 4), (4, 9))]
    first, right, down = (Case(cells or frozenset(), None) for cells in results)
    if None in results or first.cells == student.task.answer(roomy.moved(4, 4)):
        return []
    if not first == right.moved(-5, 0) == down.moved(0, -5):
        text = (
            "Its result depends on where the pattern is. Look for a row used as a column or an x "
            "used as a y, or for cells that change while it still needs their old states."
        )
        return [Hint("wrong-cells", text)]
    for x, y in product(range(10), repeat=2):
        block = sum(bit for (dx, dy), bit in BITS.items() if (x + dx, y + dy) in soup.cells)
        alone, centre = student.task.block(block, side=9)
        if (centre in (student.attempt(alone).cells or ())) != ((x + 4, y + 4) in first.cells):
            text = (
                "A cell's fate depends on more than its eight neighbors. Does a loop reach too "
                "far, or read cells that have already changed?"
            )
            return [Hint("wrong-neighbors", text)]
    return []
