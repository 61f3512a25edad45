"""Searches that last long enough to save themselves and to show their progress."""

import re
import signal
import time
from contextlib import closing
from pathlib import Path

from command import lifelab, report, start, words
from pseudo_terminal import PseudoTerminal


def test_a_killed_search_resumes_with_nothing_lost_or_repeated():
    command = ["search", "still-life", "--cells", 16, "--all", "--checkpoint", "saved"]
    with start(*command, "--threads", 1) as process:
        process.stdout.readline()
        time.sleep(1.1)  # it waits for the pipe, until a save is due
        while not Path("saved").exists():
            assert process.stdout.readline()
        process.kill()
    assert process.returncode == -signal.SIGKILL
    apgcodes = re.findall("#C (xs.*)", lifelab(*command).stdout)
    assert len(apgcodes) == len(set(apgcodes)) == 3286


def test_the_parts_of_a_spaceship_search_add_up():
    def ships(*more):
        result = report(
            "search", "spaceship", "--speed", "c/4", "--width", 13, "--symmetry", "odd", *more
        )
        assert result["finished"]
        return result["count"]

    assert ships() == 1
    assert sum(ships("--part", f"{part}/3") for part in (1, 2, 3)) >= 1


def test_a_search_goes_depth_first_to_stay_within_its_memory():
    space = ["--speed", "c/8", "--width", 9, "--symmetry", "odd"]
    result = report("search", "spaceship", *space, "--memory", "512K", "--threads", 1)
    assert result["found"] is False


def test_a_terminal_shows_progress_and_a_stop_shows_the_partial_ship():
    command = words(["search", "spaceship", "--speed", "c/19"])
    with closing(PseudoTerminal(command)) as terminal:
        terminal.until(lambda: re.search(r"0 found, \d+ tasks done", terminal.output))
        terminal.type("\x03")
        terminal.status()
    assert "no period-19 c/19 spaceship up to" in terminal.output
    assert re.search(r"longest partial ship so far: [\dbo$]+!", terminal.output)
    assert "Not known whether there is any period-19 c/19 spaceship" in terminal.output
