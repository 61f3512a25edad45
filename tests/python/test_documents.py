"""The manual, the tutorials and the stubs say what the module does."""

import doctest
import importlib.util
import inspect
import re
import sys
from pathlib import Path

import nbformat
import pytest
from nanobind.stubgen import StubGen
from nbclient import NotebookClient

import lifelab

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests/cli"))
import manual  # noqa: E402

MANUAL = (ROOT / "docs/python.md").read_text()


def assert_session_works(session, name):
    examples = doctest.DocTestParser().get_doctest(session, {}, name, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(examples)
    assert failed == 0
    assert attempted > 0


def test_the_example_in_the_docstring_of_the_package():
    assert_session_works(lifelab.__doc__, "lifelab")


@pytest.mark.parametrize("page", [page for page in manual.PAGES if manual.blocks(page, "pycon")])
def test_the_examples_of_a_page_work_on_their_own(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = manual.blocks(page, "pycon")
    for module, mark in [("dask", "import dask"), ("scipy", "to_sparse")]:
        if importlib.util.find_spec(module) is None:
            blocks = [block for block in blocks if mark not in block]
    if not blocks:
        pytest.skip("its examples need a package that is not installed")
    assert_session_works("\n".join(blocks), page)


@pytest.mark.parametrize("page", [page for page in manual.PAGES if manual.blocks(page, "python")])
def test_the_cells_of_a_page_show_something_in_a_notebook(page, tmp_path):
    cells = [nbformat.v4.new_code_cell(block) for block in manual.blocks(page, "python")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in notebook.cells:
        forms = {form for output in cell.outputs for form in output.get("data", {})}
        assert forms & {"image/png", "application/vnd.jupyter.widget-view+json"}, cell.source
        assert not any("Warning" in output.get("text", "") for output in cell.outputs)


def test_every_public_name_is_exported_and_described():
    names = {name for name in vars(lifelab) if not name.startswith("_")}
    native = {name for name in vars(lifelab._core) if not name.startswith("_")}
    assert native <= names == set(lifelab.__all__)
    for name in names:
        assert re.search(rf"`{name}\b", MANUAL), name
        assert inspect.getdoc(getattr(lifelab, name)).endswith("."), name


def test_the_stubs_match_the_module():
    stubs = StubGen(lifelab._core, include_private=True)
    stubs.put(lifelab._core)
    shipped = Path(lifelab.__file__).with_name("_core.pyi").read_text()
    assert shipped == stubs.get(), "docs/development.md says how to write the stubs again"


@pytest.mark.parametrize("name", ["infinite_plane", "block_grid", "homework"])
def test_a_tutorial_runs(name, tmp_path):
    notebook = nbformat.read(ROOT / f"examples/{name}.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "store it without outputs"
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<script" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)
