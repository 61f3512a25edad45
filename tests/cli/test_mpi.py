"""`lifelab-mpi` gives what `lifelab` gives, on any number of ranks."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from command import LIFELAB, lifelab, report, wait_until
from conftest import missing

PROGRAM = Path(LIFELAB).with_name("lifelab-mpi")
# MPI libraries keep memory until the end of the process.
ENVIRONMENT = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}


@pytest.fixture(autouse=True)
def needs_mpi():
    if not PROGRAM.exists() or not shutil.which("mpiexec"):
        missing("lifelab-mpi")


def launch(ranks, *arguments, **options):
    words = ["mpiexec", "-n", ranks, PROGRAM, *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(map(str, words), text=True, env=ENVIRONMENT, **(pipes | options))


def over(ranks, *arguments, status=0, **options):
    process = launch(ranks, *arguments, **options)
    output, errors = process.communicate(timeout=120)
    assert process.returncode == status, errors
    return output, errors


def facts(result):
    return {
        key: result[key] for key in ("generation", "population", "bounds", "rule", "background")
    }


def assert_same_run(ranks, *arguments):
    result = json.loads(over(ranks, "run", *arguments, "-o", "many.pbm", "--json")[0])
    assert result["ranks"] == ranks
    assert facts(result) == facts(report("run", *arguments, "-o", "one.pbm"))
    assert Path("many.pbm").read_bytes() == Path("one.pbm").read_bytes()


def test_a_random_start_under_a_live_background():
    start = ["--random", "6x5", "--density", 0.2, "--seed", 1, "--rule", "B03/S238:T8,8", "-g", 5]
    assert_same_run(2, *start)
    shutil.copy(Path(__file__).parents[1] / "data/live-background-0.2.checkpoint", "old")
    output = over(2, "run", *start, "--checkpoint", "old", "-o", "-")[0]
    assert "5ob2o$2b6o$b6o$2ob4o$5b3o$2b4o$3b5o$2bobob2o!" in output


def test_a_pattern_by_its_name(monkeypatch):
    Path("own").mkdir()
    Path("own/mine.rle").write_text("#N My row\n9o!")
    monkeypatch.setenv("LIFELAB_PATTERNS", "own")
    monkeypatch.setitem(ENVIRONMENT, "LIFELAB_PATTERNS", "own")
    for name in ("weekender", "my row"):
        assert_same_run(2, name, "--grid", "torus:64x64", "-g", 30)


def last_rank(launcher):
    def children(pid):
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()

    return int(children(children(launcher.pid)[0])[-1])


def kill_a_rank(launcher):
    os.kill(last_rank(launcher), signal.SIGKILL)
    launcher.communicate(timeout=60)
    assert launcher.returncode != 0


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
@pytest.mark.parametrize("grid", ["torus", "box"])
def test_the_cells_are_those_of_one_process(ranks, grid):
    assert_same_run(
        ranks, "--random", "333x1031", "--seed", 5, "--grid", grid, "-g", 101, "--threads", 2
    )


@pytest.mark.parametrize(
    "line",
    [
        "--random 5x3 --seed 1 --grid torus -g 3",
        "--random 512x7 --seed 1 --grid box -g 9",
        "--random 40x30 --seed 2 --density 0.3 --grid torus:100x50 -g 150",
        "--random 70x41 --seed 3 --grid torus --rule B013/S2 -g 37",
        "--random 70x41 --seed 3 --grid box --rule B2-a/S12 -g 37",
        "gosper-gun --rule B3/S23:T50,37 -g 300",
    ],
)
def test_small_grids_other_rules_and_patterns(line):
    assert_same_run(3, *line.split())


def test_a_bitmap_is_placed_as_one_process_places_it():
    lifelab("run", "--random", "77x50", "--seed", 1, "--grid", "torus", "-g", 3, "-o", "whole.pbm")
    assert_same_run(3, "whole.pbm", "-g", 20)
    assert_same_run(3, "whole.pbm", "-g", 20, "--grid", "box:131x90")
    Path("a:b.pbm").write_bytes(b"P4\n13 6\n" + bytes(range(100, 112)))
    assert_same_run(2, "a:b.pbm", "-g", 2, "--grid", "torus")
    assert_same_run(2, "a:b.pbm", "-g", 2, "--grid", "torus:14x9")


def test_series_and_other_formats():
    order = ["run", "acorn", "--grid", "torus:60x47", "-g", 250]
    assert over(3, *order, "--every", 100)[0] == lifelab(*order, "--every", 100).stdout
    assert over(3, *order, "-o", "-")[0] == lifelab(*order, "-o", "-").stdout


def test_a_drawn_seed_is_shared():
    order = ["run", "--random", "64x64", "--grid", "torus", "-g", 10]
    result = json.loads(over(3, *order, "--json")[0])
    assert facts(result) == facts(report(*order, "--seed", result["seed"]))


def test_a_run_outlives_a_killed_rank_and_goes_on_with_other_ranks():
    order = ["--random", "300x301", "--seed", 1, "--grid", "torus", "--rule", "B2/S"]

    def saved():
        return (
            int(report("run", "run.pbm", "-g", 0)["generation"]) if Path("run.pbm").exists() else 0
        )

    launcher = launch(2, "run", *order, "-g", "1e15", "--checkpoint", "run.pbm")
    wait_until(saved)
    kill_a_rank(launcher)
    last = saved() + 100
    output, errors = over(3, "run", *order, "-g", last, "--checkpoint", "run.pbm", "--json")
    assert f"checkpoint at generation {last - 100}" in errors
    assert facts(json.loads(output)) == facts(report("run", *order, "-g", last))


def test_either_program_goes_on_from_the_others_checkpoint():
    order = ["run", "--random", "90x70", "--seed", 1, "--grid", "torus"]
    lifelab(*order, "-g", 10, "--checkpoint", "run")
    assert "generation 10" in over(2, *order, "-g", 20, "--checkpoint", "run")[1]
    assert facts(report(*order, "-g", 30, "--checkpoint", "run")) == facts(report(*order, "-g", 30))
    errors = over(2, *order, "--density", 0.4, "-g", 40, "--checkpoint", "run", status=1)[1]
    assert "another pattern" in errors


def test_time_runs_out_at_one_generation_on_all_ranks():
    order = ["run", "--random", "200x99", "--seed", 1, "--grid", "torus"]
    result = json.loads(over(3, *order, "-g", "1e15", "--time-limit", 0.3, "--json", status=1)[0])
    assert result["stopped"] == "time"
    assert facts(result) == facts(report(*order, "-g", result["generation"]))


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_the_census_is_that_of_one_process(ranks):
    order = ["census", "--soups", 701, "--seed", "k_ranks"]
    assert json.loads(over(ranks, *order, "--json")[0]) == report(*order)


def test_all_ranks_use_the_soup_size():
    order = ["census", "--soups", 150, "--seed", "k_ranks", "--soup-size", "7x5"]
    assert json.loads(over(3, *order, "--json")[0]) == report(*order)


def test_symmetric_parts_of_a_census_merge():
    order = ["census", "--seed", "k_ranks", "--symmetry", "D8_1"]
    over(2, *order, "--first", 50, "--soups", 100, "--checkpoint", "late")
    over(3, *order, "--first", 50, "--soups", 250, "--checkpoint", "late")
    report(*order, "--soups", 50, "-o", "early.json")
    merged = over(2, "census", "--merge", "late", "early.json", "--json")[0]
    assert json.loads(merged) == report(*order, "--soups", 300)


def test_a_census_outlives_a_killed_rank():
    def saved():
        text = Path("census").read_text() if Path("census").exists() else "\nsoups 0"
        return int(text.split("\nsoups ")[1].split()[0])

    launcher = launch(3, "census", "--soups", "1e12", "--seed", "s", "--checkpoint", "census")
    wait_until(saved)
    kill_a_rank(launcher)
    over(2, "census", "--soups", saved() + 300, "--seed", "s", "--checkpoint", "census")
    order = ["census", "--soups", saved() + 100, "--seed", "s"]
    assert report(*order, "--checkpoint", "census") == report(*order)


def test_a_search_finds_what_one_process_finds_after_a_stop_too():
    def apgcodes(result):
        return sorted(pattern["apgcode"] for pattern in result["patterns"])

    order = ["search", "still-life", "--cells", 14, "--all"]
    launch(3, *order, "--checkpoint", "saved", "--time-limit", 0.02).communicate(timeout=120)
    resumed = json.loads(over(3, *order, "--checkpoint", "saved", "--json")[0])
    assert apgcodes(resumed) == apgcodes(report(*order))


def test_a_search_widens_on_all_ranks():
    verdict = over(2, "search", "spaceship", "--speed", "c/4", "--width", 5)[0]
    assert verdict.startswith("No period-4 c/4")
    assert "#C xq4_" in over(2, "search", "spaceship", "--speed", "2c/4")[0]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("", 2, "command is missing"),
        ("run glider -g x", 2, "-g"),
        ("run glider --grid torus:9x9", 2, "stability"),
        ("run glider -g 1", 1, "not the plane"),
        ("run glider -g 1 --rule B3/S23:K9*,9", 1, "K9*,9"),
        ("run --random 9x2 --grid torus -g 1", 1, "too few rows"),
        ("run missing.rle -g 1 --grid torus", 1, "No such file"),
        ("run short.pbm -g 1 --grid torus", 1, "cut short"),
        ("run glider -g 1 --grid torus:9x9 -o missing/a.pbm", 1, "cannot write"),
        ("run --random 1000000x1000000 --grid torus -g 1 --memory 1G", 1, "--memory"),
        ("run glider -g 1 --grid torus:9x9 --checkpoint short.pbm", 1, "usable checkpoint"),
        ("run glider -g 1 --grid torus:9x9 --checkpoint /dev/null", 1, "regular file"),
        ("census --soups 5 --seed s --checkpoint short.pbm", 1, "not the checkpoint of a census"),
        ("census glider", 2, "use lifelab"),
    ],
)
def test_bad_input_gives_one_message(line, status, cause):
    Path("short.pbm").write_bytes(b"P4\n16 16\n123")
    output, errors = over(3, *line.split(), status=status)
    assert (output, errors.count("\n")) == ("", 1), errors
    assert cause in errors


def test_the_launcher_of_another_mpi_is_noticed():
    environment = ENVIRONMENT | {"OMPI_COMM_WORLD_SIZE": "4"}
    alone = subprocess.run([PROGRAM, "census"], env=environment, capture_output=True, text=True)
    assert alone.returncode == 2
    assert "4 processes were started" in alone.stderr
    assert "give srun the matching --mpi" in alone.stderr


def test_a_checkpoint_is_read_as_a_pattern_only_if_it_is_whole():
    lifelab(
        "run", "--random", "64x64", "--seed", 1, "--grid", "torus", "-g", 5, "--checkpoint", "a"
    )
    over(2, "run", "a", "-g", 5, "-o", "later.pbm")
    assert report("run", "later.pbm", "-g", 0)["generation"] == "10"
    Path("a").write_bytes(Path("a").read_bytes()[:-1] + b"\x55")
    assert "damaged" in over(2, "run", "a", "-g", 5, status=1)[1]


def test_a_checkpoint_with_two_bytes_swapped_is_refused():
    order = ["run", "--random", "200x200", "--seed", 1, "--grid", "torus", "-g", 10]
    over(2, *order, "--checkpoint", "run")
    saved = Path("run").read_bytes()
    at = next(i for i in range(len(saved) // 2, len(saved)) if saved[i] != saved[i + 1])
    Path("run").write_bytes(saved[:at] + saved[at : at + 2][::-1] + saved[at + 2 :])
    assert "damaged" in over(2, *order, "--checkpoint", "run", status=1)[1]


@pytest.mark.parametrize(
    ("order", "file"),
    [
        (["run", "--random", "200x200", "--grid", "torus", "-g", "1e15"], "out.pbm"),
        (["census", "--soups", "1e12"], "out.csv"),
    ],
)
def test_the_work_outlives_its_checkpoints_folder(order, file):
    Path("folder").mkdir()
    launcher = launch(2, *order, "--seed", 1, "--checkpoint", "folder/work", "-o", file)
    wait_until(Path("folder/work").exists)
    Path("folder").rename("elsewhere")
    assert "warning: the checkpoint was not saved" in launcher.stderr.readline()
    launcher.send_signal(signal.SIGINT)
    assert "cannot write folder/work" in launcher.communicate(timeout=60)[1]
    assert Path(file).stat().st_size > 0


def test_ranks_that_are_not_pinned_share_the_cores_of_the_job():
    def threads_of_a_rank(*options):
        cores = sorted(os.sched_getaffinity(0))[:2]
        order = ["run", "--random", "4096x4096", "--grid", "torus", "-g", "1e15", "--every", 100]
        launcher = launch(2, *order, *options, preexec_fn=lambda: os.sched_setaffinity(0, cores))
        launcher.stdout.readline()
        threads = len(list(Path(f"/proc/{last_rank(launcher)}/task").iterdir()))
        kill_a_rank(launcher)
        return threads

    assert threads_of_a_rank() == threads_of_a_rank("--threads", 1)
