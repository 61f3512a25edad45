"""Says what tests each command and block of the manual. test_docs_coverage.py enforces it."""

import re

# The language of a block, and the file that runs all such blocks. The commands of sh and console
# blocks are accounted for one by one.
BLOCKS = {
    "bash": "tests/cli/test_docs.py",
    "synopsis": "tests/cli/test_docs.py",
    "life": "tests/cli/test_boards.py",
    "html": "tests/web/site_player.test.js",
    "cmake": "tests/cli/check_snippets.py",
    "cpp": "tests/cli/check_snippets.py",
    "pycon": "tests/python/test_documents.py",
    "python": "tests/python/test_documents.py",
}

# What .ci/run or scripts/check-release runs anyway, with a wheel instead of `.` for pip.
STAGES = {
    "cmake --install build/release --component mpi",
    "cmake --preset release && cmake --build build/release",
    "cpack --config build/release/CPackConfig.cmake",
    "jupyter lab examples/",
    "node --test tests/web/editor*.test.js",
    "node bench/frame_rate.js",
    "node bench/site.js",
    'pip install ".[tutorials]"',
    'pip install ".[widget]"',
    "python bench/chart.py",
    "python bench/in_python.py",
    "scripts/build-site",
    "scripts/build-wheel",
    "scripts/build-windows",
    "scripts/check-macos",
    "scripts/check-neon",
    "scripts/check-package",
    "scripts/check-python",
    "scripts/check-release",
    "scripts/check-site",
    "scripts/check-toolchains",
    "scripts/check-web",
    "scripts/check-windows",
    "scripts/check-workflow",
    "scripts/lifelab",
    "scripts/lifelab ARGS",
    "scripts/lint [FILE…]",
    "scripts/lint-web",
    "scripts/local-sources",
    "scripts/python-tools && cmake --preset python",
    "scripts/setup bench",
    "scripts/setup gpu",
    "scripts/setup mpi",
    "scripts/setup video",
    "scripts/test",
    "sudo cmake --install build/release",
}

# Each would need one more long build. docs/development.md says how many there are.
NOT_RUN = {
    "bench/run --install-peers",
    "scripts/fuzz [SECONDS]",
    "cmake --build build/python --target stubs",
    "PYTHONPATH=$PWD/build/python/python build/python-tools/bin/pytest tests/python"
    " --ignore tests/python/test_installation.py",
}

# These only look like whole commands.
MENTIONS = {
    "array > 0",
    "kill -9",
    "lifelab COMMAND --help",
    "lifelab checkpoint 3 START SEAL",
    "lifelab run",
    "ssh -L 8323:127.0.0.1:8323",
}


def is_typed(command):
    """test_docs.py types it into a shell."""
    is_ours = re.match(r"(scripts/|LIFELAB_\w+=\S+ )?lifelab |mpiexec |cat > |printf ", command)
    return bool(is_ours) and command not in MENTIONS and command not in STAGES


def is_excerpt(command):
    """Such as `run --trials`. test_docs.py looks its options up in the help."""
    return bool(
        re.match(r"(run|show|animate|plot|play|view|convert|identify|search|census) ", command)
    )


def is_choice_of_tests(command):
    """CI runs them all, and test_docs.py checks that the filter matches some."""
    return bool(re.fullmatch(r"scripts/test -R \w+", command))


def is_benchmark(command):
    """test_bench.py runs it."""
    return command.startswith("bench/run") and command not in NOT_RUN


def is_accounted_for(command):
    is_listed = command in {".ci/run", *STAGES, *NOT_RUN, *MENTIONS}
    kinds = (is_typed, is_excerpt, is_choice_of_tests, is_benchmark)
    return is_listed or any(is_kind(command) for is_kind in kinds)
