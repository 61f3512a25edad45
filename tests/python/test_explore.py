"""The Python side of the notebook widget. tests/web runs it in JupyterLab."""

import json
import subprocess
import sys
import threading
from queue import Queue

import pytest

import lifelab


def test_requests_edit_the_world_and_frames_come_back():
    editor = lifelab.explore({(0, 0), (1, 0), (2, 0)})
    sent = Queue()
    editor.send = lambda content, buffers: sent.put(json.loads(buffers[0].partition(b"\n")[0]))
    for request in (
        {"command": "hello", "width": 99, "height": 99, "ratio": 1},
        {"command": "select-all"},
        {"command": "rotate"},
    ):
        editor._handle_custom_msg({"tab": 7}, [json.dumps(request | {"id": 1}).encode()])
    assert editor.world == {(1, -1), (1, 0), (1, 1)}
    editor.world = lifelab.builtin("pulsar")
    while sent.get(timeout=60).get("world", {}).get("name") != "pulsar":
        editor._handle_custom_msg({"tab": 7}, [b'{"command": "drawn"}'])  # or no more would come
    (courier,) = [thread for thread in threading.enumerate() if thread.name == "lifelab editor"]
    editor.close()
    courier.join(60)
    assert not courier.is_alive()
    assert editor.world == lifelab.builtin("pulsar")


@pytest.mark.parametrize("other_answers", [False, True])
def test_it_pauses_when_the_last_tab_that_answers_has_gone(other_answers):
    editor = lifelab.explore(lifelab.builtin("blinker"))
    sent = Queue()
    editor.send = lambda content, buffers: sent.put(json.loads(buffers[0].partition(b"\n")[0]))

    def request(tab, command, number=1):
        fields = {"command": command, "id": number, "width": 99, "height": 99, "ratio": 1}
        editor._handle_custom_msg({"tab": tab}, [json.dumps(fields).encode()])

    request(1, "hello")
    request(1, "play")
    request(2, "hello")  # the page was loaded again, or in a second window
    if other_answers:
        request(1, "drawn")
    editor._handle_custom_msg({"tab": 2}, [])
    request(3, "hello", 99)
    while (frame := sent.get(timeout=60)).get("lastRequest") != 99:
        pass
    editor.close()
    assert frame["playback"]["isRunning"] == other_answers


def test_a_wrong_world_is_refused():
    with pytest.raises(TypeError):
        lifelab.explore(5)


def test_python_can_exit_while_it_plays():
    script = """if True:
        import lifelab
        editor = lifelab.explore(lifelab.builtin("acorn"))
        for request in ('"hello", "width": 99, "height": 99, "ratio": 1', '"play"'):
            editor._handle_custom_msg({"tab": 7}, [b'{"id": 1, "command": %s}' % request.encode()])
        while editor.world.generation == 0:
            pass
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "lifelab._widget", raising=False)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ModuleNotFoundError, match="pip install anywidget"):
        lifelab.explore()
