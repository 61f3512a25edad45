"""Diffs, sequences, histories, and colors and marks of one's own."""

import io
import itertools
import pickle
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

from lifelab import (
    Board,
    World,
    animate,
    builtin,
    diff,
    first_difference,
    picture,
    random_world,
    run,
    shape,
    show,
)

BLINKER = shape("@@@")
GLIDER = builtin("glider")
BARE = {"cell_size": 1, "caption": False}


def colors_of(figure):
    return pixels_of(Image.open(io.BytesIO(figure._repr_png_())))


def pixels_of(image):
    return [tuple(color) for color in np.asarray(image.convert("RGB")).reshape(-1, 3).tolist()]


def own_generations(cells, births=(3,)):
    """A student's endless generator, which changes one set in place."""
    cells = set(cells)
    while True:
        yield cells
        ring = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in ring)
        later = {c for c, n in counts.items() if n in ((2, 3) if c in cells else births)}
        cells.clear()
        cells |= later


def arrays_of(world, n):
    return np.array([run(world, g).to_numpy() for g in range(n + 1)])


def test_a_diff_is_drawn(tmp_path):
    change = diff(BLINKER, run(BLINKER, 1))
    assert picture(change) == picture(BLINKER, view="diff")
    assert colors_of(show(change, **BARE)) == colors_of(show(BLINKER, view="diff", **BARE))
    assert DisplayFormatter().format(change)[0].keys() >= {"image/png", "image/svg+xml"}
    show(change).save(tmp_path / "a.svg")
    assert "Generation 0 to 1, Births 2, Deaths 2" in (tmp_path / "a.svg").read_text()
    with pytest.raises(ValueError, match="only in the diff view"):
        show(change, view="neighbors")


def test_any_two_worlds_have_a_diff():
    boxed = shape("@@", (-1, 0)).on("box:3x1")
    assert picture(diff(boxed, World({(0, 0), (3, 0)}, rule="HighLife"))) == ", @ . . +"
    assert picture(diff(boxed, {(0, 0), (3, 0)})) == ", @ . . +"
    assert "vanishes" in show(diff(boxed.with_rule("AntiLife"), boxed), legend=True)._repr_svg_()


@pytest.mark.parametrize("view", ["cells", "neighbors", "age", "trail"])
def test_a_sequence_plays_as_the_run_that_it_lists(view):
    look = {"view": view, "step": 3, "diffs": True, "title": "Mine"}
    ours = animate(GLIDER, 8, **look)._repr_html_()
    assert animate(own_generations(GLIDER), 8, **look)._repr_html_() == ours
    assert animate([list(run(GLIDER, g)) for g in range(9)], **look)._repr_html_() == ours
    for rule, grid in [("Life", "box"), ("Life", "torus"), ("B03/S23", "torus")]:
        start = random_world(7, 5, 0.4, 1, rule=rule, grid=grid)
        ours = animate(Board(start), 8, **look)._repr_html_()
        arrays = arrays_of(start, 8)
        for frames in (arrays, list(arrays), iter(arrays), arrays.astype(int).tolist()):
            assert animate(frames, rule=rule, grid=grid, **look)._repr_html_() == ours


def test_the_diffs_of_a_sequence_are_its_own(tmp_path):
    animation = animate([{(0, 0)}, {(1, 0)}], view="diff", **BARE)
    animation.save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert pixels_of(gif) == [(255, 0, 0), (0, 255, 255)]
    assert (animation.frames, animation.last.generation) == (2, 1)


def test_pairs_are_still_one_world():
    for cells in (iter(BLINKER), list(BLINKER), [list(cell) for cell in BLINKER]):
        assert animate(cells, 1).last == run(BLINKER, 1)
    assert animate([], 2).frames == 3


def test_a_generator_is_read_to_its_end():
    assert animate(iter([BLINKER] * 1200), **BARE).frames == 1200
    late = itertools.chain(itertools.islice(own_generations(BLINKER), 1500), [set()])
    assert first_difference(late).generation == 1500
    for take in (animate, first_difference):
        with pytest.raises(ValueError, match="not ended after 10000 steps; pass n"):
            take(itertools.repeat(World()))
    with pytest.raises(ValueError, match="100000"):
        animate(itertools.repeat(BLINKER), 10**9)


def test_a_list_of_one_changing_object_is_refused():
    with pytest.raises(ValueError, match="all 4 items are the same set"):
        animate(list(itertools.islice(own_generations(GLIDER), 4)))


@pytest.mark.parametrize(
    ("arguments", "options", "error", "cause"),
    [
        ([BLINKER], {}, TypeError, "number of generations"),
        ([[BLINKER, None]], {}, TypeError, "item 1"),
        ([[BLINKER, {(0, 0): False}]], {}, TypeError, "not a dict"),
        ([[[[0, 1], [1, 1]]]], {}, TypeError, "rows or"),
        ([np.zeros((2, 2, 2, 2))], {}, ValueError, "rows and columns"),
        ([np.zeros((0, 2, 2))], {}, TypeError, "one or more"),
        ([[BLINKER], -1], {}, ValueError, "must be 0 or more"),
        ([[{(9, 9)}]], {"grid": "torus:10x10"}, ValueError, "centre"),
        ([[BLINKER]], {"until_stable": True}, ValueError, "needs a run"),
        ([[BLINKER]], {"engine": "tiles"}, ValueError, "for a run"),
        ([[BLINKER, run(BLINKER, 2)]], {"view": "trail"}, ValueError, "every generation"),
    ],
)
def test_what_cannot_be_animated(arguments, options, error, cause):
    with pytest.raises(error, match=cause):
        animate(*arguments, **options)


def test_the_first_difference():
    start = builtin("r-pentomino")
    assert first_difference(own_generations(start), 30) is None
    assert first_difference(own_generations(start, (3, 6)), 30, rule="HighLife") is None
    found = first_difference(own_generations(start, (3, 6)))
    wrong = next(g for g in range(30) if set(run(start.with_rule("HighLife"), g)) != run(start, g))
    assert (found.generation, found.expected) == (wrong, run(start, wrong))
    assert found.diff == diff(found.expected, found.found)
    assert "+" in picture(found)
    words = "".join(ElementTree.fromstring(found._repr_svg_()).itertext())
    assert f"Generation {wrong}, Missing 0, Extra {len(found.diff.births)}" in words
    assert "missing" in words and "extra" in words and "birth" not in words.lower()
    assert "image/png" in DisplayFormatter().format(found)[0]
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("rule", ["Life", "B03/S23", "AntiLife"])
def test_arrays_are_compared_by_their_true_states(rule):
    start = random_world(9, 6, 0.5, 2, rule=rule, grid="torus")
    arrays = arrays_of(start, 6)
    assert first_difference(arrays, rule=rule, grid="torus") is None
    assert first_difference([start, *arrays[1:]]) is None
    assert first_difference(arrays, rule=rule, grid="box").generation == 1
    arrays[3, 0, 0] ^= True
    found = first_difference(arrays, rule=rule, grid="torus")
    assert (found.generation, found.diff.births | found.diff.deaths) == (3, {(0, 0)})


def test_cells_beyond_the_edge_are_a_difference():
    found = first_difference(own_generations({(-1, 1), (0, 1), (1, 1)}), grid="box:3x3")
    assert (found.generation, set(found.diff.births)) == (1, {(0, 2)})


def test_ages_and_trails_count_from_the_world_that_is_given():
    assert picture(BLINKER, view="age", after=4) == "1 5 1"
    assert repr(show(BLINKER, view="trail", after=2)).splitlines()[1] == ". - ."
    assert "1 7 1" in repr(animate(BLINKER, 2, view="age", after=4))
    with pytest.raises(ValueError, match="after=4"):
        picture(run(BLINKER, 4), view="age")
    assert picture(run(BLINKER, 4), view="age", after=0) == "1 1 1"


def test_colors_and_marks_of_ones_own():
    own = {"live": (1, 2, 3), "death": "#0a0B0c", "birth": "navy", "dead": np.array([9, 9, 9])}
    figure = show(BLINKER, (0, -1, 2, 2), view="diff", colors=own, **BARE)
    assert colors_of(figure) == [(9, 9, 9), (0, 0, 128), (10, 11, 12), (1, 2, 3)]
    own = {"neighbors": [(0,) * 3, (55,) * 3, "#f00"]}
    figure = show(BLINKER, (-2, 1, 4, 1), view="neighbors", colors=own, **BARE)
    assert colors_of(figure) == [(0, 0, 0), (55, 55, 55), (255, 0, 0), (255, 0, 0)]
    assert picture(BLINKER, range(-1, 2), range(1), live="#", empty="_", pad="") == "_##"
    assert picture(BLINKER, (-1, 0, 2, 1), view="neighbors", mark_live=True) == " 1 @1"
    for bad, error in [((0.5, 0, 0), TypeError), ((256, 0, 0), ValueError), ("#12", ValueError)]:
        with pytest.raises(error):
            show(BLINKER, colors={"live": bad})


def test_a_board_that_changes_in_place_is_read_at_each_step():
    start = random_world(9, 6, 0.5, 2, grid="torus")

    def one_board():
        board = Board(start)
        for array in arrays_of(start, 5):
            board[:, :] = array
            yield board

    assert (
        animate(one_board(), title="A")._repr_html_() == animate(start, 5, title="A")._repr_html_()
    )
    assert first_difference(one_board()) is None
    assert first_difference(one_board(), grid="box").generation == 1
    assert animate(Board(start), 5).last == run(start, 5)
    assert diff(Board(start), Board(2, 2)).deaths == set(start.places().moved(4, 3))
    with pytest.raises(ValueError, match="the same Board"):
        first_difference(list(one_board()))
