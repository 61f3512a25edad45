"""The results of the two teaching notebooks, asked for in the way that they ask."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from lifelab import (
    World,
    display_run,
    move,
    neighbor_counts,
    neighbor_counts_array,
    neighbors,
    next_generation,
    picture,
    run,
    shape,
)

EXAMPLES = json.loads((Path(__file__).parents[1] / "data/worked-examples.json").read_text())
WORDS = EXAMPLES["vocabulary"]


def cells(pairs):
    return set(map(tuple, pairs))


def test_generations():
    world = cells(WORDS["world"])
    assert next_generation(world) == cells(WORDS["next_generation"])
    assert next_generation(next_generation(world)) == cells(WORDS["after_2_and_100"])
    assert run(world, 100) == cells(WORDS["after_2_and_100"])


def test_neighbors():
    assert neighbors((2, 4)) == list(map(tuple, WORDS["neighbors_of_2_4"]))
    counts = neighbor_counts(cells(WORDS["world"]))
    assert type(counts) is Counter
    assert dict(counts) == {(x, y): n for x, y, n in WORDS["neighbor_counts_x_y_n"]}


def test_shape_and_move():
    drawn, moved = WORDS["shape"], WORDS["moved"]
    assert shape(drawn["picture"], tuple(drawn["offset"])) == cells(drawn["cells"])
    assert move(cells(moved["cells"]), tuple(moved["by"])) == cells(moved["gives"])


@pytest.mark.parametrize("example", EXAMPLES["plane"], ids=lambda example: example["name"])
def test_runs_on_the_plane(example):
    x, y, width, height = example["window"]
    later = run(cells(example["cells"]), example["generations"])
    assert len(later) == example["population"]
    expected = "\n".join(example["picture"])
    assert picture(later, range(x, x + width), range(y, y + height)) == expected
    assert picture(later, example["window"]) == expected


@pytest.mark.parametrize("example", EXAMPLES["plane"], ids=lambda example: example["name"])
def test_display_run_prints_the_last_generation_outside_a_notebook(example, capsys):
    _, _, width, height = example["window"]
    display_run(cells(example["cells"]), example["generations"], range(width), range(height))
    caption = f"Generation {example['generations']}, Population {example['population']}"
    assert capsys.readouterr().out.splitlines() == [caption, *example["picture"]]


def test_the_block_grid():
    box = EXAMPLES["box"]
    blocks = np.array([row.split() for row in box["picture"]]) == "@"
    world = World.from_numpy(blocks, grid=box["grid"])
    assert neighbor_counts_array(world).tolist() == box["neighbor_counts"]
    assert picture(next_generation(world)).splitlines() == box["next_picture"]
