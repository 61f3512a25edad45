"""What any install must give. It needs nothing but pytest, so that it runs in each of them."""

import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import lifelab

PROGRAMS = [file.locate() for file in metadata.files("lifelab") if file.parent.name == "bin"]
MODULE = Path(lifelab._core.__file__)
COMMAND = Path(sys.executable).with_name("lifelab")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_the_package_runs_from_the_environment():
    assert MODULE.is_relative_to(sys.prefix)
    assert lifelab.run(lifelab.builtin("acorn"), 5206).to_numpy().sum() == 633
    assert lifelab.builtin("glider")._repr_png_().startswith(b"\x89PNG")
    assert MODULE.with_name("py.typed").exists()
    assert MODULE.with_name("_core.pyi").exists()


def test_the_command_is_the_native_program():
    assert COMMAND.read_bytes().startswith(b"\x7fELF")
    assert "Population 633" in output_of(COMMAND, "run", "acorn", "-g", "5206")
    assert metadata.version("lifelab") == lifelab.__version__
    assert lifelab.__version__ in output_of(COMMAND, "--version")


def test_only_the_c_library_is_linked_dynamically():
    assert COMMAND.resolve() in map(Path.resolve, PROGRAMS)
    for file in [MODULE, *PROGRAMS]:
        needed = set(re.findall(r"Shared library: \[(.*?)\.so", output_of("readelf", "-d", file)))
        assert {name for name in needed if not name.startswith("ld-")} <= {
            "libc",
            "libm",
            "libgcc_s",
        }
        assert "libc" in needed


def test_the_module_exports_only_its_entry():
    assert output_of("nm", "-D", "--defined-only", "-j", MODULE).split() == ["PyInit__core"]


def test_importing_loads_nothing_slow():
    loaded = output_of(sys.executable, "-c", "import sys, lifelab; print(*sys.modules)").split()
    assert {"numpy", "tqdm", "IPython", "pandas"}.isdisjoint(loaded)
