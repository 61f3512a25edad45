"""A script written against lifelab 0.2, which uses every name that this release added and opens
its pickles. It is never edited. It writes into the current folder.

Each parameter is given by name somewhere, and by position wherever that is allowed.
"""

import copy
import pickle
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np

import lifelab as ll

STORED = Path(__file__).parent / "files"
GLIDER = ll.World({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})
BLINKER = ll.World({(0, 0), (1, 0), (2, 0)})
ROW = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
COLUMN = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
PUFFER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"


def watch(done, total):
    assert 0 <= done <= total


def raised(kind, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind:
        return True
    return False


def has(record, **fields):
    """A data class may gain fields."""
    return {name: getattr(record, name) for name in fields} == fields


def rules():
    assert ll.Rule.from_counts([3, 6], [2, 3]) == ll.Rule("HighLife")
    assert ll.Rule.from_counts(birth={2}, survival=()) == ll.Rule("Seeds")
    table = [ll.Rule().next_state(block) for block in range(512)]
    assert ll.Rule.from_table(table) == ll.Rule.from_table(table=table) == ll.Rule()
    assert has(ll.Rule("Star Wars"), states=4, range=1) and has(ll.Rule("Bosco"), states=2, range=5)

    Path("rules").mkdir()
    path = shutil.copyfile(STORED / "tide.table", "rules/Tide.rule")
    tide = ll.Rule.from_file(path)
    assert tide == ll.Rule.from_file(path=path) == ll.Rule(tide.to_text()) and str(tide) == "Tide"
    Path("a.rle").write_text("x = 2, y = 1, rule = Tide\nAC!")
    assert has(ll.load("a.rle", rules="rules"), rule=tide, populations={1: 1, 3: 1})
    assert ll.load("a.rle", rule="WireWorld").rule == ll.Rule("WireWorld")
    assert ll.from_text("AC!", rule="Tide", rules="rules") == ll.load("a.rle", rule=tide)
    assert GLIDER.with_rule("B36/S23:T30,20").rule_with_suffix == "B36/S23:T30,20"


def states():
    world = BLINKER.with_rule("/2/3").with_state((0, 0), 2).with_state(cell=(5, 5), state=2)
    assert world.populations == {1: 2, 2: 2} and world.population == 4
    assert (world.state_at((0, 0)), world.state_at(cell=(9, 9))) == (2, 0)
    assert world.in_state(1) == {(1, 0), (2, 0)} and set(world.in_state(state=2)) == {
        (0, 0),
        (5, 5),
    }
    assert world.places() == BLINKER | {(5, 5)}
    assert raised(ValueError, world.with_state, (0, 0), 3)
    array = world.to_numpy((0, 0, 4, 1))
    assert array.dtype == np.uint8 and array.tolist() == [[2, 1, 1, 0]]
    assert ll.World.from_numpy(array, rule="/2/3") == world - {(5, 5)}


def arrays():
    hole = ll.World.from_numpy([[1, 1, 0]], rule="AntiLife", grid="torus")
    assert hole == {(1, 0)}
    assert hole.to_numpy().tolist() == np.asarray(hole).tolist() == [[1, 1, 0]]
    assert GLIDER.to_buffer() == bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])
    assert GLIDER.to_buffer((0, 1, 3, 2), packing="bits") == bytes([4, 7])
    assert hole.to_buffer(window=None, packing="bytes") == bytes([1, 1, 0])
    assert ll.World.from_buffer(bytes([2, 4, 7]), (0, 0, 3, 3), packing="bits") == GLIDER
    setting = dict(rule="AntiLife", grid="torus:3x1")
    assert ll.World.from_buffer(buffer=b"\1\1\0", window=(-1, 0, 3, 1), **setting) == hole

    boards = np.array([ROW, COLUMN], np.int16)
    assert ll.run_batch(boards, 1).tolist() == np.ones((2, 3, 3)).tolist()
    assert ll.run_batch(boards, 1, "B3/S23", "box").tolist() == [COLUMN, ROW]
    stepping = dict(engine="tiles", threads=1, memory=2**28, progress=watch)
    past = ll.run_batch(boards=boards, n=1, rule="Life", grid="box", history=True, **stepping)
    assert past.dtype == np.int16 and past.tolist() == [[ROW, COLUMN], [COLUMN, ROW]]


def boards():
    board = ll.Board(3, 4)
    assert has(board, rows=3, columns=4, shape=(3, 4), rule=ll.Rule(), grid=ll.Grid.box(4, 3))
    board[1, :3] = 1
    board[0, 3] = 0
    assert (board[1, 2], board[1, 3], board.population, board.generation) == (1, 0, 3, 0)
    assert np.asarray(board[:, :3]).tolist() == ROW and list(board[1]) == [1, 1, 1, 0]
    assert board.world == {(-2, 0), (-1, 0), (0, 0)} and board == board.world
    assert [cell for cell in board if board[cell]] == [(1, 0, 1), (1, 1, 1), (1, 2, 1)]
    assert board.neighbors(0, 0) == [(0, 1, 0), (1, 0, 1), (1, 1, 1)]
    assert board.neighbors(row=0, column=0)[-1] == ll.BoardCell(row=1, column=1, state=1)
    assert board.live_neighbors(0, 1) == board.live_neighbors(row=2, column=1) == 3
    assert raised(IndexError, lambda: board[3, 0]) and raised(IndexError, lambda: board[-1, 0])
    assert np.asarray(ll.Board(ll.next_generation(board)))[:, :3].tolist() == COLUMN

    for other in (board.copy(), copy.copy(board), copy.deepcopy(board)):
        assert other == board
        other.randomize(0.3, 1)
        assert other != board and other.world == set(ll.random_world(4, 3, 0.3, 1).moved(-2, -1))
    board.randomize(density=1, seed=None)
    assert board.population == 12
    torus = ll.Board(3, 3, "Seeds", "torus")
    assert torus == ll.Board(rows=3, columns=3, rule="Seeds", grid="torus")
    assert torus == ll.Board(cells=np.zeros((3, 3)), rule="Seeds", grid="torus")


def runs():
    assert ll.run(GLIDER, 4000, engine="streamlife") == GLIDER.moved(1000, 1000)
    seeds = ll.next_generation(BLINKER, rule="Seeds")
    assert seeds == {(0, -1), (2, -1), (0, 1), (2, 1)} and seeds == ll.run(BLINKER, 1, rule="Seeds")
    assert ll.Simulation(BLINKER, rule="Seeds").world.rule == ll.Rule("Seeds")
    outcome = ll.run_until_stable(BLINKER, rule="B/S", checkpoint="stable.checkpoint")
    assert outcome.world.generation == 1 and Path("stable.checkpoint").exists()

    path = shutil.copyfile(STORED / "range.checkpoint", "range.checkpoint")
    bug = ll.builtin("boscos-bug")
    assert raised(ValueError, ll.run, bug, 5, checkpoint=path)  # so its generation 6 was read
    assert ll.run(bug, 12, checkpoint=path) == bug.moved(0, -10)


def pictures():
    assert ll.picture(BLINKER, view="age", after=4) == "1 5 1"
    trail = ll.picture(BLINKER, range(3), range(-1, 1), view="trail", after=2, pad="")
    assert trail == ".-.\n@@@"
    assert ll.picture(BLINKER, (0, 0, 4, 1), live="#", empty="_", pad="|") == "#|#|#|_"
    assert ll.picture(BLINKER, (0, 0, 2, 1), view="neighbors", mark_live=True) == "@1 @2"
    change = ll.diff(BLINKER, BLINKER.moved(1, 0).with_rule("Seeds"))
    assert ll.picture(change) == ", @ @ +"

    colors = dict.fromkeys(["dead", "birth", "death", "trail", "lines", "outside"], "#fc8")
    colors |= dict(live=(0, 0, 128), neighbors=["red"], age=["yellow", "red"], states=["white"])
    look = dict(colors=colors, mark_live=True, view="neighbors", after=1)
    for figure in (ll.show(GLIDER, **look), ll.show(change), change, ll.Board(GLIDER)):
        assert figure._repr_svg_().startswith("<svg") and figure._repr_png_().startswith(b"\x89PNG")
    assert ll.plot(GLIDER, 4)._repr_png_().startswith(b"\x89PNG")
    assert has(ll.animate(GLIDER, 3, **look), frames=4, last=GLIDER.moved(1, 1))
    animation = ll.animate(np.array([ROW, COLUMN]), rule="Seeds", grid="torus")
    assert (animation.frames, animation.last.rule_with_suffix) == (2, "B2/S:T3,3")
    assert ll.first_difference([np.array(ROW), np.array(COLUMN)]) is None
    assert ll.first_difference([BLINKER, BLINKER], 0) is None
    assert ll.first_difference(worlds=[BLINKER] * 2, n=1, rule="B/S12", grid="box:9x9") is None


def analyses():
    assert ll.apgcode(GLIDER) == ll.apgcode(GLIDER, 4) == "xq4_153"
    assert raised(ValueError, ll.apgcode, world=GLIDER, limit=3)
    assert ll.identify(BLINKER, rule="B/S12", time_limit=600).kind == "still-life"
    pair = GLIDER | GLIDER.moved(10, 0)
    assert [match.x for match in ll.find(GLIDER, pair)] == [0, 10]
    assert len(ll.find(needle=GLIDER, world=pair, limit=1, memory=2**28, progress=watch)) == 1
    assert [each.x for each in ll.objects(world=pair, memory=2**28)] == [0, 10]
    assert ll.objects(ll.next_generation(ll.from_text("xp2_318c")))[0].phase == 1

    parts = [ll.census(5, "k_stored", symmetry="D8_1", first=5 * part) for part in range(4)]
    assert sum(parts) == ll.census(20, "k_stored", symmetry="D8_1")
    assert parts[2] + parts[3] == ll.load_census(STORED / "symmetric.census")
    assert parts[0] + parts[3] + parts[2] == ll.load_census(path=STORED / "gaps.json", rules=".")
    assert raised(ValueError, lambda: parts[0] + parts[0])


def predecessors():
    assert ll.run(ll.predecessor(BLINKER, 2), 2) == BLINKER
    assert ll.predecessor(world=BLINKER, n=1, margin=0, rule="Life", time_limit=600) is None


def values():
    """What worlds.pickle holds."""
    tide = ll.Rule((STORED / "tide.table").read_text())
    blinking = ll.next_generation(ll.World({(0, 0)}, rule="B03/S23", grid="box:5x4"))
    board = ll.Board([[0, 1, 2], [3, 0, 1]], rule="345/2/4", grid="torus")
    return [
        ll.World(rule="/2/256").with_state((0, 0), 255).with_state((70, -3), 1).moved(10**30, 0),
        ll.run(ll.World(GLIDER, rule="LifeHistory", grid="K30*,20"), 5),
        ll.run(GLIDER.with_rule(tide), 6),
        ll.run(ll.World(ll.builtin("boscos-bug"), grid="torus:40x30", rule="Bosco"), 6),
        tide,
        ll.Rule("R2,C3,S2-3,B3,N+"),
        board,
        ll.Board(blinking.to_numpy(), rule=blinking.rule),
        ll.BoardCell(1, 2, 3),
    ]


def results():
    """What results.pickle holds."""
    return [
        ll.identify(ll.from_text("xp4_37bkic")),
        ll.identify(ll.builtin("gosper-gun")),
        ll.load_census(STORED / "growing.json"),
        ll.load_census(STORED / "gaps.json"),
        ll.find(BLINKER, ll.World({(5, 7), (5, 8), (5, 9)}))[0],
        ll.objects(GLIDER.moved(5, 7))[0],
        ll.first_difference([BLINKER, BLINKER]),
    ]


def check_results(mold, gun, growing, gapped, match, placed, wrong):
    assert isinstance(mold, ll.Identity) and asdict(mold)["cell_periods"] == {1: 7, 2: 2, 4: 10}
    assert has(mold, min_population=12, max_population=14, width=6, height=6, symmetry="C1", mod=2)
    assert has(mold, min_rule="B3/S23", max_rule="B3678/S2378", rotor=12, stator=7, growth=None)
    assert mold.min_isotropic_rule == "B3-kqry/S2ckn3ac"
    assert mold.max_isotropic_rule == "B2n34-j5-ck678/S1e234-an5-ij6-c78"
    assert has(mold, volatility=12 / 19, strict_volatility=10 / 19, temperature=7 / 19)
    assert mold.period_map.populations == {1: 7, 2: 2, 3: 10}
    assert has(gun, growth="gun", apgcode="yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03")
    (emission,) = gun.emits
    assert isinstance(emission, ll.Emission)
    assert has(emission, apgcode="xq4_153", dx=1, dy=1, count=1, name="glider")

    assert has(growing, first=31875, soups=3, limit=100_000, growth={PUFFER: [31876]})
    assert has(gapped, symmetry="D8_1", first=0, soups=15, gaps=[range(5, 10)])
    assert (gapped + ll.census(5, "k_stored", symmetry="D8_1", first=5)).gaps == []

    assert isinstance(match, ll.Match) and match.cells == {(5, 7), (5, 8), (5, 9)}
    assert has(match, x=5, y=7, width=1, height=3, phase=1, rotation=0, flipped=False)
    assert isinstance(placed, ll.PlacedObject) and placed.cells == GLIDER.moved(5, 7)
    assert has(placed, x=5, y=7, width=3, height=3, apgcode="xq4_153", name="glider")
    assert has(placed, period=4, dx=1, dy=1)
    assert isinstance(wrong, ll.Difference) and wrong._repr_png_().startswith(b"\x89PNG")
    assert has(wrong, generation=1, expected=ll.next_generation(BLINKER), found=BLINKER)
    assert wrong.diff == ({(0, 0), (2, 0)}, {(1, -1), (1, 1)}, {(1, 0)})


def pickles():
    stored = pickle.loads((STORED / "worlds.pickle").read_bytes())
    assert stored == values() and list(map(type, stored)) == list(map(type, values()))
    assert [each.generation for each in (*stored[:4], *stored[6:8])] == [0, 5, 6, 6, 0, 1]
    assert stored[0].populations == {1: 1, 255: 1} and str(stored[2].rule) == "Tide"

    stored, functions = pickle.loads((STORED / "results.pickle").read_bytes())
    check_results(*stored)
    check_results(*results())
    assert functions == [ll.run_batch, ll.find, ll.Board.neighbors, ll.Rule.from_counts]


if __name__ == "__main__":
    if not __debug__:
        raise SystemExit("the checks are assertions, so run this without -O")
    for part in (rules, states, arrays, boards, runs, pictures, analyses, predecessors, pickles):
        part()
