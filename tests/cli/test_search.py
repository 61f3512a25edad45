"""The `search` command: its answers, its output, its limits and its checkpoint."""

import json
import signal
from pathlib import Path

import pytest
from command import lifelab, refusal, report, start

ENDLESS = ["search", "spaceship", "--speed", "c/19", "--width", 7, "--symmetry", "none"]
STILL_LIFES = ["search", "still-life", "--all", "--cells"]


def apgcodes(result):
    return sorted(pattern["apgcode"] for pattern in result["patterns"])


def test_a_find_can_be_piped():
    result = lifelab("search", "spaceship", "--speed", "2c/4")
    assert result.stderr.endswith("Found lightweight spaceship, with 9 cells\n")
    assert report("identify", "-", input=result.stdout)["apgcode"] == "xq4_6frc"


def test_widths_and_symmetries_are_tried_cheapest_first():
    result = report("search", "spaceship", "--speed", "c/3", "--width", 3)
    assert (result["found"], result["count"], result["patterns"]) == (False, 0, [])
    assert result["space"] == "period-3 c/3 spaceship up to 3 cells wide in B3/S23"
    tried = [space.split("up to ")[1].split(" in ")[0] for space in result["earlier_spaces"]]
    assert [(int(space[0]), space.partition(" with ")[2]) for space in tried] == [
        (1, "odd symmetry"),
        (2, "even symmetry"),
        (1, ""),
        (3, "a gutter"),
        (3, "odd symmetry"),
        (2, ""),
    ]


def test_a_speed_can_be_pasted_from_a_census_and_its_period_is_named():
    # This rule has xq8_6b7, which is "c/4 orthogonal" and five cells wide.
    space = ["--speed", "c/4", "orthogonal", "--width", 5, "--rule", "B367/S23"]
    answer = lifelab("search", "spaceship", *space).stdout
    assert answer == "No period-4 c/4 spaceship up to 5 cells wide in B367/S23\n"


def test_a_ship_in_a_box_moves_as_asked():
    result = report("search", "oscillator", "--period", 4, "--box", "4x4", "--move", "-1,1")
    (pattern,) = result["patterns"]
    identity = report("identify", pattern["rle"])
    assert (pattern["name"], identity["dx"], identity["dy"]) == ("glider", -1, 1)


def test_a_file_holds_all_results_apart_in_their_smallest_phases():
    printed = lifelab("search", "oscillator", "--period", 2, "--box", 4, "--all", "-o", "a.rle")
    assert "beacon, with 6 cells\n" in printed.stdout
    assert "Found 4; there is no other period-2 oscillator within 4x4" in printed.stdout
    names = report("identify", "a.rle")["names"].values()
    assert sorted(names) == ["beacon", "blinker", "clock", "toad"]


def test_a_convoy_is_not_another_ship():
    space = ["--speed", "c/3", "--width", 12, "--symmetry", "even"]
    result = report("search", "spaceship", *space, "--all")
    assert [pattern["name"] for pattern in result["patterns"]] == ["turtle"]


def test_a_group_counts_if_none_of_its_objects_would():
    space = ["--speed", "2c/4", "--width", 12, "--symmetry", "even"]
    result = report("search", "spaceship", *space, "--smallest")
    assert result["patterns"][-1]["population"] == "18"  # two lightweight spaceships


def test_all_patterns_in_a_box_include_groups():
    result = report("search", "oscillator", "--period", 2, "--box", "8x3", "--all")
    assert {"3", "6", "7"} <= {pattern["population"] for pattern in result["patterns"]}


def test_all_lists_what_fits_before_the_tables_grow_too_large():
    command = ["search", "spaceship", "--speed", "2c/4", "--all", "--width", 6, "--memory", "60K"]
    result = report(*command, "--threads", 1, status=1)
    assert (apgcodes(result), result["stopped"]) == (["xq4_6frc"], "memory")


def test_the_smallest_is_the_only_result():
    result = report("search", "oscillator", "--period", 2, "--box", 5, "--smallest", "-o", "a.rle")
    assert (result["finished"], apgcodes(result)) == (True, ["xp2_7"])
    assert report("identify", "a.rle")["name"] == "blinker"


def test_none_names_the_space_and_writes_no_file():
    result = lifelab(*STILL_LIFES, 3, "--rule", "HighLife", "--part", "2/3", "-o", "a.rle")
    assert result.stdout == "No strict still life of 3 cells in B36/S23, part 2 of 3\n"
    assert not Path("a.rle").exists()


def test_a_limit_is_no_denial():
    result = report(*ENDLESS, "--time-limit", 0.05, status=1)
    assert (result["found"], result["finished"], result["stopped"]) == (None, False, "time")
    result = report("search", "spaceship", "--speed", "c/1", "--memory", "1M", status=1)
    assert (result["found"], result["stopped"]) == (None, "memory")
    assert result["earlier_spaces"]


def test_ctrl_c_saves_the_search():
    process = start(*STILL_LIFES, 30, "--checkpoint", "saved", "-o", "a.rle")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "not known whether there is any other" in output
    assert "resume" in errors
    assert Path("saved").exists()
    assert report("run", "a.rle", "-g", 0)["population"] != "0"


def test_a_resumed_search_gives_each_result_once():
    whole = report(*STILL_LIFES, 13)
    assert whole["count"] == 240
    limit = 0.001
    while True:
        process = start(*STILL_LIFES, 13, "--checkpoint", "saved", "--time-limit", limit, "--json")
        result = json.loads(process.communicate(timeout=60)[0])
        if result["finished"]:
            break
        limit *= 2
    assert apgcodes(result) == apgcodes(whole)
    assert report(*STILL_LIFES, 13, "--checkpoint", "saved") == result


def test_a_wrong_checkpoint_is_refused_and_kept():
    command = [*STILL_LIFES, 6, "--checkpoint", "saved"]
    lifelab(*command)
    saved = Path("saved").read_bytes()
    assert "another rule" in refusal(*command, "--rule", "B36/S23")
    assert "another search: still life of 6 cells" in refusal(*command, "--part", "1/2")
    assert "another search" in refusal(*STILL_LIFES, 7, "--checkpoint", "saved")
    for content, cause in [
        (saved[:-30] + b"\x07" + saved[-29:], "damaged"),
        (saved[:30], "damaged"),
        (saved.replace(b"checkpoint 1", b"checkpoint 9"), "another version"),
        (b"3o!", "not the checkpoint of a search"),
    ]:
        Path("saved").write_bytes(content)
        assert cause in refusal(*command)
        assert Path("saved").read_bytes() == content


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("glider", 2, "spaceship, oscillator, still-life or complete"),
        ("spaceship", 2, "--speed is missing"),
        ("spaceship --speed c/4d", 2, "--move"),
        ("spaceship --speed c/4 diagonal", 2, "--move"),
        ("spaceship glider --speed c/4", 2, "'c/4 glider' is not a speed"),
        ("spaceship --speed c/4 --box 5x5", 2, "--box is not for"),
        ("spaceship --speed c/4 --symmetry C1", 2, "none, odd, even or gutter"),
        ("spaceship --speed c/4 --width 1e30", 2, "too large"),
        ("spaceship --speed c/4 --width 11 --symmetry none --memory 8M", 1, "fits in"),
        ("spaceship --speed c/4 --width 40", 1, "fits in"),
        ("oscillator --period 3", 2, "--box is missing"),
        ("still-life --cells 5 --all --smallest", 2, "--all"),
        ("still-life --cells 5 --part 0/4", 2, "counting from 1"),
        ("still-life --cells 5 --rule B3/S23:T9,9", 2, "plane"),
        ("still-life --cells 5 --rule WireWorld", 1, "two-state"),
        ("still-life --cells 5 -o a.rle --checkpoint a.rle", 2, "its own"),
    ],
)
def test_a_bad_search_is_refused(line, status, cause):
    assert cause in refusal("search", *line.split(), status=status)
