import inspect
import warnings
from collections import Counter

import numpy as np
import pytest

import lifelab
from lifelab import (
    Grid,
    Info,
    Rule,
    World,
    builtin,
    builtin_names,
    diff,
    neighbor_counts,
    neighbors,
    next_generation,
    picture,
    random_world,
    shape,
)

GLIDER = builtin("glider")


def test_any_iterable_of_pairs_makes_a_world():
    expected = {(1, 2), (3, 4)}
    assert World([[1, 2], [3, 4], [1, 2]]) == expected
    assert World(zip((True, 3), (2, 4), strict=True)) == expected
    assert World(list(np.array([[1, 2], [3, 4]], np.uint8))) == expected
    assert World([(np.uint64(2**64 - 1), np.int8(-1))]) == {(2**64 - 1, -1)}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([(1.0, 2)], "an integer, not 1.0"),
        ([(1, 2, 3)], "a pair"),
        ([{1, 2}], "a pair"),
        ([b"ab"], "a pair"),
        ((1, 2), "a pair"),
        (5, "a World or"),
        (np.zeros((3, 3), int), "from_numpy"),
        (np.ones((3, 2), int), "from_numpy"),
        (np.argwhere(np.eye(3)), "from_coordinates"),
    ],
)
def test_what_is_not_cells_is_refused(cells, message):
    with pytest.raises(TypeError, match=message):
        World(cells)


def test_an_error_of_the_iterable_comes_through():
    with pytest.raises(ZeroDivisionError):
        World((1 // n, 0) for n in (1, 0))


def test_a_small_world_shows_as_the_call_that_makes_it():
    for world in [World(), GLIDER, World(rule="B2/S"), World(GLIDER, grid="S9", generation=3)]:
        again = eval(repr(world))
        assert (again, again.generation) == (world, world.generation)
    assert repr(builtin("pulsar")) == "<World of 48 cells in 13x13 at (0, 0)>"


def test_changes():
    corner = shape("@@\n@.\n@.", (5, 5))
    assert corner.bounds == (5, 5, 2, 3)
    assert World().bounds is None
    assert corner.rotated() == shape("@@@\n..@", (5, 5)) == corner.rotated(-270)
    assert corner.flipped("x") == shape("@@\n.@\n.@", (5, 5))
    assert corner.flipped("y") == shape("@.\n@.\n@@", (5, 5))
    assert (
        corner.cropped((range(5, 7), range(6))) == corner.cropped((5, 0, 2, 6)) == {(5, 5), (6, 5)}
    )
    assert corner.with_cell((0, 1)).without_cell((5, 5)) == corner ^ {(0, 1), (5, 5)}
    assert corner.with_generation(10**30).generation == 10**30
    assert corner.with_info(Info("é", comments=("a", "b"))).info == ("é", "", ("a", "b"))
    assert next_generation(World(rule="B0/S8")).background_is_live


def test_rules_and_grids_are_values():
    assert Rule("HighLife") == Rule("23/36") != Rule()
    assert len({Rule("HighLife"), Rule("23/36"), Rule()}) == 2
    assert [Rule().next_state(block) for block in (0b010_010_010, 0b000_010_010)] == [True, False]
    assert len({Grid("T4,6"), Grid.torus(4, 6), Grid.box(4, 6)}) == 2
    assert (repr(Rule("b36s23")), str(Grid.box(3, 4))) == ("Rule('B36/S23')", "box:3x4")
    assert Grid.box(3, 4).window == (-1, -2, 3, 4)
    assert [cell in Grid.box(3, 4) for cell in [(1, 1), (1, 2)]] == [True, False]
    assert [Grid(text).kind for text in ("plane", "K4*,4", "S4")] == [
        "plane",
        "klein-bottle",
        "sphere",
    ]


def test_a_pattern_that_is_centred_gives_a_warning_at_the_call():
    with pytest.warns(UserWarning, match="centred") as caught:
        assert GLIDER.moved(50, 0).on("box:3x3") == set(GLIDER.moved(-1, -1))
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(UserWarning):
            World({(50, 0)}, grid="box:3x3")


def test_random_worlds():
    boxed = random_world(31, 20, 0.6, 5, grid="box", rule="HighLife")
    assert (boxed.grid, boxed.rule) == (Grid.box(31, 20), Rule("HighLife"))
    assert set(boxed) == random_world(31, 20, 0.6, 5).moved(-15, -10)
    drawn = random_world(40, 40)
    assert drawn != random_world(40, 40)
    assert drawn == random_world(40, 40, seed=int(drawn.info.comments[0].split()[-1]))


def test_counts_of_a_world_that_takes_several_batches():
    world = random_world(250, 250, 0.5, 1, grid="torus")
    grid = world.grid
    assert neighbor_counts(world) == Counter(n for cell in world for n in neighbors(cell, grid))


def test_diff():
    blinker = shape("@@@").with_rule("HighLife")
    expected = ({(1, -1), (1, 1)}, {(0, 0), (2, 0)}, {(1, 0)})
    assert diff(blinker, next_generation(blinker)) == expected
    assert diff(set(blinker), next_generation(blinker)) == expected
    assert diff(blinker, set(next_generation(blinker))) == expected
    assert picture(blinker, view="diff") == ". + .\n, @ ,\n. + ."


def test_every_builtin_has_its_name():
    assert [builtin(name).info.name for name in builtin_names()] == builtin_names() != []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: builtin("glidr"), "did you mean glider"),
        (lambda: GLIDER.rotated(45), "multiple of 90"),
        (lambda: GLIDER.flipped("z"), "neither x"),
        (lambda: GLIDER.with_rule("B9"), "B9"),
        (lambda: GLIDER.with_cell((2**63, 0)), "64 bits"),
        (lambda: GLIDER.cropped((0, 0, -1, 1)), "window"),
        (lambda: picture(GLIDER, range(0, 9, 2), range(9)), "step of 1"),
        (lambda: random_world(4, 4, float("nan")), "density"),
        (lambda: random_world(4, 4, seed=-1), "from 0 to"),
        (lambda: Rule().next_state(512), "from 0 to 511"),
        (lambda: lifelab.run(GLIDER, -1), "only forward"),
        (lambda: lifelab.run(GLIDER, 1, engine="fast"), "hashlife"),
        (lambda: lifelab.run(GLIDER, 1, engine="dense"), "dense"),
        (lambda: lifelab.run(GLIDER, 1, threads=-1), "from 0 to"),
    ],
)
def test_a_bad_value_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_float_is_not_a_count():
    with pytest.raises(TypeError, match="an integer"):
        lifelab.run(GLIDER, 1e3)


@pytest.mark.filterwarnings("ignore:nanobind")
@pytest.mark.parametrize(
    "kind", [World, Rule, Grid, lifelab.Simulation, lifelab.Figure, type(iter(GLIDER))]
)
def test_an_object_that_was_never_initialised_raises(kind):
    blank = kind.__new__(kind)
    properties = [name for name, _ in inspect.getmembers(kind, lambda it: isinstance(it, property))]
    for name in properties:
        with pytest.raises(TypeError):
            getattr(blank, name)
    for use in [list, World, GLIDER.on, GLIDER.with_rule, GLIDER.issubset, lambda it: GLIDER | it]:
        with pytest.raises(TypeError):
            use(blank)


@pytest.mark.filterwarnings("ignore:nanobind")
def test_a_world_cannot_be_changed():
    world = World({(0, 0)})
    for change in [
        lambda: world.__init__(GLIDER),
        lambda: world.__setstate__(GLIDER.__reduce__()[2]),
        lambda: setattr(world, "generation", 1),
        lambda: type("Changing", (World,), {}),
    ]:
        with pytest.raises((TypeError, AttributeError)):
            change()
    assert (world, world.generation) == ({(0, 0)}, 0)


def test_names_are_read_in_any_case_as_the_command_reads_them():
    assert lifelab.Simulation(GLIDER, engine="HashLife").engine == "hashlife"
    assert GLIDER.flipped("X") == GLIDER.flipped("x")
    assert str(random_world(4, 4, grid="Torus").grid) == "torus:4x4"


def test_rules_come_from_counts_tables_and_suffixes():
    high = lifelab.Rule.from_counts({3, 6}, range(2, 4))
    assert str(high) == "B36/S23"
    assert lifelab.Rule.from_table(map(high.next_state, range(512))) == high
    with pytest.raises(TypeError, match="number of neighbors"):
        lifelab.Rule.from_counts([False, True], [])
    with pytest.raises(ValueError, match="512"):
        lifelab.Rule.from_table([0, 1])
    assert GLIDER.with_rule("B36/S23:T8,8") == World(GLIDER, rule=high, grid="torus:8x8")
    with pytest.raises(ValueError, match="twice"):
        World(GLIDER, rule="B3/S23:T8,8", grid="box:8x8")


def test_an_apgcode_needs_no_identification():
    assert lifelab.apgcode(GLIDER) == "xq4_153"
