import gc
import pickle
import signal
import weakref

import pytest

from lifelab import Rule, identify, search_oscillator, search_spaceship, search_still_life


def apgcodes(search):
    return sorted(world.info.comments[0] for world in search)


def test_each_kind_yields_worlds():
    ship = next(search_spaceship("2c/4", width=5, symmetry="none", rule="HighLife"))
    assert (identify(ship).period, ship.rule, len(ship)) == (4, Rule("B36/S23"), 9)
    glider = identify(next(search_oscillator(4, (4, 4), move=(1, -1))))
    assert (glider.name, glider.dx, glider.dy) == ("glider", 1, -1)
    assert apgcodes(search_still_life(4, all=True)) == ["xs4_252", "xs4_33"]
    assert pickle.loads(pickle.dumps(ship)) == ship


def test_the_smallest_comes_last():
    search = search_oscillator(2, (5, 5), smallest=True)
    assert [world.info.name for world in search][-1] == "blinker"
    assert search.finished


def test_none_differs_from_not_known():
    search = search_still_life(3)
    assert search.found is None
    assert (list(search), search.found) == ([], False)
    assert search.space == "strict still life of 3 cells in B3/S23"

    search = search_spaceship("c/19", 7, "none", time_limit=0.05)
    with pytest.raises(TimeoutError):
        list(search)
    assert (search.found, search.finished) == (None, False)


def test_ctrl_c_loses_nothing():
    interrupts = []

    def interrupt(done, total):
        if not interrupts:
            interrupts.append(done)
            signal.raise_signal(signal.SIGINT)

    search = search_still_life(12, all=True, progress=interrupt)
    worlds = []
    with pytest.raises(KeyboardInterrupt):
        worlds.extend(search)
    worlds.extend(search)
    assert len(set(apgcodes(worlds))) == len(worlds) == 121


def test_the_progress_function_sees_the_partial_ship_and_is_collected():
    def follow():
        def progress(done, total):
            with pytest.raises(ValueError, match="already running"):
                next(search)
            if search.partial:
                raise LookupError

        search = search_spaceship("c/19", progress=progress)
        with pytest.raises(LookupError):
            next(search)
        return weakref.ref(progress)

    progress = follow()
    gc.collect()
    assert progress() is None


def test_parts_and_checkpoints(tmp_path):
    whole = apgcodes(search_still_life(11, all=True, checkpoint=tmp_path / "saved"))
    assert apgcodes(search_still_life(11, all=True, checkpoint=tmp_path / "saved")) == whole
    parts = [world for i in (1, 2) for world in search_still_life(11, all=True, part=(i, 2))]
    assert apgcodes(parts) == whole


def test_a_bad_search_is_refused_by_the_call():
    with pytest.raises(ValueError, match="orthogonal"):
        search_spaceship("c/4 diagonal")
    with pytest.raises(ValueError, match="time limit"):
        search_still_life(4, time_limit=-1)
    with pytest.raises(MemoryError, match="fits"):
        search_spaceship("c/4", 40, "none")
