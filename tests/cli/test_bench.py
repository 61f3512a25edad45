"""The manual's benchmark commands run and agree with bgolly, on inputs too small to time."""

import shlex
import shutil
import subprocess
from pathlib import Path

import manual
import pytest
from command import LIFELAB, lifelab
from conftest import missing
from manual_coverage import is_benchmark

COMMANDS = {each for page in manual.PAGES for each in manual.commands(page) if is_benchmark(each)}
TINY = ["--scale", "1e-8", "--repeats", "1", "--peers", "bgolly"]


def bench(command, program=LIFELAB):
    script, *arguments = shlex.split(command)
    words = [manual.ROOT / script, *arguments, "--lifelab", program, *TINY]
    return subprocess.run(words, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("command", sorted(COMMANDS))
def test_a_benchmark_prints_its_table(command, golly_patterns):
    has_mpi = Path(LIFELAB).with_name("lifelab-mpi").exists() and shutil.which("mpiexec")
    if "ranks" in command and not has_mpi:
        missing("lifelab-mpi")
    if "--gpu" in command and "No GPU" in lifelab("--version").stdout:
        missing("an OpenCL driver")
    # In the manual, PATH stands for a program of the reader's.
    command = command.replace("--golly PATH", f"--golly {shutil.which('bgolly')}")
    result = bench(command.replace("--before PATH", f"--before {LIFELAB}"))
    assert result.returncode == 0, result.stderr
    assert "-: |" in result.stdout
    assert "failed" not in result.stdout


def last_table(output):
    lines = output.strip().split("\n\n")[-1].splitlines()
    header, _, *rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_another_golly_is_a_peer_under_every_rule(bgolly):
    result = bench(f"bench/run soups methuselahs --golly {shutil.which('bgolly')}")
    assert result.returncode == 0, result.stderr
    rows = last_table(result.stdout)
    assert {"soup B3/S2-i34q", "methuselah B38/S23"} <= {row["Workload"] for row in rows}
    assert all(float(row["Golly"]) > 0 for row in rows)


def test_a_golly_that_is_another_program_is_refused(bgolly):
    result = bench(f"bench/run methuselah --golly {shutil.which('true')}")
    assert result.returncode == 1
    assert "is not bgolly" in result.stderr


def test_two_builds_are_compared(bgolly):
    result = bench(f"bench/run methuselah --before {LIFELAB}")
    assert result.returncode == 0, result.stderr
    [row] = last_table(result.stdout)
    assert float(row["Before"]) > 0
    assert float(row["Now"]) > 0


@pytest.mark.parametrize("options", ["", f"--before {LIFELAB}"], ids=["peers", "before"])
def test_a_wrong_population_fails_the_benchmark(bgolly, options):
    liar = Path("liar")
    liar.write_text(f'#!/bin/sh\n\'{LIFELAB}\' "$@" | sed \'s/"population": *"*/&1/\'\n')
    liar.chmod(0o755)
    result = bench(f"bench/run methuselah {options}", liar)
    assert result.returncode == 1
    assert "populations differ" in result.stderr
