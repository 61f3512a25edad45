"""The results of the two teaching notebooks, asked for in the way that they ask."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from lifelab import (
    Board,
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


@pytest.mark.parametrize(
    ("drawing", "offset", "n", "size"),
    [
        ("@@@", (3, 3), 10, (10, 10)),
        (".@.\n..@\n@@@", (3, 3), 15, (10, 10)),
        (".@.\n..@\n@@@", (3, 3), 40, (13, 13)),
        ("@@@", (0, 0), 10, (3, 3)),
    ],
)
def test_the_default_window_is_norvigs_if_the_run_stays_in_it(drawing, offset, n, size, capsys):
    world = shape(drawing, offset)
    display_run(iter(world), n)
    _, *rows = capsys.readouterr().out.splitlines()
    assert (len(rows), len(rows[0].split())) == size
    assert "".join(rows).count("@") == len(world)
    if size == (10, 10):
        assert rows == picture(run(world, n), range(10), range(10)).splitlines()


def test_the_block_grid_cell_by_cell():
    box = EXAMPLES["box"]
    board = Board(np.array([row.split() for row in box["picture"]]) == "@")
    future = Board(*board.shape)
    for cell in board:
        row, column, _ = cell
        around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        inside = [place for place in around if place in board and place != (row, column)]
        assert cell in board
        assert [each[:2] for each in board.neighbors(cell)] == inside
        count = board.live_neighbors(cell)
        assert count == board.live_neighbors((row, column)) == box["neighbor_counts"][row][column]
        future[cell] = count == 3 or (count == 2 and cell.state)
    assert picture(future).splitlines() == box["next_picture"]
    assert (2**70, 0) not in board


def test_the_block_grid():
    box = EXAMPLES["box"]
    blocks = np.array([row.split() for row in box["picture"]]) == "@"
    world = World.from_numpy(blocks, grid=box["grid"])
    assert neighbor_counts_array(world).tolist() == box["neighbor_counts"]
    assert picture(next_generation(world)).splitlines() == box["next_picture"]
