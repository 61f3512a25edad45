"""`show -o` and `plot`: the files are decoded and compared with the cells."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command import cells, lifelab, refusal, report
from pictures import (
    BLACK,
    COUNT_COLORS,
    CYAN,
    RED,
    SVG,
    WHITE,
    Page,
    enlarged,
    expected,
    flat,
    gif_frames,
    html_cells,
    png_pixels,
    svg_cells,
    window_of,
)
from PIL import Image

VIEWS = ["cells", "neighbors", "diff"]
READERS = {"png": png_pixels, "svg": svg_cells, "html": html_cells}
SOUP = ["--random", "70x9", "--seed", 1, "-g", 3]


def drawn(kind, *arguments):
    path = Path(f"a.{kind}")
    return report("show", *arguments, "-o", path), READERS[kind](path)


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_in_every_format_shows_the_cells(view, kind):
    told, colors = drawn(kind, *SOUP, "--view", view, "--cell-size", 3)
    wanted = expected(cells(*SOUP), view, window_of(told))
    assert colors == (enlarged(wanted, 3) if kind == "png" else wanted)
    assert told["pixels"] == {"width": 3 * len(wanted[0]), "height": 3 * len(wanted)}


@pytest.mark.parametrize("kind", READERS)
def test_the_worked_example_in_a_box(kind):
    box = json.loads((Path(__file__).parents[1] / "data/worked-examples.json").read_text())["box"]
    Path("box.cells").write_text("\n".join(box["picture"]).replace(" ", "").replace("@", "O"))
    start = ["box.cells", "--grid", "box"]
    colors = {"..": WHITE, "@@": BLACK, ".@": CYAN, "@.": RED}
    for view, later in [("cells", box["picture"]), ("diff", box["next_picture"])]:
        assert drawn(kind, *start, "--cell-size", 1, "--view", view)[1] == [
            [colors[a + b] for a, b in zip(row.split(), next_row.split(), strict=True)]
            for row, next_row in zip(box["picture"], later, strict=True)
        ]
    assert drawn(kind, *start, "--cell-size", 1, "--view", "neighbors")[1] == [
        [COUNT_COLORS[min(count, 4)] for count in row] for row in box["neighbor_counts"]
    ]


def test_the_views_as_text():
    assert report("show", "blinker", "--view", "diff")["rows"] == [".+.", ",@,", ".+."]
    assert report("show", "blinker", "--view", "neighbors")["rows"] == ["12321", "11211", "12321"]


def test_lines_take_the_first_pixel_of_each_cell_and_the_last_of_the_window():
    rows = drawn("png", "ob$bo!", "--cell-size", 4, "--lines")[1]
    marks = {BLACK: "@", WHITE: ".", (170, 170, 170): "+"}
    assert ["".join(marks[color] for color in row) for row in rows] == [
        "++++++++",
        *["+@@@+..+"] * 3,
        "++++++++",
        *["+...+@@+"] * 2,
        "++++++++",
    ]


@pytest.mark.parametrize("theme", ["dark", "accessible"])
@pytest.mark.parametrize("view", VIEWS)
def test_a_theme_keeps_the_colors_apart(theme, view):
    start = [*SOUP, "--view", view, "--cell-size", 1]
    light, other = (flat(drawn("png", *start, "--theme", name)[1]) for name in ("light", theme))
    assert len(set(zip(light, other, strict=True))) == len(set(light)) == len(set(other))
    assert light != other or (theme, view) == ("accessible", "cells")


def test_caption_and_legend_lie_below_the_window():
    plain = drawn("png", "gosper-gun")[1]
    captioned = drawn("png", "gosper-gun", "--caption")[1]
    assert captioned[: len(plain)] == plain
    assert set(flat(captioned[len(plain) :])) == {BLACK, WHITE}
    assert drawn("png", "gosper-gun", "--caption", "--window", "0,0,36,9", "-g", 30)[1] != captioned
    told, explained = drawn("png", "block", "--view", "diff", "--legend")
    assert {CYAN, RED} <= set(flat(explained[32 * window_of(told)[3] :]))


def test_a_title_is_a_caption_that_is_never_cut_short():
    title = "A glider <moves> one cell along the diagonal in four generations & then goes on"
    lifelab("show", "glider", "--title", title, "-o", "a.svg")
    *lines, status = (text.text for text in ElementTree.parse("a.svg").iter(f"{SVG}text"))
    assert (" ".join(lines), len(lines), status) == (title, 3, "Generation 0, Population 5")
    for command in (["show"], ["animate", "-g", 2]):
        lifelab(*command, "glider", "--title", title, "-o", "a.html")
        assert title in Page(Path("a.html")).text
    framed = ("glider", "--window", "0,0,5,5", "--title", "A glider")
    lifelab("animate", *framed, "-g", 1, "-o", "a.gif")
    assert gif_frames(Path("a.gif"))[0] == drawn("png", *framed)[1]
    assert "1000 bytes" in refusal("show", "glider", "--title", "a" * 1001, "-o", "a.png")


def test_a_window_past_64_bits():
    far = 2**70
    colors = drawn("png", "glider", "-g", 4 * far, "--window", f"{far},{far},3,3", "--size", 3)[1]
    assert colors == expected(cells("glider", "-g", 0), "cells", (0, 0, 3, 3))


def test_beyond_the_grid_is_gray_and_an_empty_world_is_blank():
    colors = drawn("png", "2o!", "--grid", "box", "--window", "-1,0,3,1", "--cell-size", 1)[1]
    assert colors == [[BLACK, BLACK, (220, 220, 220)]]
    assert set(flat(drawn("png", "diehard", "-g", 130)[1])) == {WHITE}


def test_zoomed_out_the_denser_is_the_darker_and_one_cell_still_shows():
    (row,) = drawn("png", "4o2o2bo$4o2o$4o$4o!", "--window", "0,0,16,4", "--size", 4)[1]
    assert row[0] == BLACK and row[0] < row[1] < row[2] < row[3] == WHITE
    told = report("show", "glider", "--window", "0,0,2^30,2^30", "-o", "a.png")
    assert told["scale"] == str(2**20)
    with Image.open("a.png") as image:
        assert image.size == (1024, 1024)
        assert image.convert("L").getpixel((0, 0)) < 190


def close_ups(*arguments):
    notes = re.findall(r"--window (\S+) is a close-up of (.*)", lifelab(*arguments).stderr)
    return {what: window for window, what in notes}


@pytest.mark.parametrize("output", [(), ("-o", "a.png")])
def test_a_picture_of_specks_names_windows_that_show_the_cells(output):
    def seen(pattern, what):
        window = close_ups("show", pattern, "-g", "1e9", *output)[what]
        return report("show", pattern, "-g", "1e9", "--window", window)["rows"]

    assert "".join(seen("acorn", "where it began")).count("@") == 633 - 13 * 5  # but the gliders
    assert "".join(seen("acorn", "its far end")).count("@") == 5
    gun = report("show", "gosper-gun", "-g", 10**9 % 30, "--window", "-2,-2,40,10")["rows"]
    assert [row[:40] for row in seen("gosper-gun", "where it began")[:10]] == gun
    front = close_ups("show", "puffer-train", "-g", "1e9", *output)["its far end"]
    x, _, width, _ = map(int, front.split(","))
    assert x < 10**9 // 2 < x + width < x + 128


def test_close_ups_are_named_only_where_they_help():
    lifelab("run", "acorn", "-g", "1e9", "-o", "a.mc")
    assert list(close_ups("show", "a.mc")) == ["the origin", "its far end"]
    assert "where it began" in close_ups("animate", "r-pentomino", "-g", 1100, "-o", "a.gif")
    for line in ["glider -g 1e9", "a.mc --window 0,0,999,999", "--random 600 --grid torus"]:
        assert close_ups("show", *line.split(), "-o", "a.png") == {}


def test_names_stay_text():
    name = "</title><script>f('x')</script> & \"é\""
    Path("a.rle").write_text(f"#N {name}\x01\nx = 3, y = 1\n3o!")
    for command in (["show", "--caption"], ["plot", "-g", 2]):
        lifelab(*command, "a.rle", "-o", "a.svg")
        assert any(name in text.text for text in ElementTree.parse("a.svg").iter(f"{SVG}text"))
    for command, scripts in ((["show"], 0), (["animate", "-g", 2], 1)):
        lifelab(*command, "a.rle", "--caption", "-o", "a.html")
        page = Page(Path("a.html"))
        assert [tag for tag, _ in page.tags].count("script") == scripts
        assert page.text.count(name) == 2


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("show glider -o a.jpg", 2, ".png, .svg or .html"),
        ("show glider -o a.GIF", 2, "for .gif, use animate"),
        ("convert glider a.gif", 2, "show and animate draw pictures"),
        ("show glider --view neighbours", 2, "cells, neighbors, diff, age or trail"),
        ("show glider --lines", 2, "-o"),
        ("show glider --cell-size 0 -o a.png", 2, "--cell-size"),
        ("show glider --cell-size 2 --size 9 -o a.png", 2, "not both"),
        ("show lidka -g 1e18 --engine tiles -o missing/a.png", 1, "missing/a.png"),
        (
            "show lidka -g 1e18 --engine tiles --window 0,0,1e5,1 --cell-size 1 -o a.png",
            1,
            "--size",
        ),
        ("show gosper-gun -g 1e6 --cell-size 1 -o a.png", 1, "--cell-size"),
        ("show gosper-gun -g 5000 --cell-size 1 -o a.html", 1, "too many for HTML"),
        ("plot glider -o a.svg", 2, "-g"),
        ("plot glider -g 5", 2, "-o"),
        ("plot glider -g 5 -o a.gif", 2, ".svg"),
        ("plot glider -g 1e9 --step 1 -o a.svg", 1, "--step"),
    ],
)
def test_a_refusal_names_the_remedy_and_writes_nothing(line, status, cause):
    assert cause in refusal(*line.split(), status=status)
    assert not list(Path().iterdir())


def curve_of(path):
    *_, curve = ElementTree.parse(path).iter(f"{SVG}path")
    return [(float(x), float(y)) for x, y in re.findall(r"([\d.]+),([\d.]+)", curve.get("d"))]


def places_of_labels(path):
    texts = ElementTree.parse(path).iter(f"{SVG}text")
    return {(text.text, text.get("text-anchor")): text.attrib for text in texts}


def test_a_plot_puts_each_population_where_its_axes_say():
    series = report("plot", "diehard", "-g", 130, "-o", "a.svg")["series"]
    rows = lifelab("run", "diehard", "-g", 130, "--every", 1).stdout.splitlines()[1:]
    assert [list(sample.values()) for sample in series] == [row.split(",")[:2] for row in rows]
    labels = places_of_labels("a.svg")
    assert {("Generation", None), ("Population", None), ("diehard", None)} <= set(labels)
    x0, x100 = (float(labels[text, None]["x"]) for text in ("0", "100"))
    y0, y10 = (float(labels[text, "end"]["y"]) - 5 for text in ("0", "10"))
    read_off = {
        (round(100 * (x - x0) / (x100 - x0)), round(10 * (y - y0) / (y10 - y0)))
        for x, y in curve_of("a.svg")
    }
    assert read_off == {(int(each["generation"]), int(each["population"])) for each in series}


def test_steady_growth_is_straight_on_logarithmic_axes():
    lifelab("plot", "gosper-gun", "-g", "2^40", "--log-x", "--log-y", "-o", "a.svg")
    (x0, y0), *between, (x1, y1) = (point for point in curve_of("a.svg") if point[0] > 400)
    assert len(between) > 100 and y1 < y0 - 100
    assert all(abs(y0 + (x - x0) * (y1 - y0) / (x1 - x0) - y) < 0.5 for x, y in between)


def test_a_plot_that_is_cut_short_holds_what_was_sampled():
    slow = ["--random", "300x300", "--seed", 1, "--engine", "reference", "-g", 10_000]
    told = report("plot", *slow, "--time-limit", 0.3, "-o", "a.svg", status=1)
    assert told["stopped"] == "time"
    assert len(told["series"]) == int(told["generation"]) + 1 < 10_000
    assert curve_of("a.svg")
