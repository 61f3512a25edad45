"""A World against the frozenset that it stands for."""

import collections.abc
import operator
import random
from fractions import Fraction

import numpy as np
import pytest

from lifelab import World, builtin, move, random_world, run

EDGES = [0, -1, -2, 63, 2**31, 2**61 - 1, -(2**61), 2**63 - 4, -(2**63), 2**64, -(10**40)]
OPERATORS = [operator.or_, operator.and_, operator.sub, operator.xor]
COMPARISONS = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
GLIDER = builtin("glider")


def scattered(dice):
    """Clusters at places where hashes, words and 64-bit coordinates have their edges."""
    corners = [(dice.choice(EDGES), dice.choice(EDGES)) for _ in range(dice.randrange(4))]
    near = range(-4, 5)
    return frozenset(
        (x + dice.choice(near), y + dice.choice(near)) for x, y in corners for _ in range(20)
    )


def related_sets(seed):
    dice = random.Random(seed)
    a = scattered(dice)
    part = frozenset(cell for cell in sorted(a) if dice.random() < 0.5)
    return a, dice.choice([a, part, a | scattered(dice), part | scattered(dice)])


@pytest.mark.parametrize("seed", range(60))
def test_a_world_is_its_frozenset(seed):
    cells, other = related_sets(seed)
    world = World(cells)
    assert list(world) == sorted(cells, key=lambda cell: cell[::-1])
    assert (len(world), world.population, bool(world)) == (len(cells), len(cells), bool(cells))
    assert hash(world) == hash(cells)
    assert {cells: "found"}[world] == {world: "found"}[cells]
    assert {cell for cell in other if cell in world} == other & cells


@pytest.mark.parametrize("seed", range(60))
def test_operators_take_a_set_on_either_side(seed):
    a, b = related_sets(seed)
    for left, right in [(World, World), (World, set), (set, World), (frozenset, World)]:
        for operation in OPERATORS:
            result = operation(left(a), right(b))
            assert type(result) is World
            assert frozenset(result) == operation(a, b)
        for comparison in COMPARISONS:
            assert comparison(left(a), right(b)) is comparison(a, b)
    names = "union intersection difference symmetric_difference issubset issuperset isdisjoint"
    for name in names.split():
        assert getattr(World(a), name)(iter(b)) == getattr(a, name)(b)


def test_a_dense_world_hashes_as_its_frozenset():
    world = random_world(300, 200, 0.5, 1).moved(-150, -7)
    assert hash(world) == hash(frozenset(world))


def test_a_world_too_large_to_list():
    gun = run(builtin("gosper-gun"), 2**100)
    assert gun
    assert gun.population > 2**97
    assert hash(gun) == hash(gun.moved(1, 1).moved(-1, -1)) != hash(gun.moved(1, 0))
    assert gun != {(0, 0)}
    assert not gun <= {(0, 0)}
    assert gun > set(gun.cropped((0, 0, 50, 50))) > set()
    assert len(repr(gun)) < 200
    with pytest.raises(OverflowError, match="population"):
        len(gun)
    with pytest.raises(ValueError, match="too many to list"):
        iter(gun)


def test_a_glider_can_be_listed_however_far_it_flies():
    assert set(run(GLIDER, 2**102)) == {(x + 2**100, y + 2**100) for x, y in GLIDER}
    assert move(GLIDER, (-(10**5000), 1)).bounds.x == -(10**5000)


def test_other_kinds_of_set():
    assert isinstance(GLIDER, collections.abc.Set)
    keys = dict.fromkeys(GLIDER).keys()
    assert (keys == GLIDER, keys == GLIDER, GLIDER - keys) == (True, True, set())


@pytest.mark.parametrize("other", [list(GLIDER), None, 5, "glider"])
def test_what_is_not_a_set_is_unequal_and_no_operand(other):
    assert other != GLIDER
    for operation in [*OPERATORS, operator.le]:
        with pytest.raises(TypeError):
            operation(GLIDER, other)


def test_membership_is_by_equality_and_never_an_error():
    world = World({(1, 2)})
    for cell in [(1.0, 2), (True, 2), (np.uint8(1), np.float32(2)), (Fraction(1), 2)]:
        assert cell in world
        assert world == {cell}
    for thing in [(1.5, 2), (float("nan"), 2), (1, 2, 0), "12", ("1", "2"), None, 1, (1j, 2)]:
        assert thing not in world
        assert world != {thing}
        assert not world >= {thing}


def test_a_plain_set_takes_the_rule_and_grid_of_the_world():
    world = World({(0, 0)}, rule="HighLife", grid="torus:4x4", generation=7)
    both = {(1, 1)} | world
    assert (both.rule, both.grid, both.generation) == (world.rule, world.grid, 7)
    assert both == {(0, 0), (1, 1)}
    assert world & {(0, 0), (9, 9)} == world - {(9, 9)} == world
    with pytest.raises(ValueError, match="beyond the edge"):
        world | {(9, 9)}
    assert world != World({(0, 0)})
    with pytest.raises(ValueError, match="cannot combine"):
        world | World({(0, 0)})


def test_an_iterator_outlives_its_world_and_stays_finished():
    cells = iter(World({(0, 0), (1, 0)}))
    assert (list(cells), list(cells)) == ([(0, 0), (1, 0)], [])
