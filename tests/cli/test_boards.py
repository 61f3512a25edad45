"""Boards as students' programs write them read as meant, or get a message that names the cause."""

import csv
import itertools
import json
import os
import random
import subprocess
from pathlib import Path

import manual
import pytest
from command import lifelab, refusal, report, words

DATA = Path(__file__).parents[1] / "data"
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
LIVE_CELLS = dict.fromkeys(["history.rle", "life-super.rle"], ("--rule", "Life"))
with (DATA / "boards-expected.tsv").open() as table:
    SAMPLES = list(csv.reader(table, delimiter="\t"))[1:]
with (DATA / "forms-expected.tsv").open() as table:
    FORMS = [row[:5] for row in csv.reader(table, delimiter="\t")][1:]


def read(text, *options):
    """The cells, or None if the file is refused, and the messages."""
    command = words(["convert", "-", "-", "--to", "life106", *options])
    data = text.encode() if isinstance(text, str) else text
    result = subprocess.run(command, input=data, capture_output=True, timeout=120)
    assert result.returncode in {0, 1}, result.stderr
    cells = {tuple(map(int, line.split())) for line in result.stdout.splitlines()[1:]}
    return (None if result.returncode else cells), result.stderr.decode()


def at_origin(cells):
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


@pytest.mark.parametrize(("file", "outcome", "word", "pairs"), SAMPLES)
def test_the_samples(file, outcome, word, pairs):
    cells, messages = read((DATA / "boards" / file).read_bytes(), *LIVE_CELLS.get(file, ()))
    assert (cells is None) == (outcome == "refused") or outcome == "either"
    if cells is None or outcome == "warns":
        assert word in messages
    else:
        assert at_origin(cells) == at_origin({tuple(map(int, p.split(","))) for p in pairs.split()})


@pytest.mark.parametrize(("file", "options", "generations", "outcome", "population"), FORMS)
def test_the_forms(file, options, generations, outcome, population):
    command = ["run", DATA / "forms" / file, *options.split(), "-g", generations]
    if outcome == "reads":
        assert report(*command)["population"] == population
    else:
        causes = {
            "bang-rows.txt": "'!' starts a comment",
            "no-rule.rle": "no rule is named",
            "second-numbers.txt": "not as long as the first",
            "wire-marks.txt": "draw cells with the marks . A B C",
        }
        assert causes[file] in refusal(*command)


def test_the_manuals_examples_are_gliders():
    examples = [text for page in manual.PAGES for text in manual.blocks(page, "life")]
    assert examples
    for text in examples:
        cells, messages = read(text)
        assert (at_origin(cells), messages) == (GLIDER, ""), text


def soup(width, height):
    dice = random.Random(f"{width}x{height}")
    rows = [[int(dice.random() < 0.4) for _ in range(width)] for _ in range(height)]
    rows[-1][-1], rows[-1][0] = 1, 0
    return rows, {(x, y) for y, row in enumerate(rows) for x, live in enumerate(row) if live}


def drawn(rows, marks, gap):
    return [gap.join(marks[cell] for cell in row) for row in rows]


SIZES = [(3, 3), (4, 7), (10, 10), (11, 10), (100, 5), (10, 300)]
MARKS = ["01", ".O", ".0", "-X", ".#", "0#", "_*", ".+", "·●", "□■", "bo", "02", ".👾", "~#", "~O"]


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_any_two_marks_under_any_size_line(width, height, gap):
    rows, cells = soup(width, height)
    sizes = ["", "{w} {h}\n", "{h} {w}\n", "{h}\n{w}\n", "{w},{h}\n\n", "{w}x{h}\n", "n = {w}\n"]
    pairs = list(itertools.product(MARKS, sizes))
    # A sanitized program is slow to start, so there each shape of board takes a share of the pairs.
    if "LIFELAB_SANITIZED" in os.environ:
        pairs = pairs[SIZES.index((width, height)) :: len(SIZES)]
    for marks, size in pairs:
        text = size.format(w=width, h=height) + "\n".join(drawn(rows, marks, gap))
        assert read(text) == (cells, ""), text


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.parametrize("marks", ["01", ("False", "True"), ("0.", "1."), ("0", "255")])
def test_tables_and_lists(width, height, marks):
    rows, cells = soup(width, height)
    spaced, commas = drawn(rows, marks, " "), drawn(rows, marks, ",")
    numbers = [str(x) for x in range(width)]
    names = [f'"V{x + 1}"' for x in range(width)]
    for lines in [
        spaced,
        ["," + ",".join(numbers), *(f"{y},{row}" for y, row in enumerate(commas))],
        [",".join(numbers), *commas],
        ["   " + " ".join(numbers), *(f"{y}  {row}" for y, row in enumerate(spaced))],
        ['"",' + ",".join(names), *(f'"{y + 1}",{row}' for y, row in enumerate(commas))],
        [" ".join(names), *(f'"{y + 1}" {row}' for y, row in enumerate(spaced))],
        [
            "     " + " ".join(f"[,{x + 1}]" for x in range(width)),
            *(f"[{y + 1},] {row}" for y, row in enumerate(spaced)),
        ],
        ["[[" + "]\n [".join(spaced) + "]]"],
        ["array([[" + "],\n       [".join(commas) + "]], dtype=uint8)"],
        ["board = [  # the start", *(f"    [{row}]," for row in commas), "]"],
        [f"int board[{height}][{width}] = {{", *(f"  {{{row}}}, // a row" for row in commas), "};"],
        [f"[{row}]" for row in commas],
        ["A = [" + "; ".join(spaced) + "];"],
    ]:
        assert read("\n".join(lines)) == (cells, ""), lines


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_what_python_prints(width, height):
    rows, cells = soup(width, height)
    for text in [
        json.dumps(rows, indent=2),
        json.dumps({"width": width, "size": [width, height], "cells": rows, "name": "a soup"}),
        json.dumps([[bool(cell) for cell in row] for row in rows]),
        json.dumps(drawn(rows, ".#", ""), indent=1),
        json.dumps([{"y": y, "x": x} for x, y in cells]),
        json.dumps(sorted(cells)),
        str([[" *"[cell] for cell in row] for row in rows]),
        str(tuple(map(tuple, rows))),
        str(frozenset(cells)),
        "\n".join(map(str, cells)),
        "row,col\n" + "".join(f"{y},{x}\n" for x, y in cells),
        "x,y,alive\n"
        + "".join(f"{x},{y},{(x, y) in cells}\n" for x in range(width) for y in range(height)),
        "   x  y\n" + "".join(f"{i}  {x}  {y}\n" for i, (x, y) in enumerate(cells)),
    ]:
        assert read(text) == (cells, ""), text


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Bee\n.O.\n..O\nOOO", "text before"),
        ("9 9\n5\n1 0\n2 1\n0 2\n1 2\n2 2", "before line 3"),
        ("####\n.O.\n..O\nOOO", "line 1: the line is read as a comment"),
        ("Glider(1970)\n.O.\n..O\nOOO", "text before"),
        ("a = [[0,1,0],[0,0,1],[1,1,1]]\nb = [[1,1,1]]", "line 2: a second pattern"),
        ("[[[0,1,0],[0,0,1],[1,1,1]], [[1,1,1]]]", "second pattern"),
        ("#MCell 4.20\n#L .A$..A$3A\n#MCell 4.20\n#L 3A", "line 3: a second pattern"),
        ('{"steps": 4, "cells": [[0,1,0],[0,0,1],[1,1,1]]}', "'steps' is ignored"),
    ],
)
def test_what_is_skipped_is_named(text, warning):
    cells, messages = read(text)
    assert cells == GLIDER
    assert warning in messages


@pytest.mark.parametrize(
    ("text", "cause", "form", "cells"),
    [
        ("0 1\n1 0\n1 1", "--read-as pairs", "pairs", {(0, 1), (1, 0), (1, 1)}),
        ("0,1\n1,0\n1,1", "--read-as pairs", "pairs", {(0, 1), (1, 0), (1, 1)}),
        ("0 1\n1 0\n1 1", "--read-as board", "board", {(1, 0), (0, 1), (0, 2), (1, 2)}),
        ("0,1\n1,0\n1,1", "--read-as board", "board", {(1, 0), (0, 1), (0, 2), (1, 2)}),
        ("[[0, 1], [1, 1]]", "x and y", "pairs", {(0, 1), (1, 1)}),
        ("[[0, 1], [1, 1]]", "rows of a board", "board", {(1, 0), (0, 1), (1, 1)}),
        ("9 9\n1 0\n2 1", "a cell or the size", "pairs", {(9, 9), (1, 0), (2, 1)}),
        ("OXO\nOOX\nXXX", "either of the marks", "board:X", GLIDER),
        ("XOX\nXXO\nOOO", "either of the marks", "board:O", GLIDER),
        ("121\n112\n222", "either of the marks", "board:2", GLIDER),
        ("+ # +\n+ + #\n# # #", "either of the marks", "board:#", GLIDER),
        ("-.-\n--.\n...", "either of the marks", "board:.", GLIDER),
        (".#.\n..O\nOOO", "both be live", "board", GLIDER),
        (".O0\n..O\nOOO", "both be dead", "board", GLIDER),
        ("5 5\n.O.\n..O\nOOO", "line 1: the numbers before the board", "board", GLIDER),
        ("3 3\n0 0 0 1", "4 wide and 1 high", "board", {(3, 0)}),
        ("01\n001\n111", "line 2: the row is not as long", "board", GLIDER),
        ("010\n\n001", "blank lines", "board", {(1, 0), (2, 2)}),
        ("---\n  *\n *\n---", "indented unevenly", "board", {(0, 1), (0, 2)}),
        ("  *\n* *", "padding or dead cells", "board", {(2, 0), (0, 1), (2, 1)}),
        ("0,1,0\n0,0,1\n\n1,1,1", "line 4: the row could start another", "board", GLIDER),
        ("[0,1,0]\n[0,0,1]\n\n[1,1,1]", "line 4: the row could start another", "board", GLIDER),
        (".*.\n..*\n# Gen 1\n***", "line 4: the row could start another", "board", GLIDER),
    ],
)
def test_a_guess_is_refused_until_the_user_says_what_is_meant(text, cause, form, cells):
    refused, messages = read(text)
    assert refused is None
    assert cause in messages
    assert read(text, "--read-as", form) == (cells, "")


@pytest.mark.parametrize(
    "text",
    [
        "0 2 1\n2 0 0\n1 0 2",
        "021\n200\n102",
        "3 3\n.21\n2..\n1.2",
        "0,2,1\n2,0,0\n1,0,2",
        "[[0, 2, 1], [2, 0, 0], [1, 0, 2]]",
        ".,B,A\nB,.,.\nA,.,B",
        "x,y,state\n1,0,2\n2,0,1\n0,1,2\n1,1,0\n0,2,1\n2,2,2",
    ],
)
def test_digits_are_states_under_a_rule_that_has_them(text):
    result = lifelab("convert", "-", "-", "--rule", "/2/3", "--to", "rle", input=text)
    assert (result.stdout.splitlines()[-1], result.stderr) == (".BA$B$A.B!", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1 2\n2 0 0\n1 0 2", "labels or a row"),
        ("0 2\n2 1\n1 1", "x and y"),
        ("0 3 1\n1 0 0", "state 3"),
        (".2@\n2..", "'@' is not a state"),
        ("~@~\n@~~", "either of the marks"),
        ("x,y,state\n0,0,1\n0,0,2", "listed twice"),
    ],
)
def test_doubtful_states_are_refused(text, cause):
    assert cause in refusal("run", "-", "--rule", "/2/3", "-g", 0, input=text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("*#*\n**#\n###", "either of the marks"),
        (".-.\n..-\n---", "either of the marks"),
        ("011\n120\n001\n111", "'2' is neither"),
        (".!.\n..!", "starts a comment"),
        ("0 1 0\n# 1 1 1\n0 0 1\n1 1 1", "line 2: the line could be a row or a comment"),
        ("#.#\n.O.\n..O", "line 1: the line could be a row or a comment"),
        ("3\nbo$2bo$3o!", "count of the first run"),
        ("   \n  0\n", "would be dead"),
        ("|.O.|\n|..O|\n|OOO|\n", "border"),
        ("2 1 1\n3 2 1\n1 3 1\n2 3 1\n3 3 1\n", "neither a live mark"),
        ("[[null, 1, 0], [0, 0, 1]]", "'null' is neither"),
        ("|.O.|\n|..O|", "'|'"),
        ("[[0 1 ... 0]\n [1 1 ... 0]]", "left out"),
        ("[0, 1, 0, 0, 0, 1, 1, 1, 1]", "flat"),
        ("[[0, 1, 0],\n [0, 0, 1],", "cut short"),
        ("[(1, 0), (2, 1), (0, 2, 1)]", "pairs"),
        ('{"x": [1, 2], "y": [0, 1]}', "not at the same level"),
        ("{(1, 0): True, (2, 1): False}", "outside the rows"),
        ("#Life 1.06\n#P 0 0\n0 0\n#P 9 9\n0 0", "line 4: a position"),
        ("#Life 1.05\n#P\n**\n#I block 4 4", "line 4: #I"),
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L AD", "4 states"),
        ("#MCell 4.20\n#GAME Margolus\n#L A", "'Margolus'"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    cells, messages = read(text)
    assert cells is None
    assert cause in messages


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("5\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER),
        (" 0\n  0\n000", GLIDER),
        ("FTF\nFFT\nTTT", GLIDER),
        ("  012\n0 .O.\n1 ..O\n2 OOO", GLIDER),
        ("0 0 1 0\n1 0 0 1\n2 1 1 1", GLIDER),
        ("3 3 100\n010\n001\n111", GLIDER),
        ("3\n3\nbo$2bo$3o!", GLIDER),
        ("1,0\n2,1\n0,2\n1,2\n2,2", GLIDER),
        ("!Name: two dots\n.O\n\nO.", {(1, 0), (0, 2)}),
        ("0 0 0\n0 0 0", set()),
        ("3 2\n###\n#..", {(0, 0), (1, 0), (2, 0), (0, 1)}),
        ("2 2\n1 1\n1 1", {(0, 0), (1, 0), (0, 1), (1, 1)}),
        (",0,1\n0,1,1\n1,0,1", {(0, 0), (1, 0), (1, 1)}),
        (",,,\n,0.0,1.0,\n,,,\n0.0,1,1,\n1.0,0,1,", {(0, 0), (1, 0), (1, 1)}),
        ("dead or alive\n.O.\n..O\nOOO", GLIDER),
        ("[(0, 1), (1, 1)]", {(0, 1), (1, 1)}),
        ("[[0, 0, 1], [], [1, 0, 0]]", {(2, 0), (0, 2)}),
    ],
)
def test_small_boards(text, cells):
    assert read(text)[0] == cells


def test_read_as_is_held_against_the_file():
    assert "not a pair" in read("[[0, 1, 0], [0, 0, 1]]", "--read-as", "pairs")[1]
    assert "no mark 'X'" in read("OOO", "--read-as", "board:X")[1]


def test_a_size_line_is_no_part_of_the_board():
    Path("board.txt").write_text("10\n10\n" + "0000000000\n" * 9 + "0000000111\n")
    assert report("run", "board.txt", "--grid", "torus", "-g", 0)["rule"] == "B3/S23:T10,10"


@pytest.mark.parametrize(
    ("x", "warns"), [(2**31 - 3, False), (2**31 - 2, True), (-(2**31), False), (-(2**31) - 1, True)]
)
def test_rle_warns_of_a_position_that_golly_misplaces(x, warns):
    Path("far.rle").write_text(f"#CXRLE Pos={x},0\nx = 3, y = 1\n3o!\n")
    assert ("2^31" in lifelab("convert", "far.rle", "out.rle").stderr) == warns
    assert lifelab("convert", "far.rle", "out.mc").stderr == ""


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1 2\n1 1\n1 0\n", {(1, 0), (1, 1), (1, 2)}),
        ("1 2\n2 3\n3 1\n3 2\n3 3\n", {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}),
        ("1,2\n2,2\n3,2\n", {(1, 2), (2, 2), (3, 2)}),
        ("10,10\n10,11\n11,10\n", {(10, 10), (10, 11), (11, 10)}),
        ("{(np.int64(1), np.int64(2)), (np.int64(2), np.int64(3))}", {(1, 2), (2, 3)}),
        ("~~~\n~*~\n~~~\n~~*\n", {(1, 1), (2, 3)}),
        ("~~~~O\n~O~~~\n", {(4, 0), (1, 1)}),
        ("~~~text\n.O.\n..O\nOOO\n~~~\nAs you see.\n", GLIDER),
        ("1 010\n2 001\n3 111\n", GLIDER),
        ("(3, 3)\n0 1 0\n0 0 1\n1 1 1\n", GLIDER),
        ("3 3 0\n010\n001\n111\n", GLIDER),
        ("3*3\n010\n001\n111\n", GLIDER),
    ],
)
def test_lines_that_look_like_something_else(text, cells):
    assert read(text)[0] == cells
