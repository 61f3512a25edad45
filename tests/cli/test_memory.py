"""Memory stays within its limits. Sanitizers take memory of their own, so they leave these out.

A peak includes the program's own pages, whose number varies by a megabyte with the page cache, and
a huge page adds two. So each bound lies at least 4 MB from the usual peak.
"""

import gzip
import resource
import subprocess
from pathlib import Path

import pytest
from command import LIFELAB, lifelab, refusal, report


def peak_megabytes(*arguments):
    subprocess.run(
        ["/usr/bin/time", "-f", "%M", "-o", "peak", LIFELAB, *map(str, arguments)], check=True
    )
    return int(Path("peak").read_text()) / 1024


def megabytes_for(*arguments):
    """What a command needs beyond the program itself. Each thread has a stack, so there are two."""
    return peak_megabytes(*arguments, "--threads", 2) - peak_megabytes("run", "glider", "-g", 1)


def test_identify_holds_the_cap():
    """The gun's gliders are still on their way to the block at the limit. The run, a look ahead and
    its lists each have the cap, and without one they take 140 MB."""
    gun = lifelab("convert", "gosper-gun", "-", "--to", "life106").stdout
    block = "".join(f"{1_000_014 + x} {1_000_000 + y}\n" for x in (0, 1) for y in (0, 1))
    Path("doomed.lif").write_text(gun + block)
    assert megabytes_for("identify", "doomed.lif", "--memory", "2M") < 3 * 2 + 4


def test_the_memory_cap_is_held():
    run = ["run", "--random", "3000x3000", "--seed", 1, "-g", 1500, "--engine", "hashlife"]
    assert megabytes_for(*run, "-o", "roomy.rle") > 64 * 1.3
    assert megabytes_for(*run, "-o", "tight.rle", "--memory", "64M") < 64 * 1.1
    assert Path("tight.rle").read_bytes() == Path("roomy.rle").read_bytes()


@pytest.mark.parametrize("rule", ["B3/S23:T0,1", "B3/S23:T0,3", "B3/S23:K500000*,28"])
def test_the_cap_covers_the_tiles_at_an_edge(rule):
    run = ["run", "--random", "500000x1", "--rule", rule, "--seed", 1, "-g", 6, "--engine", "tiles"]
    needed = megabytes_for(*run)
    assert "memory" in lifelab(*run, "--memory", f"{int(0.7 * needed)}M", status=1).stderr


@pytest.mark.parametrize("start", [b"", b"x = 1, y = 1\n", b"o!\n", b"#Life 1.06\n", b".O.\n"])
@pytest.mark.parametrize("line", [b"\n", b"#C\n"])
def test_a_tiny_file_cannot_have_endless_empty_lines(start, line):
    Path("tiny.gz").write_bytes(gzip.compress(start) + gzip.compress(line * 2**20) * 80)
    assert "than the limit of" in refusal("run", "tiny.gz", "-g", 1)


def test_a_run_of_a_state_that_cannot_fit_is_refused_before_it_is_built():
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

    pattern = "x = 0, y = 0, rule = /2/256\n67108864yO!"
    assert "768 MiB" in refusal("run", pattern, "-g", 1, preexec_fn=limit_memory)


@pytest.mark.parametrize(
    ("runs", "times"),
    [(b"60000000o64$", 100), (b"o1000000000000b", 1_000_000), (b"b" * 1_000_000 + b"\n", 400)],
    ids=["huge", "scattered", "padded"],
)
def test_a_tiny_file_cannot_ask_for_everything(runs, times):
    Path("tiny.gz").write_bytes(
        gzip.compress(b"x = 1, y = 1\n") + gzip.compress(runs * (times // 100)) * 100
    )

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    assert "limit" in refusal("run", "tiny.gz", "-g", 1, preexec_fn=limit_memory)


@pytest.mark.parametrize("extension", ["mc", "mc.gz", "rle", "pbm", "cells"])
def test_the_cap_covers_the_writers(extension):
    run = ["run", "--random", "4000x4000", "--seed", 1, "--grid", "torus", "-g", 2]
    assert megabytes_for(*run, "--memory", "8M", "-o", f"tight.{extension}") < 8 * 1.1
    lifelab("convert", f"tight.{extension}", "again.pbm")
    lifelab(*run, "-o", "roomy.pbm")
    cells = slice(-4000 * 4000 // 8, None)  # not every format keeps what is in the header
    assert Path("again.pbm").read_bytes()[cells] == Path("roomy.pbm").read_bytes()[cells]


@pytest.mark.parametrize(
    "order",
    [
        ["census", "--soups", 2000, "--seed", "s"],
        ["run", "--random", "32x32", "--seed", 1, "--grid", "torus", "--trials", 200],
    ],
)
@pytest.mark.parametrize(
    "limits",
    # No thread at all can start if its stack is larger than the address space.
    [{resource.RLIMIT_AS: 10**9}, {resource.RLIMIT_AS: 10**9, resource.RLIMIT_STACK: 2 * 10**9}],
)
def test_there_are_only_as_many_threads_as_fit(order, limits):
    def limit_memory():
        for kind, limit in limits.items():
            resource.setrlimit(kind, (limit, limit))

    assert report(*order, "--threads", 200, preexec_fn=limit_memory) == report(*order)
