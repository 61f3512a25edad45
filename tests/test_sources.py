"""What must hold of the files in the repository."""

import hashlib
import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[1]


def layers():
    """The row of each folder in the first table of docs/architecture.md."""
    table = re.search(r"^\|---.*\n((?:\|.*\n)+)", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {
        ROOT / folder: row
        for row, line in enumerate(table[1].splitlines())
        for folder in re.findall(r"`(\S+/)`", line.split("|")[1])
    }


def private_includes(file):
    """Those under embedded/ are made by the build."""
    return re.findall(r'^#include "(?!embedded/)(.+)"', file.read_text(), re.M)


def test_includes_point_down():
    rows = layers()

    def layer_of(file):
        (folder,) = rows.keys() & set(file.parents)
        return folder

    files = [file for top in ("src", "apps", "python") for file in ROOT.glob(f"{top}/**/*.[ch]pp")]
    assert {layer_of(file) for file in files} == rows.keys()
    for file in files:
        for name in private_includes(file):
            places = [folder / name for folder in (file.parent, ROOT / "src", ROOT / "apps")]
            own, other = layer_of(file), layer_of(next(filter(Path.exists, places)).resolve())
            assert own == other or rows[own] < rows[other], f"{file} includes {name}"


SYSTEM_OR_COMPILER = re.compile(
    r"""
      \#\s*include\s*<(?!CL/|fast_float/|fmt/|nanobind/|xbyak/)
      (?!(?:zlib|png|jpeglib|jerror|gif_lib|md5|sha2|mpi|structmember|utf8proc)\.h>)
      [\w/-]+\.h>  # unistd.h
    | \#\s*include\s*<csignal> | \bSIG[A-Z]{3,}\b
    | \#\s*pragma\s+(?!once) | \b_Pragma\b | \[\[\s*\w+:: | \basm\b
    | (?<![\w"])(?!__VA_ARGS__)(?:__\w+|_[A-Z]\w+|_mm\w+)  # reserved: __linux__, _WIN32
    | "/(?:dev|proc|sys)/
    """,
    re.X,
)


def knowledge_of_the_platform(source):
    """Comments may speak of anything, and strings of Python's special names."""
    return SYSTEM_OR_COMPILER.findall(re.sub(r"//.*|\"[^\"\n]*__[^\"\n]*\"", "", source))


def test_only_the_platform_folder_knows_the_system_or_the_compiler():
    platform = ROOT / "src/support/platform"
    for top in ("include", "src", "apps", "python/bindings"):
        for file in ROOT.glob(f"{top}/**/*.[ch]pp"):
            if platform not in file.parents:
                assert knowledge_of_the_platform(file.read_text()) == [], file
    # The rest of the tree includes these, so they must bring no header of a system along.
    for name in ("platform", "files", "process", "terminal"):
        assert knowledge_of_the_platform((platform / f"{name}.hpp").read_text()) == [], name
    for name in ("compiler.hpp", "vectors.hpp", "posix/files.cpp"):
        assert knowledge_of_the_platform((platform / name).read_text()) != [], name


def test_the_front_ends_include_only_the_private_headers_that_the_manual_allows():
    section = (ROOT / "docs/architecture.md").read_text().split("## The front ends\n")[1]
    allowed = {}
    for row in re.findall(r"^\| `.*", section.split("\n## ")[0], re.M):
        folders, headers = (re.findall(r"`(\S+)`", cell) for cell in row.split("|")[1:3])
        for folder in folders:
            allowed.setdefault(folder, []).extend(headers)
    for folder in ("apps/cli/", "apps/common/", "apps/view/", "apps/site/", "python/"):
        for file in ROOT.glob(f"{folder}**/*.[ch]pp"):
            for name in private_includes(file):
                if (ROOT / "src" / name).exists():
                    assert name.startswith(tuple(allowed[folder])), f"{file}: {name}"


def test_the_chooser_names_no_engine():
    for file in ROOT.glob("src/engine/chooser*"):
        assert set(re.findall(r"\bEngine::(\w+)", file.read_text())) <= {"automatic"}, file


def test_public_headers_include_only_each_other_and_the_standard_library():
    headers = {header.name: header for header in ROOT.glob("include/lifelab/*")}
    for name, header in headers.items():
        for included in re.findall(r"^#include (.*)", header.read_text(), re.M):
            assert re.fullmatch(r"<(\w+|lifelab/\w+\.hpp)>", included), f"{name}: {included}"
    whole = re.findall(r"<lifelab/(.*)>", headers["lifelab.hpp"].read_text())
    assert {*whole, "lifelab.hpp"} == headers.keys()


def test_python_declares_every_statistic():
    script = runpy.run_path(str(ROOT / "scripts/write_statistics.py"))
    shipped = script["RECORDS"].read_text(encoding="utf-8")
    assert "writes these lines" in shipped
    assert shipped == script["updated_records"](), "run scripts/write_statistics.py"


def test_what_a_release_has_stored_is_unchanged():
    folder = ROOT / "tests/compatibility"
    lines = (folder / "SHA256SUMS").read_text().splitlines()
    assert {name: checksum for checksum, name in map(str.split, lines)} == {
        str(file.relative_to(folder)): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in folder.glob("*/files/*")
    }
