"""Rule tables as Golly 5.1 reads them, and the text that is written for it."""

import random
from pathlib import Path

import pytest
from command import lifelab, refusal, report
from golly import golly_rle, rule_and_runs

HEAD = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
CROSS = ".B$BAB$.B!"
TREE = "num_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 0\n1 1 1\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n"


def post(table, cells="A!", section="@TABLE"):
    Path("post.rle").write_text(
        f"x = 0, y = 0, rule = Mine\n{cells}\n@RULE Mine\n{section}\n{table}\n"
    )
    return "post.rle"


def runs(*arguments):
    return rule_and_runs(lifelab("run", *arguments, "-o", "-").stdout)[1]


@pytest.mark.parametrize(
    ("table", "in_golly"),
    [
        (HEAD + "0,1,0,0,0,2\nsymmetries:none", "A$B!"),
        (HEAD.replace("rotate4", "none") + "0,1,0,0,0,2\nsymmetries:permute", CROSS),
        (HEAD + "var on = {1]\n0,on,0,0,0,2", CROSS),
        (HEAD + "var on 2 1\n0,on,0,0,0,2;", CROSS),
        (HEAD + "var a:b={1\n0,a:b,0,0,0,2 // note: a birth", CROSS),
        (HEAD.replace("n_states:3", "N_States:3 states") + "0100021 words", CROSS),
    ],
)
def test_a_loose_table_runs_as_in_golly(table, in_golly):
    assert runs(post(table), "-g", 1) == in_golly


@pytest.mark.parametrize(
    ("section", "table"),
    [
        ("@TABLE", HEAD + "var\tlist1_1={2}\n0 {1} 0 0 0 list1_1\n1,{0,1},{0,1},{0,1},{0,1},0"),
        ("@TABLE", "symmetries : rotate4\nneighborhood:vonneumann\nn_states:3\n010002"),
        ("@TREE", TREE.replace(" ", " \t").replace("=", " = ")),
    ],
)
def test_golly_reads_the_table_that_is_saved(bgolly, section, table):
    lifelab("convert", post(table, section=section), "saved.rle")
    cells, at, rule = Path("saved.rle").read_text().partition("@RULE")
    Path("cells.rle").write_text(cells)
    Path("Mine.rule").write_text(at + rule)
    assert golly_rle(bgolly, "cells.rle", 2, "RuleLoader")[1] == runs("post.rle", "-g", 2)


@pytest.mark.parametrize("engine", ["tiles", "hashlife", "reference"])
def test_a_table_whose_tree_would_be_huge_runs(bgolly, engine):
    dice = random.Random(1)
    lines = ["n_states:8", "neighborhood:Moore", "symmetries:rotate4reflect"]
    lines += [f"var a{i}={{0,1,2,3,4,5,6,7}}" for i in range(8)]
    for _ in range(100):
        around = [dice.choice([f"a{i}", dice.randrange(8)]) for i in range(8)]
        lines.append(",".join(map(str, [dice.randint(1, 7), *around, dice.randrange(8)])))
    Path("Mine.rule").write_text("\n".join(["@RULE Mine", "@TABLE", *lines, ""]))
    rows = "$".join("".join(dice.choices(".ABCDEFG", k=20)) for _ in range(20))
    Path("soup.rle").write_text(f"x = 20, y = 20, rule = Mine\n{rows}!\n")
    expected = golly_rle(bgolly, "soup.rle", 4, "RuleLoader")[1]
    assert runs("soup.rle", "-g", 4, "--engine", engine) == expected


def test_a_bare_table_or_tree_is_named_after_its_file():
    Path("Cross.table").write_text(HEAD + "0,1,0,0,0,2\n")
    Path("Up.tree").write_text(TREE)
    Path("Bad.table").write_text(HEAD + "0,1\n")
    Path("cross.rle").write_text("x = 1, y = 1, rule = Cross\nA!\n")
    assert runs("cross.rle", "-g", 1) == CROSS
    assert report("run", "o!", "--rule", "Up", "--rules", ".", "-g", 3)["bounds"]["y"] == "-3"
    assert "Bad.table, line 4" in refusal("run", "o!", "--rule", "Bad", "--rules", ".", status=2)


@pytest.mark.parametrize("alias", ["Maze", "Rule30"])
def test_a_rule_file_beside_the_pattern_wins_over_an_alias(alias):
    Path(f"{alias}.rule").write_text(f"@RULE {alias}\n@TABLE\n{HEAD}0,1,0,0,0,2\n")
    Path("cell.rle").write_text(f"x = 1, y = 1, rule = {alias}\nA!\n")
    assert runs("cell.rle", "-g", 1) == CROSS


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Rule 30", "W30"),
        ("rule110", "W110"),
        ("Wolfram's rule 90", "W90"),
        ("MAPeeeeeA/C3", "MAPeeeeeA/3"),
        ("MAPeeeeeA==/G4", "MAPeeeeeA/4"),
    ],
)
def test_other_usual_spellings(typed, printed):
    assert report("run", "o!", "--rule", typed, "-g", 0)["rule"] == printed


def test_a_hexagonal_map_with_states_is_indexed_from_the_top():
    born_from_south_east = "MAPQAAAAAAAAAAAAAAAAAAAAA"
    for ending in ("/3", "History", "Super"):
        header = f"x = 1, y = 1, rule = {born_from_south_east}{ending}\n"
        lifelab("convert", header + "A!", "new.rle")
        assert runs(header + "A!", "-g", 1) == runs("new.rle", "-g", 1) == "A$.B!"
        assert runs(f"#CXRLE Pos=0,0\n{header}A!", "-g", 1) == "B$A!"  # as 0.2 wrote and ran it
