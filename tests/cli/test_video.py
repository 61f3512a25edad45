"""MP4, which ffmpeg writes and then reads back."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from command import let_work, lifelab, refusal, report, start
from conftest import missing
from PIL import Image, ImageChops, ImageSequence, ImageStat


@pytest.fixture(autouse=True)
def leaves_no_temporary_files(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(folder))
    yield
    assert list(folder.iterdir()) == []


@pytest.fixture
def ffmpeg():
    if not shutil.which("ffmpeg"):
        missing("ffmpeg")


def stream_of(name):
    words = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", f"file:{name}"]
    return json.loads(subprocess.check_output(words))["streams"][0]


def test_a_video_shows_what_the_gif_shows(ffmpeg):
    run = ["animate", "glider", "-g", 4, "--window", "0,0,5,5", "--cell-size", 15, "--pause", 0.5]
    run += ["--colors", "live=crimson"]
    name = "-y $(x) 'a:b'.mp4"
    assert report(*run, f"--output={name}")["pixels"] == {"width": 76, "height": 76}
    stream = stream_of(name)
    assert (stream["pix_fmt"], float(stream["duration"])) == ("yuv420p", 2.5)
    lifelab(*run, "-o", "a.gif")
    subprocess.check_call(["ffmpeg", "-nostdin", "-v", "error", "-i", f"file:{name}", "%d.png"])
    assert len(list(Path().glob("*.png"))) == 5
    for number, frame in enumerate(ImageSequence.Iterator(Image.open("a.gif")), 1):
        decoded = Image.open(f"{number}.png").crop((0, 0, 75, 75))
        assert max(ImageStat.Stat(ImageChops.difference(decoded, frame.convert("RGB"))).mean) < 5


def test_a_diff_lasts_three_quarters_of_the_pause(ffmpeg):
    lifelab("animate", "blinker", "-g", 2, "--diffs", "--pause", 1, "-o", "a.mp4")
    assert float(stream_of("a.mp4")["duration"]) == 3 + 2 * 0.75


def test_ctrl_c_keeps_the_frames_so_far(ffmpeg):
    run = ["animate", "--random", "64x64", "--grid", "torus", "-g", 99_999, "--cell-size", 4]
    process = start(*run, "-o", "a.mp4", "--json", start_new_session=True)
    let_work(process, 0.3)
    os.killpg(process.pid, signal.SIGINT)
    frames = json.loads(process.communicate()[0])["frames"]
    assert 0 < frames == int(stream_of("a.mp4")["nb_frames"]) < 100_000


def test_a_missing_or_failing_ffmpeg(tmp_path):
    run = ["animate", "pulsar", "-g", 20, "-o", "a.mp4"]
    environment = os.environ | {"PATH": str(tmp_path)}
    Path("a.mp4").write_text("old")
    assert "MP4 needs ffmpeg, which is not on PATH" in refusal(*run, env=environment)
    Path("ffmpeg").write_text("#!/bin/sh\necho No encoder >&2\nexit 1\n")
    Path("ffmpeg").chmod(0o755)
    assert "ffmpeg failed: No encoder" in refusal(*run, env=environment)
    assert Path("a.mp4").read_text() == "old"
