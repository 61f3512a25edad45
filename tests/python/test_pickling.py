import copy
import multiprocessing
import pickle
import random

import pytest

import lifelab
from lifelab import (
    Grid,
    Info,
    Rule,
    Simulation,
    World,
    builtin,
    census,
    diff,
    identify,
    next_generation,
    random_world,
    run,
    run_trials,
    run_until_stable,
)


def worlds():
    return [
        World(),
        builtin("glider").moved(-(10**30), 7).with_info(Info("Gleiter ✓", "R. Guy", ("a\nb", ""))),
        World(random_world(70, 9, 0.5, 1), rule="B2-a/S12", grid="K200*+1,20", generation=2**70),
        next_generation(World({(0, 0)}, rule="B03/S23")),
        run(builtin("gosper-gun"), 2**66),
    ]


def values():
    glider = builtin("glider")
    return [Rule("B2/S34H"), Grid("T30+5,20"), glider.bounds, glider.info, diff(glider, glider)]


def everything_about(world):
    return (world, world.rule, world.grid, world.generation, world.info)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_keeps_everything(protocol):
    again = pickle.loads(pickle.dumps(worlds(), protocol))
    assert list(map(everything_about, again)) == list(map(everything_about, worlds()))
    assert pickle.loads(pickle.dumps(values(), protocol)) == values()


def test_results_and_errors_can_be_pickled():
    acorn = builtin("diehard")
    results = [identify(acorn), census(3, "k"), run_until_stable(acorn), run_trials(8, 8, 2)]
    assert pickle.loads(pickle.dumps(results)) == results
    with pytest.raises(lifelab.ParseError) as caught:
        lifelab.shape("@\n@?")
    assert pickle.loads(pickle.dumps(caught.value)).line == 2


def test_pickles_are_compact():
    assert len(pickle.dumps(builtin("block").with_info(Info()))) < 160
    assert len(pickle.dumps(random_world(1024, 1024, 0.5, 1))) < 1.05 * 1024 * 1024 / 8
    assert len(pickle.dumps(run(builtin("gosper-gun"), 2**100))) < 100_000


def restored(state):
    world = World.__new__(World)
    world.__setstate__(state)
    return world


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(ValueError, match="upgrade lifelab"):
        restored((2, "anything"))


def test_damage_is_refused_or_gives_a_sound_world():
    *head, level, x, y, nodes = run(builtin("gosper-gun"), 2000).__reduce__()[2]
    for wrong_level, wrong_nodes in [
        (level, nodes[:-1]),
        (level, nodes + b"\0"),
        (5, nodes),
        (10**6, nodes),
    ]:
        with pytest.raises(ValueError, match=r"damaged|2\^"):
            restored((*head, wrong_level, x, y, wrong_nodes))
    dice = random.Random(1)
    for _ in range(2000):
        damaged = bytearray(nodes)
        damaged[dice.randrange(len(nodes))] = dice.randrange(12)
        try:
            world = restored((*head, level, x, y, bytes(damaged)))
        except ValueError:
            continue
        assert len(list(world)) == world.population


def test_copies():
    glider = builtin("glider")
    assert copy.copy(glider) == copy.deepcopy(glider) == glider.copy() == glider
    with pytest.raises(TypeError, match="its world can"):
        copy.copy(Simulation(glider))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_functions_and_worlds_go_to_other_processes(method):
    soups = [random_world(1024, 1024, 0.5, seed, grid="torus") for seed in range(3)]
    expected = [run(soup, 64, threads=2) for soup in soups]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(run, [(soup, 64) for soup in soups]).get(60) == expected
        assert pool.apply_async(World.moved, (World({(0, 0)}), 1, 2)).get(60) == {(1, 2)}


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("engine", ["dense", "tiles", "hashlife"])
@pytest.mark.parametrize("generations", [0, 32])
def test_a_forked_child_can_use_or_drop_a_simulation_that_has_threads(engine, generations):
    soup = random_world(1024, 1024, 0.5, 1, grid="torus" if engine == "dense" else "plane")
    held = [Simulation(soup, engine=engine, threads=3)]
    held[0].advance(32)
    expected = run(soup, 32 + generations)

    def go_on():
        if generations:
            held[0].advance(generations)
            assert held[0].world == expected
        held.clear()

    child = multiprocessing.get_context("fork").Process(target=go_on, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    held[0].advance(generations)
    assert held[0].world == expected
