"""`engine="gpu"` reaches the engine. tests/cli/test_gpu.py tests the engine itself."""

import os
from pathlib import Path

import numpy as np
import pytest

import lifelab

pytestmark = pytest.mark.skipif(
    not Path("/etc/OpenCL/vendors/pocl.icd").exists() and not os.environ.get("LIFELAB_NO_SKIPS"),
    reason="PoCL is missing",
)


def test_a_world():
    world = lifelab.random_world(130, 20, 0.5, 1, grid="torus")
    simulation = lifelab.Simulation(world, engine="gpu")
    simulation.advance(20)
    assert simulation.engine == "gpu"
    assert simulation.world == lifelab.run(world, 20)


def test_a_batch():
    boards = np.random.default_rng(1).integers(2, size=(70, 9, 13), dtype=np.uint8)
    assert np.array_equal(
        lifelab.run_batch(boards, 11, engine="gpu"), lifelab.run_batch(boards, 11)
    )
