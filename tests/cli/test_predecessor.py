"""`lifelab predecessor`."""

import json
from pathlib import Path

from command import cells, lifelab, refusal, report

# No solver finishes this in the time that a test gives it.
HARD = ["--random", "40x40", "--seed", 1, "-g", 4]


def test_a_grandparent_becomes_the_pattern():
    result = report("predecessor", "lwss", "-g", 2, "-o", "before.rle")
    assert (result["found"], result["generations"], result["margin"]) == (True, "2", "4")
    assert cells("before.rle", "-g", 2) == cells("lwss", "-g", 0)
    assert cells(result["rle"], "-g", 0) == cells("before.rle", "-g", 0)


def test_the_predecessor_goes_to_standard_output_and_the_verdict_beside_it():
    result = lifelab("predecessor", "glider", "--rule", "B36/S23:T8,8")
    assert "Found a predecessor 1 generation back, of population " in result.stderr
    assert cells("-", "-g", 1, input=result.stdout) == cells("glider", "-g", 0)
    assert "B36/S23:T8,8" in result.stdout


def test_a_garden_of_eden_has_none(corpus):
    garden = corpus / "analysis/gardenofeden4.rle"
    assert report("predecessor", garden, "-o", "before.rle")["found"] is False
    assert not Path("before.rle").exists()


def test_a_denial_says_where_it_looked():
    assert "within a margin of 0" in lifelab("predecessor", "3o!", "--margin", 0).stdout
    assert "on box:3x1" in lifelab("predecessor", "3o!", "--grid", "box:3x1").stdout


def test_a_time_limit_gives_not_known():
    result = lifelab("predecessor", *HARD, "--time-limit", 0.2, "--json", status=1)
    assert json.loads(result.stdout).items() >= {"found": None, "stopped": "time"}.items()
    assert "Not known" in lifelab("predecessor", *HARD, "--time-limit", 0.2, status=1).stdout


def test_refusals_name_their_cause():
    assert "limit of 50000 cells" in refusal("predecessor", "glider", "-g", "1e30")
    assert "limit of 50000 cells" in refusal("predecessor", "glider", "--grid", "torus:999x999")
    assert "3 states" in refusal("predecessor", "glider", "--rule", "/2/3")
    assert "--margin" in refusal("predecessor", "glider", "--margin", "-1", status=2)


def test_the_default_is_sparse_and_repeatable():
    result = report("predecessor", "block", "-g", 2)
    assert result["population"] == "3"
    assert report("predecessor", "block", "-g", 2) == result


def test_the_smallest_is_proved():
    verdict = lifelab("predecessor", "blinker", "--smallest").stderr
    assert "of population 3; there is no smaller one within a margin of 3" in verdict


def test_the_closest_counts_its_wrong_cells():
    target = ["--random", "20x20", "--seed", 1, "--grid", "torus"]
    result = report(
        "predecessor", *target, "-g", 3, "--closest", "--time-limit", 0.2, "-o", "a.rle"
    )
    assert (result["found"], result["stopped"]) == (None, "time")
    assert result["wrong_cells"] == len(set(cells("a.rle", "-g", 3)) ^ set(cells(*target, "-g", 0)))


def test_a_fragment_is_completed_around_its_marks():
    fragment = "x = 2, y = 2, rule = LifeHistory\n2A$AD!"
    result = report("search", "complete", fragment, "--smallest")
    assert [pattern["name"] for pattern in result["patterns"]] == ["boat"]
    result = report("search", "complete", fragment, "--smallest", "--rule", "B36/S23")
    assert [pattern["population"] for pattern in result["patterns"]] == ["5"]  # not the block
    assert "in B2/S34H" in report("search", "complete", fragment, "--rule", "B2/S34H")["space"]
    assert "No still life that completes" in lifelab("search", "complete", "3o$3o!").stdout
    assert "--part" in refusal("search", "complete", "block", "--part", "1/2", status=2)
