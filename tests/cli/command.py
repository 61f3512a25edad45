"""Runs the lifelab that is under test."""

import json
import os
import subprocess
import time
from pathlib import Path

LIFELAB = os.environ.get("LIFELAB", str(Path(__file__).parents[2] / "build/release/lifelab"))
# The headers that open a WebSocket.
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def words(arguments):
    return [LIFELAB, *map(str, arguments)]


def lifelab(*arguments, status=0, **options):
    result = subprocess.run(
        words(arguments), capture_output=True, text=True, timeout=120, **options
    )
    assert result.returncode == status, result.stderr
    return result


def start(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen(words(arguments), **options)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def let_work(process, seconds):
    """Waits until it has used `seconds` more of CPU time, however busy the machine is."""

    def seconds_used():
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    end = seconds_used() + seconds
    while process.poll() is None and seconds_used() < end:
        time.sleep(0.02)


def report(*arguments, **options):
    return json.loads(lifelab(*arguments, "--json", **options).stdout)


def refusal(*arguments, status=1, **options):
    """The one line that a failed command prints."""
    result = lifelab(*arguments, status=status, **options)
    assert result.stdout == ""
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def cells(*arguments, **options):
    """The live cells after `lifelab run`."""
    lines = lifelab("run", *arguments, "-o", "-", "--to", "life106", **options).stdout.splitlines()
    return {tuple(map(int, line.split())) for line in lines[1:]}
