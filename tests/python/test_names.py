"""Names, apgcodes and RLE text wherever a world is taken, and the list of named patterns."""

import pickle

import numpy as np
import pytest

import lifelab
from lifelab import Board, Grid, ParseError, Rule, World, builtin, identify, patterns, run

GLIDER = builtin("glider")
CALLS = {
    "World": World,
    "Board": Board,
    "run": lambda world: run(world, 5),
    "next_generation": lifelab.next_generation,
    "Simulation": lambda world: lifelab.Simulation(world).world,
    "identify": identify,
    "apgcode": lifelab.apgcode,
    "census": lambda world: lifelab.census(world).objects,
    "run_until_stable": lambda world: lifelab.run_until_stable(world).world,
    "move": lambda world: lifelab.move(world, (1, 2)),
    "picture": lifelab.picture,
    "show": lambda world: str(lifelab.show(world)),
    "animate": lambda world: lifelab.animate(world, 2).last,
    "frames": lambda world: lifelab.animate([world, world, world]).last,
    "population_series": lambda world: list(lifelab.population_series(world, 3)),
    "neighbor_counts": lifelab.neighbor_counts,
    "diff": lambda world: lifelab.diff(world, "block"),
    "needle": lambda world: lifelab.find(world, run(GLIDER, 9)),
    "haystack": lambda world: lifelab.find(GLIDER, world),
    "objects": lifelab.objects,
    "to_text": lambda world: lifelab.to_text(world, "life106"),
    "union": World({(9, 9)}).union,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS.keys())
def test_text_stands_for_a_world(call):
    assert call("Glider") == call("bo$2bo$3o!") == call(GLIDER)
    assert call("xq4_153") == call(lifelab.from_text("xq4_153"))


def test_text_has_its_own_rule_or_is_read_under_the_given_one():
    brain = builtin("brians-brain")
    assert run("brians-brain", 3) == run("2A!", 3, rule="/2/3") == run(brain, 3)
    assert World("AB!", rule="/2/3").populations == {1: 1, 2: 1}
    assert lifelab.animate("AB!", 0, rule="/2/3").last == World("AB!", rule="/2/3")
    assert World("glider", rule="HighLife").rule == Rule("B36/S23")
    assert len(lifelab.find("2B$2A!", World("2A$2B!", rule="/2/3"))) == 1
    assert World("x = 3, y = 1, rule = B3/S23:T8,6\n3o!").grid == Grid("torus:8x6")


def test_a_board_keeps_the_margins_of_its_text():
    assert Board("....\n.OO.\n....").shape == (3, 4)
    assert Board("glider", grid="torus:8x6").shape == (6, 8)
    assert Board("x = 3, y = 1, rule = B3/S23:T8,6\n3o!").grid == Grid("torus:8x6")
    board = Board(5, 5)
    board[1:4, 2:5] = "glider"
    assert np.array_equal(np.asarray(board)[1:4, 2:5], GLIDER.to_numpy())


def test_text_is_never_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glider").write_text("o!")
    (tmp_path / "mine.rle").write_text("o!")
    assert World("glider") == GLIDER
    for text in ("mine.rle", "-", ""):
        with pytest.raises(ValueError, match="not a built-in pattern"):
            run(text, 1)
    with pytest.raises(ValueError, match=r"read it with load\(\)"):
        run("mine.rle", 1)
    with pytest.raises(ValueError, match="did you mean weekender"):
        run("weekendr", 1)
    with pytest.raises(ParseError):
        run("x = 1, y = 1\n3o?!", 1)


def test_operators_still_treat_text_as_a_frozenset_does():
    assert GLIDER != "glider"
    assert "glider" not in GLIDER
    with pytest.raises(TypeError):
        GLIDER | "block"


def test_every_name_that_analysis_gives_opens():
    for pattern in patterns():
        world = builtin(pattern.name)
        assert builtin(pattern.full_name) == world
        assert world.rule == Rule(pattern.rule)
    for rule in ("B3/S23", "HighLife", "B3/S238"):
        named = [
            each for each in lifelab.census(soups=20, seed="a", rule=rule).objects if each.name
        ]
        assert len(named) > 3
        assert all(lifelab.apgcode(builtin(each.name)) == each.apgcode for each in named)
    for name in ("brians-brain", "star-wars", "wireworld", "langtons-ant", "boscos-bug"):
        assert builtin(identify(name, 64).name) == builtin(name)


def test_patterns_are_records():
    (lwss,) = [each for each in patterns(kind="spaceship", speed="2c/4") if each.name == "lwss"]
    assert (lwss.full_name, lwss.period, lwss.speed) == (
        "lightweight spaceship",
        4,
        "c/2 orthogonal",
    )
    assert pickle.loads(pickle.dumps(lwss)) == lwss
    fives = patterns(kind="oscillator", period=np.int64(5))
    assert {identify(each.name).period for each in fives} == {5}
    for bad in ({"kind": "ship"}, {"period": 0}, {"speed": "fast"}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            patterns(**bad)


def test_own_patterns(tmp_path, monkeypatch):
    (tmp_path / "mine.rle").write_text("#N Seven in a row\n7o!")
    monkeypatch.setenv("LIFELAB_PATTERNS", str(tmp_path))
    assert builtin("mine") == World("seven in a row") == World("7o!")
    last = patterns()[-1]
    assert (last.name, last.full_name, last.period) == ("mine", "Seven in a row", None)
    assert last.file == str(tmp_path / "mine.rle")
    assert "mine" not in lifelab.builtin_names()
