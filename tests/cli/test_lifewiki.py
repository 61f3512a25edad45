"""A sample of LifeWiki's pattern collection, by its contributors."""

import csv

import pytest
from command import report


def test_each_pattern_reads_and_runs(corpus):
    with (corpus / "lifewiki-expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        file = corpus / "lifewiki" / row["file"]
        first = report("run", file, "-g", 0)
        bounds = first["bounds"] or {"width": "0", "height": "0"}
        assert row == {
            "file": file.name,
            "population": first["population"],
            "width": bounds["width"],
            "height": bounds["height"],
            "population_at_100": report("run", file, "-g", 100)["population"],
        }


def test_a_rake_whose_ships_fly_ahead_of_it_has_its_own_period(golly_patterns):
    rake = golly_patterns / "Life/Rakes/forward-LWSS-rake-p90.rle"
    assert report("identify", rake)["period"] == 90


# As their comments or their names state them.
@pytest.mark.parametrize(
    ("file", "period"),
    [
        ("analysis/backrake3.rle", 64),
        ("analysis/bigun.rle", 46),
        ("analysis/period43glidergun.rle", 43),
        ("lifewiki/gunstar.rle", 144),
        ("lifewiki/p184gun.cells", 184),
        ("lifewiki/p52gun6.cells", 52),
        ("lifewiki/p856glidergun.rle", 856),
        ("lifewiki/period32glidergun.rle", 32),
    ],
)
def test_guns_puffers_and_rakes_have_their_true_periods(corpus, file, period):
    found = report("identify", corpus / file)
    assert (found["kind"], found["period"]) == ("grows", period)
