"""The one function that displays, where the others return something to be displayed."""

import sys
from operator import index
from typing import Any, SupportsIndex

from lifelab._core import Board, World, animate, next_generation, run
from lifelab._sequences import inspect
from lifelab._types import Cells, Worlds

# The default window of Norvig's `display_run`.
_SMALL_WINDOW = (0, 0, 10, 10)


def display_run(
    world: Cells | Worlds,
    n: SupportsIndex = 10,
    Xs: range | None = None,
    Ys: range | None = None,
    pause: float = 0.2,
    **options: Any,
) -> None:
    """Displays a player of `n` generations, which still plays in a saved or exported notebook.

    `Xs` and `Ys` are the columns and rows to show. By default they are both `range(10)` if the run
    stays inside that window, and otherwise they cover the whole run. The options are those of
    `animate`. Outside a notebook this prints the last generation.
    """
    if (Xs, Ys) != (None, None):
        if Xs is None or Ys is None or "window" in options:
            raise TypeError("give both Xs and Ys, or else a window")
        options["window"] = (Xs, Ys)
    elif options.keys().isdisjoint({"window", "follow", "grid", "after"}):
        world, is_sequence = inspect(world)
        if not is_sequence and not isinstance(world, Board):
            world = start = run(world, 0, rule=options.get("rule"))
            if _stays_in_small_window(start, n):
                options["window"] = _SMALL_WINDOW
    animation = animate(world, n, pause=pause or 0.01, **options)  # 0 is as fast as can be
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display(animation)
    else:
        print(animation)


def _stays_in_small_window(world: World, n: SupportsIndex) -> bool:
    if world.grid.kind != "plane":
        return False
    seen = set()
    for _ in range(index(n) + 1):
        if world.cropped(_SMALL_WINDOW) != world:
            return False
        if world in seen:
            break
        seen.add(world)
        world = next_generation(world)
    return True
