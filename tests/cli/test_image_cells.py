"""Words, drawings and photos as cells. Pillow writes the images."""

import random
import struct
import zlib
from pathlib import Path

import pytest
from command import cells, lifelab, refusal, report
from PIL import Image, ImageChops, ImageDraw, ImageOps

DICE = random.Random(1)
WIDTH, HEIGHT = 37, 21
SOUP = {(x, y) for x in range(WIDTH) for y in range(HEIGHT) if DICE.random() < 0.4}


def drawn(mode="L", ink="black", paper="white", scale=1):
    image = Image.new(mode, (WIDTH, HEIGHT), paper)
    ImageDraw.Draw(image).point(list(SOUP), ink)
    return image.resize((WIDTH * scale, HEIGHT * scale), Image.NEAREST)


def read(image, *arguments, name="a.png", **options):
    image.save(name, **options)
    return cells(name, "-g", 0, *arguments)


def png(width, height, depth, rows, interlace=0):
    """A gray image, in forms that Pillow does not write."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, 0, 0, 0, interlace)
    data = b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows if row))
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, data, b"IEND")))


@pytest.mark.parametrize(
    ("mode", "ink", "paper", "options"),
    [
        ("1", 0, 1, {}),
        ("L", 200, 255, {}),
        ("RGB", "red", "lightyellow", {}),
        ("P", (0, 0, 128), (255, 255, 255), {}),
        ("P", (90, 0, 0), (0, 0, 0), {"transparency": 0}),
        ("L", 90, 0, {"transparency": 0}),
        ("LA", (0, 255), (0, 0), {}),
        ("RGBA", "yellow", (0, 0, 0, 0), {}),
        ("RGBA", "white", (0, 0, 0, 0), {}),
    ],
)
def test_pixel_art_is_read_cell_for_cell(mode, ink, paper, options):
    assert read(drawn(mode, ink, paper), **options) == SOUP


def test_sixteen_bits_and_interlacing():
    def row(y, xs):
        return b"".join(b"\x10\xff" if (x, y) in SOUP else b"\xf0\x00" for x in xs)

    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
    rows = [
        row(y, range(left, WIDTH, dx))
        for left, top, dx, dy in [*passes, (0, 1, 1, 2)]
        for y in range(top, HEIGHT, dy)
    ]
    Path("a.png").write_bytes(png(WIDTH, HEIGHT, 16, rows, interlace=1))
    assert cells("a.png", "-g", 0) == SOUP
    Path("dot.png").write_bytes(png(1, 1, 8, [b"\0"], interlace=1))
    assert cells("dot.png", "-g", 0) == {(0, 0)}


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_every_kind_of_jpeg(mode, progressive):
    image = drawn("RGB", "navy", scale=7).convert(mode)
    # A long color profile has to be skipped.
    options = {"progressive": progressive, "icc_profile": bytes(20_000)}
    assert read(image, "--width", WIDTH, name="a.jpg", **options) == SOUP


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("name", "endian"), [("a.jpg", "<"), ("a.jpg", ">"), ("a.png", ">")])
def test_a_photo_is_turned_upright(orientation, name, endian):
    exif = Image.Exif()
    exif.endian = endian
    exif[0x112] = orientation
    found = read(drawn(), name=name, exif=exif.tobytes(), quality=100)
    upright = ImageOps.exif_transpose(Image.open(name))
    places = [(x, y) for x in range(upright.width) for y in range(upright.height)]
    assert found == {place for place in places if upright.getpixel(place) < 128}


def test_our_own_images_are_read_back():
    lifelab("show", "pulsar", "--lines", "-o", "pulsar.png")
    assert cells("pulsar.png", "--width", 13, "-g", 0) == cells("pulsar", "-g", 0)


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 0)])
def test_thin_lines_stay_whole_and_thin(ink, paper):
    image = Image.new("L", (900, 600), paper)
    pen = ImageDraw.Draw(image)
    pen.line([(0, 44), (899, 44)], ink, 2)  # across two rows of cells
    pen.line([(0, 100), (899, 590)], ink)
    pen.point((700, 200), ink)
    found = read(image, "--width", 60)
    lines = found if ink == 0 else {(x, y) for x in range(60) for y in range(40)} - found
    assert {cell for cell in lines if cell[1] < 5} == {(x, 2) for x in range(60)}
    slope = {cell for cell in lines if cell[1] >= 5}
    assert {x for x, _ in slope} == set(range(60))
    assert all(abs(100 + (x + 0.5) * 490 / 60 - (y + 0.5) * 15) < 12 for x, y in slope)


def test_a_solid_shape_keeps_its_area():
    image = Image.new("L", (600, 600), 255)
    ImageDraw.Draw(image).ellipse((100, 100, 499, 499), 0)
    assert len(read(image, "--width", 60)) == pytest.approx(3.1416 * 20**2, rel=0.02)


def test_a_shadow_on_the_paper_is_not_ink():
    page = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(page).rectangle((40, 40, 359, 359), outline=110, width=10)
    light = Image.linear_gradient("L").resize(page.size).point(lambda shade: 110 + shade // 2)
    photo = read(ImageChops.multiply(page, light), "--width", 40, name="a.jpg")
    assert photo == read(page, "--width", 40)
    assert len(photo) == 4 * 31


def test_a_photo_keeps_its_shades():
    fade = Image.linear_gradient("L")
    found = read(fade, "--width", 64, name="a.jpg")
    for band in range(4):
        density = sum(y // 16 == band for _, y in found) / (64 * 16)
        assert density == pytest.approx(1 - (band + 0.5) / 4, abs=0.1)
    traced = read(fade, "--width", 64, "--read-as", "drawing")
    assert traced == {(x, y) for x in range(64) for y in range(len(traced) // 64)}
    gray = Image.new("L", (40, 40), 127)
    assert len(read(gray)) == 1600
    assert len(read(gray, "--read-as", "photo")) == pytest.approx(800, rel=0.05)


def test_the_size_of_the_world():
    def grid(*arguments):
        return report("run", *arguments, "--grid", "torus", "-g", 0)["rule"].partition(":T")[2]

    Image.linear_gradient("L").resize((300, 600)).save("photo.jpg")
    drawn(scale=10).save("bitmap.png")
    assert grid("photo.jpg") == "128,256"
    assert grid("photo.jpg", "--width", 25) == "25,50"
    assert grid("bitmap.png") == "370,210"
    doubled = {(2 * x + i, 2 * y + j) for x, y in SOUP for i in (0, 1) for j in (0, 1)}
    assert read(drawn(), "--width", 2 * WIDTH) == doubled
    with Path("a.png").open() as file:
        assert cells("-", "-g", 0, stdin=file) == SOUP


@pytest.mark.parametrize(("name", "progressive"), [("a.png", 0), ("a.jpg", 0), ("a.jpg", 1)])
def test_a_damaged_image_is_refused(name, progressive):
    drawn(scale=4).save(name, progressive=progressive)
    whole = Path(name).read_bytes()
    for length in (10, 40, len(whole) // 2, len(whole) - 20):
        Path(name).write_bytes(whole[:length])
        assert "the file was cut short" in refusal("show", name)
    Path(name).write_bytes(whole[: len(whole) * 3 // 4] + whole[-2:])
    assert name in refusal("show", name)


def test_a_huge_image_is_refused_from_its_header():
    Path("a.png").write_bytes(png(20_000, 10_000, 8, []))
    drawn().save("a.jpg")
    size = struct.pack(">HH", HEIGHT, WIDTH)
    jpeg = Path("a.jpg").read_bytes().replace(size, struct.pack(">HH", 10_000, 20_000), 1)
    Path("a.jpg").write_bytes(jpeg)
    for name in ("a.png", "a.jpg"):
        assert "20000x10000 pixels, and the limit is" in refusal("show", name)


def test_a_width_that_cannot_be_used():
    drawn().save("a.png")
    lifelab("convert", "glider", "glider.rle")
    assert "--width" in refusal("show", "a.png", "--width", 0, status=2)
    assert "choose a smaller width" in refusal("show", "a.png", "--width", 60_000)
    for pattern in (["glider"], ["glider.rle"], ["text:Ada"], ["--random", "8x8"]):
        assert "PNG or JPEG" in refusal("show", *pattern, "--width", 8)
    drawn().save("a.gif")
    assert "convert it to PNG" in refusal("show", "a.gif")
    Path("a.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0")
    assert "convert it to JPEG" in refusal("show", "a.heic")


def test_words():
    def written(text):
        return cells(f"text:{text}", "-g", 0)

    letter = {(0, y) for y in range(7)} | {(x, 6) for x in range(5)}
    assert written("L") == letter
    corners = [(0, 0), (12, 0), (0, 10)]
    assert written("L L\r\nL") == {(x + dx, y + dy) for x, y in letter for dx, dy in corners}
    assert written("Zoë Ł") == written("Zoe\u0308 L") == written("Zoe L")
    assert len(written("3o!")) > 20
    assert "the font has no '李'" in refusal("show", "text:李")
