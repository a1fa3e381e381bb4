"""PNG, JPEG and WebP, drawn by Pillow from shapes that the tests know exactly."""

import random
import struct
import zlib

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from etchlink.base.artwork import parse_artwork
from etchlink.errors import InputError
from etchlink.puzzles.numberlink import shapes
from tests.etchlink.base.artwork.pictures import darkness_at, portrait, read, saved

ARROW = [(20, 60), (230, 95), (215, 20), (380, 150), (190, 280), (205, 200), (35, 230)]


def flag():
    """A black bar down the left, a grey arm at the top, and white elsewhere: it shows any turn or flip."""
    image = Image.new("L", (120, 80), 255)
    image.paste(128, (10, 10, 110, 30))
    image.paste(0, (10, 10, 40, 70))
    return image


def turned(orientation, back):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(flag().transpose(back), "JPEG", exif=exif, quality=90)


def with_clear_ground():
    """Black throughout, so that only its alpha shows the flag."""
    return Image.merge("LA", (Image.new("L", flag().size), ImageOps.invert(flag())))


def sixteen_bits(ground=255):
    return Image.fromarray(np.asarray(flag().point(lambda grey: ground if grey == 255 else grey), np.uint16) * 257)


FORMS = {
    "grey": saved(flag()),
    "jpeg": saved(flag().convert("RGB"), "JPEG", quality=85, progressive=True),
    "webp": saved(flag(), "WEBP", quality=90),
    "webp with alpha": saved(with_clear_ground().convert("RGBA"), "WEBP", lossless=True),
    "alpha": saved(with_clear_ground()),
    "palette with alpha": saved(with_clear_ground().convert("RGBA").quantize()),
    "clear colour": saved(flag().point(lambda grey: 60 if grey == 255 else grey), transparency=60),
    "cmyk": saved(flag().convert("CMYK"), "JPEG", quality=90),
    "cmyk with a useless profile": saved(flag().convert("CMYK"), "JPEG", quality=90, icc_profile=b"none"),
    "16 bits": saved(sixteen_bits()),
    "16 bits with a clear colour": saved(sixteen_bits(60), transparency=60 * 257),
    "scanned": saved(flag().point(lambda grey: min(grey, 228))),
    "turned": turned(6, Image.Transpose.ROTATE_90),
    "mirrored": turned(2, Image.Transpose.FLIP_LEFT_RIGHT),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_read_as_a_viewer_shows_it(form):
    art = read(FORMS[form])
    assert not art.is_photograph and art.aspect == pytest.approx(100 / 60, rel=0.01)
    seen = [darkness_at(art, *place) for place in ((0.1, 0.9), (0.9, 0.1), (0.9, 0.9))]
    assert seen == pytest.approx([1, 0.5, 0], abs=0.02) and len(art.areas) == 2


def arrow(fineness, **paint):
    image = Image.new("L", (400 * fineness, 300 * fineness), 255)
    ImageDraw.Draw(image).polygon([(x * fineness, y * fineness) for x, y in ARROW], **paint)
    return image.reduce(fineness)


@pytest.mark.parametrize(("fineness", "grey", "error"), [(8, 0, 0.5), (8, 170, 0.5), (1, 0, 1.6)])
def test_sides_are_straight_and_corners_sharp(fineness, grey, error):
    """The error is in pixels. With a fineness of 1 the picture's own edges are jagged."""
    (area,) = read(saved(arrow(fineness, fill=grey))).fitted(20, 20, 360, 260).areas
    assert len(area.polygon.exterior.coords) - 1 <= len(ARROW) + 2
    assert area.polygon.exterior.hausdorff_distance(shapely.LinearRing(ARROW)) < error


@pytest.mark.parametrize(
    "image",
    [arrow(4, fill=90), arrow(4, outline=0, width=16), ImageOps.invert(arrow(4, fill=0))],
    ids=["filled", "drawn in line", "white on black"],
)
def test_an_outline_is_what_differs_from_the_ground(image):
    shape = read(saved(image, "JPEG"), as_outline=True).fitted(20, 20, 360, 260).silhouette()
    assert (shape ^ shapely.Polygon(ARROW)).area < 0.02 * shape.area


def test_a_shape_is_told_by_its_content(tmp_path):
    (tmp_path / "flag.txt").write_bytes(FORMS["jpeg"])
    assert (
        shapes.fitted(shapes.parse_shape(tmp_path / "flag.txt"), (10, 10), 5) == ("." * 10,) * 2 + ("...#######",) * 4
    )


def test_a_photograph_is_told_from_a_logo_with_a_gradient():
    photograph = read(saved(portrait(), "JPEG"))
    assert photograph.is_photograph and photograph.aspect == pytest.approx(0.8, rel=0.01)
    assert darkness_at(photograph, 0.5, 0.6) < 0.3 and darkness_at(photograph, 0.4, 0.41) > 0.8
    assert not read(
        saved(
            Image.composite(
                Image.new("L", (400, 300), 255), Image.linear_gradient("L").resize((400, 300)), arrow(4, fill=0)
            )
        )
    ).is_photograph


def starfield():
    sky, chance = Image.new("L", (600, 400), 12), random.Random(1)
    for _ in range(300):
        centre = chance.randrange(600), chance.randrange(400)
        ImageDraw.Draw(sky).circle(centre, chance.choice([1, 1, 2, 4]), chance.randrange(120, 256))
    return sky


@pytest.mark.parametrize(
    "image",
    [portrait().resize((720, 900)).filter(ImageFilter.GaussianBlur(90)), portrait().convert("1"), starfield()],
    ids=["blurred", "dithered", "stars"],
)
def test_a_photograph_without_grain_is_still_one(image):
    assert read(saved(image)).is_photograph


def test_a_dither_gives_the_shades_that_it_stands_for():
    dithered, plain = read(saved(portrait().convert("1"))), read(saved(portrait()))
    for place in ((0.5, 0.6), (0.4, 0.41), (0.05, 0.1), (0.95, 0.9)):
        assert darkness_at(dithered, *place) == pytest.approx(darkness_at(plain, *place), abs=0.2)


def test_a_tiny_icon_and_small_print_on_black_are_logos():
    card = Image.new("L", (700, 400))
    ImageDraw.Draw(card).text((5, 5), ("Fine kites, i.e. since 1974... " * 4 + "\n\n") * 9, 255, font_size=14)
    assert not read(saved(card)).is_photograph and not read(saved(arrow(4, fill=0).reduce(12))).is_photograph


def test_a_photo_of_fifty_megapixels_is_read():
    assert parse_artwork(saved(portrait().resize((6_400, 8_000), Image.Resampling.NEAREST), "JPEG")).is_photograph


def test_too_many_pixels_are_refused_unread():
    small = saved(flag())
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + small[24:29]
    with pytest.raises(InputError, match="over 120 megapixels"):
        parse_artwork(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        *((saved(flag(), kind), kind) for kind in ("GIF", "TIFF", "BMP", "PDF", "EPS", "ICO")),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        (b"\x1f\x8b\x08", "SVGZ"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"", "empty"),
        (FORMS["jpeg"][:-200], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_called_what_it_is(content, words):
    with pytest.raises(InputError, match=words):
        read(content)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_picture_gives_a_result_or_a_clear_error():
    chance, drawn = random.Random(3), 0
    for _ in range(150):
        content = bytearray(chance.choice(list(FORMS.values())))
        content[chance.randrange(12, len(content))] = chance.randrange(256)
        try:
            drawn += bool(read(bytes(content)).areas)
        except InputError as error:
            assert str(error).endswith(".")
    assert 20 < drawn < 150
