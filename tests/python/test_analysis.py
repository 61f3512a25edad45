import json
import pickle
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lifelab import (
    Emission,
    Grid,
    Rule,
    Simulation,
    World,
    builtin,
    census,
    identify,
    next_generation,
    random_world,
    run,
    run_trials,
    run_until_stable,
    show,
    soup,
)


def test_run_until_stable():
    world, period = run_until_stable(set(builtin("r-pentomino")))
    assert (world.generation, len(world), period) == (1103, 116, 2)
    world, period = run_until_stable(builtin("r-pentomino"), 100)
    assert (world.generation, period) == (100, None)


def test_identify():
    ship = identify(builtin("lwss"))
    assert (ship.kind, ship.period, ship.dx, ship.dy) == ("spaceship", 4, -2, 0)
    assert (ship.speed, ship.apgcode, ship.heat) == ("c/2 orthogonal", "xq4_6frc", 11)
    assert ship.name in str(ship)
    ash = identify(builtin("r-pentomino"))
    assert (ash.kind, ash.lifespan, ash.final_population) == ("settles", 1103, 116)
    assert (ash.objects[0].name, ash.objects[0].count) == ("block", 8)
    assert identify(builtin("acorn"), 50).kind == "unknown"


def test_an_identity_has_statistics_and_a_map_of_periods():
    pulsar = identify(builtin("pulsar"))
    assert (pulsar.mod, pulsar.symmetry, pulsar.min_rule) == (3, "D8_1", "B3/S23")
    assert (pulsar.min_population, pulsar.max_population, pulsar.width) == (48, 72, 15)
    assert (pulsar.rotor, pulsar.stator, pulsar.cell_periods) == (64, 24, {1: 24, 3: 64})
    assert (pulsar.volatility, pulsar.temperature) == pytest.approx((0.73, 0.48), abs=0.005)
    assert "period 3" in show(pulsar.period_map, legend=True)._repr_svg_()
    assert pickle.loads(pickle.dumps(pulsar)).period_map == pulsar.period_map
    assert json.loads(json.dumps(asdict(pulsar)))["max_rule"] == pulsar.max_rule
    assert "mod=3" in repr(pulsar) and "lifespan" not in repr(pulsar)


def test_an_identity_says_what_a_gun_emits():
    gun = identify(builtin("gosper-gun"))
    assert (gun.growth, gun.period_map) == ("gun", None)
    assert gun.emits == [Emission("xq4_153", dx=1, dy=1, count=1, name="glider")]


def test_an_identity_from_an_older_pickle_has_the_later_fields():
    stored = Path(__file__).parents[1] / "compatibility/0.1/files/results.pickle"
    ship = pickle.loads(stored.read_bytes())[0][1]
    assert (ship.mod, ship.emits, ship.cell_periods, ship.period_map) == (None, [], {}, None)
    assert "period=4" in repr(ship) and ship in {ship}


def test_the_census_of_a_pattern():
    objects = census(set(builtin("r-pentomino"))).objects
    assert {found.name: found.count for found in objects} == dict(
        block=8, glider=6, beehive=4, blinker=4, boat=1, loaf=1, ship=1
    )
    with pytest.raises(ValueError, match="grows"):
        census(builtin("gosper-gun"))
    assert census([[0, 0], [1, 0], [2, 0]]).objects[0].name == "blinker"


def test_a_census_of_soups_is_a_table(tmp_path):
    result = census(np.int64(30), "k_test")
    assert (result.soups, result.seed, result.rule) == (30, "k_test", Rule())
    table = pd.DataFrame(result.objects)
    assert list(table.columns) == [
        "apgcode",
        "name",
        "count",
        "samples",
        "period",
        "speed",
        "population",
    ]
    each = [census(soup(f"k_test{number}")).objects for number in range(30)]
    assert table["count"].sum() == sum(found.count for objects in each for found in objects)
    number, lifespan = result.longest[0]
    assert identify(soup(f"k_test{number}")).lifespan == lifespan
    assert census(soups=30, seed="k_test", threads=1, checkpoint=tmp_path / "kept") == result
    assert (tmp_path / "kept").exists()


def test_trials_are_a_table():
    table = pd.DataFrame(run_trials(16, 12, 3, np.array([0.25, 0.5]), grid="torus", seed=7))
    assert table["density"].tolist() == [0.25] * 3 + [0.5] * 3
    for trial in table.itertuples():
        start = random_world(16, 12, trial.density, trial.seed, grid="torus")
        end = run(start, trial.generation)
        assert run(end, trial.period) == end
        assert (trial.population, trial.final_density) == (len(end), len(end) / (16 * 12))
    with pytest.raises(TypeError, match="a density"):
        run_trials(4, 4, 1, "0.5")


def test_an_identity_is_hashable():
    kinds = {identify(builtin("r-pentomino")) for _ in range(2)}
    assert [identity.lifespan for identity in kinds] == [1103]
    assert len(set(kinds.pop().objects)) == 7


def test_identify_gives_up_at_its_time_limit():
    explosion = random_world(64, 64, seed=1)
    found = identify(explosion, 10**12, rule="B34/S34", time_limit=0.05)
    assert (found.kind, found.generations < 10**12) == ("unknown", True)
    assert identify(builtin("glider"), time_limit=600).name == "glider"
    with pytest.raises(ValueError, match="time limit"):
        identify(explosion, time_limit=float("nan"))


def test_a_run_takes_a_rule():
    cells = set(random_world(8, 8, seed=1))
    expected = run(World(cells, rule="HighLife"), 9)
    assert run(cells, 9, rule="HighLife") == expected != run(cells, 9)
    assert run(cells, 9, rule="B36/S23:T40,40").grid == Grid("torus:40x40")
    assert next_generation(cells, rule="HighLife").rule == expected.rule
    assert Simulation(cells, rule="HighLife").world.rule == expected.rule
    assert run_until_stable(cells, rule="HighLife").world.rule == expected.rule


def test_the_plane_has_no_density():
    (trial,) = run_trials(4, 4, 1, seed=1)
    assert trial.final_density is None


def test_seeds_are_drawn_unless_given(tmp_path):
    first, second = census(2), census(2)
    assert first.seed != second.seed and census(2, first.seed) == first
    assert len({run_trials(4, 4, 1)[0].seed for _ in range(3)}) > 1
    for part in ({"first": 2}, {"checkpoint": tmp_path / "census"}):
        with pytest.raises(ValueError, match="need a seed"):
            census(2, **part)


def test_a_data_frame_holds_worlds_and_not_their_cells():
    glider = builtin("glider")
    worlds = [glider, glider.moved(1, 1), run(builtin("gosper-gun"), 2**60)]
    for some in (worlds[:2], worlds):
        assert pd.DataFrame({"world": some})["world"].tolist() == some
        assert [row[0] for row in pd.DataFrame([(w, 1) for w in some]).to_numpy()] == some
