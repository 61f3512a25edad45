"""The gpu engine, under PoCL and Oclgrind. tests/gpu/ has a driver with faults, and C++ tests."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from command import LIFELAB, cells, let_work, lifelab, refusal, report, start
from conftest import missing

SOURCES = Path(__file__).parents[1] / "gpu"
POCL = Path("/etc/OpenCL/vendors/pocl.icd")
OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt.so")
SOUP = ["--random", "130x50", "--seed", 1, "--grid", "torus"]
LARGE_SOUP = ["--random", "1000x1000", "--seed", 1, "--grid", "torus"]
GPU = ["--engine", "gpu"]

unless_sanitized = pytest.mark.skipif("LIFELAB_SANITIZED" in os.environ, reason="too slow")


def faulty_driver(folder, real):
    library = folder / "faulty.so"
    compile_it = ["cc", "-shared", "-fPIC", SOURCES / "faulty_opencl.c", "-o", library]
    subprocess.run([*compile_it, "-Wl,--no-as-needed", *real], check=True)
    return os.environ | {"LIFELAB_OPENCL": str(library), "LIFELAB_GPU": ""}


@pytest.fixture(scope="module")
def pocl(tmp_path_factory):
    if not POCL.exists():
        missing("PoCL")
    driver = faulty_driver(tmp_path_factory.mktemp("pocl"), ["-l:libOpenCL.so.1"])
    # PoCL never frees its compiler.
    return driver | {"OCL_ICD_VENDORS": str(POCL), "LSAN_OPTIONS": "detect_leaks=0"}


@pytest.fixture(scope="module")
def oclgrind(tmp_path_factory):
    if not OCLGRIND.exists():
        missing("Oclgrind")
    folder = tmp_path_factory.mktemp("oclgrind")
    (folder / "libOpenCL.so").symlink_to(OCLGRIND)  # the name that it gives itself
    checks = {f"OCLGRIND_{name}": "1" for name in ("DATA_RACES", "UNIFORM_WRITES", "CHECK_API")}
    return faulty_driver(folder, [OCLGRIND, f"-Wl,-rpath,{folder}"]) | checks


def cpp_tests(names, env):
    """Their standard error, where Oclgrind reports."""
    command = [Path(LIFELAB).parent / "tests/gpu_tests", f"--gtest_filter={names}"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "[       OK ]" in result.stdout
    return result.stderr


@unless_sanitized
def test_it_agrees_with_the_other_engines(pocl):
    cpp_tests("-Small.*", pocl)


@unless_sanitized
def test_the_circuits_for_nvidia_agree_too(pocl):
    """These have gates of three inputs, though here not as PTX."""
    cpp_tests("Exact.InLife:Exact.WhenTheBackgroundBlinks", pocl | {"FAULT": "nvidia"})


@unless_sanitized
def test_oclgrind_finds_no_race_and_no_stray_access(oclgrind):
    assert cpp_tests("Small.*", oclgrind) == ""


@unless_sanitized
def test_oclgrind_would_find_them(oclgrind):
    faults = {"FAULT": "race overrun", "OCLGRIND_MAX_ERRORS": "100000"}
    found = start("run", *SOUP, *GPU, "-g", 1, env=oclgrind | faults).communicate(timeout=120)[1]
    assert "data race" in found
    assert "Invalid write" in found


def test_the_command_reports_the_same_as_with_the_processor(pocl):
    series = ["run", *SOUP, "-g", 50, "--every", 7]
    assert lifelab(*series, *GPU, env=pocl).stdout == lifelab(*series).stdout


def test_auto_never_loads_the_driver(pocl):
    assert report("run", *LARGE_SOUP, "-g", 50, env=pocl | {"FAULT": "crash"})["engine"] != "gpu"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (["--grid", "plane"], "not the plane"),
        (["--grid", "K30*,20"], "a finite box, or a finite torus with no shift"),
        (["--grid", "T30+5,20"], "with no shift"),
        (["--grid", "T0,20"], "a finite torus"),
        (["--grid", "torus:30x20", "--rule", "/2/3"], "only two-state rules"),
        (["--grid", "torus:30x20", "--rule", "R2,C0,M1,S3..5,B3..4,NM"], "no Larger than Life"),
    ],
)
def test_other_grids_and_rules_are_refused(setting, message):
    assert message in refusal("run", "glider", "-g", 1, *GPU, *setting)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"LIFELAB_OPENCL": "./absent.so"}, "cannot load ./absent.so; install"),
        ({"FAULT": "no-device"}, "found no OpenCL device"),
        ({"LIFELAB_GPU": "7"}, "LIFELAB_GPU is '7'; choose 0 for "),
        ({"FAULT": "syntax"}, "no_such_name_"),
        ({"FAULT": "wrong"}, "failed the gpu engine's self-test"),
    ],
)
def test_a_driver_that_cannot_serve_is_named(pocl, setting, message):
    # PoCL's compiler prints a count of errors itself.
    result = lifelab("run", *SOUP, "-g", 1, *GPU, env=pocl | setting, status=1)
    assert message in result.stderr.splitlines()[-1]
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("fault", "limit", "message"),
    [("small", "1G", "allows 64"), ("full", "1G", "has no room"), ("", "500K", "more than the")],
)
def test_too_little_memory_stops_the_run(pocl, fault, limit, message):
    run = ["run", *LARGE_SOUP, "-g", 1, *GPU, "--memory", limit]
    assert message in lifelab(*run, env=pocl | {"FAULT": fault}, status=1).stderr


def test_a_lost_device_leaves_a_whole_generation(pocl):
    lost = pocl | {"FAULT": "lost-soon"}
    run = ["run", *LARGE_SOUP, "-g", "1e9", *GPU, "--checkpoint", "saved", "-o", "last.rle"]
    result = report(*run, env=lost, status=1)
    assert result["stopped"] == "device"
    assert cells("last.rle", "-g", 0) == cells(*LARGE_SOUP, "-g", result["generation"])


@unless_sanitized
def test_a_run_stops_on_ctrl_c_and_resumes(pocl):
    run = ["run", *LARGE_SOUP, *GPU, "--checkpoint", "saved"]
    first = report(*run, "-g", 3, env=pocl)
    process = start(*run, "-g", "1e9", "--json", env=pocl)
    let_work(process, first["seconds"]["step"] + 0.3)
    process.send_signal(signal.SIGINT)
    stopped = json.loads(process.communicate(timeout=60)[0])
    assert stopped["stopped"] == "interrupt"
    later = ["-g", int(stopped["generation"]) + 9]
    expected = report("run", *LARGE_SOUP, *later)["population"]
    assert report(*run, *later, env=pocl)["population"] == expected


def test_version_names_the_devices(pocl):
    two = pocl | {"POCL_DEVICES": "basic pthread", "LIFELAB_GPU": "1"}
    _, first, second = lifelab("--version", env=two).stdout.splitlines()
    assert first.startswith("GPU 0: ")
    assert first.endswith("(not a GPU)")
    assert second.endswith("(not a GPU), chosen")


@pytest.mark.parametrize(("fault", "cause"), [("crash", "crashed"), ("no-device", "no OpenCL")])
def test_version_survives_a_broken_driver(pocl, fault, cause):
    version, gpu = lifelab("--version", env=pocl | {"FAULT": fault}).stdout.splitlines()
    assert version.startswith("lifelab ")
    assert gpu.startswith("No GPU: ")
    assert cause in gpu
