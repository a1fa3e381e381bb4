"""Small puzzles for the cover and the how-to-play pages."""

from __future__ import annotations

from collections.abc import Container
from itertools import count

from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import Options
from etchlink.puzzles.packs import make_entry
from etchlink.sheets.book.text import stars_of

SMALL_SIDE, LARGE_SIDE = 5, 7
TWO_STAR_SIDE = 9
"""The smallest grid that is made with two stars."""


def example(like: Entry, side: int, taken: Container[str]) -> Entry:
    """An easy puzzle of the same kind whose fingerprint is not ``taken``, so that it gives no answer away."""
    stars = 2 if stars_of(like) > 1 else None
    side = TWO_STAR_SIDE if stars else side
    # A book may hold every puzzle of a small size.
    sides = (side + seed // 20 for seed in count())
    made = (
        make_entry(like.kind, Options((n, n), stars=stars, difficulty="easy"), seed) for seed, n in enumerate(sides)
    )
    return next(entry for entry in made if entry.kind.fingerprint(entry.puzzle) not in taken)
