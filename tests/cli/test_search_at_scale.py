"""Searches with known answers that take too long under the sanitizers."""

import pytest
from command import report

# The strict still lifes of Life, by their number of cells.
STILL_LIFES = {13: 240, 14: 619, 15: 1353, 16: 3286, 17: 7773, 18: 19044}


@pytest.mark.parametrize(("cells", "count"), STILL_LIFES.items())
def test_all_still_lifes_are_counted(cells, count):
    found = report("search", "still-life", "--cells", cells, "--all", "--threads", 2)
    assert found["finished"]
    assert found["count"] == count


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S2-i34q", "B2-a/S12"])
def test_a_large_still_life_is_found(rule):
    [pattern] = report("search", "still-life", "--cells", 40, "--rule", rule)["patterns"]
    assert pattern["apgcode"].startswith("xs40_")


@pytest.mark.parametrize(
    ("period", "box", "names"),
    [(3, "7x7", ["jam", "trice tongs"]), (5, "6x6", []), (7, "6x5", [])],
)
def test_all_oscillators_in_a_box_are_found(period, box, names):
    found = report("search", "oscillator", "--period", period, "--box", box, "--all")
    assert found["finished"]
    assert sorted(pattern["name"] for pattern in found["patterns"]) == names
