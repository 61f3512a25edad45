"""Transforms, rewinding, components, and the courses of ships."""

import itertools

import numpy as np
import pytest

from lifelab import (
    Rule,
    World,
    builtin,
    components,
    find,
    from_text,
    objects,
    random_world,
    rewind,
    run,
)


def course(ship):
    (found,) = objects(ship)
    return found.direction, found.lane, found.timing


def test_transforms_and_orientations():
    assert World({(1, 2)}).transformed("rcw") == {(-2, 1)}
    glider = builtin("glider")
    assert {each.canonical() for each in glider.orientations()} == {glider.canonical()}
    with pytest.raises(ValueError, match="swap_xy"):
        glider.transformed("left")


def symmetries_of_table(states, neighborhood, symmetries, lines):
    head = (
        f"@RULE T\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:{symmetries}"
    )
    rule = Rule("\n".join([head, *lines]))
    return len(World({(0, 0), (1, 0), (2, 0), (0, 1)}).with_rule(rule).orientations())


def test_one_transition_among_many_breaks_a_symmetry():
    """The other transitions give the tree 3^8 paths, and treat all neighbors alike."""
    rings = list(itertools.product(range(3), repeat=8))
    results = {ring: 1 + sum(ring) % 2 for ring in rings}

    def symmetries_with(*exceptions):
        changed = results | dict.fromkeys(exceptions, 0)
        lines = [",".join(map(str, (1, *ring, result))) for ring, result in changed.items()]
        return symmetries_of_table(3, "Moore", "none", lines)

    ring = (1, 2, 2, 1, 0, 1, 1, 2)
    assert symmetries_with() == 8
    assert symmetries_with(ring) == 1
    assert symmetries_with(ring, ring[:1] + ring[:0:-1]) == 2
    assert symmetries_with(*(ring[i:] + ring[:i] for i in (0, 2, 4, 6))) == 4


@pytest.mark.parametrize(
    ("symmetries", "count"), [("none", 1), ("rotate4", 4), ("rotate4reflect", 8)]
)
def test_the_symmetries_of_a_table_too_large_for_a_tree(symmetries, count):
    dice = np.random.default_rng(1)
    lines = []
    for i in range(40):
        sets = [",".join(map(str, dice.permutation(range(1, 64))[:32])) for _ in range(9)]
        lines += [f"var v{i}_{j}={{{states}}}" for j, states in enumerate(sets)]
        lines.append(",".join([*(f"v{i}_{j}" for j in range(9)), str(i)]))
    assert symmetries_of_table(64, "Moore", symmetries, lines) == count


@pytest.mark.parametrize("code", ["xq1_03_3//2/3", "xq5_guvvvvvugz7frhghrf7/Bosco"])
def test_rewinding_under_other_families(code):
    ship = from_text(code)
    pair = ship | ship.transformed("rcw").moved(300, 500)
    assert run(rewind(pair, 7), 7) == pair
    with pytest.raises(ValueError, match="would have touched"):
        rewind(run(ship, 100) | run(ship.transformed("flip"), 100), 200)


def test_rewinding_is_undone_by_running():
    assert run(rewind("lwss", 10**30 + 1), 10**30 + 1) == builtin("lwss")
    with pytest.raises(ValueError, match=r"glider at \(5, 6\) and the block at \(0, 0\)"):
        rewind("2o$2o5$6bo$7bo$5b3o!", 100)


@pytest.mark.parametrize("name", ["glider", "lwss", "weekender"])
def test_a_ship_keeps_its_course(name):
    ship = builtin(name).moved(2**70, -31)
    direction, lane, timing = course(ship)
    for generations in (1, 2, 3, 1001):
        later = run(ship, generations)
        (match,) = find(name, later)
        assert course(later) == (match.direction, match.lane, match.timing) == course(ship)
    assert course(rewind(ship, 5)) == (direction, lane, timing + 5)
    assert course(ship.transformed("rcw"))[1:] == (lane, timing)


def test_a_glider_is_nearest_to_the_origin_at_its_timing():
    glider = builtin("glider").moved(-30, -40)
    direction, lane, timing = course(glider)
    assert direction == "SE"
    assert course(glider.moved(1, 0)) == ("SE", lane + 1, timing - 2)
    x, y, _, _ = run(glider, timing).bounds
    assert abs(x + y + 2) <= 1
    assert abs(x - y - lane) <= 1
    assert course(builtin("block")) == ("", None, None)


@pytest.mark.parametrize(("density", "gap"), [(0.45, 1), (0.3, 1), (0.1, 2), (0.01, 7)])
def test_components_agree_with_scipy(density, gap):
    ndimage = pytest.importorskip("scipy.ndimage")
    world = random_world(150, 90, density, 1)
    cells = world.to_numpy()
    grown = ndimage.binary_dilation(np.pad(cells, gap), np.ones((gap, gap)))
    labels, count = ndimage.label(grown, np.ones((3, 3)))
    pieces = components(world.moved(-world.bounds.x, -world.bounds.y), gap=gap)
    assert len(pieces) == count
    for piece in pieces:
        (label,) = {labels[y + gap, x + gap] for x, y in piece}
        assert len(piece) == np.count_nonzero(cells & (labels[gap:-gap, gap:-gap] == label))
