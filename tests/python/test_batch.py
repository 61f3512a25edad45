import tracemalloc

import numpy as np
import pytest

from lifelab import Board, Rule, World, next_generation, run, run_batch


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
        (np.zeros((2, 4, 3)), {"rule": range(3)}, ValueError, r"\(3,\) do not match .* \(2,\)"),
        (np.zeros((4, 3)), {"rule": [1.5]}, TypeError, "its text or its index"),
        (np.zeros((4, 3)), {"rule": np.ones(2, bool)}, TypeError, "its text or its index"),
        (np.zeros((4, 3)), {"rule": "Life", "rules": [1]}, TypeError, "not both"),
        (np.full((4, 3), 2), {"rule": ["/2/3", "Life"]}, ValueError, "not 2"),
        (np.zeros((4, 3)), {"measure": "density"}, ValueError, "'population' or 'changed'"),
        (np.zeros((4, 3)), {"measure": "changed", "history": True}, ValueError, "only one"),
        (np.zeros((4, 3)), {"noise": np.nan}, ValueError, "noise must be from 0 to 1"),
        (np.zeros((4, 3)), {"update_probability": 2}, ValueError, "from 0 to 1, not 2"),
        (np.zeros((4, 3)), {"engine": "gpu", "rule": [1, 2]}, ValueError, "under one rule"),
        (np.zeros((4, 3)), {"engine": "gpu", "noise": 0.1}, ValueError, "under one rule"),
        (np.zeros((4, 3)), {"engine": "gpu", "measure": "changed"}, ValueError, "no measure"),
    ],
)
def test_what_is_refused(boards, options, error, words):
    with pytest.raises(error, match=words):
        run_batch(boards, **{"n": 1, **options})


def test_a_rule_and_its_index():
    assert Rule().index == 6152
    for index in [0, 2**18 - 1, *np.random.default_rng(1).integers(2**18, size=50)]:
        birth, survival = ({n for n in range(9) if index >> (n + at) & 1} for at in (0, 9))
        text = f"B{''.join(map(str, sorted(birth)))}/S{''.join(map(str, sorted(survival)))}"
        rule = Rule.from_index(index)
        assert (str(rule), rule.birth, rule.survival) == (text, birth, survival)
        assert (Rule(text), hash(Rule(text)), Rule(text).index) == (rule, hash(rule), index)
    for index in (-1, 2**18):
        with pytest.raises(ValueError, match="from 0 to 262143"):
            Rule.from_index(index)


@pytest.mark.parametrize(
    ("text", "birth", "survival"),
    [
        ("345/2/4", {2}, {3, 4, 5}),
        ("B2/S34H", {2}, {3, 4}),
        ("LifeHistory", {3}, {2, 3}),
        ("Bosco", set(range(34, 46)), set(range(33, 58))),
    ],
)
def test_other_rules_have_counts_but_no_index(text, birth, survival):
    rule = Rule(text)
    assert (rule.birth, rule.survival, rule.is_life_like) == (birth, survival, False)
    with pytest.raises(ValueError, match="not a Life-like rule"):
        _ = rule.index


@pytest.mark.parametrize(
    ("text", "cause"),
    [("tlife", "positions"), ("WireWorld", "states"), ("R1,C2,S2,B3,NW121202121", "weights")],
)
def test_some_rules_have_no_counts(text, cause):
    with pytest.raises(ValueError, match=f"neighbors' {cause} matter"):
        _ = Rule(text).birth


def model(boards, n, indices, noise=0, update_probability=1, seed=0):
    """The history of each torus, from the definitions in the headers."""

    def mix(z):
        z = np.atleast_1d(z).astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            z = (z ^ z >> np.uint64(shift)) * np.uint64(factor)
        return z ^ z >> np.uint64(31)

    def drawn(chance, stream):
        y, x = np.indices((len(boards), boards[0].size), np.uint64)
        row, number = mix(mix(mix(seed) + np.uint64(stream)) ^ y), 0
        for i in range(32):
            number = 2 * number + (mix(row ^ (32 * (x // 64) + i)) >> x % 64 & 1)
        return (number < round(chance * 2**32)).reshape(boards.shape)

    film = [boards.astype(int)]
    for g in range(1, n + 1):
        now = film[-1]
        count = sum(np.roll(now, (y, x), (1, 2)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - now
        by_rule = indices[:, None, None] >> (count + 9 * now) & 1
        updated = np.where(drawn(update_probability, 2 * g + 1), by_rule, now)
        film.append(updated ^ drawn(noise, 2 * g))
    return np.stack(film, 1)


@pytest.mark.parametrize("chances", [{}, {"noise": 0.05, "update_probability": 0.8, "seed": 7}])
@pytest.mark.parametrize("shape", [(530, 5, 7), (2, 20, 70)])
def test_experiments_follow_the_model(shape, chances):
    boards, indices = soups(*shape), np.random.default_rng(2).integers(2**18, size=shape[0])
    film = model(boards, 3, indices, **chances)
    changed = (np.diff(film, axis=1, prepend=film[:, :1]) != 0).sum((2, 3))
    for options in ({"threads": 1}, {"threads": 3, "engine": "dense"}):
        options |= chances
        assert np.array_equal(run_batch(boards, 3, indices, **options), film[:, -1])
        assert np.array_equal(run_batch(boards, 3, indices, measure="changed", **options), changed)
    assert np.array_equal(run_batch(boards, 3, indices, history=True, **chances), film)
    populations = run_batch(boards.astype(float), 3, indices, measure="population", **chances)
    assert populations.dtype == np.int32
    assert np.array_equal(populations, film.sum((2, 3)))


@pytest.mark.parametrize(
    ("rule", "keyword", "chance"),
    [("B/S012345678", "noise", 0.03), ("B012345678/S", "update_probability", 0.6)],
)
def test_random_changes_have_their_rate_and_are_independent(rule, keyword, chance):
    empty, options = np.zeros((128, 16, 16), bool), {keyword: chance, "history": True}
    changes = np.diff(run_batch(empty, 16, rule, seed=1, **options), axis=1)
    other = np.diff(run_batch(empty, 16, rule, seed=2, **options), axis=1)
    error = changes.size**-0.5
    assert abs(changes.mean() - chance) < 4 * error * (chance * (1 - chance)) ** 0.5
    for shifted in [other, *(np.roll(changes, 1, axis) for axis in range(4))]:
        assert abs(np.corrcoef(changes.flat, shifted.flat)[0, 1]) < 4 * error
    assert not np.array_equal(*(run_batch(empty, 1, rule, **options) for _ in range(2)))


@pytest.mark.parametrize("dtype", [bool, float])
def test_rules_of_any_kind_broadcast_against_boards(dtype):
    boards = soups(3, 8, 9).astype(dtype)
    rules = ["HighLife", Rule("tlife"), "345/2/4", "R2,C2,S5-9,B6-8", "B01/S3"]
    every = np.array([one_by_one(boards, 4, rule) for rule in rules])
    assert np.array_equal(run_batch(boards, 4, [[rule] for rule in rules]), every)
    assert np.array_equal(run_batch(boards[:, None], 4, rules=iter(rules)), every.swapaxes(0, 1))
    assert np.array_equal(run_batch(boards[1], 4, np.array(rules, object)), every[:, 1])
    assert np.array_equal(run_batch(boards, 4, rules[:3]), every[range(3), range(3)])
    assert np.array_equal(run_batch(boards, 4, [np.int32(Rule("HighLife").index)]), every[0])
    assert np.array_equal(run_batch(boards, 4, Rule("HighLife").index), every[0])
    populations = run_batch(boards[1], 4, rules, measure="population")
    assert np.array_equal(populations[:, -1], np.count_nonzero(every[:, 1], axis=(1, 2)))
    assert run_batch(boards[0], 4, [], measure="changed").shape == (0, 5)


def test_the_progress_function_can_stop_a_long_batch():
    def stop(done, total):
        raise KeyboardInterrupt(total)

    with pytest.raises(KeyboardInterrupt, match="5000"):
        run_batch(soups(5000, 40, 40), 100_000, progress=stop)
