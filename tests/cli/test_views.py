"""The age and trail views, dots on live cells, and colors and marks of one's own."""

import pytest
from command import cells, lifelab, refusal, report
from pictures import (
    BLACK,
    COUNT_COLORS,
    WHITE,
    after,
    flat,
    gif_frames,
    html_cells,
    png_pixels,
    svg_cells,
)

READERS = {"png": png_pixels, "svg": svg_cells, "html": html_cells}
WINDOW = ("--window", "-20,-12,36,28")
PLACES = [(x, y) for y in range(-12, 16) for x in range(-20, 16)]
# Twelve ages are told apart, and with twelve colors none is blended.
AGES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 50]
OWN = "live=010000,trail=020000,dead=000,age=" + "/".join(f"0000{age:02x}" for age in AGES)


def wanted(view, generations):
    """The colors of `OWN` for the R-pentomino, worked out cell by cell."""
    live = cells("r-pentomino", "-g", 0)
    ages, trail = dict.fromkeys(live, 1), set(live)
    for _ in range(generations):
        ages = {cell: ages.get(cell, 0) + 1 for cell in after(set(ages))}
        trail |= set(ages)
    if view == "trail":
        return [(1 if cell in ages else 2 if cell in trail else 0, 0, 0) for cell in PLACES]
    return [(0, 0, max(a for a in [0, *AGES] if a <= ages.get(cell, 0))) for cell in PLACES]


@pytest.mark.parametrize("view", ["age", "trail"])
@pytest.mark.parametrize("kind", READERS)
def test_an_image_has_the_history_of_the_run(tmp_path, view, kind):
    path = tmp_path / f"a.{kind}"
    look = ("--view", view, "--colors", OWN, "--cell-size", 1, *WINDOW)
    lifelab("show", "r-pentomino", "-g", 130, *look, "-o", path)
    assert flat(READERS[kind](path)) == wanted(view, 130)


@pytest.mark.parametrize("view", ["age", "trail"])
@pytest.mark.parametrize("step", [7, 100])
def test_frames_know_the_generations_that_they_skip(tmp_path, view, step):
    look = ("--view", view, "--colors", OWN, "--cell-size", 1, *WINDOW)
    run = ("--from", 70, "-g", 2 * step, "--step", step)
    lifelab("animate", "r-pentomino", *run, *look, "-o", tmp_path / "a.gif")
    frames = [flat(frame) for frame in gif_frames(tmp_path / "a.gif")]
    assert frames == [wanted(view, 70 + i * step) for i in range(3)]


@pytest.mark.parametrize("theme", ["light", "dark", "accessible"])
def test_each_age_has_a_color_of_its_own(tmp_path, theme):
    look = ("--view", "age", "--theme", theme, "--cell-size", 1, "--window", "0,0,3,1")
    lifelab("animate", "block", "-g", 49, *look, "-o", tmp_path / "a.gif")
    assert len({color for frame in gif_frames(tmp_path / "a.gif") for color in flat(frame)}) == 13


def test_the_default_window_holds_the_trail(tmp_path):
    run = ("diehard", "-g", 130, "--view", "trail")
    shown = report("show", *run)
    assert shown["population"] == "0"
    assert "-" in shown["rows"][0]
    animated = report("animate", *run, "--step", 130, "-o", tmp_path / "a.gif")
    assert animated["window"] == shown["window"]


def test_ages_reach_any_generation_and_a_trail_has_a_limit(tmp_path):
    assert report("show", "blinker", "-g", "2^100", "--view", "age")["rows"] == ["1@1"]
    assert "limit of 100000" in refusal("show", "blinker", "-g", "1e6", "--view", "trail")
    far = ("animate", "blinker", "--view", "trail", "-o", tmp_path / "a.gif")
    assert "limit of 100000" in refusal(*far, "-g", "1e6", "--step", "1e5")
    assert "limit of 100000" in refusal(*far, "-g", 1, "--from", "1e6")
    assert "no history" in lifelab("show", "blinker", "--view", "age").stderr


def test_live_cells_get_a_dot_among_the_counts(tmp_path):
    look = ("blinker", "--view", "neighbors", "--mark-live", "--window", "-1,0,3,1")
    assert lifelab("show", *look).stdout.splitlines()[1] == " 1 @1 @2"
    gray, blue = COUNT_COLORS[1:3]
    middle = [gray] * 6 + [gray, gray, WHITE, WHITE, gray, gray]
    middle += [blue, blue, WHITE, WHITE, blue, blue]
    lifelab("show", *look, "--cell-size", 6, "-o", tmp_path / "a.png")
    lifelab("animate", *look, "-g", 0, "--cell-size", 6, "-o", tmp_path / "a.gif")
    assert png_pixels(tmp_path / "a.png")[3] == gif_frames(tmp_path / "a.gif")[0][3] == middle
    for name, dot in [("a.svg", 'width="2" height="2" fill="#ffffff"'), ("a.html", "34% 34%")]:
        lifelab("show", *look, "--cell-size", 6, "-o", tmp_path / name)
        assert (tmp_path / name).read_text().count(dot) == 2


def test_colors_and_marks_of_ones_own(tmp_path):
    look = ("show", "blinker", "--cell-size", 1, "--window", "-2,0,4,1", "-o", tmp_path / "a.png")
    lifelab(*look, "--view", "diff", "--colors", "Live=Navy, death=#F80")
    assert png_pixels(tmp_path / "a.png") == [[WHITE, WHITE, (255, 136, 0), (0, 0, 128)]]
    lifelab(*look, "--view", "neighbors", "--colors", "neighbors=white/black")
    assert png_pixels(tmp_path / "a.png") == [[WHITE, BLACK, BLACK, BLACK]]
    marks = ("--live-mark", "██", "--empty-mark", "··", "--pad", "")
    assert lifelab("show", "glider", *marks).stdout.splitlines()[1] == "··██··"
    assert "plain text" in refusal("show", "glider", "--json", *marks, status=2)


@pytest.mark.parametrize(
    ("colors", "cause"),
    [
        ("red", "NAME=COLOR"),
        ("alive=red", "live, dead"),
        ("live=#12345", "not a color"),
        ("live=-12345", "not a color"),
        ("live=red/blue", "one color"),
        ("neighbors=" + "red/" * 9 + "red", "at most 9"),
    ],
)
def test_bad_colors(tmp_path, colors, cause):
    assert cause in refusal("show", "block", "--colors", colors, "-o", tmp_path / "a.png", status=2)
