import copy
import pickle

import numpy as np
import pytest

from lifelab import (
    Board,
    BoardCell,
    World,
    builtin,
    identify,
    neighbor_counts_array,
    next_generation,
    picture,
    random_world,
    run,
    show,
    to_text,
)

CELLS = [[0, 1, 1], [1, 0, 1], [0, 1, 0], [1, 0, 0]]


def test_the_grid_of_the_second_notebook():
    board = Board(4, 3)
    for row, column in [(2, 1), (1, 2), (1, 0), (3, 0), (0, 1), (0, 2)]:
        board[row, column] = True
    assert np.asarray(board).tolist() == CELLS
    assert (board.rows, board.columns, board.population) == (4, 3, 6)
    assert list(board) == [(r, c, CELLS[r][c]) for r in range(4) for c in range(3)]
    assert board.neighbors(0, 0) == [BoardCell(0, 1, 1), BoardCell(1, 0, 1), BoardCell(1, 1, 0)]
    counts = [board.live_neighbors(cell.row, cell.column) for cell in board]
    assert counts == neighbor_counts_array(board).ravel().tolist()
    assert len(Board(board, grid="torus").neighbors(0, 0)) == 8
    assert board.shape == (4, 3) and all(board[cell] == cell.state for cell in board)
    assert picture(board) in repr(board)
    assert board._repr_svg_() == show(board.world, caption=False)._repr_svg_()


@pytest.mark.parametrize(
    "index", [(4, 0), (0, 3), (-1, 0), (0, -1), (2**70, 0), 4, (slice(None), 3), slice(-1, 2)]
)
def test_an_index_off_the_board(index):
    board = Board(CELLS)
    with pytest.raises(IndexError, match="the board"):
        board[index]
    with pytest.raises(IndexError, match="the board"):
        board[index] = 1
    assert board == Board(CELLS)


@pytest.mark.parametrize(
    "index", [np.s_[1:3, :2], np.s_[::-1, ::2], np.s_[1:-1], np.s_[2], np.s_[:, 1], np.s_[2:99, 1:]]
)
def test_slices_are_those_of_numpy(index):
    board, array = Board(CELLS), np.array(CELLS)
    assert np.array_equal(board[index], array[index])
    for value in (1 - array[index], 1, np.False_):
        board[index] = array[index] = value
        assert np.array_equal(board, array)


def test_a_slice_takes_a_pattern_of_its_size():
    board = Board(5, 5)
    board[1:4, 2:] = builtin("glider")
    assert board[1:4, 2:] == Board(builtin("glider"))
    with pytest.raises(ValueError, match=r"shape \(3, 3\) do not fit"):
        board[:2, :2] = builtin("glider")


def test_no_change_is_lost_or_guessed():
    board = Board(CELLS)
    with pytest.raises(ValueError, match="read-only"):
        board[0][0] = 1
    with pytest.raises(ValueError, match="read-only"):
        board[:2, :2][0, 0] = 1
    with pytest.raises(ValueError, match="read-only"):
        board[1:].randomize(seed=1)
    part = board[:2, :2].copy()
    part[0, 0] = 1
    assert np.asarray(part).tolist() == [[1, 1], [1, 0]]
    for value in (2, -1, 0.5, np.uint8(255)):
        with pytest.raises(ValueError, match="a state is 0"):
            board[0, 0] = value
    with pytest.raises(ValueError, match="a state is 0"):
        Board([(0, 1), (2, 3)])
    with pytest.raises(TypeError, match=r"\(row, column\)"):
        1 in board  # noqa: B015
    with pytest.raises(TypeError, match=r"\(row, column\)"):
        board.neighbors((0, 1, 1))
    with pytest.raises(IndexError):
        board.live_neighbors((-1, 0))
    with pytest.raises(TypeError):
        hash(board)
    with pytest.raises(ValueError, match="does not fit"):
        Board(4, 3, grid="torus:4x3")
    with pytest.raises(ValueError, match="a board has from 1"):
        Board(10**6, 10**6)
    assert board == Board(CELLS)


def test_copies_change_on_their_own():
    board = Board(run(random_world(5, 4, seed=1, rule="B036/S23", grid="torus"), 3))
    for other in (
        board.copy(),
        copy.copy(board),
        copy.deepcopy(board),
        Board(board),
        pickle.loads(pickle.dumps(board)),
    ):
        assert (other, other.generation) == (board, 3)
        other[0, 0] = 1 - other[0, 0]
        assert other != board
    world, array = board.world, np.asarray(board)
    board[0, 0] = 1 - board[0, 0]
    assert world != board and array[0, 0] != board[0, 0]


def test_a_seed_gives_the_cells_of_random_world():
    board = Board(20, 30, grid="torus")
    board.randomize(0.3, seed=5)
    assert board == random_world(30, 20, 0.3, 5, grid="torus") == board.world


def test_whatever_takes_a_world_takes_a_board():
    board = Board(CELLS, rule="HighLife")
    world = board.world
    for function in (World, next_generation, picture, identify, to_text, world.union):
        assert function(board) == function(world)
    assert show(board)._repr_png_() == show(world)._repr_png_()
    assert world <= board and not world - board and board | world == world


def test_a_world_on_the_plane_gets_its_bounds_or_a_grid():
    glider = builtin("glider").moved(100, 100)
    assert np.array_equal(Board(glider), glider.to_numpy())
    with pytest.warns(UserWarning, match="centred"):
        board = Board(glider, grid="torus:8x6")
    assert (board.rows, board.columns, board.population) == (6, 8, 5)
    assert Board(glider.with_rule("B03/S23"), grid="torus").population == 5


@pytest.mark.parametrize("rule", ["AntiLife", "B0/S2"])
def test_states_are_the_true_ones_under_b0(rule):
    board = Board(CELLS, rule=rule, grid="torus")
    assert np.asarray(board).tolist() == CELLS
    assert board._repr_png_() == Board(CELLS)._repr_png_()
    assert run(Board(CELLS, grid="torus"), 3, rule=rule) == run(board, 3)
    born, stays = ({int(n) for n in part[1:]} for part in str(board.rule).split("/"))
    for _ in range(3):
        expected = [board.live_neighbors(r, c) in (stays if s else born) for r, c, s in board]
        board = next_generation(board)
        assert [cell.state for cell in board] == expected
