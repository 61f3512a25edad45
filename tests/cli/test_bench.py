"""The manual's benchmark commands run and agree with bgolly, on inputs too small to time."""

import shlex
import shutil
import subprocess
from pathlib import Path

import manual
import pytest
from command import LIFELAB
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
    result = bench(command)
    assert result.returncode == 0, result.stderr
    assert "-: |" in result.stdout
    assert "failed" not in result.stdout


def test_a_wrong_population_fails_the_benchmark(bgolly):
    liar = Path("liar")
    liar.write_text(f'#!/bin/sh\n\'{LIFELAB}\' "$@" | sed \'s/"population": *"*/&1/\'\n')
    liar.chmod(0o755)
    result = bench("bench/run methuselah", liar)
    assert result.returncode == 1
    assert "populations differ" in result.stderr
