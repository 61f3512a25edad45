import gzip
import os
import re
import shlex
from pathlib import Path

import pytest
from command import cells, lifelab, refusal, report

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_run_prints_a_summary():
    result = lifelab("run", "acorn", "-g", 5206)
    assert result.stdout.startswith(
        "Generation 5206, Population 633\nBounds 2325x2497 at (-1123, -1247)\n"
    )
    assert result.stderr == ""


def test_json_has_strings_for_what_can_be_vast():
    result = report("run", "glider", "-g", "1e30")
    far = str(25 * 10**28)
    assert result["generation"] == str(10**30)
    assert result["population"] == "5"
    assert result["bounds"] == {"x": far, "y": far, "width": "3", "height": "3"}
    assert (result["rule"], result["engine"]) == ("B3/S23", "hashlife")
    assert set(result["seconds"]) == {"load", "step"}
    assert f"lifelab {result['version']} " in lifelab("--version").stdout
    assert report("run", "diehard", "-g", 130)["bounds"] is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1_000", 1000),
        ("1,000", 1000),
        ("1e6", 10**6),
        ("2.5E3", 2500),
        ("2^64", 2**64),
        ("2**64", 2**64),
        ("010", 10),
    ],
)
def test_generations_in_any_spelling(typed, meant):
    assert report("run", "blinker", "-g", typed)["generation"] == str(meant)


def test_a_pattern_can_be_named_in_every_way():
    Path("file").write_bytes(gzip.compress(b".O\n..O\nOOO\n"))
    for pattern in [
        "file",
        "glider",
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "xq4_456",
        "-",
    ]:
        assert cells(pattern, "-g", 0, input="bo$2bo$3o!") == GLIDER
    Path("glider").write_text("o!")
    assert cells("glider", "-g", 0) == {(0, 0)}


def test_every_prints_csv_up_to_the_last_generation():
    assert lifelab("run", "glider", "-g", 10, "--every", 4).stdout.splitlines() == [
        "generation,population,x,y,width,height",
        "0,5,0,0,3,3",
        "4,5,1,1,3,3",
        "8,5,2,2,3,3",
        "10,5,2,3,3,3",
    ]
    assert lifelab("run", "o!", "-g", 1, "--every", 1).stdout.endswith("\n1,0,,,0,0\n")


def test_a_drawn_seed_is_reported_and_gives_the_same_cells():
    first = report("run", "--random", "40x30", "--density", "30%", "-g", 0, "-o", "a.rle")
    assert cells("--random", "40x30", "--density", 0.3, "--seed", first["seed"], "-g", 0) == cells(
        "a.rle", "-g", 0
    )
    assert "--seed" in lifelab("show", "--random", "4x4").stderr


def test_rule_and_grid_override_the_file():
    Path("a.rle").write_text("x = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!")
    for flags, rule in [
        ("--rule HighLife", "B36/S23:T10,8"),
        ("--grid plane", "B3/S23"),
        ("--grid box:20x9", "B3/S23:P20,9"),
        ("--grid box", "B3/S23:P10,8"),
        ("--rule B2/S:K6*,6", "B2/S:K6*,6"),
    ]:
        assert report("run", "a.rle", "-g", 1, *flags.split())["rule"] == rule


def test_a_bare_grid_takes_the_size_of_the_drawing():
    Path("a.cells").write_text(".O...\n.....\n")
    assert lifelab("show", "a.cells", "--grid", "box").stdout.splitlines()[1:] == [
        ". @ . . .",
        ". . . . .",
    ]
    sparse = report("run", "--random", "9x6", "--density", 0.02, "--grid", "torus", "-g", 0)
    assert sparse["rule"] == "B3/S23:T9,6"


def test_the_summary_says_when_the_background_is_live():
    assert "background is live" in lifelab("run", "glider", "--rule", "B03/S23", "-g", 1).stdout
    assert report("run", "glider", "--rule", "B03/S23", "-g", 2)["background"] == "dead"


def test_show_prints_a_picture():
    assert lifelab("show", "blinker", "-g", 1, "--window", "0,-1,3,3").stdout == (
        "Generation 1, Population 3\n. @ .\n. @ .\n. @ .\n"
    )
    assert report("show", "glider")["rows"] == [".@.", "..@", "@@@"]


def test_show_scales_down_what_is_too_large():
    result = lifelab("show", "o1000000000000bo!")
    assert re.fullmatch(r"@ (\. ){100,254}@", result.stdout.splitlines()[1])
    assert "scaled down" in result.stderr


def test_convert_crops_turns_flips_and_moves_in_that_order():
    flags = ["--window", "0,1,3,2", "--rotate", 90, "--flip", "y", "--move", "-10,5"]
    lifelab("convert", "glider", "a.mc.gz", *flags)
    assert cells("a.mc.gz", "-g", 0) == {(-10, 6), (-9, 6), (-10, 7), (-10, 8)}
    assert lifelab("convert", "a.mc.gz", "-", "--to", "cells").stdout.startswith("!Name: glider\n")


def test_quiet_silences_warnings():
    assert "second pattern" in lifelab("run", "3o! 2o!", "-g", 1).stderr
    assert lifelab("run", "3o! 2o!", "-g", 1, "--quiet").stderr == ""


def test_list_names_patterns_that_run():
    names = [line.split()[0] for line in lifelab("list").stdout.splitlines()]
    assert names == [pattern["name"] for pattern in report("list")["patterns"]]
    assert {"blinker", "r-pentomino", "zoo", "gosper-gun"} <= set(names)


def test_the_instruction_set_can_be_forced():
    assert "(portable)" in lifelab("--version", env=os.environ | {"LIFELAB_ISA": "portable"}).stdout
    assert "LIFELAB_ISA" in refusal(
        "run", "glider", "-g", 1, env=os.environ | {"LIFELAB_ISA": "mmx"}
    )


@pytest.mark.parametrize(
    "command", ["run", "show", "animate", "plot", "play", "convert", "identify", "census", "list"]
)
def test_the_examples_in_the_help_work(command):
    examples = re.findall(r"^  lifelab (.*)", lifelab(command, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        lifelab(*shlex.split(example))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run -g 1", "pattern is missing"),
        ("run glider -g -1", "whole number"),
        ("run glider -g 1,5", "whole number"),
        ("run glider -g 1.5", "whole number"),
        ("run glider -g 9^9^9", "whole number"),
        ("run glider -g 2^99999999999", "limit"),
        ("run glider -g 1 --every 0", "--every"),
        ("run glider -g 1 --thread 2", "did you mean --threads?"),
        ("run glider -g 1 --engine quick", "choose auto"),
        ("run glider -g 1 --rule B9/S", "9 neighbors"),
        ("run glider -g 1 --grid torus:0x5", "at least 1"),
        ("run glider -g 1 --memory lots", "--memory"),
        ("run glider -g 1 -o a.doc", "extension"),
        ("run glider -g 1 --seed 3", "--random"),
        ("run glider --random 4x4 -g 1", "not both"),
        ("run glider blinker -g 1", "unexpected argument 'blinker'"),
        ("run --random 4x4 --density 2 -g 1", "--density"),
        ("show glider --window 1,2,3", "--window"),
        ("run glider --trials 3", "--random"),
        ("run --random 8x8 --trials 3 --every 2", "--every"),
        ("run --random 8x8 --trials 3 --density 0.1,,0.2", "--density"),
        ("run --random 8x8 --trials 3 -o a.rle", ".csv"),
        ("identify", "pattern is missing"),
        ("census glider --soups 5", "--soups"),
        ("census --soups 5 --grid torus:8x8", "plane"),
        ("census --soups 5 --rule B3/S23:T8,8", "plane"),
        ("census --soups 2^70", "too large"),
        ("census --soups 5 --checkpoint a", "--seed"),
        ("census --soups 5 --seed s --checkpoint a.csv -o a.csv", "file of its own"),
        ("convert glider", "output is missing"),
        ("rnu glider", "did you mean run?"),
    ],
)
def test_bad_usage_exits_with_2(line, cause):
    assert cause in refusal(*line.split(), status=2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run gilder -g 1", "did you mean glider?"),
        ("run missing.rle -g 1", "missing.rle: No such file"),
        ("run . -g 1", "Is a directory"),
        ("run glider -g 1 --engine dense", "only finite grids"),
        ("run pulsar -g 1 --grid box:5x5", "13 wide but the grid is only 5"),
        ("run acorn --rule B2/S -g 1e99 -o missing/a.rle", "cannot write missing/a.rle"),
        ("run gosper-gun -g 1e14 -o a.rle", "macrocell"),
        ("convert glider /dev/full --to rle", "No space left"),
    ],
)
def test_bad_input_exits_with_1(line, cause):
    assert cause in refusal(*line.split())
    assert not list(Path().iterdir())


def test_bad_input_leaves_the_output_alone():
    Path("bad.rle").write_text("x = 3, y = 3\nbo$2b?o!")
    Path("out.rle").write_text("old")
    assert "bad.rle, line 2, column 6" in refusal("convert", "bad.rle", "out.rle")
    assert Path("out.rle").read_text() == "old"


def test_a_given_rule_replaces_an_unknown_one():
    Path("odd.rle").write_text("x = 3, y = 1, rule = OddTable:T8,8\n3o!")
    assert "OddTable" in refusal("run", "odd.rle", "-g", 0)
    result = report("run", "odd.rle", "-g", 0, "--rule", "HighLife")
    assert (result["rule"], result["population"]) == ("B36/S23:T8,8", "3")


@pytest.mark.parametrize(
    "text", ["x = 3, y = 1, rule = /2/3\nA.B!", "[M2]\n#R WireWorld\n1 0 1 2 3\n"]
)
def test_a_given_rule_does_not_turn_other_states_into_live_cells(text):
    Path("states").write_text(text)
    assert "state" in refusal("run", "states", "-g", 0, "--rule", "Life")


def test_json_escapes_control_characters_beyond_ascii():
    Path("a\x9bb.rle").write_text("2o$2o!")
    output = lifelab("identify", "a\x9bb.rle", "--json").stdout
    assert output.isascii()
    assert "a\\u009bb.rle" in output
