"""A sample of LifeWiki's pattern collection, by its contributors."""

import csv
import json
import re

import pytest
from command import lifelab, report


def test_each_pattern_reads_and_runs(corpus):
    with (corpus / "lifewiki-expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        file = corpus / "lifewiki" / row["file"]
        # The table counts the live cells of a History file, and not its marks.
        rule = ["--rule", "Life"] if b"rule = LifeHistory" in file.read_bytes() else []
        first = report("run", file, *rule, "-g", 0)
        bounds = first["bounds"] or {"width": "0", "height": "0"}
        assert row == {
            "file": file.name,
            "population": first["population"],
            "width": bounds["width"],
            "height": bounds["height"],
            "population_at_100": report("run", file, *rule, "-g", 100)["population"],
        }


def text_of(file):
    """The comments as one line. The old formats break theirs in the middle of words."""
    lines = file.read_text(errors="replace").splitlines()
    return "".join(
        line[3:] if len(line) == 80 else line[1:] + " " for line in lines if line[:1] in "#!"
    )


def claims_of(file):
    """What its name and comments say of a pattern, as fields of the JSON."""
    name, text, claims = file.stem.removesuffix("_105").removesuffix("_106"), text_of(file), {}
    if found := re.fullmatch(r"(\d+)p(\d+)(\.\d+|h(\d)v0(?:\.\d+)?|alt)?", name):
        claims = {"min_population": found[1], "period": int(found[2]), "kind": "oscillator"}
        if found[4]:
            claims |= {"kind": "spaceship", "distance": int(found[4])}
    if found := re.match(r"p(\d+).*(hassler|shuttle|loop|jam|gourmet|diamond)", name):
        claims |= {"period": int(found[1]), "kind": "oscillator"}
    if name == "22p2":  # named for its larger phase: two of its 22 cells die, and none is born
        claims["max_population"] = claims.pop("min_population")
    if name == "p63lumpsofmuckhassler":  # it has 358 cells, and after one period 377
        claims["kind"] = "settles"
    if found := re.search(r"\bperiod[ -](\d+) (?:[\w-]+ )*oscillator", text):
        claims |= {"period": int(found[1]), "kind": "oscillator"}
    if found := re.search(r"(?:(\d+)-cell )?still life", text):
        claims |= {"kind": "still-life"} | ({"min_population": found[1]} if found[1] else {})
    if found := re.search(r"period (\d+) .*spaceship|period (\d+) diagonal Cordership", text):
        claims |= {"period": int(found[1] or found[2]), "kind": "spaceship"}
    return claims


def test_identify_contradicts_no_name_and_no_comment(corpus):
    files = [file for file in sorted((corpus / "lifewiki").iterdir()) if "synth" not in file.name]
    claims = {file: said for file in files if (said := claims_of(file))}
    assert len(claims) > 90
    lines = lifelab("identify", *claims, "-g", 5000, "--json").stdout.splitlines()
    wrong = {}
    for (file, said), found in zip(claims.items(), map(json.loads, lines), strict=True):
        found["distance"] = abs(found.get("dx", 0)) + abs(found.get("dy", 0))
        if not said.items() <= found.items():
            wrong[file.name] = (said, {field: found.get(field) for field in said})
    assert not wrong


@pytest.mark.parametrize(
    "file",
    ["sawtooth260_105.lif", "tloglogtgrowth.rle", "64x73cabertosser.rle", "mosquito5.rle"],
)
def test_other_growth_is_not_called_linear(corpus, file):
    assert report("identify", corpus / "lifewiki" / file, "-g", 5000)["kind"] == "unknown"


@pytest.mark.parametrize(
    ("file", "growth", "period", "speed", "emits"),
    [
        ("Rakes/forward-LWSS-rake-p90.rle", "rake", 90, "c/3 orthogonal", ["xq4_27dee6"]),
        ("Rakes/spider-rake.rle", "rake", 360, "c/5 orthogonal", ["xq4_153"]),
        ("Guns/gun-p165mwss.rle", "gun", 165, None, ["xq4_27dee6"]),
        ("Puffers/pi-fuse-puffer.rle", "linear", 90, None, ["xs4_33"]),  # a growing spaceship
        ("Puffers/zigzag-wickstretcher.rle", "linear", 60, "c/2 orthogonal", []),
        ("Breeders/rake-breeder.rle", "quadratic", None, None, []),
    ],
)
def test_gollys_patterns_grow_as_they_say(golly_patterns, file, growth, period, speed, emits):
    found = report("identify", golly_patterns / "Life" / file)
    assert (found["growth"], found.get("period"), found.get("speed")) == (growth, period, speed)
    assert [each["apgcode"] for each in found.get("emits", [])] == emits


# As their comments or their names state them, if they do.
@pytest.mark.parametrize(
    ("file", "growth", "period", "speed"),
    [
        ("analysis/backrake3.rle", "rake", 64, "c/2 orthogonal"),
        ("analysis/bigun.rle", "gun", 46, None),
        ("analysis/period43glidergun.rle", "gun", 43, None),
        ("lifewiki/gunstar.rle", "gun", 144, None),
        ("lifewiki/p184gun.cells", "gun", 184, None),
        ("lifewiki/p52gun6.cells", "gun", 52, None),
        ("lifewiki/p856glidergun.rle", "gun", 856, None),
        ("lifewiki/period32glidergun.rle", "gun", 32, None),
        ("lifewiki/sidecargun_106.lif", "gun", 60, None),
        ("lifewiki/232p7h3v0puffer.cells", "puffer", 154, "3c/7 orthogonal"),
        ("lifewiki/blocklayingswitchengine_106.lif", "puffer", 288, "c/12 diagonal"),
        ("lifewiki/slowpuffer2_105.lif", "puffer", 240, "c/2 orthogonal"),
        ("lifewiki/fireshiprake.rle", "rake", 320, "c/10 orthogonal"),
        ("lifewiki/swanboatstretcher.rle", "linear", 4, "c/4 diagonal"),
        ("lifewiki/wickstretcher1_105.lif", "linear", 20, "c/4 orthogonal"),
        ("lifewiki/max189.cells", "quadratic", None, None),
    ],
)
def test_guns_puffers_and_rakes_are_what_they_say(corpus, file, growth, period, speed):
    found = report("identify", corpus / file)
    assert (found["growth"], found.get("period"), found.get("speed")) == (growth, period, speed)


@pytest.mark.parametrize("phase", range(0, 96, 7))
def test_a_cordership_is_one_object(corpus, phase):
    ship = lifelab("run", corpus / "analysis/2enginecordership.rle", "-g", phase, "-o", "-").stdout
    (found,) = report("objects", "-", input=ship)["objects"]
    assert (found["period"], found["dx"], found["dy"]) == (96, 8, 8)


def test_a_stream_that_has_just_begun_is_no_second_engine(golly_patterns):
    found = report("identify", golly_patterns / "Life/Guns/vacuum-cleaner.rle", "-g", 3000)
    assert (found["growth"], found["period"]) == ("gun", 138)


def test_a_four_barreled_gun_emits_in_four_directions(corpus):
    emits = report("identify", corpus / "lifewiki/gunstar.rle")["emits"]
    assert sorted((each["dx"], each["dy"], each["count"]) for each in emits) == [
        (dx, dy, 1) for dx in (-1, 1) for dy in (-1, 1)
    ]
