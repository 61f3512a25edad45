"""Collisions and syntheses."""

import pickle

import pytest

from lifelab import (
    builtin,
    census,
    check_synthesis,
    collision_sheet,
    collisions,
    run_until_stable,
    synthesize,
)


def test_collisions_are_records_that_make_a_sheet():
    found = collisions("glider", builtin("block"))
    assert pickle.loads(pickle.dumps(found)) == found
    assert [it.result for it in found].count("nothing") == 3
    assert collisions("glider", "block", result="nothing") == found[:3]
    (farm,) = collisions("glider", "block", contains="beehive")
    assert run_until_stable(farm.world).world.generation == farm.lifespan
    (hives,) = census(collision_sheet([farm, farm])).objects
    assert (hives.name, hives.count) == ("beehive", 8)
    with pytest.raises(TypeError, match="Collision"):
        collision_sheet([farm.world])
    with pytest.raises(ValueError, match="neither pattern is a spaceship"):
        collisions("block", "block")


def test_a_synthesis_is_a_world_or_none():
    recipe = synthesize("tub", gliders=3)
    assert run_until_stable(recipe).world == builtin("tub")
    check = check_synthesis(recipe)
    assert (check.gliders, check.from_afar, check.makes.objects[0].name) == (3, True, "tub")
    assert synthesize("tub", gliders=2) is None
    with pytest.raises(TimeoutError):
        synthesize("gosper-gun", gliders=4, time_limit=0.05)
