"""A script written against lifelab 0.1, which uses every public name and opens that release's
pickles. It is never edited. It writes into the current folder.

Each parameter is given by name somewhere, and by position wherever that is allowed.
"""

import contextlib
import copy
import io
import pickle
import warnings
from collections import Counter
from collections.abc import Set
from dataclasses import asdict
from pathlib import Path

import numpy as np

import lifelab as ll

STORED = Path(__file__).parent / "files"
CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDER = ll.World(CELLS)
BLINKER = ll.builtin("blinker")
LOOK = dict(
    view="diff", theme="dark", cell_size=10, size=500, lines=False, caption=False, legend=False
)


def watch(done, total):
    assert 0 <= done <= total


ENGINE = dict(engine="tiles", threads=1, memory=2**28)
STEPPING = dict(ENGINE, progress=watch)


def raised(kind, function, *arguments):
    try:
        function(*arguments)
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


def has(record, **fields):
    """A data class may gain fields."""
    return {name: getattr(record, name) for name in fields} == fields


def everything_about(world):
    return (world, world.rule, world.grid, world.generation, world.info)


def rules_and_grids():
    assert ll.Rule() == ll.Rule("23/3") == ll.Rule(text=ll.Rule()) != ll.Rule("Seeds")
    assert str(ll.Rule("HighLife")) == "B36/S23" and repr(ll.Rule()) == "Rule('B3/S23')"
    assert ll.Rule().next_state(0b010_010_010) and not ll.Rule().next_state(block=0b000_010_010)
    box = ll.Grid.box(30, 21)
    assert box == ll.Grid("box:30x21") == ll.Grid(text=box) == ll.Grid.box(width=30, height=21)
    assert (box.width, box.height, box.is_finite, box.window) == (30, 21, True, (-15, -10, 30, 21))
    assert (14, 10) in box and (15, 10) not in box
    assert str(box) == "box:30x21" and repr(box) == "Grid('box:30x21')"
    assert ll.Grid.torus(3, 2) == ll.Grid.torus(width=3, height=2) == ll.Grid("T3,2")
    assert ll.Grid() == ll.Grid.plane() and ll.Grid().window is None
    kinds = [ll.Grid(text).kind for text in ("plane", "P4,4", "T4,4", "K4*,4", "C4,4", "S4")]
    assert kinds == ["plane", "box", "torus", "klein-bottle", "cross-surface", "sphere"]
    assert len({ll.Rule(), ll.Rule("Life"), box, ll.Grid("P30,21")}) == 2


def worlds():
    world = ll.World(cells=CELLS, rule="Seeds", grid="torus:8x8", generation=2**70)
    assert everything_about(world) == (
        CELLS,
        ll.Rule("B2/S"),
        ll.Grid.torus(8, 8),
        2**70,
        ll.Info(),
    )
    assert GLIDER.with_rule("Seeds").on("torus:8x8") == world != GLIDER
    assert world.with_rule(rule=ll.Rule()).on(grid=ll.Grid()) == GLIDER
    assert (
        GLIDER.with_generation(3).generation == GLIDER.with_generation(generation=3).generation == 3
    )
    info = ll.Info(name="a", author="b", comments=("c",))
    assert GLIDER.with_info(info).info == GLIDER.with_info(info=info).info == ("a", "b", ("c",))
    assert (info.name, info.author, info.comments) == ("a", "b", ("c",))
    assert GLIDER.population == 5 and ll.World().bounds is None
    assert GLIDER.moved(1, 2).bounds == ll.Window(x=1, y=2, width=3, height=3) == (1, 2, 3, 3)
    assert not GLIDER.background_is_live and GLIDER.with_rule("B0/S8").background_is_live
    assert repr(ll.World({(1, 2)})) == "World({(1, 2)})"

    ell = ll.shape("@..\n@@@")
    assert ell.moved(dx=2**70, dy=-1).bounds == (2**70, -1, 3, 2)
    assert ll.move(ell, (1, 2)) == ll.move(cells=set(ell), offset=(1, 2)) == ell.moved(1, 2)
    assert ell.rotated() == ll.shape("@@\n@.\n@.")
    assert ell.rotated(180) == ell.rotated(degrees=180) == ll.shape("@@@\n..@")
    assert ell.flipped("x") == ll.shape("..@\n@@@") and ell.flipped(axis="y") == ll.shape(
        "@@@\n@.."
    )
    assert (
        ell.cropped((1, 0, 9, 9)) == ell.cropped(window=(range(1, 9), range(9))) == {(1, 1), (2, 1)}
    )
    assert ell.with_cell((5, 5)) == ell.with_cell(cell=(5, 5)) == {*ell, (5, 5)}
    assert ell.without_cell((0, 0)) == ell.without_cell(cell=(0, 0)) == ll.shape("@@@", (0, 1))


def sets():
    assert isinstance(GLIDER, Set) and hash(GLIDER) == hash(frozenset(CELLS))
    assert list(GLIDER) == [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
    assert len(GLIDER) == 5 and (1, 0) in GLIDER and "x" not in GLIDER and not ll.World()
    assert GLIDER.copy() == copy.copy(GLIDER) == copy.deepcopy(GLIDER) == CELLS
    a, b = ll.shape("@@."), {(1, 0), (2, 0)}
    assert a | b == b | a == a.union(b, []) == ll.shape("@@@")
    assert a & b == b & a == a.intersection(b, a) == {(1, 0)}
    assert a - b == a.difference(b, []) == {(0, 0)} and b - a == {(2, 0)}
    assert a ^ b == b ^ a == a.symmetric_difference(b) == ll.shape("@.@")
    assert isinstance(b | a, ll.World)
    assert a <= a and a < a | b and a >= a and a > a & b and not a < a
    assert a.issubset(a | b) and not a.issubset(other=b)
    assert a.issuperset([(0, 0)]) and not a.issuperset(other=b)
    assert a.isdisjoint([(9, 9)]) and not a.isdisjoint(other=b)


def sources():
    assert ll.shape(picture=".@.\n..@\n@@@", offset=(0, 0)) == ll.builtin(name="glider") == CELLS
    assert {"glider", "gosper-gun", "zoo"} <= set(ll.builtin_names())
    assert ll.random_world(8, 4, 0.25, 7) == ll.shape("@@@.....\n@...@...\n.....@..\n.@@@...@")
    assert ll.random_world(8, 4, seed=1) == ll.shape("..@@@@..\n.@@.@@@@\n@@@@@..@\n.@.@.@@.")
    full = ll.random_world(width=4, height=2, density=1, rule="Seeds", grid="torus")
    assert (len(full), str(full.rule), str(full.grid)) == (8, "B2/S", "torus:4x2")
    soup = ll.soup("k_example17")
    assert soup == ll.soup(name="k_example17") and len(soup) == 117
    assert soup.cropped((0, 0, 16, 2)) == ll.shape("..@@@.@@@@..@@.@\n@.....@.@@@@@@..")


def looks():
    assert ll.picture(BLINKER) == "@ @ @" and ll.picture(BLINKER, (-1, 0, 2, 2)) == ". @\n. ."
    assert ll.picture(world=BLINKER, window=None, view="diff") == ". + .\n, @ ,\n. + ."
    assert ll.picture(BLINKER, range(-1, 1), range(1)) == ". @"
    assert ll.picture(BLINKER, Xs=range(3), Ys=range(1, 2), view="neighbors") == "2 3 2"
    assert ll.neighbors((0, 0))[:4] == [(-1, -1), (0, -1), (1, -1), (-1, 0)]
    assert ll.neighbors((-2, -2), "box:4x4") == [(-1, -2), (-2, -1), (-1, -1)]
    assert len(ll.neighbors(cell=(-2, -2), grid="torus:4x4")) == 8
    counts = ll.neighbor_counts(BLINKER)
    assert isinstance(counts, Counter) and counts == ll.neighbor_counts(world=set(BLINKER))
    assert (len(counts), counts[1, 1]) == (15, 3)
    a, b = ll.shape("@@."), ll.shape(".@@")
    assert ll.diff(a, b) == ll.diff(before=a, after=b) == ({(2, 0)}, {(0, 0)}, {(1, 0)})
    assert ll.diff(a, b) == ll.Diff(births=b - a, deaths=a - b, survivors=a & b)


def arrays():
    rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert ll.World.from_numpy(np.array(rows)) == GLIDER
    assert ll.World.from_numpy(rows, (1, 2)) == GLIDER.moved(1, 2)
    box = ll.World.from_numpy(array=rows, offset=None, rule="Seeds", grid="box")
    assert box == ll.World(GLIDER.moved(-1, -1), rule="Seeds", grid="box:3x3")
    assert GLIDER.to_numpy().dtype == bool and GLIDER.to_numpy().tolist() == rows
    assert GLIDER.to_numpy((1, 0, 2, 1)).tolist() == [[1, 0]]
    assert GLIDER.to_numpy(window=(0, 0, 1, 1), dtype=np.float32).dtype == np.float32
    assert ll.neighbor_counts_array(BLINKER).tolist() == [[1, 2, 1]]
    assert ll.neighbor_counts_array(BLINKER, (0, 1, 3, 1)).tolist() == [[2, 3, 2]]
    assert ll.neighbor_counts_array(world=BLINKER, window=(1, 1, 1, 1)).tolist() == [[3]]
    r = ll.builtin("r-pentomino")
    assert ll.population_series(r, 2).tolist() == [5, 6, 7]
    assert ll.population_series(world=r, n=5, step=2, **STEPPING).tolist() == [5, 7, 8, 9]


def runs():
    assert (
        ll.next_generation(BLINKER)
        == ll.next_generation(world=BLINKER)
        == {(1, -1), (1, 0), (1, 1)}
    )
    assert ll.run(CELLS, 2**72) == GLIDER.moved(2**70, 2**70)
    assert ll.run(world=GLIDER, n=np.int64(4), **STEPPING) == GLIDER.moved(1, 1)
    for engine in ("auto", "reference", "dense", "tiles", "hashlife"):
        start = GLIDER.on("box:20x20" if engine == "dense" else "plane")
        assert ll.run(start, 8, engine=engine) == start.moved(2, 2)
    with contextlib.redirect_stderr(io.StringIO()) as bar:
        ll.run(GLIDER, 4, progress=True)
    assert bar.getvalue()

    assert ll.Simulation(GLIDER).engine != "auto"
    simulation = ll.Simulation(world=GLIDER, **ENGINE)
    assert [
        simulation.advance(),
        simulation.advance(3),
        simulation.advance(n=4, progress=watch),
    ] == [1, 3, 4]
    assert has(simulation, world=GLIDER.moved(2, 2), generation=8, population=5)
    assert has(simulation, bounds=(2, 2, 3, 3), engine="tiles") and "8" in repr(simulation)
    assert ll.__version__.count(".") == 2 and ll.instruction_set()


def check_results(outcome, ship, ash, census, trials):
    assert outcome == ll.Outcome(world=ll.run(ll.builtin("pi-heptomino"), 173), period=2)
    assert (outcome[0].generation, outcome[1]) == (173, 2)
    assert isinstance(ship, ll.Identity) and "xq4_6frc" in str(ship)
    assert has(ship, kind="spaceship", period=4, dx=-2, dy=0, speed="c/2 orthogonal", heat=11)
    assert has(ship, apgcode="xq4_6frc", name="lightweight spaceship", lifespan=None)
    assert has(ash, kind="settles", lifespan=148, final_population=28) and ash.generations >= 148
    assert [(found.name, found.count) for found in ash.objects] == [
        ("block", 3),
        ("glider", 2),
        ("ship", 1),
    ]
    assert isinstance(census, ll.Census) and len(census.objects) == 13
    assert has(census, soups=20, seed="k_example", rule=ll.Rule(), growing=[], unsettled=[])
    assert isinstance(census.objects[0], ll.ObjectCount)
    assert has(
        census.objects[0], apgcode="xs4_33", name="block", count=207, samples=[0, 1, 2, 3, 6]
    )
    assert census.longest[0] == ll.Lifespan(soup=15, lifespan=2616) == (15, 2616)
    assert isinstance(trials[2], ll.Trial) and [trial.seed for trial in trials] == [1, 2, 3, 4]
    row = dict(
        density=0.6, seed=3, generation=552, period=1, population=22, final_density=22 / 1024
    )
    assert row.items() <= asdict(trials[2]).items()


def results():
    return (
        ll.run_until_stable(ll.builtin("pi-heptomino")),
        ll.identify(ll.builtin("lwss")),
        ll.identify(world=ll.builtin("b-heptomino"), limit=1000, **STEPPING),
        ll.census(20, "k_example"),
        ll.run_trials(32, 32, 2, [0.2, 0.6], seed=1, grid="torus"),
    )


def analyses():
    check_results(*results())
    acorn, pi = ll.builtin("acorn"), ll.builtin("pi-heptomino")
    assert ll.run_until_stable(acorn, 10) == (ll.run(acorn, 10), None)
    assert ll.run_until_stable(world=acorn, limit=10, **STEPPING).period is None
    kinds = [
        ll.identify(world).kind
        for world in ([], ll.builtin("block"), BLINKER, ll.builtin("gosper-gun"))
    ]
    assert kinds == ["empty", "still-life", "oscillator", "grows"]
    assert ll.identify(acorn, 10).kind == "unknown"
    assert ll.census(pi) == ll.census(world=pi, limit=1000, **STEPPING)
    assert [found.count for found in ll.census(pi).objects] == [6, 5, 2]
    assert ll.census(1, "k_example").seed == "k_example"
    Path("census").write_bytes((STORED / "highlife.census").read_bytes())
    kept = ll.census(
        soups=30,
        seed="50% é",
        rule="HighLife",
        limit=400,
        checkpoint="census",
        threads=1,
        progress=watch,
    )
    assert has(kept, rule=ll.Rule("B36/S23"), unsettled=[2, 3, 5, 6, 7, 18, 19])
    (trial,) = ll.run_trials(
        width=4, height=4, trials=1, densities=1, seed=0, rule="B/S", limit=99, **STEPPING
    )
    assert has(trial, density=1, seed=0, generation=1, period=1, population=0)


def files():
    for name in ("rle", "cells", "life105", "life106", "mc", "pbm", "csv"):
        ll.save(GLIDER, "any", name)
        assert ll.load("any") == GLIDER
        assert name == "pbm" or ll.from_text(ll.to_text(GLIDER, name)) == GLIDER
    ll.save(world=CELLS, path=Path("a.mc.gz"), format=None)
    assert ll.load(path=b"a.mc.gz") == GLIDER and "bo$2bo$3o!" in ll.to_text(GLIDER)
    assert ll.from_text(text="xs4_33") == ll.builtin("block")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ll.to_text(world=GLIDER.with_rule("Seeds"), format="csv")
    assert [warning.category for warning in caught] == [UserWarning]


def errors():
    Path("bad.rle").write_text("x = 3, y = 3\nbo$?!")
    error = raised(ll.ParseError, ll.load, "bad.rle")
    assert isinstance(error, ValueError) and has(error, file="bad.rle", line=2, column=4)
    assert has(ll.ParseError("why", "a", 1, 2), file="a", line=1, column=2)
    assert str(ll.ParseError(message="why", file="a", line=1, column=2)) == "why"
    raised(FileNotFoundError, ll.load, "missing.rle")
    raised(ValueError, ll.Rule, "B9")
    raised(TypeError, ll.run, GLIDER, None)
    raised(MemoryError, lambda: ll.run(ll.random_world(2048, 2048, seed=1), 9, memory=2**16))


def figures():
    assert GLIDER._repr_png_().startswith(b"\x89PNG") and GLIDER._repr_svg_().startswith("<svg")
    figure = ll.show(world=GLIDER, window=(0, 0, 5, 4), **LOOK)
    assert isinstance(figure, ll.Figure) and figure._repr_svg_().startswith("<svg")
    assert figure._repr_png_()[16:24] == bytes([0, 0, 0, 50, 0, 0, 0, 40])  # its width and height
    figure.save("a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "A title" in ll.show(GLIDER, title="A title")._repr_svg_()
    assert "A title" in ll.animate(GLIDER, 2, title="A title")._repr_html_()
    for theme in ("light", "accessible"):
        assert ". @ @ @" in repr(ll.show(BLINKER, (-1, 0, 4, 1), view="cells", theme=theme))

    animation = ll.animate(
        world=GLIDER,
        n=8,
        window=None,
        step=2,
        pause=0.5,
        follow=True,
        diffs=True,
        until_stable=False,
        **dict(LOOK, view="cells"),
        **STEPPING,
    )
    assert isinstance(animation, ll.Animation) and isinstance(animation, ll.Figure)
    assert has(animation, frames=9, last=GLIDER.moved(2, 2), period=None)
    assert animation._repr_html_().startswith("<div")
    animation.save(path="a.gif")
    assert Path("a.gif").read_bytes().startswith(b"GIF89a")
    assert ll.animate(BLINKER, 99, (0, -1, 3, 3), until_stable=True).period == 2

    assert ll.plot(GLIDER, 4)._repr_svg_().startswith("<svg")
    ll.plot(
        world=GLIDER, n=9, step=2, log_x=True, log_y=True, title="Growth", theme="dark", **STEPPING
    ).save("a.svg")
    assert "Growth" in Path("a.svg").read_text()

    with contextlib.redirect_stdout(io.StringIO()) as printed:
        ll.display_run(BLINKER, 1, range(3), range(1), 0.1)
        ll.display_run(world=BLINKER, n=2, Xs=range(4), Ys=range(1), pause=0, theme="dark")
    assert {". @ .", "@ @ @ ."} <= set(printed.getvalue().splitlines())


def editors():
    editors = [ll.explore(), ll.explore(GLIDER), ll.explore(world=BLINKER, height=300)]
    assert [editor.world for editor in editors] == [set(), GLIDER, BLINKER]
    for editor in editors:
        editor.world = CELLS
        editor.close()
        assert editor.world == GLIDER


def pickles():
    assert pickle.loads(pickle.dumps([GLIDER, ll.Rule(), ll.Grid()])) == [
        GLIDER,
        ll.Rule(),
        ll.Grid(),
    ]
    glider = ll.builtin("glider")
    worlds, values = pickle.loads((STORED / "worlds.pickle").read_bytes())
    expected = [
        ll.World(),
        glider.moved(-(10**30), 7).with_info(ll.Info("Gleiter ✓", "R. Guy", ("a\nb", ""))),
        ll.World(
            ll.random_world(70, 9, 0.5, 1), rule="B2-a/S12", grid="K200*+1,20", generation=2**70
        ),
        ll.next_generation(ll.World({(0, 0)}, rule="B03/S23")),
        ll.run(ll.builtin("gosper-gun"), 2**66),
    ]
    for stored, world in zip(worlds, expected, strict=True):
        assert everything_about(stored)[:4] == everything_about(world)[:4]
    gun = ll.Info("gosper-gun", "", ("Gosper's glider gun: a new glider every 30 generations",))
    assert [world.info for world in worlds] == [*(world.info for world in expected[:4]), gun]
    info = ll.Info("glider", "", ("The smallest spaceship: one cell diagonally in 4 generations",))
    assert values == [
        ll.Rule("B2/S34H"),
        ll.Grid("T30+5,20"),
        (0, 0, 3, 3),
        info,
        (set(), set(), CELLS),
    ]
    assert list(map(type, values)) == [ll.Rule, ll.Grid, ll.Window, ll.Info, ll.Diff]

    stored, error, functions = pickle.loads((STORED / "results.pickle").read_bytes())
    check_results(*stored)
    census, trials = results()[3:]
    assert stored[3].longest == census.longest
    for old, new in zip([*stored[3].objects, *stored[4]], [*census.objects, *trials], strict=True):
        assert has(new, **vars(old))
    assert isinstance(error, ll.ParseError) and str(error) == "why"
    assert has(error, file="a.rle", line=2, column=4)
    assert functions == [ll.run, ll.World.moved, ll.World.from_numpy, ll.display_run, ll.explore]


if __name__ == "__main__":
    if not __debug__:
        raise SystemExit("the checks are assertions, so run this without -O")
    for part in (rules_and_grids, worlds, sets, sources, looks, arrays, runs, analyses):
        part()
    for part in (files, errors, figures, editors, pickles):
        part()
