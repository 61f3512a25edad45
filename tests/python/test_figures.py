import io
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

from lifelab import World, animate, builtin, display_run, plot, random_world, run, shape, show

BLINKER = shape("@@@")


def forms_of(thing):
    """What a notebook is given."""
    return DisplayFormatter().format(thing)[0]


def colors_of(figure):
    image = Image.open(io.BytesIO(figure._repr_png_())).convert("RGB")
    return [[image.getpixel((x, y)) for x in range(image.width)] for y in range(image.height)]


@pytest.mark.parametrize(
    "world",
    [World(), BLINKER, random_world(3000, 3000, 0.5, 1), run(builtin("gosper-gun"), 2**100)],
    ids=["empty", "small", "dense", "huge"],
)
def test_any_world_shows_as_a_picture_of_modest_size(world):
    forms = forms_of(world)
    assert forms.keys() >= {"text/plain", "image/png"}
    if world.population < 10:
        assert ElementTree.fromstring(forms["image/svg+xml"]).tag.endswith("svg")
    assert max(Image.open(io.BytesIO(world._repr_png_())).size) < 1000
    assert sum(map(len, forms.values())) < 250_000


@pytest.mark.parametrize(
    ("view", "marks"),
    [
        ("cells", ["...", "@@@", "..."]),
        ("neighbors", ["232", "121", "232"]),
        ("diff", [".+.", ",@,", ".+."]),
    ],
)
def test_the_three_views(view, marks):
    figure = show(set(BLINKER), (0, -1, 3, 3), view=view, cell_size=1, caption=False)
    assert repr(figure).splitlines() == ["Generation 0, Population 3", *map(" ".join, marks)]
    colors = [color for row in colors_of(figure) for color in row]
    pairs = set(zip("".join(marks), colors, strict=True))
    assert len(pairs) == len(set(colors)) == len(set("".join(marks)))


def test_a_figure_saves_what_it_shows(tmp_path):
    figure = show(BLINKER, theme="dark", legend=True)
    figure.save(tmp_path / "blinker.png")
    assert (tmp_path / "blinker.png").read_bytes() == figure._repr_png_()
    assert figure._repr_png_() != show(BLINKER, legend=True)._repr_png_()
    with pytest.raises(ValueError, match="png"):
        figure.save(tmp_path / "blinker.jpg")


def test_a_title_takes_the_place_of_the_name():
    assert "Five cells" in show(builtin("glider"), title="Five cells")._repr_svg_()
    assert "Five cells" in animate(builtin("glider"), 1, title="Five cells")._repr_html_()


def test_an_animation(tmp_path):
    animation = animate(builtin("glider"), 8, step=2)
    assert (animation.frames, animation.period) == (5, None)
    assert animation.last == run(builtin("glider"), 8)
    forms = forms_of(animation)
    assert forms.keys() == {"text/plain", "text/html", "image/png"}
    assert "<script" in forms["text/html"]
    animation.save(tmp_path / "glider.gif")
    with Image.open(tmp_path / "glider.gif") as gif:
        assert gif.n_frames == 5
    assert animate(BLINKER, 1000, until_stable=True).period == 2


def test_a_plot(tmp_path):
    figure = plot(builtin("acorn"), 100)
    assert "acorn" in "".join(ElementTree.fromstring(forms_of(figure)["image/svg+xml"]).itertext())
    figure.save(tmp_path / "acorn.svg")
    assert figure._repr_svg_() in (tmp_path / "acorn.svg").read_text()


def test_a_plot_has_a_png_for_untrusted_notebooks():
    figure = plot(builtin("diehard"), 260)
    assert "image/png" in forms_of(figure)
    rows = colors_of(figure)
    curve = [
        (x, y) for y, row in enumerate(rows) for x, rgb in enumerate(row) if rgb == (0, 0, 255)
    ]
    columns = sorted({x for x, _ in curve})
    assert columns == list(range(columns[0], columns[-1] + 1))
    floor = max(y for _, y in curve) - 1
    vanishes = max(x for x, y in curve if y < floor)
    assert (vanishes - columns[0]) / len(columns) == pytest.approx(130 / 260, abs=0.01)


def test_bad_options():
    with pytest.raises(ValueError, match="neighbors"):
        show(BLINKER, view="neighbours!")
    with pytest.raises(TypeError, match="Xs and Ys"):
        display_run(BLINKER, 5, range(5))
