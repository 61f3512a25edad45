"""Whatever ends a run, its work is kept."""

import json
import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from command import let_work, lifelab, refusal, report, start, wait_until, words
from conftest import missing
from pseudo_terminal import PseudoTerminal

TORUS = ["--random", "512x512", "--seed", 1, "--grid", "torus", "--rule", "B34/S34"]
PLANE = ["--random", "64x64", "--seed", 1, "--rule", "B34/S34"]
RUNS = [TORUS, [*PLANE, "--engine", "tiles"], [*PLANE, "--engine", "hashlife"]]


def generation_in(file):
    return int(report("run", file, "-g", 0)["generation"]) if Path(file).exists() else -1


def assert_continues(run, file):
    """The file, run on, equals a run that was never stopped."""
    end = generation_in(file) + 10
    lifelab("run", file, "-g", 10, "-o", "resumed.rle")
    lifelab("run", *run, "-g", end, "-o", "whole.rle")
    assert report("run", "resumed.rle", "-g", 0)["generation"] == str(end)
    assert runs_of("resumed.rle") == runs_of("whole.rle")


def runs_of(file):
    return [line for line in Path(file).read_text().splitlines() if not line.startswith("#C ")]


@pytest.mark.parametrize(
    ("run", "sign"),
    [
        *zip(RUNS, [signal.SIGINT, signal.SIGTERM, signal.SIGINT], strict=True),
        (TORUS, signal.SIGHUP),
        (TORUS, signal.SIGXCPU),
    ],
)
def test_a_signal_saves_a_file_that_continues_the_run(run, sign):
    process = start("run", *run, "-g", "2^70", "-o", "out.mc", "--json", "--checkpoint", "started")
    wait_until(Path("started").exists)
    let_work(process, 0.2)
    process.send_signal(sign)
    output, errors = process.communicate(timeout=60)
    result = json.loads(output)
    assert (process.returncode, result["stopped"]) == (130, "interrupt")
    assert f"stopped at generation {result['generation']}" in errors
    assert generation_in("out.mc") == int(result["generation"]) > 0
    assert_continues(run, "out.mc")


@pytest.mark.parametrize(
    ("limit", "reason"), [(["--time-limit", 0.2], "time"), (["--memory", "1M"], "memory")]
)
def test_a_limit_saves_a_file_that_continues_the_run(limit, reason):
    assert (
        report("run", *PLANE, "-g", "2^70", "-o", "out.rle", *limit, status=1)["stopped"] == reason
    )
    assert_continues(PLANE, "out.rle")


def test_a_killed_run_goes_on_from_its_checkpoint():
    process = start("run", *TORUS, "-g", "2^70", "--checkpoint", "run.part")
    wait_until(lambda: generation_in("run.part") > 0)
    process.kill()
    process.communicate()
    end = generation_in("run.part") + 10
    resumed = lifelab("run", *TORUS, "-g", end, "--checkpoint", "run.part", "-o", "resumed.rle")
    assert f"checkpoint at generation {end - 10}" in resumed.stderr
    lifelab("run", *TORUS, "-g", end, "-o", "whole.rle")
    assert Path("resumed.rle").read_text() == Path("whole.rle").read_text()
    assert "another pattern" in refusal("run", "acorn", "-g", end, "--checkpoint", "run.part")


def test_a_resumed_series_keeps_its_rhythm():
    lifelab("run", "glider", "-g", 6, "--checkpoint", "run.part")
    rows = lifelab(
        "run", "glider", "-g", 12, "--every", 4, "--checkpoint", "run.part"
    ).stdout.splitlines()
    assert [row.split(",")[0] for row in rows[1:]] == ["6", "8", "12"]


def test_a_closed_pipe_ends_the_program_quietly():
    process = start("run", "glider", "-g", "1e9", "--every", 1)
    process.stdout.readline()
    process.stdout.close()
    assert process.wait(timeout=60) == -signal.SIGPIPE
    assert process.stderr.read() == ""


def test_a_failed_write_leaves_the_old_file():
    Path("out.rle").write_text("old")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert "cannot write out.rle" in refusal(
        "run", *TORUS, "-g", 1, "-o", "out.rle", preexec_fn=limit_file_size
    )
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_progress_shows_on_a_terminal():
    terminal, program_side = pty.openpty()
    process = start("run", *TORUS, "-g", "1e12", stderr=program_side)
    assert b"% " in os.read(terminal, 1000)
    process.terminate()
    assert "%" not in process.communicate(timeout=60)[0]


@pytest.mark.parametrize(
    ("order", "file"),
    [
        (["run", *TORUS, "-g", "2^70"], "out.rle"),
        (["run", *TORUS, "-g", "2^70", "--until-stable"], "out.rle"),
        (["census", "--soups", "1e12", "--seed", "s"], "out.csv"),
    ],
)
def test_the_work_outlives_its_checkpoints_folder(order, file):
    Path("folder").mkdir()
    process = start(*order, "--checkpoint", "folder/work", "-o", file)
    wait_until(Path("folder/work").exists)
    Path("folder").rename("elsewhere")
    assert "warning: the checkpoint was not saved" in process.stderr.readline()
    process.terminate()
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert "cannot write folder/work" in errors
    assert "resumes from its checkpoint" not in errors
    assert Path(file).stat().st_size > 0


def test_a_checkpoint_that_outgrows_the_disk_leaves_the_output():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))

    order = ["run", "r-pentomino", "-g", 1000, "-o", "-"]
    result = lifelab(*order, "--checkpoint", "run", status=1, preexec_fn=limit_file_size)
    assert result.stdout == lifelab(*order).stdout
    assert "its checkpoint is not" in result.stderr
    assert generation_in("run") == 0


def test_a_survey_fails_if_its_last_checkpoint_does():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    order = ["survey", "B/S", "--soups", 1]
    result = lifelab(*order, "--checkpoint", "part", status=1, preexec_fn=limit_file_size)
    assert result.stdout == lifelab(*order).stdout
    assert "the survey is complete, but its checkpoint is not" in result.stderr


def test_a_run_outlives_its_outputs_folder():
    Path("folder").mkdir()
    process = start("run", *TORUS, "-g", "2^70", "-o", "folder/out.rle", "--checkpoint", "started")
    wait_until(lambda: generation_in("started") > 0)
    Path("folder").rmdir()
    process.terminate()
    assert "is in out.rle.mc instead" in process.communicate(timeout=60)[1]
    assert_continues(TORUS, "out.rle.mc")


def test_a_run_outlives_the_file_of_its_rows():
    with Path("/dev/full").open("w") as full:
        process = start("run", "glider", "-g", "1e9", "--every", 1, "-o", "out.rle", stdout=full)
    assert "standard output" in process.communicate(timeout=60)[1]
    assert generation_in("out.rle") > 0


def test_the_first_interrupt_lets_the_last_save_finish():
    os.mkfifo("pipe.rle")
    process = start("run", *TORUS, "-g", 1, "-o", "pipe.rle")
    with Path("pipe.rle").open() as pipe:  # it holds less than the file, so the save must wait
        process.send_signal(signal.SIGINT)
        assert pipe.read() == lifelab("run", *TORUS, "-g", 1, "-o", "-").stdout
    process.communicate(timeout=60)
    assert process.returncode == 130


def test_a_mounted_file_is_overwritten():
    Path("outside").write_text("old " * 1000)
    Path("out.rle").touch()
    script = ["unshare", "-rm", "sh", "-c", 'mount --bind outside out.rle && "$@"', "sh"]
    if subprocess.run([*script, "true"], capture_output=True).returncode != 0:
        missing("a mount namespace")
    subprocess.run([*script, *words(["run", "glider", "-g", 4, "-o", "out.rle"])], check=True)
    assert Path("outside").read_text() == lifelab("run", "glider", "-g", 4, "-o", "-").stdout
    assert sorted(path.name for path in Path().iterdir()) == ["out.rle", "outside"]


def test_a_checkpoint_with_two_bytes_swapped_is_refused():
    order = ["run", *TORUS, "-g", 10, "--checkpoint", "run"]
    lifelab(*order)
    saved = Path("run").read_bytes()
    at = next(i for i in range(len(saved) // 2, len(saved)) if saved[i] != saved[i + 1])
    Path("run").write_bytes(saved[:at] + saved[at : at + 2][::-1] + saved[at + 2 :])
    assert "damaged" in refusal(*order)
    for rule in ([], ["--rule", "HighLife"]):
        assert "damaged" in refusal("run", "run", "-g", 1, *rule)


@pytest.mark.parametrize("name", ["boscos-bug", "0.1", "0.2"])
def test_a_checkpoint_that_was_cut_is_no_pattern(name):
    stored = Path(__file__).parents[1] / "compatibility" / name / "files/plane.checkpoint"
    if not stored.exists():
        lifelab("run", name, "-g", 6, "--checkpoint", stored := Path("run"))
    lines = stored.read_text().splitlines(keepends=True)
    for count in range(1, len(lines)):
        assert "cut short" in refusal("run", "-", "-g", 0, input="".join(lines[:count]))


@pytest.mark.parametrize("file", ["later.mc", "later.pbm"])
def test_a_file_that_is_made_from_a_checkpoint_opens(file):
    lifelab("run", "acorn", "-g", 10, "--checkpoint", "run")
    lifelab("run", "run", "-g", 10, "-o", file)
    assert lifelab("run", file, "-g", 0).stderr == ""
    assert "not a checkpoint" in refusal("run", "acorn", "-g", 30, "--checkpoint", file)


def test_a_file_that_release_0_2_made_from_a_checkpoint_opens():
    seal = "#C lifelab checkpoint 2 0123456789abcdef 0123456789abcdef"
    nodes = "$$$$$$$.*$\n4 0 0 1 0\n5 0 0 2 0\n6 0 3 0 0"
    text = f"[M2] (lifelab 0.2.0)\n#R B3/S23\n#G 9\n{seal}\n{nodes}\n"
    assert report("run", "-", "-g", 0, input=text)["population"] == "1"


@pytest.mark.parametrize("grid", ["plane", "box:300x300"])
@pytest.mark.parametrize("earlier", ["r-pentomino", "acorn"])
def test_a_search_goes_on_from_its_own_file_and_passes_over_another(grid, earlier):
    order = ["run", "r-pentomino", "--grid", grid]
    lifelab(*order, "-g", 3000, "--checkpoint", "run")
    lifelab("run", earlier, "--grid", grid, "-g", 500, "--checkpoint", "run.unstable")
    assert report(*order, "--checkpoint", "run")["generation"] == report(*order)["generation"]
    if earlier == "r-pentomino":
        assert not Path("run.unstable").exists()


def test_a_run_that_gets_nowhere_says_so():
    order = ["run", *TORUS, "--checkpoint", "run", "--time-limit", "1e-9"]
    assert "longer --time-limit" in lifelab(*order, status=1).stderr


@pytest.mark.parametrize("command", ["run", "show", "census"])
def test_the_time_limit_ends_the_wait_for_a_pipes_writer(command):
    os.mkfifo("pipe")
    assert "ran out while reading pipe" in refusal(command, "pipe", "--time-limit", 0.5)


@pytest.mark.parametrize(
    ("order", "pipe"),
    [
        (["run", *TORUS, "-g", "2^70"], "pipe.rle"),
        (["census", "--soups", "1e12"], "pipe.csv"),
        (["plot", "glider", "-g", 4], "pipe.svg"),
    ],
)
def test_the_time_limit_ends_the_wait_for_a_pipes_reader(order, pipe):
    os.mkfifo(pipe)
    assert "nothing reads" in lifelab(*order, "-o", pipe, "--time-limit", 0.5, status=1).stderr
    assert Path("pipe.rle.mc").exists() == (order[0] == "run")


def test_the_time_limit_ends_the_drawing_of_an_image():
    os.mkfifo("pipe.png")
    assert "while drawing" in refusal("show", "glider", "-o", "pipe.png", "--time-limit", 0.5)


def test_a_pipe_is_refused_as_a_checkpoint():
    os.mkfifo("pipe")
    assert "cannot be a pipe" in refusal("run", "glider", "-g", 1, "--checkpoint", "pipe")


def test_a_typed_interrupt_saves_and_then_ends_the_program_by_that_signal():
    order = ["run", *TORUS, "-g", "2^70", "-o", "out.mc", "--checkpoint", "started"]
    terminal = PseudoTerminal(words(order))
    terminal.until(lambda: generation_in("started") > 0)
    terminal.type("\x03")
    assert terminal.status() == -signal.SIGINT
    terminal.close()
    assert generation_in("out.mc") > 0
