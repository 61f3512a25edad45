"""Transforms, rewinding, components, and the courses of ships."""

import numpy as np
import pytest

from lifelab import World, builtin, components, find, objects, random_world, rewind, run


def course(ship):
    (found,) = objects(ship)
    return found.direction, found.lane, found.timing


def test_transforms_and_orientations():
    assert World({(1, 2)}).transformed("rcw") == {(-2, 1)}
    glider = builtin("glider")
    assert {each.canonical() for each in glider.orientations()} == {glider.canonical()}
    with pytest.raises(ValueError, match="swap_xy"):
        glider.transformed("left")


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
