"""What is done in another way under Windows. scripts/check-windows runs these."""

import gzip
import json
import os
import re
import signal
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from command import cells, lifelab, refusal, report, start, wait_until, words
from pseudo_terminal import PseudoTerminal
from test_long_runs import TORUS, assert_continues, generation_in
from test_view import Server


@pytest.mark.parametrize(
    ("engine", "grid"), [("hashlife", "plane"), ("tiles", "plane"), ("dense", "torus")]
)
def test_each_kernel_gives_the_cells_of_the_reference(engine, grid):
    kernels = ["portable", "sse2", "avx2", "avx512"]
    fastest = re.search(r"\((\w+)\)", lifelab("--version").stdout)[1]
    assert fastest in kernels[1:]
    run = ["--random", "200x200", "--seed", 1, "-g", 30, "--grid", grid, "--engine"]
    expected = cells(*run, "reference")
    for kernel in kernels[: kernels.index(fastest) + 1]:
        assert cells(*run, engine, env=os.environ | {"LIFELAB_ISA": kernel}) == expected


def test_paths_and_arguments_are_unicode():
    Path("größe 生命").mkdir()
    name = "größe 生命/планер 🦠.rle"
    lifelab("convert", "glider", name)
    assert [str(file) for file in Path().glob("*/*")] == [name]
    assert report("run", name, "-g", 4)["population"] == "5"
    assert "нет.rle: No such file" in refusal("run", "нет.rle", "-g", 1)


def test_a_path_that_starts_with_a_slash_is_no_option():
    lifelab("convert", "glider", Path("a.rle").absolute())
    assert Path("a.rle").exists()


def test_pipes_carry_bytes_unchanged():
    # Read as text, a Ctrl-Z would end this, and a carriage return would be dropped.
    bitmap = b"P4\n8 4\n\x1a\r\n\xff"
    for given in (bitmap, gzip.compress(bitmap)):
        command = words(["convert", "-", "-", "--to", "pbm"])
        result = subprocess.run(command, input=given, capture_output=True, check=True, timeout=120)
        assert result.stdout.endswith(b"\n8 4\n\x1a\r\n\xff")


def test_a_closed_pipe_ends_the_program_quietly():
    with start("run", "glider", "-g", "1e9", "--every", 1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(timeout=60), process.stderr.read()) == (141, "")


def test_a_file_is_replaced_in_one_step():
    Path("a.rle").write_text("old")
    os.link("a.rle", "same-file")
    lifelab("convert", "glider", "a.rle")
    assert Path("same-file").read_text() == "old"
    assert "glider" in Path("a.rle").read_text()
    assert sorted(map(str, Path().iterdir())) == ["a.rle", "same-file"]


def test_the_null_device_is_written_directly():
    lifelab("convert", "glider", "NUL", "--to", "rle")
    assert not list(Path().iterdir())


def test_ctrl_c_saves_a_file_that_continues_the_run():
    process = start("run", *TORUS, "-g", "2^70", "-o", "out.mc", "--json", "--checkpoint", "part")
    try:
        wait_until(lambda: generation_in("part") > 0)
        process.send_signal(signal.SIGINT)  # which Wine makes into the console's event
        result = json.loads(process.communicate(timeout=60)[0])
    finally:
        process.kill()
    assert (process.returncode, result["stopped"]) == (130, "interrupt")
    assert generation_in("out.mc") == int(result["generation"])
    assert_continues(TORUS, "out.mc")


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("\x03", 130)])
def test_the_player_takes_keys_from_the_console(key, status):
    with closing(PseudoTerminal(words(["play", "glider", "--pause", 1000]))) as terminal:
        terminal.until(lambda: "Population" in terminal.output)
        terminal.type(key)
        assert terminal.status() == status


def test_the_editor_gets_its_arguments_and_opens_the_browser():
    Path("browser.bat").write_text("@echo %1> opened.txt\r\n")
    pattern = '#N "Größe" \\" \\\nx = 3, y = 1\n3o!\n\\'
    with ExitStack() as stack:
        server = Server(stack, [pattern, "--port", 0], env=os.environ | {"BROWSER": "browser.bat"})
        assert server.open_tab().next("frame")["world"]["name"] == '"Größe" \\" \\'
        opened = Path("opened.txt")
        wait_until(lambda: opened.exists() and server.url in opened.read_text())


def test_the_editor_keeps_its_port_until_ctrl_c():
    with closing(PseudoTerminal(words(["view", "--port", 0, "--no-browser"]))) as terminal:
        port = terminal.until(lambda: re.search(r"127\.0\.0\.1:(\d+)/", terminal.output))[1]
        assert "--port 0" in refusal("view", "--port", port, "--no-browser")
        terminal.type("\x03")
        assert terminal.status() == 130
