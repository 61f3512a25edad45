"""Rules are interpreted where the system forbids generated code."""

import ctypes
import subprocess
import sys

import pytest
from command import lifelab

PR_SET_MDWE = 65
PR_MDWE_REFUSE_EXEC_GAIN = 1


def forbid_generated_code():
    """As systemd's MemoryDenyWriteExecute does. It needs Linux 6.3."""
    arguments = map(ctypes.c_ulong, (PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0))
    if ctypes.CDLL(None).prctl(PR_SET_MDWE, *arguments) != 0:
        raise OSError


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this setting")
@pytest.mark.parametrize("engine", ["dense", "tiles"])
@pytest.mark.parametrize("rule", ["B34/S34", "B2-a3/S12-k4", "B02e3/S12-a5"])
def test_a_run_that_cannot_compile_its_rule_gives_the_same_cells(rule, engine):
    """The run is long enough to try compiling."""
    run = ["run", "--random", "512x512", "--seed", 1, "--grid", "torus", "--rule", rule]
    run += ["--engine", engine, "-g", 1001, "-o", "-"]
    try:
        interpreted = lifelab(*run, preexec_fn=forbid_generated_code)
    except subprocess.SubprocessError as error:
        if "preexec_fn" not in str(error):
            raise
        pytest.skip("this kernel cannot forbid generated code")
    assert interpreted.stdout.splitlines() == lifelab(*run).stdout.splitlines()
