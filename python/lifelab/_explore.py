"""The editor in a notebook. Its widget is imported only when it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lifelab._types import Cells
    from lifelab._widget import Editor


def explore(world: Cells = frozenset(), *, height: int = 560) -> Editor:
    """The page of `lifelab view` as a notebook widget, `height` pixels high.

    Its `world` is the one that is shown, with all edits, and can be assigned to. It needs a
    running kernel, and the `widget` or `tutorials` extra.
    """
    try:
        from lifelab._widget import Editor
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "explore needs anywidget; install it with: pip install anywidget", name=error.name
        ) from error
    return Editor(world, height)
