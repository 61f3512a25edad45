"""`check` passes the right solutions in homework.py, and names the mistake in each wrong one."""

import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import homework
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from lifelab import Board, Rule, World, check, next_generation, run_batch

LIFE = [Rule().next_state(block) for block in range(512)]


@pytest.mark.parametrize(
    ("name", "takes", "options"),
    [
        ("right_set", "set", {}),
        ("right_set_by_bounds", "set", {}),
        ("right_lists", "lists", {}),
        ("right_lists_of_bools", "lists", {}),
        ("right_array", "array", {}),
        ("right_array_of_floats", "array", {}),
        ("right_board", "board", {}),
        ("right_board", "board", {"grid": "torus"}),
        ("right_board", "board", {"grid": "K6*,5"}),
        ("torus_array", "array", {"grid": "torus"}),
        ("torus_lists", "lists", {"grid": "torus"}),
        ("torus_set", "set", {"grid": "torus:8x6"}),
        ("torus_set", "set", {"rule": "B3/S23:T8,6"}),
        ("ten_by_ten", "lists", {"grid": "box:10x10"}),
        ("highlife_lists", "lists", {"rule": "HighLife"}),
    ],
)
def test_a_right_solution_passes_and_its_form_is_recognized(name, takes, options):
    report = check(getattr(homework, name), **options)
    assert report.passed is True and report and report.mistakes == ()
    assert f"({takes}, " in report.summary and report.cases > 150


@pytest.mark.parametrize(
    ("takes", "options"),
    [("set", {"rule": "B2-a/S12"}), ("set", {"rule": "B2/S34H"}), ("board", {"rule": "B03/S23"})],
)
def test_lifelab_passes_under_other_rules(takes, options):
    assert check(lambda cells: next_generation(cells, **options), takes, **options)


WRONG = [
    ("in_place", "lists", ["in-place"], "changes its argument in place"),
    ("shallow_copy", "lists", ["in-place"], "copy each row"),
    ("in_place_on_a_copy", "board", ["in-place"], "neighbors that have already changed"),
    ("copies_back", "array", ["in-place"], "result is right, but it changed its argument"),
    ("removes_while_looping", "set", ["in-place"], "RuntimeError"),
    ("no_return", "lists", ["no-return", "in-place"], "returned None"),
    ("only_prints", "set", ["no-return"], "Printing the result"),
    ("counts_itself", "lists", ["counts-itself"], "was live with 1 neighbor and should die"),
    ("set_counts_itself", "set", ["counts-itself"], "its own neighbor"),
    ("catches_index_error", "lists", ["negative-index"], "index -1"),
    ("two_mistakes", "lists", ["counts-itself", "negative-index"], "index -1"),
    ("slice_from_minus_one", "array", ["negative-index"], "slice that starts at -1"),
    ("torus_array", "array", ["wraps"], 'grid="torus"'),
    ("no_bounds_check", "lists", ["off-the-board"], "IndexError"),
    ("greater_than_zero", "lists", ["edges"], "`> 0` instead of `>= 0`"),
    ("pads_with_the_edge", "array", ["edges"], "counts cells on the edge again"),
    ("skips_the_border", "array", ["edges"], "skips the cells on the border"),
    ("transposed", "lists", ["swapped"], "swaps rows and columns"),
    ("rows_for_columns", "lists", ["swapped"], "rows and columns"),
    ("board_of_swapped_size", "board", ["swapped"], "rows and columns"),
    ("shared_rows", "lists", ["shared-rows"], "all the same list"),
    ("returns_in_the_loop", "lists", ["early-return"], "returned 1 row and 3 columns"),
    ("ten_by_ten", "lists", ["fixed-size"], "box:10x10"),
    ("returns_the_old_one", "lists", ["unchanged"], "was live with 0 neighbors and should die"),
    ("two_or_three", "lists", ["wrong-rule"], "B23/S23"),
    ("always_true_or", "lists", ["wrong-rule"], "B3/S012345678"),
    ("highlife_lists", "lists", ["wrong-rule"], "dead with 6 neighbors and should stay dead"),
    ("no_births", "set", ["wrong-rule"], "dead with 3 neighbors and should be born"),
    ("and_for_or", "set", ["wrong-neighbors"], "ignores the top, left, right and bottom neighbors"),
    ("short_range", "set", ["wrong-neighbors"], "ignores the top-left, top, top-right, left and"),
    ("mistyped_offset", "lists", ["wrong-neighbors"], "counts the bottom-left neighbor twice"),
    ("reaches_too_far", "set", ["wrong-neighbors"], "more than its eight neighbors"),
    ("x_for_y", "set", ["wrong-cells"], "an x used as a y"),
    ("forgets_one_bound", "lists", ["negative-index"], "Only the columns"),
    ("never_grows", "set", ["bounded"], "born outside"),
    ("no_negatives", "set", ["bounded"], "can be negative"),
    ("min_of_nothing", "set", ["empty-world"], "ValueError"),
    ("default_argument", "set", ["keeps-state"], "default argument"),
    ("appends_to_a_default", "lists", ["keeps-state"], "default argument"),
    ("global_counts", "set", ["keeps-state"], "global variable"),
    ("reuses_its_result", "set", ["keeps-state"], "overwrote the result"),
    ("adds_bools", "array", ["own-result"], "same dtype"),
    ("only_adds_bools", "array", ["constant"], "add arrays of bools"),
    ("or_between_arrays", "array", ["exception"], "Use `&`, `|` and `~`"),
    ("loops_over_a_list", "lists", ["exception"], "`for r in range(grid):`"),
    ("waits_for_enter", "lists", ["exception"], "Move `input()` out"),
    (
        "misspelled",
        "set",
        ["exception"],
        "in misspelled: `return {cell for cell in right_set(wrold)",
    ),
    ("returns_a_list", "set", ["wrong-type"], "returned a list instead of a set"),
    ("flat_list", "lists", ["wrong-type"], "row 0 of its result is an int"),
    ("returns_characters", "lists", ["wrong-type"], "is '.' instead of 0 or 1"),
    ("keeps_the_padding", "array", ["wrong-shape"], "returned 5 rows and 5 columns"),
    ("needs_the_size", "set", ["arguments"], "passes one argument"),
]


@pytest.mark.parametrize(("name", "takes", "mistakes", "words"), WRONG, ids=[w[0] for w in WRONG])
def test_a_wrong_solution_gets_its_diagnosis(name, takes, mistakes, words):
    report = check(getattr(homework, name))
    assert report.passed is False and not report
    assert list(report.mistakes) == mistakes, str(report)
    assert f"({takes}, " in report.summary
    assert words in " ".join([report.summary, *report.hints])
    assert len(str(report).splitlines()) < 25
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


def test_a_box_is_no_torus():
    assert check(homework.right_lists, "lists", grid="torus").mistakes == ("no-wrap",)


def test_the_case_is_small_and_can_be_run_again():
    report = check(homework.highlife_lists, "lists")
    assert np.shape(report.given) == (3, 3) and np.sum(report.given) == 6
    assert homework.highlife_lists(report.given) == report.found != report.expected
    assert report.expected == np.asarray(next_generation(Board(report.given))).tolist()


def test_the_words_and_the_pictures_agree():
    report = check(homework.slice_from_minus_one)
    assert report.summary.endswith("row 1, column 0 was dead with 3 neighbors and should be born.")
    assert str(report).split("\n\n")[1].splitlines() == [
        "Given       Expected    Returned",
        "  0 1 2       0 1 2       0 1 2",
        "0 . @ .     0 . . .     0 . . .",
        "1 . @ .     1 @ @ @     1 - @ @",
        "2 . @ .     2 . . .     2 . . .",
        "@ live   . dead   - missing   + extra",
    ]
    squares = re.findall(r'title="(\w+)"', report._repr_html_())
    assert squares[18:27] == [*["dead"] * 3, "missing", "live", "live", *["dead"] * 3]


@pytest.mark.parametrize("block", [0, 1, 16, 170, 273, 341, 495, 510, 511])
@pytest.mark.parametrize("grid", ["box", "torus", "box:10x7"])
def test_one_wrong_neighborhood_in_512_fails(block, grid):
    rule = Rule.from_table([state != (bits == block) for bits, state in enumerate(LIFE)])
    assert not check(lambda board: run_batch(board, 1, rule=rule, grid=grid), "array", grid=grid)


@pytest.mark.parametrize("corner", [(0, 0), (0, -1), (-1, 0), (-1, -1)])
def test_one_wrong_corner_fails(corner):
    def step(board):
        new = homework.right_array(board)
        new[corner] &= board[corner] == 1
        return new

    assert check(step, "array").mistakes == ("edges",)


def test_a_solution_with_limits_fails():
    def on_small_boards(board):
        return homework.right_array(board) & (board.shape[1] <= 256)

    def near_the_origin(world):
        return {(x, y) for x, y in homework.right_set(world) if abs(x) < 5000}

    assert np.shape(check(on_small_boards, "array").given) == (3, 257)
    report = check(near_the_origin, "set")
    assert report.mistakes == ("bounded",) and len(report.given) == 3
    assert len(str(report).splitlines()) < 25


def test_a_large_board_is_drawn_without_its_empty_rows_and_columns():
    report = check(homework.catches_index_error, "lists", grid="box:40x30")
    pictures = str(report).split("\n\n")[1].splitlines()
    assert len(pictures) < 12 and pictures[-1].startswith("Some rows or columns are left out")
    given = [line[: pictures[0].index("Expected")] for line in pictures[2:-2]]
    assert "".join(given).count("@") == np.sum(report.given) == 3


def test_cells_off_a_finite_grid():
    report = check(homework.right_set, "set", grid="box:5x4")
    assert "is off the grid" in report.summary


def test_printing_is_hidden_but_for_the_failing_case(capsys):
    def chatty(grid, step):
        for _ in range(50):
            print("grid is", grid)
            print("<b>oops", file=sys.stderr)
        return step(grid)

    assert check(lambda grid: chatty(grid, homework.right_lists), "lists")
    assert capsys.readouterr() == ("", "")
    report = check(lambda grid: chatty(grid, homework.two_or_three), "lists")
    assert capsys.readouterr() == ("", f"{report}\n")
    assert str(report).count(f"grid is {report.given}") == 4
    assert "&lt;b&gt;oops" in report._repr_html_()


def test_a_notebook_shows_only_the_report(tmp_path):
    source = """
import logging
from lifelab import check
logging.basicConfig()
def step(board):
    logging.warning("stepping")
    display(board.shape)
    print(board)
    return board
check(step, "board")"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (output,) = notebook.cells[0].outputs
    assert all(word in output.data["text/html"] for word in ("Expected", "missing", "extra"))
    assert "+ extra" in output.data["text/plain"]


def test_exit_is_a_failure_and_ctrl_c_is_not():
    def interrupted(world):
        raise KeyboardInterrupt

    assert "SystemExit" in check(lambda world: sys.exit(0)).summary
    with pytest.raises(KeyboardInterrupt):
        check(interrupted)


def test_pytest_shows_the_report_and_collects_none_of_our_names(tmp_path):
    (tmp_path / "test_it.py").write_text("""
from lifelab import *
from homework import counts_itself, right_set
def test_right(): assert check(right_set)
def test_report(): assert check(counts_itself)
def test_passed(): assert check(counts_itself).passed
""")
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    output = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    ).stdout
    assert "2 failed, 1 passed in" in output
    assert output.count(str(check(homework.counts_itself))) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"takes": "dict"}, "takes must be"),
        ({"rule": "/2/3"}, "two states"),
        ({"rule": "Bosco"}, "two states"),
        ({"rule": "R1,C2,S2,B3,NW123101211"}, "two states"),
        ({"rule": "B03/S23", "takes": "set"}, "fills the plane"),
        ({"grid": "torus", "takes": "set"}, "torus:30x20"),
        ({"grid": "plane", "takes": "lists"}, "only a set"),
        ({"grid": "T0,20"}, "sides from 3 to 128"),
        ({"grid": "box:5000x5000"}, "sides from 3 to 128"),
        ({"grid": "box", "rule": "B3/S23:T8,8"}, "not both"),
    ],
)
def test_what_cannot_be_checked_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        check(homework.right_set, **options)


def test_a_result_is_no_function():
    with pytest.raises(TypeError, match="without calling it"):
        check(homework.right_set(World()))
