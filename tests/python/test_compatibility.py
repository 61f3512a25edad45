"""Runs the script that was written against each release."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = sorted(Path(__file__).parents[1].glob("compatibility/*/package.py"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.parent.name)
def test_the_script_of_a_release(script, tmp_path):
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True, timeout=300)
