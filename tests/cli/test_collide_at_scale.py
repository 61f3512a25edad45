"""Collisions and recipes against a plain model of Life on sets, and against Golly."""

from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import pytest
from command import cells, report
from golly import golly_rle, live_cells, rule_and_runs

AROUND = [(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]


def step(world, generations=1):
    for _ in range(generations):
        counts = Counter((x + dx, y + dy) for x, y in world for dx, dy in AROUND)
        world = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in world)}
    return world


def moved(world, dx, dy):
    return frozenset((x + dx, y + dy) for x, y in world)


def at_origin(world):
    return moved(world, -min(x for x, _ in world), -min(y for _, y in world))


def orientations(world):
    return {
        at_origin({(sx * cell[swap], sy * cell[1 - swap]) for cell in world})
        for sx, sy, swap in product((1, -1), (1, -1), (0, 1))
    }


def shape(world):
    return min(map(sorted, orientations(world)))


def shift_of(world):
    """How far it moves in four generations, or None if it changes."""
    later = step(world, 4)
    dx, dy = (a - b for a, b in zip(min(later, default=(0, 0)), min(world), strict=True))
    return (dx, dy) if later == moved(world, dx, dy) else None


def past(world, generations):
    """A list whose item n is the world n - 1 generations ago."""
    dx, dy = shift_of(world)
    phases = [step(world, n) for n in range(4)]
    return [moved(phases[t % 4], t // 4 * dx, t // 4 * dy) for t in range(1, -generations, -1)]


def first_contacts(glider, other):
    """Each shape in which the two interact now, and have not in the 40 generations before."""
    found = set()
    forms = {form for n in range(4) for form in orientations(step(other, n))}
    for first, second in product(
        [past(at_origin(step(glider, n)), 40) for n in range(4)], [past(it, 40) for it in forms]
    ):
        for dx, dy in product(range(-7, 6), repeat=2):
            later = first[0] | moved(second[0], dx, dy)
            for n in range(1, len(first)):
                both = first[n] | moved(second[n], dx, dy)
                overlap = len(both) < len(first[n]) + len(second[n])
                if overlap or (step(both) != later) != (n == 1):
                    break
                later = both
            else:
                found.add(tuple(shape(first[1] | moved(second[1], dx, dy))))
    return found


@pytest.mark.parametrize(("name", "count"), [("block", 6), ("blinker", 12), ("lwss", 211)])
def test_a_glider_collides_as_brute_force_says(name, count):
    found = report("collide", "glider", name)["collisions"]
    starts = [live_cells(rule_and_runs(it["rle"])[1]) for it in found]
    contacts = [step(start, int(it["contact"])) for start, it in zip(starts, found, strict=True)]
    assert len(found) == count
    assert {tuple(shape(it)) for it in contacts} == first_contacts(cells("glider"), cells(name))


def pieces(world, reach):
    left = set(world)
    while left:
        piece = [left.pop()]
        for x, y in piece:
            near = left & set(
                product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
            )
            left -= near
            piece += near
        yield frozenset(piece)


def in_golly(bgolly, world, generations):
    """The cells at a later generation, moved to the origin."""
    rows = [[] for _ in range(1 + max(y for _, y in at_origin(world)))]
    for x, y in sorted(at_origin(world)):
        rows[y].append(x)
    gaps = ([x - before - 1 for before, x in pairwise([-1, *row])] for row in rows)
    runs = "$\n".join("".join(f"{gap}bo" if gap else "o" for gap in row) for row in gaps)
    Path("start.rle").write_text(f"x = 0, y = 0, rule = B3/S23\n{runs}!\n")
    return live_cells(golly_rle(bgolly, "start.rle", generations)[1])


def period_of(world):
    later = world
    for period in range(1, 100):
        later = step(later)
        if later == world:
            return period
    return None


def ships_among(world, reach):
    return [it for it in pieces(world, reach) if len(it) < 30 and any(shift_of(it) or ())]


def confirm(check, world, bgolly):
    """Ships are moved 2,000 generations back, and Golly must bring them back if nothing is hit."""
    gliders = [it for it in ships_among(world, 1) if len(it) == 5]
    assert check["gliders"] == len(gliders)
    ships = gliders + ships_among(world.difference(*gliders), 2)
    rest = world.difference(*ships)
    period = period_of(rest)
    assert (period is None) == (check["loose_cells"] > 0)
    if period is None:  # then the ships alone must be to blame for a no
        assert check["from_afar"] is not True
        rest, period = set(), 1
    turns = period * (500 // period)
    far = rest.union(*(moved(it, *(-turns * d for d in shift_of(it))) for it in ships))
    returns = in_golly(bgolly, far, 4 * turns) == at_origin(rest.union(*ships))
    assert returns == (check["from_afar"] is not False)

    makes = check["makes"]
    if makes["kind"] == "settles":
        assert len(in_golly(bgolly, world, makes["lifespan"])) == int(makes["final_population"])
    else:
        assert makes["kind"] == "grows"
        assert len(in_golly(bgolly, world, 4200)) > 10 * len(world)


def test_the_recipes_of_lifewiki_are_judged_as_golly_runs_them(corpus, bgolly):
    verdicts = Counter()
    for file in sorted((corpus / "lifewiki").glob("*_synth*")):
        print(file.name)
        check, world = report("synthesize", "--check", file), cells(file, "-g", 0)
        confirm(check, world, bgolly)
        verdicts[check["from_afar"]] += 1
        for part in check["parts"]:
            confirm(part, live_cells(rule_and_runs(part["rle"])[1]), bgolly)
            verdicts["part"] += 1
    assert {True, False, "part"} <= verdicts.keys()
