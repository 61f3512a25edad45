"""`animate`: the frames are decoded and compared with the generations."""

import json
import re
import shlex
import signal
from pathlib import Path

import pytest
from command import cells, let_work, lifelab, refusal, report, start
from pictures import (
    BLACK,
    after,
    enlarged,
    expected,
    flat,
    gif_delays,
    gif_frames,
    png_pixels,
    window_of,
)
from PIL import Image, ImageSequence

ROOT = Path(__file__).parents[2]


def history(pattern, generations):
    worlds = [cells(pattern, "-g", 0)]
    while len(worlds) <= generations:
        worlds.append(after(worlds[-1]))
    return worlds


def animated(*arguments, cell_size=1):
    told = report("animate", *arguments, "--cell-size", cell_size, "-o", "a.gif")
    frames = gif_frames("a.gif")
    assert told["frames"] == len(frames)
    return window_of(told), frames


@pytest.mark.parametrize("view", ["cells", "neighbors", "diff"])
def test_there_is_a_frame_for_each_generation_and_the_window_holds_them_all(view):
    window, frames = animated("r-pentomino", "-g", 20, "--view", view, cell_size=2)
    worlds = history("r-pentomino", 20)
    assert frames == [enlarged(expected(live, view, window), 2) for live in worlds]
    blank = expected(set(), view, (0, 0, 1, 1))[0][0]
    shown = [
        (x - 30, y - 30)
        for live in worlds
        for y, row in enumerate(expected(live, view, (-30, -30, 60, 60)))
        for x, color in enumerate(row)
        if color != blank
    ]
    xs, ys = zip(*shown, strict=True)
    assert window == [min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1]


def test_equal_frames_are_kept_and_cost_little():
    lifelab("animate", "block", "-g", 0, "-o", "one.gif")
    lifelab("animate", "block", "-g", 50, "-o", "a.gif")
    assert gif_delays("a.gif") == [100] * 51
    assert Path("a.gif").stat().st_size - Path("one.gif").stat().st_size < 50 * 30
    with Image.open("a.gif") as image:
        assert image.info["loop"] == 0


def test_steps_skip_generations_but_not_the_last():
    window, frames = animated("glider", "--from", 3, "-g", 10, "--step", 4)
    worlds = history("glider", 13)
    assert frames == [expected(worlds[number], "cells", window) for number in (3, 7, 11, 13)]


def test_diffs_come_between_the_generations():
    window, frames = animated("toad", "-g", 2, "--diffs", "--pause", 1)
    wanted = [
        expected(live, view, window) for live in history("toad", 2) for view in ("cells", "diff")
    ]
    assert frames == wanted[:-1]
    assert gif_delays("a.gif") == [1000, 750, 1000, 750, 1000]


def test_a_followed_spaceship_stays_whole_and_in_place():
    window, frames = animated("lwss", "-g", 40, "--follow")
    assert window[2] <= 6
    assert frames[4:] == frames[:-4]
    populations = [len(live) for live in history("lwss", 40)]
    assert [flat(frame).count(BLACK) for frame in frames] == populations


@pytest.mark.parametrize(
    "options",
    [
        "--window -9,-9,30,30 --size 400 --caption --legend --lines --theme dark --view diff",
        "--window -9,-9,30,30 --size 8 --view diff",
        "--grid torus:5x4 --view neighbors",
    ],
)
def test_a_frame_is_the_image_of_its_generation(options):
    lifelab("animate", "r-pentomino", "-g", 9, *options.split(), "-o", "a.gif")
    lifelab("show", "r-pentomino", "-g", 9, *options.split(), "-o", "a.png")
    assert gif_frames("a.gif")[-1] == png_pixels("a.png")


def test_the_first_frame_can_be_held():
    lifelab("animate", "glider", "-g", 2, "--hold", 1.5, "-o", "a.gif")
    assert gif_delays("a.gif") == [1600, 100, 100]
    assert "hold" in refusal("animate", "glider", "-g", 2, "--hold", 1e9, "-o", "a.gif")


@pytest.mark.parametrize(("pause", "delay"), [(0.001, 20), (0.033, 30), (1e9, 655_350)])
def test_a_pause_that_gif_cannot_hold_is_rounded_with_a_warning(pause, delay):
    result = lifelab("animate", "blinker", "-g", 1, "--pause", pause, "-o", "a.gif")
    assert f"using {delay / 1000} s" in result.stderr
    assert gif_delays("a.gif") == [delay, delay]
    assert lifelab("animate", "blinker", "-g", 1, "--pause", 0.07, "-o", "a.gif").stderr == ""


@pytest.mark.parametrize(
    ("line", "frames", "period"),
    [
        ("diehard", 131, 1),
        ("diehard -g 130", 131, 1),
        ("diehard -g 50", 51, None),
        ("pulsar -g 100", 3, 3),
        ("2o$o! --grid box -g 100", 2, 1),
        ("glider --grid torus:6x6", 24, 24),
    ],
)
def test_until_stable_ends_after_one_period(line, frames, period):
    told = report("animate", *line.split(), "--until-stable", "--cell-size", 1, "-o", "a.gif")
    assert (told["stable"], told["period"]) == (period is not None, period)
    assert len(gif_delays("a.gif")) == frames


SLOW = ["--random", "200x200", "--seed", 1, "--engine", "reference", "-g", 50_000, "--size", 50]


def test_an_interrupt_keeps_the_frames_that_were_drawn():
    with start("animate", *SLOW, "--grid", "torus", "--json", "-o", "a.gif") as process:
        let_work(process, 1)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=30)
    told = json.loads(output)
    assert (process.returncode, told["stopped"]) == (130, "interrupt")
    assert len(gif_delays("a.gif")) == told["frames"] == int(told["generation"]) + 1
    assert f"ends at generation {told['generation']}" in errors


def test_a_stop_before_the_first_frame_leaves_the_old_file():
    Path("a.gif").write_text("old")
    assert "nothing was written" in refusal("animate", *SLOW, "--time-limit", 0.2, "-o", "a.gif")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("glider -o a.gif", 2, "-g"),
        ("glider -g 4", 2, "-o"),
        ("glider -g 4 -o a.png", 2, ".gif, .html or .mp4"),
        ("glider -g 4 --view diff --diffs -o a.gif", 2, "--diffs"),
        ("glider -g 4 --follow --grid torus:9x9 -o a.gif", 1, "joined edges"),
        ("glider -g 2^64 -o a.gif", 1, "--step"),
        ("glider -g 9999 --window 0,0,99,99 --cell-size 99 -o a.html", 1, "--cell-size"),
        ("lidka -g 1e18 --step 1e17 --engine tiles -o missing/a.gif", 1, "missing/a.gif"),
    ],
)
def test_a_refusal_names_the_remedy_and_writes_nothing(line, status, cause):
    assert cause in refusal("animate", *line.split(), status=status)
    assert not list(Path().iterdir())


def frames_as_bytes(path):
    with Image.open(path) as image:
        return [
            (frame.convert("RGB").tobytes(), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(image)
        ]


def test_the_images_in_the_documentation_come_from_their_commands():
    page = (ROOT / "docs/pictures.md").read_text()
    commands = {
        name: line for line, name in re.findall(r"^lifelab (.*) -o docs/images/(\S+)$", page, re.M)
    }
    images = {path.name for path in (ROOT / "docs/images").iterdir()}
    assert set(commands) == images - {"editor.png", "speed.svg"}  # a screenshot and a chart
    for name, line in commands.items():
        lifelab(*shlex.split(line), "-o", name)
        read = Path.read_text if name.endswith(".svg") else frames_as_bytes
        assert read(Path(name)) == read(ROOT / "docs/images" / name), name
