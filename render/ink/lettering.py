"""Text as strokes: single lines, and blocks that wrap and shrink to fit. Heights are those of the capitals."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np

from etchlink.errors import InputError, quoted
from render.ink import font
from render.ink.model import Box, Caption, Line, Shape

Align = Literal["left", "centre", "right"]
SMALLEST_TEXT = 4.6
"""In pen widths. Smaller capitals fill in, so they are left out."""

SHARE_ACROSS = {"left": 0.0, "centre": 0.5, "right": 1.0}
"""For each way to align lettering, the share of its width at which it is held."""
_CHORD_ERROR = 0.012
"""How far, in mm, a chord may stray from its curve. From 4 mm up, a plotter takes such turns at full speed."""
_MOST_NAMED = 8
"""A message gives this many missing characters by name, and further ones only by number."""
_LINE_CLEARANCE = 0.2
"""The least room, in heights, between a descender and an accent on the line below."""
_SLACK = 1e-9
_BREAKING_SPACE = re.compile("[ \u2000-\u2006\u2008-\u200a\u3000]+")


@dataclass(frozen=True)
class _Row:
    """A line of text in font units, its ink running from x = 0 to ``width``."""

    clusters: list[tuple[str, float]]
    """Each letter with its accents, and the x at which its ink starts."""
    width: float


def check_text(text: str) -> None:
    """Raise an InputError that names the characters which cannot be drawn, if there are any."""
    _, missing = font.spell(text)
    if missing:
        names = [*map(_name, missing[:_MOST_NAMED]), *(f"U+{ord(each):04X}" for each in missing[_MOST_NAMED:200])]
        more = " and more" if len(names) < len(missing) else ""
        raise InputError(
            f"The lettering cannot draw {', '.join(names)}{more}. "
            "Use Latin, Greek or Cyrillic letters, digits and common signs."
        )


def _name(character: str) -> str:
    """The character as a message names it, such as ``U+00E9 (LATIN SMALL LETTER E WITH ACUTE)``."""
    unnamed = {"Cc": "a control character", "Cs": "a byte that is not valid text"}
    name = unicodedata.name(character, "") or unnamed.get(unicodedata.category(character), "no name")
    return f"U+{ord(character):04X} ({name})"


@lru_cache(maxsize=4096)
def _row(text: str, tracking: float) -> _Row:
    """Set a line of text: find where each of its letters stands."""
    check_text(text)
    clusters, _ = font.spell(text)
    placed: list[tuple[str, float]] = []
    previous, spaces = "", 0
    x = width = 0.0
    for cluster in clusters:
        if cluster == " ":
            spaces += 1
            continue
        if previous:
            gap = font.gap(previous, cluster)
            if spaces:
                gap = max(gap, font.WORD_GAP) + spaces * font.SPACE
            x = max(x, x + font.metrics(previous).width + gap + (spaces + 1) * tracking * font.CAPITAL)
        placed.append((cluster, x))
        previous, spaces = cluster, 0
        width = max(width, x + font.metrics(cluster).width)
    return _Row(placed, width)


@lru_cache(maxsize=1024)
def _ink(text: str, tracking: float, tolerance: float) -> tuple[Line, list[tuple[int, int]]]:
    """All the points of a line of text, and the start and the stop of each stroke among them."""
    clusters = _row(text, tracking).clusters
    lines = [
        np.add(line, (x, -font.CAPITAL / 2)) for cluster, x in clusters for line in font.strokes(cluster, tolerance)
    ]
    return np.concatenate([np.empty((0, 2)), *lines]), list(pairwise(accumulate(map(len, lines), initial=0)))


def letter(
    text: str,
    x: float,
    y: float,
    height: float,
    pen: str,
    *,
    align: Align = "centre",
    angle: float = 0,
    weight: float = 0,
    tracking: float = 0,
) -> Shape:
    """One line of text. ``x`` aligns its ink, and ``y`` is the middle of its capitals.

    ``angle`` turns it anticlockwise about that point, in degrees. ``weight`` is the width of its strokes, where that
    is more than the pen's, and ``tracking`` is extra space between letters, in heights.
    """
    if not 0 < height < math.inf:
        raise InputError(f"Lettering needs a height above 0 mm, not {height:g}.")
    scale = height / font.CAPITAL
    # The height is rounded up to a power of √2, from 1 to 256 mm. Near sizes then share glyphs, and few are traced.
    octave = min(max(math.ceil(2 * math.log2(height)), 0), 16) / 2
    points, runs = _ink(text, tracking, _CHORD_ERROR * font.CAPITAL / 2**octave)
    width = _row(text, tracking).width * scale
    shift = SHARE_ACROSS[align] * width
    # Rounding makes them exactly 0 and 1 at right angles.
    cos, sin = round(math.cos(math.radians(angle)), 15), round(math.sin(math.radians(angle)), 15)
    along, up = points[:, 0] * scale - shift, points[:, 1] * scale
    page = np.column_stack([x + along * cos - up * sin, y - along * sin - up * cos])
    is_level = angle % 360 == 0
    captions = (Caption(text.strip(), Box(x - shift, y - height / 2, width, height)),) if runs and is_level else ()
    return Shape(
        pen, lines=tuple(page[start:stop] for start, stop in runs), width=weight, captions=captions, overshoot=True
    )


def text_width(text: str, height: float, tracking: float = 0) -> float:
    """The width of a line's ink, between the centres of its outermost strokes."""
    return _row(text, tracking).width * height / font.CAPITAL


def wrap(text: str, height: float, width: float, tracking: float = 0, *, split_words: bool = True) -> list[str]:
    """Lines no wider than ``width``, broken at spaces and newlines, and inside a word only if it is too long."""

    def fits(line: str) -> bool:
        return text_width(line, 1, tracking) <= width / height + _SLACK

    if not text.strip(" \n"):
        return []
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in filter(None, _BREAKING_SPACE.split(paragraph)):
            if line and fits(f"{line} {word}"):
                line += f" {word}"
                continue
            if line:
                lines.append(line)
            line = word
            if split_words and not fits(word):
                *full_lines, line = _pieces_of(word, fits)
                lines += full_lines
        lines.append(line)
    return lines


def _pieces_of(word: str, fits: Callable[[str], bool]) -> list[str]:
    """A long word in pieces that each fit a line. It breaks after a dash or a slash, if it has one."""
    pieces, piece = [], ""
    for character in word:
        if piece and not unicodedata.combining(character) and not fits(piece + character):
            cut = max(map(piece.rfind, "-/–—")) + 1
            if cut < 2 or not fits(piece[cut:] + character):
                cut = len(piece)
            pieces.append(piece[:cut])
            piece = piece[cut:]
        piece += character
    return [*pieces, piece]


def _stack(lines: list[str], tracking: float, leading: float) -> tuple[float, list[float], float]:
    """Stack lines into a block, with their middles ``leading`` apart, or further where their ink would come too close.

    Returns the block's width, how far below its top the middle of each line's capitals lies, and its depth. All are in
    heights of a capital.
    """
    middles: list[float] = []
    width = depth = 0.0
    for line in lines:
        row = _row(line, tracking)
        glyphs = [font.metrics(cluster) for cluster in dict(row.clusters)]
        above = max([font.CAPITAL / 2, *(glyph.top for glyph in glyphs)]) / font.CAPITAL - 0.5
        below = 0.5 - min([font.CAPITAL / 2, *(glyph.bottom for glyph in glyphs)]) / font.CAPITAL
        middles.append(max(middles[-1] + leading, depth + _LINE_CLEARANCE + above) if middles else above)
        width, depth = max(width, row.width / font.CAPITAL), middles[-1] + below
    return width, middles, depth


def fit(
    text: str,
    width: float,
    height: float,
    *,
    largest: float,
    smallest: float,
    tracking: float = 0,
    leading: float = 1.6,
    border: float = 0,
) -> tuple[list[str], float]:
    """Balanced lines, and the largest height at which all their ink fits a box. Words stay whole if they can.

    ``border`` is what thick strokes add to the block's width and depth, in heights.
    """
    check_text(text.replace("\n", " "))
    if not text.strip():
        return [], largest

    for split_words in (False, True):
        best_lines: list[str] = []
        best_size = 0.0
        # The measure is the longest that a line may be, in heights. Each narrower one gives the next way to break
        # the text, until the block is too deep to beat the best so far.
        measure = width / min(smallest, largest) - border
        while measure > 0:
            lines = wrap(text, 1, measure, tracking, split_words=split_words)
            wide, _, deep = _stack(lines, tracking, leading)
            size = min(largest, width / max(wide + border, _SLACK), height / (deep + border))
            # As many lines at the same size are better too: their measure is narrower, so they are more even.
            if size > best_size + _SLACK or (size > best_size - _SLACK and len(lines) == len(best_lines)):
                best_lines, best_size = lines, size
            elif height / (deep + border) < best_size or best_size == largest:
                break
            if wide > measure + _SLACK:  # a word is too long, and no narrower measure can help
                break
            measure = wide - 0.01
        if best_size >= min(smallest, largest) - _SLACK:
            return best_lines, best_size
    raise InputError(
        f"{quoted(text)} does not fit in {width:.0f}×{height:.0f} mm, even in {smallest:.1f} mm letters. "
        "Shorten it, or use larger paper."
    )


def balanced(text: str, height: float, width: float, tracking: float = 0) -> list[str]:
    """As few lines as ``wrap`` gives, but about equally long."""
    lines, _ = fit(text, width, math.inf, largest=height, smallest=height, tracking=tracking)
    return lines


def letter_block(
    text: str,
    box: Box,
    pen: str,
    *,
    largest: float,
    smallest: float,
    weight_ratio: float = 0,
    tracking: float = 0,
    align: Align = "centre",
    leading: float = 1.6,
) -> list[Shape]:
    """``text`` as large as fits, its ink centred in ``box``. ``weight_ratio`` is the strokes' width, in heights."""
    lines, size = fit(
        text,
        box.width,
        box.height,
        largest=largest,
        smallest=smallest,
        tracking=tracking,
        leading=leading,
        border=weight_ratio,
    )
    _, middles, depth = _stack(lines, tracking, leading)
    weight = weight_ratio * size
    x = box.left + weight / 2 + SHARE_ACROSS[align] * (box.width - weight)
    top = box.centre[1] - depth * size / 2
    return [
        letter(line, x, top + middle * size, size, pen, align=align, weight=weight, tracking=tracking)
        for line, middle in zip(lines, middles, strict=True)
        if line
    ]
