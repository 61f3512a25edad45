"""Larger than Life from the command line: beside bgolly, and when it explodes."""

import random
from pathlib import Path

import pytest
from command import cells, lifelab, refusal, report
from golly import golly_rle, live_cells, rule_and_runs

EXPLOSION = ["o!", "--rule", "R500,C2,S0-1002000,B1-1002000", "-g", "1e9"]
OLD_CHECKPOINT = """[M2] (lifelab 0.2.0)
#R R1,C0,M1,S4..4,B9..9,NG
#G 2
#C lifelab checkpoint 2 bf619acd883eef32 ad70e325cc8edd8e
$$$$$$$*$
4 0 0 1 0
5 0 0 2 0
6 0 3 0 0
"""


@pytest.mark.parametrize("shape", "MNC")
def test_random_rules_run_as_in_golly(bgolly, shape):
    dice = random.Random(shape)
    for grid in ["", ":T{0},{0}", ":T70,{0}", ":P{0},67", ":T65,66", ":P65,66"]:
        reach = dice.randint(2, 12)
        most = 2 * reach * (reach + 1)
        least_born = 0 if grid and dice.random() < 0.5 else most // 8
        rule = (
            f"R{reach},C{dice.choice([0, 4])},M{dice.randint(0, 1)},S{most // 5}..{most // 2},"
            f"B{least_born}..{most // 3},N{shape}{grid.format(2 * reach)}"
        )
        side = 2 * reach
        rows = ("".join(dice.choices("bbo", k=side)) for _ in range(side))
        Path("soup.rle").write_text(f"x = {side}, y = {side}, rule = {rule}\n{'$'.join(rows)}!\n")
        ours = rule_and_runs(lifelab("run", "soup.rle", "-g", 6, "-o", "-").stdout)
        assert ours == golly_rle(bgolly, "soup.rle", 6, "Larger than Life")


def test_a_run_goes_on_from_its_checkpoint():
    lifelab("run", "boscos-bug", "-g", 6, "--checkpoint", "bug.life")
    moved = {(x, y - 10) for x, y in cells("boscos-bug", "-g", 0)}
    assert cells("boscos-bug", "-g", 12, "--checkpoint", "bug.life") == moved


def test_an_explosion_ends_at_a_whole_generation():
    ending = report("run", *EXPLOSION, "--memory", "30M", status=1)
    assert int(ending["population"]) == (1000 * int(ending["generation"]) + 1) ** 2 > 1


def test_the_legend_says_what_each_count_does():
    lifelab("show", "boscos-bug", "--view", "neighbors", "--legend", "-o", "bug.svg")
    for label in ["0 neighbors", "1-32", "33, 46-57 survival", "34-45 birth", "58-120"]:
        assert f">{label}<" in Path("bug.svg").read_text()


def test_what_needs_a_table_is_refused_by_name():
    for engine in ("dense", "hashlife", "streamlife"):
        assert "Larger than Life" in refusal("run", "boscos-bug", "-g", 1, "--engine", engine)
    assert "Larger than Life" in refusal("predecessor", "boscos-bug")
    assert "B0" in refusal("census", "--soups", 1, "--rule", "R2,C2,S,B0", status=2)
    assert "no separate objects" in refusal("objects", "o!", "--rule", "R2,C2,S,B0:T4,4")
    assert "no separate objects" in refusal("find", "o!", "o!", "--rule", "R2,C2,S,B0:T4,4")


@pytest.mark.parametrize("start", ["b!", "4o$4o$4o$4o!"])
def test_an_oscillator_with_b0_may_have_an_empty_phase(start):
    found = report("identify", start, "--rule", "R2,C2,S,B0:T4,4")
    assert (found["kind"], found["period"], found["heat"]) == ("oscillator", 2, 16)
    assert (int(found["width"]), int(found["height"])) == (4, 4)


def test_with_b0_an_empty_grid_is_not_the_end():
    def fate(start, rule):
        return lifelab("identify", start, "--rule", rule).stdout.strip()

    assert (
        fate("b!", "R2,C2,S24,B0:T4,4") == "settles after 1 generation to 16 cells, with period 1"
    )
    assert fate("o!", "R2,C2,S8,B0:P4,4") == "settles after 1 generation to 0 cells, with period 3"


def test_what_turns_into_a_spaceship_lists_it():
    bug = "4b2o$2b6o$2b6o$b8o$b8o$4o2b4o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o"
    fate = lifelab("identify", f"{bug}20$o!", "--rule", "Bosco").stdout.strip()
    assert fate.startswith("settles after 1 generation")
    assert fate.endswith(": 1 xq6_gsvvvvvvsgz37foggof73")


def population(*arguments):
    return int(report("run", *arguments)["population"])


def saved(*arguments):
    return rule_and_runs(lifelab("run", *arguments, "-o", "-").stdout)


@pytest.mark.parametrize(
    ("typed", "opens_in_golly"),
    [
        ("R2,C0,M1,S2..3,5..6,B3..3,NM", "R2,C2,S1-2,4-5,B3"),
        ("R2,C3,M1,S,B3..3,NN", "R2,C3,S,B3,NN"),
        ("R2,C0,M1,S0..0,B3..25,NM", "R2,C2,S,B3-24"),
        ("R2,C0,M1,S0..9,B3..4,NC", "R2,C0,M1,S1..9,B3..4,NC"),
        ("R1,C0,M1,S0..9,B3..4,NW111131111", "R1,C0,M0,S3..9,B3..4,NW111131111"),
        ("R1,C0,M1,S5..5,B9..9,NG", "R1,C0,M0,S4..4,B9..9,NG"),
        ("R1,C3,S2-3,B3:K10*,10", "23/3/3:K10*,10"),
        ("R1,C2,S2-3,B3:T0,10", "B3/S23:T0,10"),
        ("R1,C2,S2-3,B3History", "LifeHistory"),
    ],
)
def test_rle_spells_a_rule_as_golly_5_needs_it(typed, opens_in_golly):
    ours = saved("acorn", "--rule", typed, "-g", 2)
    assert ours[0] == opens_in_golly
    assert ours == saved("acorn", "--rule", opens_in_golly, "-g", 2)


def test_m1_counts_under_ng_except_in_the_files_of_0_2():
    assert population("o!", "--rule", "R1,C0,M1,S5..5,B9..9,NG", "-g", 1) == 1
    rule = "R1,C0,M1,S4..4,B9..9,NG"
    assert population(f"x = 1, y = 1, rule = {rule}\no!", "-g", 1) == 0
    Path("old.rle").write_text(f"#CXRLE Pos=0,0\nx = 1, y = 1, rule = {rule}\no!\n")
    Path("old.checkpoint").write_text(OLD_CHECKPOINT)
    for file in ("old.rle", "old.checkpoint"):
        assert population(file, "-g", 1) == 1


@pytest.mark.parametrize(
    ("survival", "generation", "in_file"),
    [("5-9", 3, 900 - 665), ("5-9", 4, 138), ("24", 0, 900 - 134)],
)
def test_rle_has_the_cells_that_differ_from_gollys_background(survival, generation, in_file):
    start = ["soup:a", "--rule", f"R2,C2,S{survival},B0-3:T30,30"]
    lifelab("run", *start, "-g", generation, "-o", "b.rle")
    assert len(live_cells(rule_and_runs(Path("b.rle").read_text())[1])) == in_file
    assert cells("b.rle", "-g", 1) == cells(*start, "-g", generation + 1)


def test_b0_files_of_golly_5_and_of_0_2_keep_their_meanings():
    file = "#CXRLE Pos=0,0 Gen=1\nx = 1, y = 1, rule = R2,C{},S5-9,B0-3:{}8,8\no!"
    assert population(file.format(0, "T"), "-g", 0) == 63
    assert population(file.format(2, "T"), "-g", 0) == 1
    assert population(file.format(2, "P"), "-g", 0) == 1
    assert "--rule R2,C2,S5-9,B0-3" in refusal("run", file.format(0, "P"), "-g", 0)
    assert population(file.format(0, "P"), "--rule", "R2,C2,S5-9,B0-3", "-g", 0) == 1
