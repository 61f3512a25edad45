"""Relays the editor's messages between its page and the library, over a widget's channel."""

from __future__ import annotations

import threading
import weakref
from typing import TYPE_CHECKING

import anywidget
import traitlets

from lifelab._core import World, _Host

if TYPE_CHECKING:
    from lifelab._types import Cells

_FILES = _Host.page_files()


class Editor(anywidget.AnyWidget):
    """The widget that `lifelab.explore` returns."""

    _esm = _FILES["widget.js"]
    _files = traitlets.Dict(_FILES).tag(sync=True)
    _height = traitlets.Int().tag(sync=True)

    def __init__(self, world: Cells, height: int) -> None:
        self._host = _Host(world)
        self._tabs: set[int] = set()
        self._live_tabs: set[int] = set()
        self._close_host = weakref.finalize(self, self._host.close)  # at exit too
        super().__init__(_height=height)
        self.on_msg(self._receive)
        threading.Thread(target=self._deliver, name="lifelab editor", daemon=True).start()

    @property
    def world(self) -> World:
        """The world that is shown. Assigning one opens it, and Undo reverts that."""
        return self._host.world()

    @world.setter
    def world(self, world: Cells) -> None:
        self._host.open(world)

    def close(self) -> None:
        """Removes the editor from the notebook. Its `world` can still be read."""
        if hasattr(self, "_close_host"):  # a widget closes itself even if __init__ failed
            self._close_host()
        super().close()

    def _receive(self, _widget: object, content: dict[str, int], buffers: list[memoryview]) -> None:
        """A message without bytes means that its tab has closed."""
        tab = content["tab"]
        if buffers:
            if tab not in self._tabs:
                # A page that is reloaded or crashes may never say that it has gone. Every tab is
                # sent a frame when a new one comes, and those that answer count as live again.
                self._tabs.add(tab)
                self._live_tabs.clear()
            self._live_tabs.add(tab)
            self._host.receive(tab, bytes(buffers[0]))
            return
        self._tabs.discard(tab)
        self._live_tabs.discard(tab)
        self._host.forget(tab)
        if not self._live_tabs:
            self._host.pause()

    def _deliver(self) -> None:
        while messages := self._host.next_messages():
            for tab, message in messages:
                self.send({"tab": tab}, [message])
