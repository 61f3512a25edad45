"""Runs the commands of the README and the manual, as a reader would type them."""

import os
import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import manual
import pytest
from command import LIFELAB, lifelab, report
from conftest import missing
from manual_coverage import is_choice_of_tests, is_excerpt, is_typed
from pseudo_terminal import PseudoTerminal

PROGRAMS = Path(LIFELAB).absolute().parent
SRUN = """#!/bin/sh
[ "$1 $2" = "--mpi=pmi2 --cpus-per-task=$SLURM_CPUS_PER_TASK" ] || exit 2
shift 2
exec mpiexec -n 2 "$@"
"""


@pytest.fixture(autouse=True)
def like_a_checkout(in_empty_folder, monkeypatch):
    """The real scripts/lifelab would build first; scripts/check-package runs that one."""
    Path("docs/images").mkdir(parents=True)
    shutil.copy(manual.ROOT / "tests/fuzz/seeds/pattern/photo.jpg", ".")  # the reader's own
    Path("scripts").mkdir()
    Path("scripts/lifelab").symlink_to(PROGRAMS / "lifelab")
    monkeypatch.setenv("PATH", f"{PROGRAMS}:{Path('scripts').absolute()}", prepend=os.pathsep)


def need_mpi():
    if not (PROGRAMS / "lifelab-mpi").exists() or not shutil.which("mpiexec"):
        missing("lifelab-mpi")


def in_shell(command):
    return ["bash", "-o", "pipefail", "-c", command]


def printed_by(command):
    """Results and messages together, as on a screen."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(in_shell(command), text=True, timeout=120, **streams)
    assert result.returncode == 0, f"{command}\n{result.stdout}"
    return result.stdout


def without_timing(text):
    return re.sub(r", \w+ engine, [\d.]+ s", "", text)


def play(command):
    with closing(PseudoTerminal(in_shell(command))) as terminal:
        terminal.shows(r"Generation \d+, Population [1-9]")
        terminal.type("q")
        assert terminal.status() == 0, command


def view(command):
    """On a free port, and with no browser."""
    for option in ("--port 0", "--no-browser"):
        command += "" if option in command else f" {option}"
    with closing(PseudoTerminal(in_shell(f"exec {command}"))) as terminal:
        address = terminal.until(lambda: re.search(r"(http://127\.0\.0\.1:\S+)\s", terminal.output))
        with build_opener(ProxyHandler({})).open(address[1], timeout=60) as page:
            assert b"<canvas" in page.read(), command


def type_in(command):
    if "mpiexec" in command:
        need_mpi()
    if "lifelab play" in command:
        play(command)
    elif "lifelab view" in command:
        view(command)
    else:
        assert "warning" not in printed_by(command), command
        for name in re.findall(r" -o (\S+\.\w+)", command):
            assert Path(name).stat().st_size > 0, command


@pytest.mark.parametrize(
    "page", [page for page in manual.PAGES if any(map(is_typed, manual.commands(page)))]
)
def test_the_commands_of_a_page_work_in_their_order(page):
    for piece in manual.code(page):
        if piece.language == "console":
            for command, shown in manual.session(piece.text):
                if is_typed(command):
                    assert without_timing(printed_by(command)) == without_timing(shown), command
        else:
            for command in filter(is_typed, manual.commands_in(piece)):
                type_in(command)


def test_synopses_and_excerpts_name_real_options():
    lines = [
        line.removeprefix("lifelab ")
        for page in manual.PAGES
        for line in [
            *"".join(manual.blocks(page, "synopsis")).splitlines(),
            *filter(is_excerpt, manual.commands(page)),
        ]
    ]
    assert len(lines) > 10
    for line in lines:
        known = re.findall(r"-[\w-]+", lifelab(line.split()[0], "--help").stdout)
        assert set(re.findall(r"(?<=[ \[])--?[a-z][\w-]*", line)) <= set(known), line


@pytest.mark.parametrize(
    "command",
    [each for page in manual.PAGES for each in manual.commands(page) if is_choice_of_tests(each)],
)
def test_a_choice_of_tests_names_some(command):
    # From a folder of its own, so as to leave the logs of a running ctest alone.
    Path("CTestTestfile.cmake").write_text(f'subdirs("{PROGRAMS}")')
    listed = printed_by(command.replace("scripts/test", "ctest --show-only"))
    assert re.search("Total Tests: [1-9]", listed)


def write_slurm_script(name, mark):
    """Of the manual's two scripts, the one that holds `mark`."""
    scripts = [block for page in manual.PAGES for block in manual.blocks(page, "bash")]
    assert len(scripts) == 2
    (script,) = (script for script in scripts if mark in script)
    Path(name).write_text(script)
    Path(name).chmod(0o755)


def test_the_slurm_script_with_mpiexec_in_the_place_of_srun(monkeypatch):
    """Slurm itself is not tested, and so neither is the #SBATCH line."""
    need_mpi()
    write_slurm_script("torus.sh", "srun")
    Path("scripts/srun").write_text(SRUN)
    Path("scripts/srun").chmod(0o755)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    monkeypatch.setenv("SCRATCH", str(Path.cwd()))
    for first, last in [(0, 100), (100, 200)]:  # the second job resumes from the first
        alone = report("run", "--random", 256, "--seed", 1, "--grid", "torus", "-g", last)
        rows = re.findall(r"(?m)^(\d+),(\d+),", printed_by(f"./torus.sh 256 {last}"))
        assert (rows[0][0], rows[-1]) == (str(first), (str(last), alone["population"]))


def test_the_job_array_with_its_variables_set_by_hand():
    write_slurm_script("array.sh", "--array")
    for task in (2, 0, 1):
        printed_by(f"SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID={task} ./array.sh 20")
    whole = report("census", "--soups", 60, "--seed", "k_example", "--symmetry", "D8_1")
    for files in ("*.json", "*.part"):
        assert report("census", "--merge", *Path().glob(files)) == whole
