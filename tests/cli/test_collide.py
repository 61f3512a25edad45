"""The commands collide and synthesize."""

import csv
import json
from pathlib import Path

from command import lifelab, refusal, report


def test_collisions_are_the_same_as_text_csv_and_json():
    found = report("collide", "glider", "block")["collisions"]
    lines = lifelab("collide", "glider", "block").stdout.splitlines()
    assert lines[0] == "Collisions 6"
    lifelab("collide", "glider", "block", "-o", "all.json")
    assert json.loads(Path("all.json").read_text())["collisions"] == found
    lifelab("collide", "glider", "block", "-o", "all.csv")
    rows = csv.DictReader(Path("all.csv").read_text().splitlines())
    for collision, row, line in zip(found, rows, lines[2:], strict=True):
        assert line.endswith(f"{collision['lifespan']}  {row['result']}")
        identity = report("identify", row["rle"])
        assert identity["objects"] == collision["objects"]
        assert identity["lifespan"] == row["lifespan"]


def test_a_filtered_sheet_runs_to_its_results():
    lifelab("collide", "glider", "glider", "--result", "block", "-o", "sheet.rle")
    assert report("census", "sheet.rle")["objects"] == {"xs4_33": 6}
    sheet = lifelab("collide", "glider", "block", "--result", "nothing", "-o", "-").stdout
    assert report("identify", "-", input=sheet)["final_population"] == "0"


def test_a_recipe_passes_its_check():
    found = report("synthesize", "pulsar", "-o", "recipe.rle")
    assert (found["found"], found["gliders"]) == (True, 3)
    check = report("synthesize", "--check", "recipe.rle")
    assert (check["gliders"], check["from_afar"]) == (3, True)
    assert list(check["makes"]["names"].values()) == ["pulsar"]


def test_no_recipe_is_reported_with_the_range():
    assert "up to 2 gliders" in lifelab("synthesize", "tub", "--gliders", 2).stdout
    assert report("synthesize", "tub", "--gliders", 2, "-o", "none.rle")["found"] is False
    assert not Path("none.rle").exists()
    late = report("synthesize", "gosper-gun", "--gliders", 4, "--time-limit", 0.05, status=1)
    assert (late["found"], late["stopped"]) == (None, "time")


def test_mistakes_are_named():
    assert "two patterns" in refusal("collide", "glider", status=2)
    assert "second pattern is not" in refusal("collide", "glider", "diehard")
    assert "1 to 4" in refusal("synthesize", "tub", "--gliders", 5, status=2)
    assert "--check" in refusal("synthesize", "--check", "tub", "--gliders", 2, status=2)
