"""What images should hold, worked out from the cells, and what they do hold."""

import re
from collections import Counter
from html.parser import HTMLParser
from xml.etree import ElementTree

from PIL import Image, ImageColor, ImageSequence

BLACK, WHITE, CYAN, RED = (0, 0, 0), (255, 255, 255), (0, 255, 255), (255, 0, 0)
COUNT_COLORS = [BLACK, (55, 55, 55), (0, 0, 255), CYAN, RED]
SVG = "{http://www.w3.org/2000/svg}"


def counts_of(live):
    ring = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return Counter((x + dx, y + dy) for x, y in live for dx, dy in ring)


def after(live):
    """The next generation on the plane."""
    return {cell for cell, n in counts_of(live).items() if n == 3 or (n == 2 and cell in live)}


def expected(live, view, window):
    """The color of each cell, in rows."""
    counts, later = counts_of(live), after(live) if view == "diff" else live

    def color(cell):
        if view == "neighbors":
            return COUNT_COLORS[min(counts[cell], 4)]
        return [[WHITE, CYAN], [RED, BLACK]][cell in live][cell in later]

    left, top, width, height = window
    return [[color((left + x, top + y)) for x in range(width)] for y in range(height)]


def window_of(report):
    return [int(report["window"][key]) for key in ("x", "y", "width", "height")]


def pixels(image):
    data = list(image.convert("RGB").getdata())
    return [data[start : start + image.width] for start in range(0, len(data), image.width)]


def flat(rows):
    return [color for row in rows for color in row]


def enlarged(rows, size):
    return [[color for color in row for _ in range(size)] for row in rows for _ in range(size)]


def png_pixels(path):
    with Image.open(path, formats=["PNG"]) as image:
        return pixels(image)


def gif_frames(path):
    with Image.open(path, formats=["GIF"]) as image:
        return [pixels(frame) for frame in ImageSequence.Iterator(image)]


def gif_delays(path):
    with Image.open(path, formats=["GIF"]) as image:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def svg_cells(path):
    ground, *paths = ElementTree.parse(path).find(f"{SVG}g")
    color = ImageColor.getrgb(ground.get("fill"))
    rows = [[color] * int(ground.get("width")) for _ in range(int(ground.get("height")))]
    for shape in paths:
        for run in re.findall(r"M(\d+) (\d+)h(\d+)v1h-\3z", shape.get("d")):
            x, y, length = map(int, run)
            rows[y][x : x + length] = [ImageColor.getrgb(shape.get("fill"))] * length
    return rows


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def html_cells(path):
    tags = Page(path).tags
    (grid,) = (found["style"] for _, found in tags if found.get("role") == "img")
    columns = int(re.search(r"repeat\((\d+)", grid)[1])
    styles = [found.get("style", grid) for tag, found in tags if tag == "i"]
    colors = [ImageColor.getrgb(style.split("background:")[1]) for style in styles]
    return [colors[start : start + columns] for start in range(0, len(colors), columns)]
