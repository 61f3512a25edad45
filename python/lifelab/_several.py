"""Recognizes the list or dict of worlds that `show` and `plot` take to compare them."""

from collections.abc import Mapping, Set

from lifelab._core import Board
from lifelab._records import Diff, Difference


def labeled(given: object) -> list[tuple[str, object]]:
    """Each world with its key, or with "" in a list. It is empty if `given` is a single world,
    which may itself be a list of (x, y) pairs, or a dict with such keys."""
    if isinstance(given, Mapping) and not isinstance(next(iter(given), None), tuple):
        return [(str(label), world) for label, world in given.items()]
    if not isinstance(given, list | tuple) or isinstance(given, Diff | Difference):
        return []
    has_worlds = isinstance(next(iter(given), None), Set | Board | Diff | Difference | str)
    return [("", world) for world in given] if has_worlds else []
