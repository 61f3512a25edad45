"""Builds the manual's C++ with the manual's CMake lines, and runs it.

It needs an installed lifelab in CMAKE_PREFIX_PATH, so scripts/check-package runs it and ctest does
not.
"""

import subprocess
from pathlib import Path

import manual
from command import lifelab

PROJECT = """cmake_minimum_required(VERSION 3.25)
project(snippet LANGUAGES CXX)
add_executable(my_program main.cpp)
"""
AROUND_STATEMENTS = """#include <iostream>
#include <lifelab/lifelab.hpp>
using namespace lifelab;
int main() {{
{}}}
"""


def output_of(snippet):
    (lines,) = (block for page in manual.PAGES for block in manual.blocks(page, "cmake"))
    Path("CMakeLists.txt").write_text(PROJECT + lines)
    is_whole = "int main(" in snippet
    Path("main.cpp").write_text(snippet if is_whole else AROUND_STATEMENTS.format(snippet))
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja"], check=True)
    subprocess.run(["cmake", "--build", "build", "--clean-first"], check=True)
    return subprocess.check_output(["build/my_program"], text=True)


def rows_of(*arguments):
    return lifelab("show", *arguments).stdout.partition("\n")[2]


def test_each_snippet_prints_what_the_command_does():
    printed = {
        page: [output_of(snippet) for snippet in manual.blocks(page, "cpp")]
        for page in manual.PAGES
    }
    assert {page: outputs for page, outputs in printed.items() if outputs} == {
        "README.md": [rows_of("13$9bo$10bo$8b3o10$5b3o!", "-g", 160)],
        "docs/library.md": [rows_of("r-pentomino", "-g", 10)],
        "docs/pictures.md": [
            rows_of("gosper-gun", "--view", "neighbors"),
            rows_of("acorn", "-g", 2, "--view", "diff", "--pad", ""),
        ],
    }
    assert {path.name for path in Path().glob("gun.*")} == {"gun.gif", "gun.svg"}
