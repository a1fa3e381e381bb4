"""The options that say how a design is written, rather than what it is."""

from __future__ import annotations

from functools import partial

from etchlink.base.option import Option, choice, switch
from etchlink.base.values import parse_path
from etchlink.errors import one_of
from render.formats.table import ANIMATIONS, FORMATS

FORMAT = Option(
    "format",
    lambda value: one_of(FORMATS, str(value).removeprefix("."), "format"),
    "FORMAT",
    f"{', '.join(FORMATS)}, for files that -o does not name.",
    "svg",
)
ANSWER = choice(
    "answer", ("full", "overlay", "none"), "kind of answer", "A whole answer sheet, the answer alone, or neither."
)
SAVE_DESIGN = Option(
    "save_design", partial(parse_path, what="design file"), "FILE.toml", "Also write a design that draws the same."
)
SPLIT_PENS = switch("split_pens", "A file for each pen, with registration marks.")

FORMAT_OPTIONS = tuple(option for row in FORMATS.values() for option in row.options)
FILE_OPTIONS = (SPLIT_PENS, *FORMAT_OPTIONS)
WRITING = (ANSWER, SAVE_DESIGN, FORMAT, *FILE_OPTIONS)
ANIMATION_OPTIONS = tuple(dict.fromkeys(option for row in ANIMATIONS.values() for option in row.options))
