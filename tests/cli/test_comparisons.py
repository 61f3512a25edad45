"""Several worlds in one image or plot, plots as PNG, and color names."""

import json
from pathlib import Path
from xml.etree import ElementTree

from command import lifelab, refusal, report
from PIL import Image, ImageColor

SVG = "{http://www.w3.org/2000/svg}"


def drawn(*arguments):
    lifelab(*arguments, "-o", "a.png")
    return Image.open("a.png").convert("RGB")


def texts(*arguments):
    lifelab(*arguments, "-o", "a.svg")
    return [element.text for element in ElementTree.parse("a.svg").iter(f"{SVG}text")]


def test_each_world_keeps_its_colors_and_shares_the_scale():
    names = ["gosper-gun", "glider", "wireworld"]
    whole = drawn("show", *names, "-g", 3, "--size", 360)
    left = 0
    for name in names:
        part = drawn("show", name, "-g", 3, "--cell-size", 10)
        box = (left, whole.height - part.height, left + part.width, whole.height)
        assert whole.crop(box).tobytes() == part.tobytes()
        left += part.width + 8
    assert whole.width == left - 8


def test_many_worlds_wrap_into_rows():
    assert drawn("show", *["block"] * 7).size == (3 * 64 + 16, 3 * 64 + 16)
    assert "1 to 100 worlds" in refusal("show", *["block"] * 101, "-o", "a.png")


def test_captions_and_other_forms():
    assert {"glider", "3o!", "<b>"} <= {*texts("show", "glider", "3o!", "text:<b>", "--caption")}
    lifelab("show", "glider", "block", "-o", "a.html")
    assert Path("a.html").read_text().count('role="img"') == 2
    both = lifelab("show", "glider", "block").stdout
    assert both == lifelab("show", "glider").stdout + lifelab("show", "block").stdout
    assert "--caption" in refusal("show", "glider", "block", "--title", "x", status=2)
    assert "standard input" in refusal("show", "-", "-", status=2)


def test_a_plot_of_several_worlds():
    names = ["r-pentomino", "diehard"]
    lines = lifelab("plot", *names, "-g", 150, "-o", "a.svg", "--json").stdout.splitlines()
    alone = [report("plot", name, "-g", 150, "-o", "b.svg") for name in names]
    assert list(map(json.loads, lines)) == alone
    assert texts("plot", *names, "-g", 150)[-2:] == names
    curves = list(ElementTree.parse("a.svg").iter(f"{SVG}path"))[2:]
    colors = {ImageColor.getrgb(curve.get("stroke")) for curve in curves}
    assert len(colors) == 2
    between_axes = drawn("plot", *names, "-g", 150).crop((112, 50, 755, 414))
    assert colors < {color for _, color in between_axes.getcolors()}


def test_a_plot_as_png():
    # A constant population of 4 is a level line, at the top of the axis.
    image = drawn("plot", "block", "-g", 10)
    assert image.size == (800, 480)
    assert {image.getpixel((x, 50)) for x in range(112, 755)} == {(0, 0, 255)}


def test_css_color_names():
    for names in (["rebeccapurple", "Alice Blue"], ["YellowGreen", "grey"]):
        image = drawn("show", "glider", "--colors", "live={},dead={}".format(*names))
        expected = [ImageColor.getrgb(name.replace(" ", "")) for name in names]
        assert [image.getpixel((40, 0)), image.getpixel((0, 0))] == expected
    typo = ["show", "glider", "--colors", "live=steelblu", "-o", "a.png"]
    assert "did you mean steelblue?" in refusal(*typo, status=2)
