"""The guards of `lifelab view`, against a server that each test starts for itself."""

import json
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from command import LIFELAB, UPGRADE, lifelab, refusal, start

PAGE = Path(__file__).parents[2] / "src/interactive/page"


class Server:
    def __init__(self, stack, arguments, **options):
        self.stack = stack
        self.process = stack.enter_context(start("view", *arguments, **options))
        stack.callback(self.process.kill)
        self.url = self.process.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", self.url)
        self.port, self.query = urlsplit(self.url).port, urlsplit(self.url).query

    def request(self, target, headers=(), method="GET"):
        """The status, and the stream from the end of the headers on."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        stream = self.stack.enter_context(connection).makefile("rwb", buffering=0)
        self.stack.enter_context(stream)
        fields = {"Host": f"127.0.0.1:{self.port}"} | dict(headers)
        lines = [f"{method} {target} HTTP/1.1", *(f"{k}: {v}" for k, v in fields.items() if v)]
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        status = int(stream.readline().split()[1])
        self.headers = b"".join(iter(stream.readline, b"\r\n")).decode()
        return status, stream

    def status(self, *arguments, **options):
        return self.request(*arguments, **options)[0]

    def open_tab(self):
        status, stream = self.request(f"/socket?{self.query}", UPGRADE)
        assert status == 101
        return Tab(stream)


class Tab:
    """Just enough of a WebSocket client."""

    def __init__(self, stream):
        self.stream = stream
        self.send(command="hello", id=1, width=40, height=30, ratio=1)

    def announce(self, length):
        size = bytes([0x80 | length]) if length < 126 else struct.pack(">BH", 0xFE, length & 0xFFFF)
        size = size if length < 1 << 16 else struct.pack(">BQ", 0xFF, length)
        self.stream.write(b"\x82" + size + bytes(4))

    def send_bytes(self, message):
        self.announce(len(message))
        self.stream.write(message)

    def send(self, payload=b"", **fields):
        self.send_bytes(json.dumps(fields).encode() + b"\n" + payload)

    def read(self, count):
        data = b""
        while len(data) < count:
            data += self.stream.read(count - len(data)) or pytest.fail("the server hung up")
        return data

    def next(self, kind):
        while True:
            first, length = self.read(2)
            if length >= 126:
                length = int.from_bytes(self.read(2 if length == 126 else 8), "big")
            data = self.read(length)
            if first == 0x88:
                return {"closed": int.from_bytes(data[:2], "big")}
            message = json.loads(data.partition(b"\n")[0])
            if message["type"] == kind:
                return message


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *arguments, **options: Server(stack, arguments, **options)


@pytest.fixture
def server(serve):
    return serve("glider", "--port", 0, "--no-browser")


def test_the_page_and_the_socket_need_the_token(server):
    assert server.status(f"/?{server.query}") == 200
    assert "frame-ancestors 'none'" in server.headers
    wrong = server.query[:-1] + ("0" if server.query[-1] != "0" else "1")
    for query in ("", "?", "?token=", f"?{server.query[:-1]}", f"?{server.query}0", f"?{wrong}"):
        assert server.status(f"/{query}") == 403
        assert server.status(f"/socket{query}", UPGRADE) == 403
        assert server.status(f"/editor.js{query}", UPGRADE) == 403


def test_each_run_has_its_own_token(serve, server):
    other = serve("--port", 0, "--no-browser")
    assert server.status(f"/?{other.query}") == 403


def test_a_foreign_host_is_refused(server):
    port = server.port
    assert server.status(f"/?{server.query}", {"Host": f"localhost:{port}"}) == 200
    for host in (f"evil.test:{port}", f"localhost.evil.test:{port}", "127.0.0.1", None):
        assert server.status(f"/?{server.query}", {"Host": host}) == 403
        assert server.status("/editor.js", {"Host": host}) == 403
        assert server.status(f"/socket?{server.query}", UPGRADE | {"Host": host}) == 403


def test_a_foreign_origin_is_refused(server):
    own, target = f"http://127.0.0.1:{server.port}", f"/socket?{server.query}"
    assert server.status(target, UPGRADE | {"Origin": own}) == 101
    for origin in ("http://evil.test", "null", f"{own}0", f"{own}.evil.test", "http://127.0.0.1"):
        assert server.status(target, UPGRADE | {"Origin": origin}) == 403


def test_it_listens_on_the_loopback_address_only(server):
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f"{server.port:04X}")]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_sizes_are_capped(server):
    target = f"/?{server.query}"
    assert server.status(target, {"Cookie": "x" * 40_000}) == 431
    assert server.status(target, {"Content-Length": 10**9}, method="POST") == 413
    assert server.status(target, method="POST") == 405
    tab = server.open_tab()
    tab.send(command="resize", id=2, width=10**6, height=10**6, ratio=1)
    assert "width must be" in tab.next("reply")["error"]
    tab.announce(2**27)
    assert tab.next("reply") == {"closed": 1009}
    assert server.open_tab().next("frame")["world"]["population"] == "5"


def test_it_serves_the_files_of_the_page_and_no_others(server):
    not_served = {"types.d.ts", "site", "site.js", "life_lab.js", "worker_transport.js"}
    for file in PAGE.iterdir():
        if file.name not in not_served:
            status, stream = server.request(f"/{file.name}?{server.query}")
            assert (status, stream.read()) == (200, file.read_bytes())
    Path("own.js").write_text("o!")
    for target in (
        "/own.js",
        "/./own.js",
        f"/../{Path.cwd().name}/own.js",
        f"/{Path.cwd()}/own.js",
    ):
        assert server.status(f"{target}?{server.query}") == 404


def test_a_name_reaches_only_the_patterns_in_the_users_folder(serve, monkeypatch):
    Path("own/inner").mkdir(parents=True)
    others = ["outside.rle", "own/inner/deep.rle", "own/.hidden.rle", "own/notes.txt"]
    for path in others:
        Path(path).write_text("7o!")
    Path("own/mine.rle").write_text("9o!")
    monkeypatch.setenv("LIFELAB_PATTERNS", "own")
    server = serve("glider", "--port", 0, "--no-browser")
    tab = server.open_tab()
    paths = [str(Path(path).resolve()) for path in others]
    for name in [*others, *paths, "../outside", "inner/deep", ".hidden", "hidden", "notes.txt"]:
        tab.send(command="builtin", id=2, name=name)
        assert "not a built-in" in tab.next("reply")["error"]
        for command in ("find", "link"):
            tab.send(name.encode(), command=command, id=3)
            assert "not a built-in" in tab.next("reply")["error"]
    tab.send(command="builtin", id=4, name="mine", reply=True)
    tab.next("reply")
    assert server.open_tab().next("frame")["world"]["population"] == "9"


def test_a_request_names_no_path(server):
    Path("own.rle").write_text("7o!")
    tab = server.open_tab()
    for name in ("own.rle", str(Path("own.rle").resolve())):
        tab.send(name.encode(), command="paste", id=2)
        assert "the pasted text" in tab.next("reply")["error"]
        tab.send(command="builtin", id=3, name=name)
        assert "not a built-in" in tab.next("reply")["error"]
        tab.send(command="download", id=4, format=name)
        assert tab.next("reply")["error"]
    tab.send(b"2o!", command="open", id=5, name="own.rle", reply=True)
    tab.next("reply")
    assert server.open_tab().next("frame")["world"]["population"] == "2"
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"own.rle": "7o!"}


def test_nonsense_gets_an_answer_and_changes_nothing(server):
    tab = server.open_tab()
    for message in (b"", b"\xff\x00", b"[]", b"[" * 50_000, b'{"command": 1}', b'{"command": "x"}'):
        tab.send_bytes(message)
        assert tab.next("reply")["error"]
    assert server.status("nonsense here") == 400
    assert server.open_tab().next("frame")["world"]["population"] == "5"


def test_it_takes_the_options_of_the_other_commands(serve):
    with subprocess.Popen(["echo", "3o!"], stdout=subprocess.PIPE) as echo:
        options = ("--rule", "HighLife", "--grid", "box:9x9", "--port=0", "--no-browser", "-q")
        world = serve("-", *options, stdin=echo.stdout).open_tab().next("frame")["world"]
    assert (world["population"], world["rule"], world["grid"]) == ("3", "B36/S23", "box:9x9")


def test_bad_starts_are_refused(server):
    assert "did you mean glider" in refusal("view", "glidr", "--no-browser")
    assert "--port" in refusal("view", "--port", 70000, status=2)
    assert "--port 0" in refusal("view", "--port", server.port, "--no-browser")
    shutil.copy(LIFELAB, "lifelab")
    alone = subprocess.run(["./lifelab", "view"], capture_output=True, text=True)
    assert (alone.returncode, "lifelab-view" in alone.stderr) == (1, True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_saves_the_edited_worlds_when_it_is_ended(serve, ending):
    Path("temporary").mkdir()
    environment = os.environ | {"TMPDIR": "temporary"}
    server = serve("block", "--port", 0, "--no-browser", env=environment)
    tab = server.open_tab()
    tab.send(command="rule", id=2, rule="HighLife", grid="plane")
    tab.send(command="builtin", id=3, name="acorn", reply=True)
    tab.next("reply")
    server.process.send_signal(ending)
    errors = server.process.communicate()[1]
    [saved] = Path("temporary").iterdir()
    assert str(saved) in errors
    assert "rule = B36/S23\n2o$2o!" in lifelab("convert", saved, "-").stdout


def test_it_opens_the_browser_and_ends_on_ctrl_c(serve):
    Path("browser").write_text('#!/bin/sh\necho "$1" > opening && mv opening opened\n')
    Path("browser").chmod(0o755)
    server = serve("--port", 0, env=os.environ | {"BROWSER": "./browser"})
    deadline = time.monotonic() + 60
    while not Path("opened").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert Path("opened").read_text().strip() == server.url
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 130
