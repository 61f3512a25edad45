"""Symmetric soups, and censuses that are counted in parts."""

import copy
import dataclasses
import pickle
from pathlib import Path

import pytest

from lifelab import builtin, census, load_census, soup


def part(first, soups, **more):
    return census(soups, "k", **{"symmetry": "D8_1", "first": first, "limit": 200, **more})


def test_a_symmetric_census_is_of_the_symmetric_soups():
    assert len(soup("D8_1/k_example0")) == 456
    result = census(1, "k_example", symmetry="D8_1", first=7)
    assert (result.symmetry, result.first, result.limit) == ("D8_1", 7, 100_000)
    alone = census(soup("D8_1/k_example7"))
    assert [each.count for each in result.objects] == [each.count for each in alone.objects]
    with pytest.raises(ValueError, match="not a soup symmetry"):
        census(1, symmetry="D8")


def test_parts_are_pickled_and_summed(tmp_path):
    part(10, 10, checkpoint=tmp_path / "middle")
    ends = pickle.loads(pickle.dumps(part(20, 10) + part(0, 10)))
    assert (ends.soups, ends.first, ends.gaps) == (20, 0, [range(10, 20)])
    assert copy.deepcopy(ends) == ends + 0 == ends
    assert sum([ends, load_census(tmp_path / "middle")]) == part(0, 30)


def test_a_sum_keeps_the_growth_codes():
    parts = [census(1, "k_reference", first=first) for first in (31876, 31877)]
    growth = {"yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": [31876]}
    assert sum(parts).growth == growth
    as_first_release = dataclasses.replace(parts[0], growth={}, limit=None)
    assert (as_first_release + parts[1]).growth == growth


def test_the_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(census)) is census


def test_what_does_not_fit_is_refused():
    for other, cause in [
        (part(1, 2), "both hold soup 1"),
        (part(2, 1, limit=9), "limits differ"),
        (census(builtin("block")), "of a pattern"),
    ]:
        with pytest.raises(ValueError, match=cause):
            part(0, 2) + other
    with pytest.raises(TypeError):
        part(0, 2) + 1


def test_a_pickle_of_the_first_release_is_extended():
    stored = Path(__file__).parents[1] / "compatibility/0.1/files/results.pickle"
    old = pickle.loads(stored.read_bytes())[0][3]
    assert (old.growth, old.gaps, old.limit) == ({}, [], None)
    assert old + census(5, "k_example", first=20) == census(25, "k_example")


def test_a_soup_size_is_a_side_a_pair_or_text():
    result = census(2, "k", soup_size=9)
    assert result == census(2, "k", soup_size=(9, 9)) == census(2, "k", soup_size="9x9")
    assert pickle.loads(pickle.dumps(result)).soup_size == (9, 9)
    assert result + census(1, "k", soup_size=9, first=2) == census(3, "k", soup_size=9)
    with pytest.raises(ValueError, match="soup sizes differ"):
        result + census(1, "k", first=2)


def test_the_objects_of_an_old_pickle_gain_their_periods():
    stored = Path(__file__).parents[1] / "compatibility/0.1/files/results.pickle"
    objects = pickle.loads(stored.read_bytes())[0][3].objects
    assert objects == census(20, "k_example").objects
    glider = next(each for each in objects if each.name == "glider")
    assert (glider.period, glider.speed, glider.population) == (4, "c/4 diagonal", 5)
