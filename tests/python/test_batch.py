import tracemalloc

import numpy as np
import pytest

from lifelab import Board, World, next_generation, run, run_batch


def soups(*shape):
    return np.random.default_rng(1).integers(2, size=shape, dtype=np.uint8)


def one_by_one(boards, n, rule="B3/S23", grid="torus"):
    worlds = [World.from_numpy(b, rule=rule, grid=grid) for b in boards]
    return np.array([run(world, n, engine="reference") for world in worlds])


@pytest.mark.parametrize("grid", ["torus", "K7*,5"])
@pytest.mark.parametrize("rule", ["B3/S23", "B2-a/S12", "B01/S3", "AntiLife"])
def test_a_batch_is_its_boards_one_by_one(rule, grid):
    boards = soups(70, 5, 7)
    assert np.array_equal(run_batch(boards, 3, rule, grid), one_by_one(boards, 3, rule, grid))


@pytest.mark.parametrize("dtype", [bool, np.int8, np.float16, ">i4", np.int64, complex])
@pytest.mark.parametrize("history", [False, True])
def test_any_dtype_and_layout(dtype, history):
    plain = soups(2, 300, 11, 13)
    expected = run_batch(plain, 2, history=history)
    boards = plain.astype(dtype)
    boards.flags.writeable = False
    spaced = np.repeat(boards, 2, axis=-1)[..., ::2]
    for given in (boards, np.asfortranarray(boards), spaced, boards[::-1].copy()[::-1]):
        result = run_batch(given, 2, history=history)
        assert result.dtype == given.dtype
        assert np.array_equal(result, expected)
        assert np.array_equal(given != 0, plain)


def test_shapes_are_kept_and_a_history_comes_before_the_rows():
    boards = soups(2, 3, 6, 5)
    history = run_batch(boards, 4, history=True)
    assert history.shape == (2, 3, 5, 6, 5)
    for n in range(5):
        assert np.array_equal(history[1, :, n], one_by_one(boards[1], n))
    assert np.array_equal(run_batch(boards[1, 2].tolist(), 4), history[1, 2, 4])
    assert run_batch(boards[:0], 1).shape == (0, 3, 6, 5)
    assert np.array_equal(run_batch(boards, 4, "B3/S23:P5,6"), run_batch(boards, 4, grid="box"))


def test_boards_keep_their_rule_and_grid():
    boards = [Board(cells, rule="HighLife") for cells in soups(3, 8, 9)]
    assert np.array_equal(run_batch(boards, 1), [next_generation(board) for board in boards])
    with pytest.raises(ValueError, match="one shape, rule and grid"):
        run_batch([*boards, Board(8, 9)], 1)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_it_holds_no_more_than_the_result(dtype):
    boards = soups(4000, 25, 25).astype(dtype).swapaxes(1, 2)
    tracemalloc.start()
    result = run_batch(boards, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < result.nbytes + 500_000


@pytest.mark.parametrize(
    ("boards", "options", "error", "words"),
    [
        (np.zeros(9), {}, ValueError, r"rows, columns\), not \(9,\)"),
        (np.zeros((2, 0, 3)), {}, ValueError, "at least one row"),
        ([[[0]], [[0, 1]]], {}, ValueError, "differ in shape"),
        (np.full((2, 2), "x"), {}, TypeError, "bools or numbers"),
        (np.array([[0, np.nan]]), {}, ValueError, "NaN"),
        (np.zeros((4, 3)), {"grid": "torus:4x3"}, ValueError, r"shape \(4, 3\)"),
        (np.zeros((4, 3)), {"grid": "plane"}, ValueError, "'box', 'torus'"),
        (np.zeros((4, 3)), {"n": -1, "history": True}, ValueError, "forward"),
        (np.zeros((4, 3)), {"n": 2**80, "history": True}, MemoryError, "history"),
    ],
)
def test_what_is_refused(boards, options, error, words):
    with pytest.raises(error, match=words):
        run_batch(boards, **{"n": 1, **options})


def test_the_progress_function_can_stop_a_long_batch():
    def stop(done, total):
        raise KeyboardInterrupt(total)

    with pytest.raises(KeyboardInterrupt, match="5000"):
        run_batch(soups(5000, 40, 40), 100_000, progress=stop)
