"""A call with the wrong arguments gets one sentence, not a list of signatures."""

import pytest

import lifelab
from lifelab import Board, Grid, Simulation, builtin

GLIDER = builtin("glider")


@pytest.mark.parametrize(
    ("call", "start"),
    [
        (lambda: GLIDER.moved((1, 1)), "World.moved() takes (dx, dy), but got (tuple);"),
        (lambda: Board(3, 3).neighbors(), "Board.neighbors() takes (row, column) or (cell), but"),
        (lambda: Grid.torus(5), "Grid.torus() takes (width, height), but got (int);"),
        (lambda: Simulation(), "Simulation() takes (world), but got ();"),
        (lambda: lifelab.show(GLIDER, colour="red"), "show() has no parameter 'colour'"),
        (
            lambda: lifelab.show(GLIDER, lines="no"),
            "show() takes (world, window), but got (World, lines=str); see help(show)",
        ),
        (lambda: lifelab.picture(), "picture() takes (world, window) or (world, Xs, Ys), but"),
    ],
)
def test_wrong_arguments_are_explained(call, start):
    with pytest.raises(TypeError) as caught:
        call()
    assert str(caught.value).startswith(start)


def test_other_type_errors_pass_unchanged():
    def progress(done, total):
        raise TypeError("my own")

    with pytest.raises(TypeError, match=r"^my own$"):
        lifelab.run(GLIDER, 4, progress=progress)
