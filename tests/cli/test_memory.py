"""Memory stays within its limits. Sanitizers take memory of their own, so they leave these out."""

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


def test_identify_holds_the_cap():
    """The gun's gliders are still on their way to the block at the limit."""
    gun = lifelab("convert", "gosper-gun", "-", "--to", "life106").stdout
    block = "".join(f"{1_000_014 + x} {1_000_000 + y}\n" for x in (0, 1) for y in (0, 1))
    Path("doomed.lif").write_text(gun + block)
    program = peak_megabytes("identify", "gosper-gun")
    assert peak_megabytes("identify", "doomed.lif", "--memory", "2M") < program + 3 * 2


def test_the_memory_cap_is_held():
    run = ["run", "--random", "900x900", "--seed", 1, "-g", 4000, "--engine", "hashlife"]
    program = peak_megabytes("run", "glider", "-g", 1)
    assert peak_megabytes(*run, "-o", "roomy.rle") > program + 12
    assert peak_megabytes(*run, "-o", "tight.rle", "--memory", "6M") < program + 6 * 1.1
    assert Path("tight.rle").read_text() == Path("roomy.rle").read_text()


@pytest.mark.parametrize("rule", ["B3/S23:T0,1", "B3/S23:T0,3", "B3/S23:K500000*,28"])
def test_the_cap_covers_the_tiles_at_an_edge(rule):
    run = ["run", "--random", "500000x1", "--rule", rule, "--seed", 1, "-g", 6, "--engine", "tiles"]
    needed = peak_megabytes(*run) - peak_megabytes("run", "glider", "-g", 1)
    assert "memory" in lifelab(*run, "--memory", f"{int(0.7 * needed)}M", status=1).stderr


@pytest.mark.parametrize(
    ("runs", "times"),
    [(b"60000000o64$", 100), (b"o1000000000000b", 1_000_000), (b"b" * 1_000_000 + b"\n", 400)],
    ids=["vast", "scattered", "padded"],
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
    program = peak_megabytes("run", "glider", "-g", 1)
    assert peak_megabytes(*run, "--memory", "8M", "-o", f"tight.{extension}") < program + 8 * 1.1
    lifelab(*run, "-o", f"roomy.{extension}")
    for name in ("tight", "roomy"):
        lifelab("convert", f"{name}.{extension}", f"{name}-again.pbm")
    assert Path("tight-again.pbm").read_bytes() == Path("roomy-again.pbm").read_bytes()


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
