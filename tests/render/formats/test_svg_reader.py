import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from etchlink.errors import InputError
from render.formats.refills import refilled
from render.formats.svg import to_svg
from render.formats.svg_reader import read_ink, read_recipe
from tests.render.formats.samples import assert_same_ink, scribble

# A logo is no sheet, and the edition's refills come back as their pens.
SAMPLES = sorted(
    path for path in Path(__file__).parents[2].glob("samples/*/*.svg") if path.stem not in ("crest", "edition")
)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_release_s_sheets_come_back_byte_for_byte(sample):
    data = sample.read_bytes()
    assert to_svg(replace(read_ink(data), recipe=read_recipe(data))) == data


def test_refills_come_back_as_their_pens():
    ink = scribble(title="Zoë <b> & co")
    back = read_ink(to_svg(refilled(ink, 500)))
    assert_same_ink({layer.number: layer.strokes for layer in back.layers}, ink, tolerance=0.016)
    assert to_svg(back) == to_svg(ink)


def test_a_file_that_was_only_opened_and_saved_is_read():
    data = to_svg(scribble())
    saved = data.replace(b"<path ", b'<path\r\n id="path7" ').replace(
        b"<g ", b'<defs id="d"/><g style="display:inline" '
    )
    assert to_svg(read_ink(b"\xef\xbb\xbf\n" + saved)) == data


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<g ", '<g transform="scale(2)" '),
        ("<g ", '<g style="display:none" '),
        ("<path ", '<path stroke="#ff0000" '),
        ("<path ", '<rect width="9" height="9"/><path '),
        ("<path ", '<g><path d="M1 1l1 1"/></g><path '),
        ("<path ", '<path d="M1 1c1 1 2 2 3 3"/><path '),
        ("<path ", '<path d="M1 1l1 1 1"/><path '),
        ("<path ", '<path d="M1 1l1e99 1"/><path '),
        ("210mm", "420mm"),
        ("1 ink1", "ink"),
        ("1 ink1", "3 ink1"),
    ],
)
def test_a_changed_picture_is_refused(old, new):
    with pytest.raises(InputError, match="Another program"):
        read_ink(to_svg(scribble()).replace(old.encode(), new.encode(), 1))


def test_damaged_files_are_read_or_refused():
    pieces = re.split(rb"""([ <>"])""", to_svg(refilled(scribble(title="t"), 3000)))
    rng = random.Random(3)
    refused = 0
    for _ in range(300):
        damaged = pieces.copy()
        damaged[rng.randrange(len(pieces))] = rng.choice([b"", b"0", b"-", b"9" * 5000, b"\xff", rng.choice(pieces)])
        try:
            to_svg(read_ink(b"".join(damaged)))
        except InputError:
            refused += 1
    assert 100 < refused < 300
