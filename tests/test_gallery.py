"""The gallery shows what the code draws today. If this fails after a change to the art, run `make gallery`.

Redrawing all of it takes minutes, so only CI does that, by setting ETCHLINK_SKIP_NOTHING. Otherwise one exhibit stands
for the rest. Processors round differently, which can reorder strokes and change the pixels at their edges. So it is the
ink in each small patch that is compared, and not the bytes.
"""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence
from pypdf import PdfReader

from gallery.make import EXHIBITS, HERE, make, page
from render.formats.pdf import to_pdf
from render.ink.model import Ink, Layer, Pen

REDRAWN = EXHIBITS if os.environ.get("ETCHLINK_SKIP_NOTHING") else EXHIBITS[:1]
PATCH = 4
"""Pixels a side."""


def picture_of(sheet):
    """A PDF page's strokes, at five pixels a millimetre. The file counts in hundredths of one."""
    picture = Image.new("L", [round(float(side) * 25.4 / 72 * 5) for side in sheet.mediabox[2:]])
    draw = ImageDraw.Draw(picture)
    for stroke in re.findall(rb"^-?\d+ -?\d+ m\n[^S]*", sheet.get_contents().get_data(), re.MULTILINE):
        draw.line([int(number) / 20 for number in re.findall(rb"-?\d+", stroke)], fill=255)
    return picture


def patches_of(path):
    """The shade of each patch, for each page or frame."""
    if path.suffix == ".pdf":
        return [np.asarray(picture_of(sheet).reduce(PATCH), np.int16) for sheet in PdfReader(path).pages]
    with Image.open(path) as picture:
        return [np.asarray(frame.convert("L").reduce(PATCH), np.int16) for frame in ImageSequence.Iterator(picture)]


def look_alike(one, other):
    pairs = zip(patches_of(one), patches_of(other), strict=True)
    return all(old.shape == new.shape and (abs(old - new) > 48).sum() < 10 for old, new in pairs)


@pytest.mark.parametrize("exhibit", REDRAWN, ids=lambda exhibit: Path(exhibit.files[0]).name)
def test_the_gallery_is_not_stale(exhibit, tmp_path):
    make(exhibit, tmp_path)
    for fresh in tmp_path.iterdir():
        assert look_alike(HERE / fresh.name, fresh), f"{fresh.name} is stale: run make gallery"


def test_the_comparison_overlooks_order_and_rounding_but_not_a_missing_stroke(tmp_path):
    strokes = np.array([[(10, y), (30, y)] for y in range(10, 40, 3)], float) + 0.05
    for name, own in {"kept": strokes, "same": strokes[::-1, ::-1] + 0.01, "stale": strokes[1:]}.items():
        ink = Ink(50, 50, "#ffffff", (Layer(Pen("art", "#000000", 0.3), tuple(own), 1),))
        (tmp_path / f"{name}.pdf").write_bytes(to_pdf(ink))
    assert look_alike(tmp_path / "kept.pdf", tmp_path / "same.pdf")
    assert not look_alike(tmp_path / "kept.pdf", tmp_path / "stale.pdf")


def test_the_page_and_the_folder_match_the_exhibits():
    assert (HERE / "README.md").read_text(encoding="utf-8") == page()
    files = {path.name: path.stat().st_size for path in HERE.iterdir() if path.is_file()}
    assert files.keys() == {Path(name).name for exhibit in EXHIBITS for name in exhibit.files} | {
        "README.md",
        "crest.svg",
        "make.py",
        "deductions.py",
    }
    assert sum(files.values()) < 15_000_000
