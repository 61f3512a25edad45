"""Long calls: the GIL, Ctrl-C, progress, memory, and misuse from two threads."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

import lifelab
from lifelab import Simulation, builtin, random_world, run

SOUP = random_world(1024, 1024, 0.5, 1)
TORUS = random_world(1024, 1024, 0.5, 1, grid="torus", rule="B34/S34")  # it never settles
FOR_EVER = 10**15
BAD_TABLE = (
    "@RULE Bad\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    + "0,0,0,0,0,0,0,0,1,1\n" * 100_000
    + "oops\n"
)


@contextmanager
def ctrl_c():
    """The signal comes from another thread, which can run only if the call lets go of the GIL."""
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


LONG_CALLS = {
    "reference": lambda: run(builtin("gosper-gun"), FOR_EVER, engine="reference"),
    "dense": lambda: run(TORUS, FOR_EVER, engine="dense"),
    "tiles": lambda: run(TORUS, FOR_EVER, engine="tiles"),
    "hashlife": lambda: run(SOUP.with_rule("B34/S34"), FOR_EVER, engine="hashlife"),
    "stable": lambda: lifelab.run_until_stable(TORUS, FOR_EVER),
    "identify": lambda: lifelab.identify(TORUS, FOR_EVER),
    "census": lambda: lifelab.census(FOR_EVER),
    "trials": lambda: lifelab.run_trials(512, 512, 4, rule="B34/S34", grid="torus", limit=FOR_EVER),
    "series": lambda: lifelab.population_series(TORUS, FOR_EVER, step=FOR_EVER // 10),
    "random": lambda: random_world(30_000, 30_000, 0.3),
    "plot": lambda: lifelab.plot(TORUS, FOR_EVER),
    "animate": lambda: lifelab.animate(TORUS, FOR_EVER, step=FOR_EVER // 10),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_ends_a_call(name):
    with ctrl_c():
        LONG_CALLS[name]()


@pytest.mark.parametrize("read", [lifelab.Rule.from_file, lambda path: lifelab.Rule(BAD_TABLE)])
def test_ctrl_c_outranks_an_error_that_follows_it(tmp_path, read):
    (tmp_path / "Bad.rule").write_text(BAD_TABLE)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.005)  # a thread would wait for the GIL
            read(tmp_path / "Bad.rule")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_ctrl_c_in_a_conversion_is_not_swallowed():
    class Interrupted:
        def __int__(self):
            raise KeyboardInterrupt

        def __len__(self):
            raise KeyboardInterrupt

        def __getitem__(self, index):
            return 0

    for cell in (Interrupted(), (Interrupted(), 0)):
        with pytest.raises(KeyboardInterrupt):
            cell in SOUP  # noqa: B015


def test_ctrl_c_leaves_an_older_file_alone(tmp_path):
    path = tmp_path / "gun.lif"
    path.write_text("older")
    gun = run(builtin("gosper-gun"), 10**9)
    with ctrl_c():
        lifelab.save(gun, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "older")]


@pytest.mark.parametrize("call", [lifelab.load, lambda path: lifelab.save(SOUP, path)])
def test_ctrl_c_ends_the_wait_for_a_pipes_other_end(tmp_path, call):
    os.mkfifo(tmp_path / "pipe.rle")
    with ctrl_c():
        call(tmp_path / "pipe.rle")


def test_a_census_outlives_its_checkpoints_folder(tmp_path):
    folder = tmp_path / "folder"
    folder.mkdir()

    def remove_folder(done, total):
        if folder.exists():
            folder.rename(tmp_path / "elsewhere")
        elif len(heard) > 0:
            raise KeyboardInterrupt

    with pytest.warns(match="checkpoint was not saved") as heard, pytest.raises(KeyboardInterrupt):
        lifelab.census(10**12, "k", checkpoint=folder / "census", progress=remove_folder)


def test_a_simulation_goes_on_after_ctrl_c():
    simulation = Simulation(TORUS)
    with ctrl_c():
        simulation.advance(FOR_EVER)
    assert simulation.advance(3) == 3
    assert simulation.world == run(TORUS, simulation.generation)


def test_a_simulation_answers_as_its_world_does():
    simulation = Simulation(set(builtin("gosper-gun")), engine="hashlife", threads=1, memory=2**28)
    assert (simulation.advance(), simulation.advance(2**100 - 1)) == (1, 2**100 - 1)
    world = simulation.world
    assert world == run(builtin("gosper-gun"), 2**100)
    assert (simulation.generation, simulation.engine) == (2**100, "hashlife")
    assert (simulation.population, simulation.bounds) == (world.population, world.bounds)


@pytest.mark.parametrize("is_own_thread", [True, False])
def test_a_simulation_at_work_refuses_a_second_user(is_own_thread):
    simulation = Simulation(TORUS)
    refusals = []

    def intrude():
        for use in [simulation.advance, lambda: simulation.world, lambda: simulation.population]:
            with pytest.raises(ValueError, match="in use") as caught:
                use()
            refusals.append(caught)

    def on_progress(done, total):
        if is_own_thread:
            intrude()
        else:
            intruder = threading.Thread(target=intrude)
            intruder.start()
            intruder.join()
        raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        simulation.advance(FOR_EVER, progress=on_progress)
    assert len(refusals) == 3
    assert simulation.world == run(TORUS, simulation.generation)


def test_progress_ends_at_the_total():
    reports = []
    run(builtin("glider"), 2**80, progress=lambda *report: reports.append(report))
    assert reports[-1] == (2**80, 2**80)
    lifelab.census(20, progress=lambda *report: reports.append(report))
    assert reports[-1] == (20, 20)
    with pytest.raises(TypeError, match="progress"):
        run(builtin("glider"), 1, progress="yes")


@pytest.mark.parametrize("generations", [1000, 2**60, 2**2000], ids=["few", "many", "huge"])
def test_a_bar(capsys, generations):
    run(builtin("blinker"), generations, progress=True)
    assert "100%" in capsys.readouterr().err
    run(builtin("blinker"), generations)
    assert capsys.readouterr() == ("", "")


def test_too_little_memory():
    with pytest.raises(MemoryError, match="memory"):
        run(SOUP, 1000, engine="hashlife", memory=100_000)
    with pytest.raises(MemoryError, match="memory"):
        random_world(10**8, 10**8)


@pytest.mark.parametrize("progress", ["False", "lambda *_: time.sleep(0.1)"])
def test_python_can_exit_while_a_daemon_thread_is_at_work(progress):
    program = f"""
import sys, threading, time, lifelab
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.4)
sys.lingering = Lingering()  # so that the thread asks for the GIL during the shutdown
soup = lifelab.random_world(512, 512, 0.5, 1, grid="torus", rule="B34/S34")
work = lambda: lifelab.run(soup, {FOR_EVER}, progress={progress})
threading.Thread(target=work, daemon=True).start()
time.sleep(0.15)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
