"""The single-stroke face: which glyphs spell a text, their strokes, and the space between them.

Lengths here are font units, twenty to the height of a capital, with y up from the baseline.

cluster  one character with the accents on it, decomposed
"""

from __future__ import annotations

import math
import pathlib
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from render.ink.font_paths import Path, placed, trace, welded
from render.ink.model import Line
from render.ink.paths import as_line

CAPITAL = 20.0
SPACE = 7.5
"""What a space adds to the gap between two letters."""
WORD_GAP = 4.5
"""The least gap between two words before the space is added, so that kerning cannot close it up."""

_X_HEIGHT = 14.0
_STEM_GAP = 6.0
"""The gap between two upright strokes. Other shapes stand closer, according to the white that they bring."""
_CLEARANCE = 4.4
"""Ink of neighbours comes no nearer than this: a 0.3 mm pen keeps 1.5 mm letters apart."""
_DEEPEST = 5.0
"""White further than this inside a letter is part of the letter, not of the gap."""
_ROWS = np.arange(-12.0, 41.0)
"""The heights at which the sides of a glyph are measured."""
_MEASURING_TOLERANCE = 0.02
_MOST_ACCENTS = 3

_ACUTE, _CARON, _HORN, _COMMA, _CEDILLA, _OGONEK = "\u0301\u030c\u031b\u0326\u0327\u0328"
_ABOVE = 230
"""Unicode's combining class for accents on top."""
_INVISIBLE = "\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff"
"""Hints on where to break and how to colour, which have no ink in any face."""
_RAISED = {"<super>": 9.0, "<sub>": -4.0}
"""How far superscripts and subscripts stand above the baseline."""
_SMALL = 0.55
"""Their scale, and that of the figures in a fraction."""


@dataclass(frozen=True)
class Metrics:
    width: float
    bottom: float
    top: float
    left: Line
    right: Line
    """For each row, how far the ink stands back from that side; infinite where there is none."""


_FACE = tomllib.loads(pathlib.Path(__file__).with_name("font.toml").read_text(encoding="utf-8"))
_ACCENTS: dict[str, str] = _FACE["accents"]
_GLYPHS: dict[str, str] = _FACE["glyphs"]
for _characters, _models in _FACE["alike"].items():
    _GLYPHS |= {character: f"@{model}" for character, model in zip(_characters, _models, strict=True)}
_GLYPHS |= {letter: f"@{letter.upper()} 0 0 0.8 0.7" for letter in _FACE["small"]["letters"]}


def spell(text: str) -> tuple[list[str], list[str]]:
    """The clusters that draw ``text``, with its spaces among them, and the characters that cannot be drawn."""
    if text.isascii() and text.isprintable():
        return list(text), []
    clusters: list[str] = []
    missing: list[str] = []
    for character in text:
        parts = _parts(character)
        if parts is None:
            missing.append(character)
            continue
        for part in parts:
            if part not in _ACCENTS:
                clusters.append(part)
            elif clusters and clusters[-1] != " " and len(clusters[-1]) <= _MOST_ACCENTS:
                clusters[-1] += part
            else:
                missing.append(character)
    return clusters, list(dict.fromkeys(missing))


@lru_cache(maxsize=4096)
def _parts(character: str) -> str | None:
    """The glyphs and accents that stand for a character, by Unicode's decompositions; None if it cannot be drawn."""
    if character == " " or character in _GLYPHS or character in _ACCENTS:
        return character
    if character in _INVISIBLE:
        return ""
    tag, pieces = _decomposed(character)
    parts = [_parts(piece) for piece in pieces]
    if not parts or None in parts:
        return None
    spelled = "".join(part for part in parts if part)
    if spelled.startswith(" ") and spelled.strip():
        return None  # an accent that stands alone
    has_own_form = tag in _RAISED or tag == "<fraction>"
    return character if has_own_form and all(piece in _GLYPHS for piece in pieces) else spelled


def _decomposed(character: str) -> tuple[str, str]:
    """Unicode's decomposition of a character: its tag, if any, and its pieces. "²" gives ("<super>", "2")."""
    words = unicodedata.decomposition(character).split()
    tag = words.pop(0) if words and words[0].startswith("<") else ""
    return tag, "".join(chr(int(word, 16)) for word in words)


@lru_cache(maxsize=8192)
def strokes(cluster: str, tolerance: float) -> list[Line]:
    """A cluster's strokes, its ink starting at x = 0."""
    paths = welded(_accented(cluster, tolerance))
    left, _, right, _ = _bounds(paths)
    stretch = 1.0
    if tolerance != _MEASURING_TOLERANCE and right > left:
        # Coarse chords may cut a curve's extreme short; a glyph has one width at every size.
        stretch = metrics(cluster).width / (right - left)
    return [((as_line(path) - (left, 0)) * (stretch, 1)).round(4) for path in paths]


def _plain(character: str, tolerance: float) -> list[Path]:
    """A glyph of the face; or else a superscript, subscript or fraction, built from small glyphs."""
    if notation := _GLYPHS.get(character):
        return trace(notation, tolerance, _plain)
    tag, pieces = _decomposed(character)
    paths: list[Path] = []
    # A fraction starts as high as a superscript, and comes down to the baseline after its slash.
    x, lift = 0.0, _RAISED.get(tag, _RAISED["<super>"])
    for piece in pieces:
        if piece == "⁄":
            paths += placed(_plain(piece, tolerance), x - 4.5)
            x, lift = x + 5.5, 0.0
        else:
            own = _plain(piece, tolerance / _SMALL)
            left, _, right, _ = _bounds(own)
            paths += placed(own, x - left * _SMALL, lift, _SMALL, _SMALL)
            x += (right - left) * _SMALL + 3.5
    return paths


def _accented(cluster: str, tolerance: float) -> list[Path]:
    """The strokes of a cluster's letter, with each of its accents put in place."""
    base, marks = cluster[0], cluster[1:]
    if any(unicodedata.combining(mark) == _ABOVE for mark in marks):
        base = {"i": "ı", "і": "ı", "j": "ȷ", "ј": "ȷ"}.get(base, base)  # an accent takes the place of the dot
    paths = _plain(base, tolerance)
    left, _, right, top = _bounds(paths)
    middle = 0.0 if base in "ıȷl" else (left + right) / 2

    def accent(mark: str) -> list[Path]:
        return trace(_ACCENTS[mark], tolerance, _plain)

    for mark in marks:
        if mark == _CARON and base in "dltL":  # Czech and Slovak set it beside a tall stem
            paths += placed(_plain("’", tolerance), {"d": 13.6, "t": 6.4}.get(base, 4.0), 2 if base == "t" else 0)
        elif mark == _CEDILLA and base == "g":  # Latvian turns it over, clear of the tail
            paths += placed(_plain("‘", tolerance), middle, 2.6)
        elif mark == _CEDILLA and base in "GKkLlNnRr":
            paths += placed(accent(_COMMA), middle)
        elif mark == _ACUTE and "Α" <= base <= "Ω":  # Greek capitals carry it in front
            paths += placed(_plain("′", tolerance), left - (1 if base == "Α" else 5))
        elif mark == _OGONEK:
            foot = max(point.real for path in paths for point in path if abs(point.imag) < 0.3)
            paths += placed(accent(mark), foot)
        elif mark == _HORN:
            paths += placed(accent(mark), right - (1.4 if base in "oO" else 0), top - 1.8)
        elif unicodedata.combining(mark) == _ABOVE:
            paths += placed(accent(mark), 0.0 if base in "Lh" else middle, top + (4.2 if top < CAPITAL else 3.6))
            *_, accent_top = _bounds(paths)
            top = accent_top - 1.4  # a further accent stands closer on this one
        else:
            paths += placed(accent(mark), middle)
    return paths


def _bounds(paths: list[Path]) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    xs, ys = [point.real for path in paths for point in path], [point.imag for path in paths for point in path]
    return min(xs), min(ys), max(xs), max(ys)


@lru_cache(maxsize=4096)
def metrics(cluster: str) -> Metrics:
    """A cluster's size, and the profile of its two sides."""
    lines = strokes(cluster, _MEASURING_TOLERANCE)
    points = np.concatenate(lines)
    (width, top), (_, bottom) = points.max(axis=0).tolist(), points.min(axis=0).tolist()
    starts, stops = np.concatenate([line[:-1] for line in lines]), np.concatenate([line[1:] for line in lines])
    # Each segment is sampled so closely that no row is missed.
    along = np.linspace(0, 1, 41)[:, None, None]
    x, y = (starts + (stops - starts) * along).reshape(-1, 2).T
    row = np.clip(np.rint(y - _ROWS[0]).astype(int), 0, len(_ROWS) - 1)
    left, right = np.full((2, len(_ROWS)), np.inf)
    np.minimum.at(left, row, x)
    np.minimum.at(right, row, width - x)
    return Metrics(width, bottom, top, left, right)


_RISE = abs(_ROWS[:, None] - _ROWS)
"""For each two rows, how far one is above the other."""
_KEEP_APART = np.where(_RISE < _CLEARANCE, np.sqrt(np.maximum(_CLEARANCE**2 - _RISE**2, 0)), -np.inf)
"""For each two rows, how far apart sideways ink in them must be to keep the clearance."""


@lru_cache(maxsize=4096)
def _white(cluster: str, tall: bool) -> list[float]:
    """The mean white that the eye sees to the left of a cluster's ink, and to the right.

    It is measured from the baseline up to the height of a capital if ``tall``, or else of a small letter.
    """
    body = (_ROWS >= 0) & ((CAPITAL if tall else _X_HEIGHT) >= _ROWS)
    # The eye closes an opening, as in C or E, with a slope from the ink above and below it.
    sides = metrics(cluster).left, metrics(cluster).right
    closed = (np.minimum((side + 0.8 * _RISE[body]).min(axis=1), _DEEPEST) for side in sides)
    return [math.fsum(side.tolist()) / len(side) for side in closed]


@lru_cache(maxsize=16384)
def gap(first: str, second: str) -> float:
    """The distance from one cluster's ink to the next one's. All pairs get about the same white, and none touch."""
    one, two = metrics(first), metrics(second)
    tall = not (first[0].islower() or second[0].islower())
    # Stops and dashes are nearly all white, and would be pulled into their neighbours.
    pull = 0.8 if first[0].isalpha() and second[0].isalpha() else 0.35
    (_, white_after), (white_before, _) = _white(first, tall), _white(second, tall)
    even = _STEM_GAP + (0.5 if tall else 0) - pull * (white_after + white_before)
    clear = float((_KEEP_APART - one.right[:, None] - two.left).max())
    # Never so close that a narrow glyph ends before its neighbour does.
    return round(max(even, clear, -min(one.width, two.width) / 2), 2)
