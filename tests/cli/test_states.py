"""Cells with states: rule files and where they are found, old programs, pictures and refusals."""

import csv
import os
import random
import shutil
from pathlib import Path

import pytest
from command import lifelab, refusal, report
from golly import golly_rle, rule_and_runs

SPARKS = """@RULE Sparks
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
0,1,0,1
1,{0,1,2},{0,1,2},2
@COLORS
1 10 20 30
"""
SPARK = "x = 1, y = 1, rule = Sparks\nA!\n"
TABLE = SPARKS.partition("@COLORS")[0]
TWO_STATES = "@RULE {}\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n{}\n"
SYMMETRIES = {
    ("Moore", 8): "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute",
    ("vonNeumann", 4): "rotate4 reflect_horizontal rotate4reflect permute",
    ("hexagonal", 6): "none rotate2 rotate3 rotate6 rotate6reflect permute",
    ("oneDimensional", 2): "none reflect",
}


def runs(*arguments):
    return rule_and_runs(lifelab("run", *arguments, "-o", "-").stdout)[1]


def test_results_of_a_later_golly(corpus):
    with (corpus / "rule-cases.tsv").open() as file:
        cases = list(csv.reader(file, delimiter="\t"))[1:]
    assert len(cases) > 35
    for rule, generations, start, result in cases:
        expected = runs(result, "--rule", rule.partition(":")[0], "-g", 0)
        name, _, grid = rule.partition(":")
        header = "x = 21, y = 17" if grid else "x = 0, y = 0"
        pattern = f"{header}, rule = {rule}\n{start}"
        assert runs(pattern, "--rule", name, "-g", generations) == expected, rule


@pytest.mark.parametrize(("name", "neighbors"), SYMMETRIES)
def test_random_tables_run_as_in_golly(bgolly, name, neighbors):
    dice = random.Random(neighbors)
    for symmetries in SYMMETRIES[name, neighbors].split():
        lines = ["@RULE Dice", "@TABLE", "n_states:4", f"neighborhood:{name}"]
        lines += [f"symmetries:{symmetries}", "var q={3,1,2}", "var p={2,0,1}"]
        lines += [f"var a{i}={{0,1,2,3}}" for i in range(9)] + [",".join("0" * (neighbors + 2))]
        for _ in range(12):
            words = [dice.choice([f"a{i}"] * neighbors + [*"012pq"]) for i in range(neighbors + 1)]
            lines.append(",".join([*words, dice.choice([*words, *"0123"])]))
        Path("Dice.rule").write_text("\n".join(lines) + "\n")
        rows = ("".join(dice.choices("..ABC", k=20)) for _ in range(20))
        Path("soup.rle").write_text(f"x = 20, y = 20, rule = Dice\n{'$'.join(rows)}!\n")
        assert runs("soup.rle", "-g", 3) == golly_rle(bgolly, "soup.rle", 3, "RuleLoader")[1], lines


def test_a_rule_file_is_found_in_each_place():
    Path("rules").mkdir()
    Path("rules/Sparks.rule").write_text(SPARKS)
    Path("rules/beside.rle").write_text(SPARK)
    Path("alone.rle").write_text(SPARK)
    Path("post.rle").write_text(SPARK + "Here is the rule:\n" + SPARKS)
    for arguments in (["rules/beside.rle"], ["post.rle"], ["alone.rle", "--rules", "rules"]):
        assert report("run", *arguments, "-g", 5)["states"] == {"1": "1", "2": "5"}
    variables = os.environ | {"LIFELAB_RULES": "rules"}
    assert report("run", "A!", "--rule", "Sparks", "-g", 1, env=variables)["rule"] == "Sparks"
    assert "no Sparks.rule among the built-in rules, nor in '.'" in refusal(
        "run", "alone.rle", "-g", 1
    )
    assert "no such rule" in refusal("run", SPARK.replace("Sp", "rules/Sp"), "-g", 1)


def test_what_is_saved_opens_without_the_rule_file():
    Path("rules").mkdir()
    Path("rules/Sparks.rule").write_text(SPARKS)
    start = [SPARK, "--rules", "rules", "--checkpoint", "saved"]
    lifelab("run", *start, "-g", 3, "-o", "out.rle")
    assert "resuming" in lifelab("run", *start, "-g", 4).stderr
    shutil.rmtree("rules")
    assert (runs("out.rle", "-g", 2), runs("saved", "-g", 1)) == ("5BA!", "5BA!")


def test_a_checkpoint_resumes_without_the_rule_file():
    Path("Sparks.rule").write_text(SPARKS)
    Path("spark.rle").write_text(SPARK)
    starts = [
        ["spark.rle", "--checkpoint", "a"],
        ["A!", "--rule", "Sparks", "--rules", ".", "--checkpoint", "b"],
    ]
    for start in starts:
        lifelab("run", *start, "-g", 3)
    Path("Sparks.rule").write_text(SPARKS.replace("0,1,0,1", "0,0,1,1"))
    assert "another pattern, rule" in refusal("run", *starts[0], "-g", 5)
    Path("Sparks.rule").unlink()
    assert [runs(*start, "-g", 5) for start in starts] == ["5BA!"] * 2


def test_marks_are_kept_unless_a_two_state_rule_is_given():
    post = "x = 3, y = 1, rule = LifeHistory\nCBE!"
    for file in ("ours.rle", "ours.mc"):
        assert lifelab("convert", post, file).stderr == ""
        assert runs(file, "-g", 0) == "CBE!"
        assert runs(file, "-g", 0, "--rule", "Life") == "obo!"
    assert "--rule, such as Life" in refusal("convert", post, "ours.cells")


def test_pictures_and_plots_have_the_colors_and_names_of_the_rule():
    assert report("show", "wireworld")["rows"][0].startswith(".BAC.")
    lifelab("show", "wireworld", "--legend", "-o", "still.svg")
    lifelab("plot", "wireworld", "-g", 20, "-o", "plot.svg")
    for file in ("still.svg", "plot.svg"):
        assert all(part in Path(file).read_text() for part in ("#0080ff", "#ff8000", "3 wire"))


def test_what_cannot_carry_states_is_refused_by_name():
    assert "pbm format cannot hold" in refusal("run", "wireworld", "-g", "1e100", "-o", "a.pbm")
    assert "dense engine" in refusal("run", "wireworld", "-g", 1, "--engine", "dense")
    assert "state" in refusal("run", "wireworld", "-g", 1, "--rule", "Life")


def test_a_table_that_expands_too_far_is_refused():
    lines = ["@RULE Vast", "@TABLE", "n_states:9", "neighborhood:Moore", "symmetries:permute"]
    Path("Vast.rule").write_text("\n".join(lines + ["0123456781"] * 60))
    assert "limit of" in refusal("run", "A!", "--rule", "Vast", "--rules", ".", "-g", 1, status=2)


def test_variables_have_limits():
    for variables in ("var a=1\n" * 100_001, f"var {'a' * 201}=1\n"):
        Path("post.rle").write_text(SPARK + TABLE + variables)
        assert "limit of" in refusal("run", "post.rle", "-g", 1)


@pytest.mark.parametrize("name", ["Maze", "StarWars", "W30", "LifeHistory"])
def test_a_rule_file_in_the_pattern_wins_over_a_notation(name):
    pattern, rule = SPARK.replace("Sparks", name), SPARKS.replace("Sparks", name)
    Path("Mine.rule").write_text(rule)
    start = ["A!", "--rule", "Mine", "--rules", ".", "--checkpoint", "saved"]
    lifelab("run", *start, "-g", 1, "-o", "ours.rle")
    assert runs(*start, "-g", 2) == runs("ours.rle", "-g", 1) == "2BA!"
    assert runs(rule + pattern.replace("A!", "BA!"), "-g", 1) == "2BA!"
    if name != "LifeHistory":
        assert runs(pattern + rule, "-g", 2) == "2BA!"
    if name in ("Maze", "W30"):
        late = pattern.replace("A!", "C!") + rule
        assert "put it before the pattern" in refusal("run", late, "-g", 1)


def test_a_plain_rule_stays_if_the_file_after_it_is_unrelated_alike_or_without_a_table():
    blinker = "x = 3, y = 1, rule = Life\n3o!\n"
    alike = TWO_STATES.format("Life", "0111000001\n1110000001\n1111000001\n1" + ",{0,1}" * 8 + ",0")
    for rule in (SPARKS, alike, "@RULE Life\n"):
        assert report("run", blinker + rule, "-g", 1)["rule"] == "B3/S23"


def test_rule_files_as_forums_post_them():
    example = TABLE.replace("@TABLE", "Try:\nx = 3, y = 1, rule = Sparks\n3A!\n@TABLE")
    for post in (
        SPARK + TABLE + "\nHave fun, everyone.\nCode: Select all\n",
        SPARK + TABLE + "[[ AUTOSTART ]]\n",
        SPARK + example,
        example + "And a pattern:\n" + SPARK,
        f"The rule:\n[code]\n{SPARKS}[/code]\n[code]\n{SPARK}[/code]\n",
    ):
        assert runs(post, "-g", 2) == "2BA!", post
    assert report("run", SPARKS + "#CXRLE Pos=4,5\n" + SPARK, "-g", 0)["bounds"]["x"] == "4"
    for fault, more in (("p,q,r,s", ""), ("Have fun", "0,0,1,1\n")):
        assert f"at '{fault}'" in refusal("run", f"{SPARK}{TABLE}{fault}\n{more}", "-g", 1)


def test_the_option_may_name_the_rule_that_the_pattern_holds():
    Path("post.rle").write_text(SPARK + SPARKS)
    assert report("run", "post.rle", "--rule", "Sparks:T9,9", "-g", 1)["rule"] == "Sparks:T9,9"


def test_a_checkpoint_of_a_built_in_rule_ignores_a_file_of_its_name():
    Path("WireWorld.rule").write_text(SPARKS.replace("Sparks", "WireWorld"))
    lifelab("run", "wireworld", "-g", 5, "--checkpoint", "saved")
    assert runs("wireworld", "-g", 8, "--checkpoint", "saved") == runs("wireworld", "-g", 8)
    assert "#T" not in lifelab("run", "wireworld", "-g", 0, "-o", "-").stdout


def test_a_census_does_not_go_on_after_its_rule_file_has_changed():
    census = ["census", "--seed", "a", "--rule", "Two", "--rules", ".", "--checkpoint", "saved"]
    Path("Two.rule").write_text(TWO_STATES.format("Two", "1000000000"))
    for soups in (1, 2):
        lifelab(*census, "--soups", soups)
    Path("Two.rule").write_text(TWO_STATES.format("Two", "1100000000"))
    assert "another rule" in refusal(*census, "--soups", 3)
    late = report(*census[:-2], "--first", 2, "--soups", 1, "-o", "late.json")
    assert report("census", "--merge", "late.json") == late
    assert "rules differ" in refusal("census", "--merge", "saved", "late.json")
    Path("Two.rule").unlink()
    assert report("census", "--merge", "late.json")["rule"] != "Two"


def test_a_two_state_rule_file_takes_marks():
    Path("Two.rule").write_text(TWO_STATES.format("Two", "1000000000"))
    assert runs("A.2A!", "--rule", "TwoHistory", "--rules", ".", "-g", 1) == "B.2A!"


def test_letters_mean_what_they_do_under_the_rule_of_their_file():
    given = ["--rule", "LifeSuper", "-g", 0]
    assert runs("x = 3, y = 3, rule = B3/S23\nBO$2BO$3O!", *given) == ".A$2.A$3A!"
    for rule in ("", "#RULE 23/3\n"):
        assert runs(f"#MCell 4.20\n#GAME Life\n{rule}#L ABC\n", *given) == "3A!"
    assert runs("A b C!", *given) == "A.C!"
    assert runs("x = 5, y = 1, rule = Unknown\no2x\nbo!", "--rule", "Life", "-g", 0) == "3obo!"


def test_a_rule_of_many_states_keeps_its_own_colors():
    colors = "@COLORS\n2 255 0 0\n3 0 255 0\n4 0 0 255\n"
    rule = TABLE.replace("n_states:3", "n_states:256") + colors
    lifelab("show", SPARK.replace("A!", "BCD!") + rule, "-o", "still.svg")
    assert all(part in Path("still.svg").read_text() for part in ("#ff0000", "#00ff00", "#0000ff"))


def test_a_plot_cuts_a_long_name_between_characters():
    Path("post.rle").write_text(f"{SPARK}{SPARKS}@NAMES\n1 a{'é' * 99}\n2 {'é' * 99}\n")
    lifelab("plot", "post.rle", "-g", 3, "-o", "plot.svg")
    assert "Ã" not in Path("plot.svg").read_text(encoding="utf-8")


def test_identify_lists_objects_with_states():
    result = lifelab("identify", "wireworld")
    assert ("1 xp8_" in result.stdout, result.stderr) == (True, "")
    marked = lifelab("identify", "3AB!", "--rule", "LifeHistory")
    assert (marked.stdout.split(":")[0], marked.stderr) == ("blinker", "")


def test_a_census_with_states_can_be_merged():
    soups = ["census", "--seed", "a", "--rule", "345/2/4", "--soup-size", 4, "-g", 200]
    whole = report(*soups, "--soups", 8, "-o", "whole.json")
    assert "xq1_11_66_22" in whole["objects"]
    assert report("census", "--merge", "whole.json") == whole


def test_identify_gives_up_on_a_pattern_that_explodes():
    answer = report("identify", "brians-brain")
    assert answer["kind"] == "unknown"
    assert int(answer["generations"]) < 10**5
