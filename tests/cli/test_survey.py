"""`survey`: its verdicts, its objects, its sampling and its checkpoint."""

import csv
import os
from pathlib import Path

import pytest
from command import lifelab, refusal, report

# The least that a rule needs for its glider, and the most that it may have.
GLIDER = ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]
QUICK = ["--soups", 1, "-g", 256, "--soup-size", 4]


def surveyed(*arguments, **options):
    return report("survey", *arguments, **options)["rules"]


def rules_in(*arguments):
    return [row["rule"] for row in surveyed("--between", *arguments, *QUICK)]


def test_well_known_rules_behave_as_they_are_known_to():
    expected = {
        "dies": ["B/S", "B5/S678"],
        "settles": ["Life", "HighLife", "2x2", "Day & Night", "AntiLife", "LifeHistory"],
        "chaotic": ["Amoeba", "Diamoeba"],
        "explodes": ["Seeds", "Maze", "Coral", "34 Life", "B026/S1", "Brian's Brain", "Star Wars"],
    }
    for verdict, rules in expected.items():
        for rule, row in zip(rules, surveyed(*rules, "--soups", 16), strict=True):
            assert row["verdict"] == verdict, rule
            assert row["died"] + row["settled"] + row["chaotic"] + row["exploded"] == row["soups"]


@pytest.mark.parametrize(
    ("rule", "speed"),
    [
        ("Life", "c/4 diagonal"),
        ("Seeds", "c orthogonal"),
        ("Brian's Brain", "c orthogonal"),
        ("B026/S1", "c/2 diagonal"),
    ],
)
def test_the_objects_are_what_identify_says(rule, speed):
    [row] = surveyed(rule, "--soups", 32)
    assert row["spaceships"][0]["speed"] == speed
    for found in row["spaceships"][:2] + row["oscillators"][:2]:
        identity = report("identify", f"{found['apgcode']}/{row['rule']}")
        assert (identity["apgcode"], identity["period"]) == (found["apgcode"], found["period"])
        assert identity["min_population"] == found["population"]


def test_settled_soups_give_the_counts_of_a_census():
    [row] = surveyed("Life", "--soups", 8, "--seed", "k_example")
    census = report("census", "--soups", row["soups"], "--seed", "k_example")
    found = {each["apgcode"]: each["count"] for each in row["spaceships"] + row["oscillators"]}
    assert found == {code: n for code, n in census["objects"].items() if code[1] != "s"}


def test_the_result_depends_on_neither_threads_nor_instruction_set():
    command = ["--between", *GLIDER, "--sample", 6, "--soups", 4, "--seed", 1]
    portable = os.environ | {"LIFELAB_ISA": "portable"}
    assert surveyed(*command, "--threads", 3) == surveyed(*command, "--threads", 1, env=portable)


def test_a_range_is_listed_whole_or_sampled_without_repeats():
    whole = ["B3/S23", "B36/S23", "B3/S238", "B36/S238"]
    assert rules_in("Life", "B36/S238") == rules_in("Life", "to", "B36/S238") == whole
    assert sorted(rules_in("Life", "B36/S238", "--sample", 9)) == sorted(whole)
    assert sorted(rules_in("Life", "B37/S23", "--isotropic")) == [
        "B3/S23",
        "B37/S23",
        "B37c/S23",
        "B37e/S23",
    ]
    assert rules_in("/2/3", "1/2/3") == ["/2/3", "1/2/3"]
    assert rules_in("B2/S3H", "B2/S34H") == ["B2/S3H", "B2/S34H"]
    sample = rules_in(*GLIDER, "--sample", 5)
    assert (
        sample[:3]
        == rules_in(*GLIDER, "--sample", 3)
        != rules_in(*GLIDER, "--sample", 3, "--seed", 2)
    )
    for rule in sample:
        assert report("identify", "glider", "--rule", rule)["apgcode"] == "xq4_153"


def test_bad_requests_name_their_cause():
    for arguments, cause in [
        ([], "give some rules"),
        (["Life", "--sample", 3], "needs --between"),
        (["--between", "Life"], "two rules"),
        (["--between", "HighLife", "Life"], "lacks B6"),
        (["--between", "Life", "/2/3"], "same states"),
        (["--between", "Bosco", "Bosco"], "range 1"),
        (["--between", *GLIDER], "take a sample"),
        (["B3/S23:T9,9"], "on the plane"),
    ]:
        assert cause in refusal("survey", *arguments, status=2)
    assert "at least one soup" in refusal("survey", "Life", "--soups", 0)


def test_csv_quotes_the_commas_of_a_rule():
    text = lifelab("survey", "Bosco", "B/S", *QUICK, "-o", "-").stdout
    rows = [(row["rule"], row["verdict"]) for row in csv.DictReader(text.splitlines())]
    assert rows == [("R5,C0,M1,S34..58,B34..45,NM", "dies"), ("B/S", "dies")]


def test_a_checkpoint_resumes_only_the_same_survey():
    rules, options = ["Life", "Seeds", "Maze"], ["--soups", 2, "--checkpoint", "part"]
    surveyed(*rules[:2], *options)
    assert surveyed(*rules, *options) == surveyed(*rules, "--soups", 2)
    assert "other rules" in refusal("survey", *rules[1:], *options)
    assert 'seed "k_survey"' in refusal("survey", *rules, *options, "--seed", 2)
    Path("part").write_text(Path("part").read_text().replace("explodes", "settles"))
    assert "damaged" in refusal("survey", *rules, *options)
    Path("part").write_text("3o!")
    assert "not the checkpoint of a survey" in refusal("survey", *rules, *options)
