"""Pictures drawn with the letters of states, as `show` prints them."""

import pytest
from command import lifelab, refusal
from golly import rule_and_runs


def read(picture, rule):
    result = lifelab("convert", "-", "-", "--rule", rule, input=picture)
    return rule_and_runs(result.stdout)[1], result.stderr


@pytest.mark.parametrize(
    ("picture", "rule", "runs"),
    [
        (".BAC.\nC...C\n.CCC.\n", "WireWorld", ".BAC$C3.C$.3C!"),
        ("```\n. C\n. .\nC .\n```\n\n", "WireWorld", ".C2$C!"),
        ("!Name: wire\nBACC", "WireWorld", "BA2C!"),
        ("A A\nB B\n", "Brian's Brain", "2A$2B!"),
        ("pA . yO\nO X A\n", "B2/S/C256", "pA.yO$OXA!"),
        (".O.\n..O\nOOO\n", "B2/S/C256", ".A$2.A$3A!"),
        ("x = 2, y = 2\nAB$\nBA!\n", "WireWorld", "AB$BA!"),
    ],
)
def test_letters_are_states_under_a_rule_that_has_them(picture, rule, runs):
    assert read(picture, rule) == (runs, "")


@pytest.mark.parametrize(("name", "rule"), [("wireworld", "WireWorld"), ("star-wars", "Star Wars")])
def test_what_show_prints_is_read_back(name, rule):
    runs, messages = read(lifelab("show", name, "-g", 9).stdout, rule)
    assert runs == rule_and_runs(lifelab("run", name, "-g", 9, "-o", "-").stdout)[1]
    assert "line 1: the text before the pattern is ignored" in messages


@pytest.mark.parametrize(
    ("picture", "rule", "cause"),
    [
        (" BAC\nC   C\n CCC\n", "WireWorld", "line 2: each row of a picture with states needs 3"),
        ("CLOCK\n.BAC\n", "WireWorld", "line 2: each row"),
        ("BAC\n\nCCC\n", "WireWorld", "line 3: the picture continues after a gap"),
        (".BAD\n", "WireWorld", "a cell has state 4"),
        ("A . yX\n. . .\n", "B2/S/C256", "line 1: no rule has a state above yO"),
    ],
)
def test_a_doubtful_picture_is_refused(picture, rule, cause):
    assert cause in refusal("show", "-", "--rule", rule, input=picture)
