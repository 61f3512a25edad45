"""Larger than Life in Python, beside a NumPy stencil."""

import pickle

import numpy as np

import lifelab as ll

RULE = "R9,C2,S100-190,B120-170"


def counts_on_torus(cells):
    shifts = [(dy, dx) for dy in range(-9, 10) for dx in range(-9, 10) if dy or dx]
    return sum(np.roll(cells.astype(int), shift, axis=(0, 1)) for shift in shifts)


def test_arrays_and_batches_follow_the_stencil():
    cells = np.random.default_rng(1).random((30, 70)) < np.linspace(0.2, 1, 70)
    counts = counts_on_torus(cells)
    expected = np.where(cells, (counts >= 100) & (counts <= 190), (counts >= 120) & (counts <= 170))
    world = ll.World.from_numpy(cells, rule=RULE, grid="torus")
    assert counts.max() > 255
    assert (ll.neighbor_counts_array(world) == counts).all()
    assert ll.neighbor_counts(world)[-35, -15] == counts[0, 0]
    assert (ll.run(world, 1).to_numpy() == expected).all()
    assert (ll.run_batch(np.stack([cells, cells]), 1, rule=RULE) == expected).all()


def test_weighted_counts_need_not_fit_a_byte():
    pair = ll.World([(0, 0), (2, 0)]).with_rule("R1,C2,S2,B3,NW0000817f007f000000,03")
    counts = ll.neighbor_counts_array(pair, (-1, 0, 3, 2))
    assert counts.tolist() == [[381, 0, 762], [-3, 0, -3]]


def test_counts_in_a_window_need_only_the_cells_within_range():
    world = ll.World([(-5, 0), (6, 5), (7, 0)]).with_rule("Bosco")
    world |= ll.builtin("boscos-bug").moved(10**30, 0)
    assert ll.neighbor_counts_array(world, (0, 0, 2, 1)).tolist() == [[1, 1]]


def test_the_bug_keeps_its_rule():
    bug = ll.builtin("boscos-bug")
    assert (bug.rule.range, bug.rule.states) == (5, 2)
    assert ll.run(pickle.loads(pickle.dumps(bug)), 6) == bug.moved(0, -5)
    assert "<svg" in ll.Board(bug)._repr_svg_()


def test_a_world_that_0_2_pickled_under_m1_and_ng_keeps_its_meaning():
    cell = ll.World([(0, 0)]).with_rule("R1,C0,M0,S4..4,B9..9,NG")
    old = pickle.loads(pickle.dumps(cell).replace(b",M0,", b",M1,"))
    assert old == cell == ll.run(old, 1)
