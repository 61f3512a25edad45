"""Surveys that take seconds."""

import json
from pathlib import Path

from command import let_work, lifelab, report, start


def test_a_killed_survey_resumes():
    command = ["survey", "--between", "B/S", "B2345678/S012345678", "--soups", 1, "--soup-size", 8]
    with start(*command, "--sample", 50_000, "--threads", 1, "--checkpoint", "part") as process:
        while process.poll() is None and not Path("part").exists():
            let_work(process, 0.05)
        process.kill()
    saved = len(Path("part").read_text().splitlines()) - 3
    assert 0 < saved < 50_000
    lifelab(*command, "--sample", saved + 9, "--checkpoint", "part", "-o", "resumed.json")
    assert json.loads(Path("resumed.json").read_text()) == report(*command, "--sample", saved + 9)


def test_bosco_has_its_bug_and_its_oscillator():
    [row] = report("survey", "Bosco")["rules"]
    assert row["verdict"] == "settles"
    assert "5c/6 orthogonal" in [ship["speed"] for ship in row["spaceships"]]
    assert 166 in [oscillator["period"] for oscillator in row["oscillators"]]
