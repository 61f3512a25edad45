"""find and objects."""

import csv
import json
from pathlib import Path

from command import lifelab, refusal, report


def test_matches_come_as_json_and_as_a_table():
    world = "2o5bo$2o5bo$7bo3$3o!"
    found = report("find", "blinker", world)
    assert (found["count"], found["phases"]) == ("2", 2)
    upright = {"x": "7", "y": "0", "width": "1", "height": "3"}
    upright |= {"direction": None, "lane": None, "timing": None}
    assert found["matches"][0] == upright | {"phase": 1, "rotation": 0, "flipped": False}
    rows = csv.DictReader(lifelab("find", "blinker", world, "-o", "-").stdout.splitlines())
    assert [(row["x"], row["y"]) for row in rows] == [("7", "0"), ("0", "5")]
    assert lifelab("find", "blinker", world, "-o", "x.json").stdout == "Matches 2, Phases 2\n"
    assert json.loads(Path("x.json").read_text()) == found
    assert lifelab("find", "eater", world).stdout == "Matches 0, Phases 1\n"


def test_a_needle_may_be_a_name_that_a_file_hides():
    farm = lifelab("run", "7o!", "-o", "-").stdout
    assert report("find", "Honey Farm", "-", input=farm)["count"] == "1"
    assert (
        report("find", "-", "xs24_y1696z2552wgw2552zy1343", input="b2o$o2bo$b2o!")["count"] == "4"
    )
    assert report("find", "ship", "2o$obo$b2o!")["count"] == "1"
    Path("ship").write_text("3o!")
    assert report("find", "ship", "2o$obo$b2o!")["count"] == "0"


def test_more_matches_than_memory_holds_are_counted():
    lifelab("run", "gosper-gun", "-g", 30 * 2**70, "-o", "gun.mc")
    assert f"there are {2**70} matches" in refusal("find", "glider", "gun.mc")
    found = report("find", "glider", "gun.mc", "--limit", 2)
    assert (found["count"], len(found["matches"])) == (str(2**70), 2)
    assert report("find", "gosper-gun", "gun.mc")["count"] == "1"
    assert "at most" in refusal("objects", "gun.mc")


def test_mistakes_are_named():
    assert "what to find and where" in refusal("find", "glider", status=2)
    assert "standard input" in refusal("find", "-", "-", status=2)
    assert "empty" in refusal("find", "b!", "zoo")
    assert "did you mean glider" in refusal("find", "glidder", "zoo")


def test_objects_have_nulls_for_what_is_no_object():
    ship, rest = report("objects", "bo8b2o$2bo6b2o$3o7bo!")["objects"]
    assert ship.items() >= {"x": "0", "name": "glider", "period": 4, "dx": 1, "dy": 1}.items()
    assert (
        rest.items() >= {"x": "9", "name": "R-pentomino", "apgcode": None, "period": None}.items()
    )


def test_a_time_limit_gives_no_part_of_a_list():
    for command in (["find", "block"], ["objects"]):
        assert "time limit" in refusal(*command, "--random", 500, "--seed", 1, "--time-limit", 1e-9)
