"""Words and images as cells, and several worlds in one figure."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from lifelab import (
    Board,
    ParseError,
    animate,
    builtin,
    diff,
    lettering,
    load,
    picture,
    plot,
    run,
    show,
)

GLIDER = builtin("glider")


def test_lettering():
    assert picture(lettering("T"), pad="").split() == ["@@@@@", *["..@.."] * 6]
    assert lettering("Ada").info.name == "Ada"
    assert lettering(" ") == set()
    with pytest.raises(ValueError, match="the font has no"):
        lettering("☃")


def test_an_image_is_loaded_at_a_width(tmp_path):
    path = tmp_path / "glider.png"
    show(GLIDER, caption=False).save(path)
    assert load(path, width=3, rule="HighLife") == GLIDER.with_rule("HighLife")
    with pytest.raises(ValueError, match="width must be from 1"):
        load(path, width=0)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ParseError, match="cut short"):
        load(path)


def test_an_image_that_was_not_loaded_first(tmp_path):
    path = tmp_path / "glider.png"
    show(GLIDER).save(path)
    with pytest.raises(TypeError, match=r"read the file with load\(\)"):
        animate(path, 4)
    with pytest.raises(ValueError, match=r"^'.*glider.png' is not .* read it with load\(\)"):
        animate(str(path), 4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("grid", ["box", "torus"])
def test_a_grid_without_a_size_takes_the_size_of_the_pattern(grid):
    word = lettering("Hi").moved(100, -40)
    on_a_board = animate(Board(word, grid=grid), 3)
    assert repr(animate(word, 3, grid=grid)) == repr(on_a_board)
    with pytest.raises(ValueError, match="give the size of the grid"):
        animate([word, run(word, 1)], grid=grid)


def test_worlds_side_by_side(tmp_path):
    figure = show([GLIDER, Board(3, 3), {(0, 0)}, diff(GLIDER, GLIDER)], caption=False)
    assert Image.open(io.BytesIO(figure._repr_png_())).size == (3 * 96 + 32 + 3 * 8, 96)
    figure = show({"before": GLIDER, 4: run(GLIDER, 4)})
    assert repr(figure) == f"before\n{show(GLIDER)}\n\n4\n{show(run(GLIDER, 4))}"
    figure.save(tmp_path / "both.svg")
    assert ">before</text>" in (tmp_path / "both.svg").read_text()
    with pytest.raises(ValueError, match="keys of a dict"):
        show([GLIDER, GLIDER], title="both")


def test_a_list_or_dict_of_cells_is_still_one_world():
    for cells in (list(GLIDER), [list(cell) for cell in GLIDER], dict.fromkeys(GLIDER, "x")):
        assert repr(show(cells)) == repr(show(GLIDER))


def test_several_curves(tmp_path):
    svg = plot([GLIDER, GLIDER.with_rule("HighLife"), {(0, 0)}], 8)._repr_svg_()
    for label in ("glider B3/S23", "glider B36/S23", "world 3 B3/S23"):
        assert f">{label}</text>" in svg
    figure = plot({"a<b": GLIDER, "c": builtin("acorn")}, 8)
    assert "a<b" in ElementTree.fromstring(figure._repr_svg_()).itertext()
    figure.save(tmp_path / "both.png")
    assert (tmp_path / "both.png").read_bytes() == figure._repr_png_()
