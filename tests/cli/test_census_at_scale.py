"""The analysis against Catagolue's objects and apgsearch's census."""

import csv
import json
import re
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest
from command import lifelab, report, start


def counts_in(path):
    return {
        row["apgcode"]: int(row["count"]) for row in csv.DictReader(path.read_text().splitlines())
    }


def test_catagolues_commonest_objects_identify_as_themselves(corpus):
    codes = [code for code in counts_in(corpus / "catagolue-b3s23-C1.csv") if code.startswith("x")]
    found = [json.loads(line) for line in lifelab("identify", *codes, "--json").stdout.splitlines()]
    assert len(codes) > 900
    assert [each["apgcode"] for each in found] == codes
    assert [each["objects"] for each in found] == [{code: 1} for code in codes]
    assert sum(each["name"] is not None for each in found) > 100


def test_the_census_equals_apgsearchs_but_for_two_late_collisions(corpus):
    """The difference is what two gliders do after 372 and 252 quiet generations."""
    expected = Counter(counts_in(corpus / "census-k_example-50000.csv"))
    expected.update({"xs4_33": 4, "xp2_7": 6, "xs6_356": -1, "xq4_153": 1})  # soup 46778
    expected.update({"xq4_153": -1})  # soup 46256
    result = report("census", "--soups", 50_000, "--seed", "k_example")
    assert result["objects"] == expected
    assert result["growing"] == result["unsettled"] == []


@pytest.mark.parametrize(("soup", "quiet", "change"), [(46778, 3480, 33), (46256, 2040, -5)])
def test_golly_sees_the_late_collisions_too(bgolly, soup, quiet, change):
    lifelab("convert", f"soup:k_example{soup}", "soup.rle")
    golly = subprocess.check_output([bgolly, "-m", "6000", "-i", "120", "soup.rle"], text=True)
    series = dict(re.findall(r"^(\d+): (\d+)$", golly.replace(",", ""), re.MULTILINE))
    assert series[str(quiet)] == series[str(quiet + 120)]
    assert int(series["6000"]) - int(series[str(quiet)]) == change


def test_a_killed_census_loses_no_soup_and_counts_none_twice():
    process = start("census", "--soups", "1e12", "--seed", "kill", "--checkpoint", "census")
    while not Path("census").exists():
        time.sleep(0.02)
    process.kill()
    process.communicate()
    saved = int(Path("census").read_text().split("\nsoups ")[1].split()[0])
    order = ["census", "--soups", saved + 1000, "--seed", "kill"]
    assert report(*order, "--checkpoint", "census") == report(*order)
