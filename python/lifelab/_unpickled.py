"""Remembers, by id, the worlds in a box that came from a pickle. See `board_of` in board.cpp."""

from weakref import WeakValueDictionary

_worlds: WeakValueDictionary[int, object] = WeakValueDictionary()


def note_unpickled(world: object) -> None:
    _worlds[id(world)] = world


def is_unpickled(world: object) -> bool:
    return id(world) in _worlds
