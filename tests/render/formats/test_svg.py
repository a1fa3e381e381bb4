import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
import vpype

from etchlink.errors import InputError
from render.formats.svg import to_svg
from render.formats.svg_reader import read_recipe
from tests.render.formats.samples import AWKWARD, assert_same_ink, scribble

PX = 96 / 25.4
RECIPE = json.dumps({"format": 1, "title": AWKWARD + "\uffff"}, ensure_ascii=False)
SVG = to_svg(scribble(title=AWKWARD, recipe=RECIPE))


def test_vpype_reads_the_page_the_pens_and_the_ink():
    document = vpype.read_multilayer_svg(io.StringIO(SVG.decode()), quantization=0.1, crop=False)
    assert np.array(document.page_size) / PX == pytest.approx([210, 297], abs=0.001)
    pens = {number: [np.c_[s.real, s.imag] / PX for s in lines] for number, lines in document.layers.items()}
    assert_same_ink(pens, scribble(), tolerance=0.016)
    layer = document.layers[3]
    assert (layer.property("vp_name"), layer.property("vp_color").as_hex()) == ("3 ink3", "#ff3c00")
    assert layer.property("vp_pen_width") / PX == pytest.approx(0.3, abs=0.001)


def test_any_text_stays_text():
    assert ElementTree.fromstring(SVG).findtext("{*}title").startswith(AWKWARD[:-3])
    assert json.loads(read_recipe(SVG)) == json.loads(RECIPE)


def test_the_recipe_survives_an_editor_that_renames_prefixes_and_moves_it():
    root = ElementTree.fromstring(SVG)
    root[:] = reversed(root)
    ElementTree.indent(root)
    for encoding in ("utf-8", "utf-16"):
        assert read_recipe(ElementTree.tostring(root, encoding)) == read_recipe(SVG)


def test_a_cut_file_gives_its_whole_recipe_or_an_error():
    end = SVG.index(b"</etchlink:recipe>") + len(b"</etchlink:recipe>")
    assert read_recipe(b"\xef\xbb\xbf\r\n" + SVG[:end]) == read_recipe(SVG)
    for length in range(end):
        with pytest.raises(InputError, match="damaged"):
            read_recipe(SVG[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "DOCTYPE"),
        (b"<svg>&a;</svg>", "damaged"),
        (b'<?xml version="1.0" encoding="nonsense"?><svg/>', "damaged"),
        (b'<?xml version="1.0" encoding="shift_jis"?><svg/>', "damaged"),
        (b"\x89PNG\r\n", "not an SVG"),
        (to_svg(scribble()), "no Etchlink recipe"),
    ],
    ids=range(6),
)
def test_bad_files_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe(data)
