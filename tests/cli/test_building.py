"""convert --transform, rewind, and objects --split."""

from pathlib import Path

from command import lifelab, refusal, report


def test_a_transform_is_about_the_origin():
    bounds = report("convert", "3o!", "x.rle", "--transform", "rccw")["bounds"]
    assert bounds == {"x": "0", "y": "-2", "width": "1", "height": "3"}
    assert "swap_xy" in refusal("convert", "3o!", "-", "--transform", "cw", status=2)
    assert "not symmetric" in refusal("convert", "3o!", "-", "--rule=B2/S34H", "--transform=rcw")


def test_rewinding_delays_a_ship():
    lifelab("rewind", "glider", "-g", "1e30", "-o", "far.mc")
    (near,), (far,) = (report("objects", each)["objects"] for each in ("glider", "far.mc"))
    assert (far["direction"], far["lane"]) == ("SE", near["lane"])
    assert int(far["timing"]) == int(near["timing"]) + 10**30
    assert report("rewind", "glider", "-g", 8)["bounds"]["x"] == "-2"
    assert "-g" in refusal("rewind", "glider", status=2)
    assert "not a spaceship" in refusal("rewind", "r-pentomino", "-g", 1)


def test_a_collection_is_split_into_files_that_say_what_they_hold():
    collection = "2o8b2ob2o8bo$2o8b2ob2o9bo$22b3o!"
    rows = report("objects", collection, "--gap", 3, "--split", "new/pieces")["objects"]
    assert [row["population"] for row in rows] == ["4", "8", "5"]
    files = sorted(Path("new/pieces").iterdir())
    assert [files[0].name, files[2].name] == ["1-block.rle", "3-glider.rle"]
    assert "spaceship, period 4" in files[2].read_text()
    assert report("convert", files[2], "x.rle")["bounds"]["x"] == "22"
    files[0].unlink()
    assert "already exists" in refusal("objects", collection, "--gap", 3, "--split", "new/pieces")
    assert not files[0].exists()
    assert len(report("objects", collection, "--split", "strict")["objects"]) == 4
    assert len(list(Path("strict").iterdir())) == 4


def test_an_object_across_the_edge_of_a_torus():
    Path("seam.rle").write_text("#CXRLE Pos=-5,-5\nx=10,y=2,rule=B3/S23:T10,10\no8bo$o8bo!")
    lifelab("objects", "seam.rle", "--split", "pieces")
    assert "block: still life" in Path("pieces/1-block.rle").read_text()
    assert "edge of torus:10x10" in refusal("rewind", "seam.rle", "-g", 1)
