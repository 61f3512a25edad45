"""What any install must give. It needs nothing but pytest, so that it runs in each of them."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import pytest

import lifelab

PROGRAMS = [file.locate() for file in metadata.files("lifelab") if file.parent.name == "bin"]
MODULE = Path(lifelab._core.__file__)
COMMAND = Path(shutil.which("lifelab", path=sysconfig.get_path("scripts")))

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it reads ELF files")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_the_package_runs_from_the_environment():
    assert MODULE.is_relative_to(sys.prefix)
    assert lifelab.run(lifelab.builtin("acorn"), 5206).to_numpy().sum() == 633
    assert lifelab.builtin("glider")._repr_png_().startswith(b"\x89PNG")
    assert MODULE.with_name("py.typed").exists()
    assert MODULE.with_name("_core.pyi").exists()


def test_the_command_is_the_native_program():
    assert COMMAND.read_bytes().startswith((b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"))
    assert "Population 633" in output_of(COMMAND, "run", "acorn", "-g", "5206")
    assert metadata.version("lifelab") == lifelab.__version__
    assert lifelab.__version__ in output_of(COMMAND, "--version")


@linux_only
def test_only_the_c_library_is_linked_dynamically():
    assert COMMAND.resolve() in map(Path.resolve, PROGRAMS)
    for file in [MODULE, *PROGRAMS]:
        dynamic = output_of("readelf", "-d", file)
        needed = set(re.findall(r"Shared library: \[(?!ld-)(.*?)\.so", dynamic))
        assert {"libc"} <= needed <= {"libc", "libm", "libpthread", "libdl", "librt", "libgcc_s"}
        assert "PATH)" not in dynamic  # no folder of the machine that built it


def test_the_terms_of_the_libraries_come_along():
    notices = {file.stem for file in metadata.files("lifelab") if file.parent.name == "licenses"}
    libraries = {"boost", "cadical", "fmt", "giflib", "libmd", "libpng", "nanobind", "zlib"}
    libraries |= {"xbyak"} if platform.machine() in ("x86_64", "AMD64") else set()
    assert {
        "LICENSE",
        "fast_float",
        "libjpeg-turbo",
        "opencl-headers",
        "utf8proc",
        *libraries,
    } <= notices


@linux_only
def test_the_module_exports_only_its_entry():
    assert output_of("nm", "-D", "--defined-only", "-j", MODULE).split() == ["PyInit__core"]


def test_importing_loads_nothing_slow():
    loaded = output_of(sys.executable, "-c", "import sys, lifelab; print(*sys.modules)").split()
    assert {"numpy", "tqdm", "IPython", "pandas"}.isdisjoint(loaded)
