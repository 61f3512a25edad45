"""Patterns by name: the built-in ones, `list`, and the folders of LIFELAB_PATTERNS."""

import gzip
import json
import os
from pathlib import Path

import pytest
from command import cells, lifelab, refusal, report


def listed(*options):
    return report("list", *options)["patterns"]


def population(name):
    return int(report("run", name, "-g", 0)["population"])


@pytest.fixture
def own(monkeypatch):
    folder = Path("own").resolve()
    folder.mkdir()
    monkeypatch.setenv("LIFELAB_PATTERNS", str(folder))
    return folder


@pytest.mark.skipif("LIFELAB_SANITIZED" in os.environ, reason="it runs every methuselah")
def test_the_list_says_what_identify_finds():
    patterns = [pattern for pattern in listed() if pattern["rule"] == "B3/S23"]
    lines = lifelab("identify", *(pattern["full_name"] for pattern in patterns), "--json").stdout
    for pattern, line in zip(patterns, lines.splitlines(), strict=True):
        found = json.loads(line)
        assert found["name"] == pattern["full_name"]
        kind = found["growth"] if found.get("growth") in ("gun", "puffer") else found["kind"]
        if kind == "settles":
            is_long = int(found["lifespan"]) >= 100 and pattern["name"] != "zoo"
            assert pattern["kind"] == ("methuselah" if is_long else "settles"), pattern
            assert found["lifespan"] in pattern["description"] or pattern["name"] == "zoo"
        else:
            period = None if kind == "grows" else found["period"]
            facts = (kind, period, found.get("speed"))
            assert (pattern["kind"], pattern["period"], pattern["speed"]) == facts, pattern


def test_list_filters():
    names = [pattern["name"] for pattern in listed("--kind", "oscillator", "--period", 5)]
    assert {"fumarole", "octagon-ii", "101"} <= set(names)
    assert "spider" not in names
    lines = lifelab("list", "--speed", "2c/7").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["weekender", "186p7h2v0"]
    nothing = lifelab("list", "--period", "1e30")
    assert (nothing.stdout, "no built-in pattern matches" in nothing.stderr) == ("", True)
    assert "choose still-life, oscillator" in refusal("list", "--kind", "ship", status=2)
    assert "is not a speed" in refusal("list", "--speed", "quick", status=2)
    assert "--period" in refusal("list", "--period", 0, status=2)


def test_a_file_hides_a_name_and_a_folder_does_not():
    Path("spider").write_text("3o!")
    Path("weekender").mkdir()
    assert [population(name) for name in ("spider", "Spider", "weekender")] == [3, 60, 44]
    assert report("find", "spider", "blinker")["count"] == "1"
    assert "did you mean weekender?" in refusal("show", "weekendr")
    assert "did you mean the pattern weekender?" in refusal("show", "weekender.rle")


@pytest.mark.parametrize(
    "gun", ["Gosper glider gun", "Simkin glider gun", "new gun", "B-52 bomber"]
)
def test_a_gun_is_found_by_its_name(gun):
    lifelab("run", gun, "-g", 407, "-o", "later.rle")
    assert report("find", gun, "later.rle")["count"] == "1"


def test_own_files_open_by_file_name_and_by_title(own, monkeypatch):
    (own / "first_try.rle").write_text(
        "#C Homework\r\n#N Ada\u2019s ship\r\n5o!\r\n", encoding="utf-8"
    )
    (own / "first_try.cells").write_text("OO\n")
    (own / "packed.rle.gz").write_bytes(gzip.compress(b"#N Zipped\n6o!"))
    (own / "wide.cells").write_text("!Name: Планер\nOOOOOOO\n", encoding="utf-16")
    (own / "1.5.rle").write_text("8o!")
    (own / "15.rle").write_text("9o!")
    expected = {"First try": 5, "adas ship": 5, "first_try.cells": 2, "packed": 6, "zipped": 6}
    expected |= {"Планер": 7, "1.5": 8, "15": 9}
    assert {name: population(name) for name in expected} == expected
    assert "did you mean first_try?" in refusal("show", "adas shop")
    assert "neither" in refusal("show", "Другой")
    Path("later").mkdir()
    Path("later/packed.rle").write_text("o!")
    Path("later/other.rle").write_text("2o!")
    monkeypatch.setenv("LIFELAB_PATTERNS", os.pathsep.join([str(own), "", "later"]))
    assert (population("packed"), population("other")) == (6, 2)


def test_an_own_file_is_read_like_any_other(own):
    (own / "framed.rle").write_text("x = 9, y = 7, rule = Odd\n$b3o!")
    (own / "Odd.rule").write_text(
        "@RULE Odd\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    )
    assert report("run", "framed", "-g", 1, "--grid", "box")["rule"] == "Odd:P9,7"
    assert cells("framed", "-g", 1, "--rule", "Life") == cells(
        own / "framed.rle", "-g", 1, "--rule", "Life"
    )


def test_a_built_in_name_wins_and_every_listed_name_opens(own):
    for name in ("glider.rle", "xs4_33.rle", "mine.rle", "mine.cells"):
        (own / name).write_text("7o!")
    (own / "titled.rle").write_text("#N Weekender\n7o!")
    assert [population(name) for name in ("glider", "weekender", "xs4_33")] == [5, 44, 4]
    mine = [pattern for pattern in listed() if pattern["file"]]
    assert [pattern["name"] for pattern in mine] == ["glider.rle", "mine", "titled", "xs4_33.rle"]
    assert {population(pattern["name"]) for pattern in mine} == {7}
    assert not any(pattern["file"] for pattern in listed("--period", 2))


def test_broken_and_huge_files_harm_no_other_name(own):
    (own / "a.rle").write_text("#N Broken\nx = 1, y = 1\n3o?!")
    (own / "b.rle.gz").write_bytes(gzip.compress(b"#N Cut\n3o!")[:14])
    with (own / "c.rle").open("wb") as huge:
        huge.truncate(1 << 36)
    (own / "d.rle").symlink_to("nowhere")
    os.mkfifo(own / "e.rle")
    (own / "f.rle").mkdir()
    (own / os.fsdecode(b"g\xe9\n.rle")).write_text("#N \x1b[31m\n2o!")
    (own / "z.rle").write_text("#N Sound\n3o!")
    assert population("sound") == 3
    assert "a.rle, line 3" in refusal("show", "broken")
    assert [each["name"] for each in listed() if each["file"]] == ["a", "b", "c", "gé ", "z"]
    assert "\x1b" not in lifelab("list").stdout


def test_a_folder_that_cannot_be_read_is_named(monkeypatch):
    monkeypatch.setenv("LIFELAB_PATTERNS", "gone")
    assert lifelab("show", "glider").stderr == ""
    assert "cannot read the folder gone" in lifelab("list").stderr
    assert "cannot read the folder gone" in lifelab("show", "mine", status=1).stderr


def test_the_download_of_lifewiki(corpus, monkeypatch):
    folder = corpus / "lifewiki"
    monkeypatch.setenv("LIFELAB_PATTERNS", str(folder))
    assert cells("3c/10 pi wave", "-g", 0) == cells(folder / "3c10piwave.rle", "-g", 0)
    assert cells("Gunstar", "-g", 0) == cells(folder / "gunstar.rle", "-g", 0)
    files = [Path(pattern["file"]) for pattern in listed() if pattern["file"]]
    assert {file.stem for file in files} == {file.stem for file in folder.iterdir()}
