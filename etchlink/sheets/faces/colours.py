"""Clues that are named for colours."""

from __future__ import annotations

import string
from collections.abc import Sequence

NAMED_COLOURS = {
    "red": ("#ff4040", "#d81e1e"),
    "green": ("#35d43f", "#15891f"),
    "blue": ("#4d7dff", "#1843d6"),
    "yellow": ("#ffe81f", "#d9b500"),
    "orange": ("#ff9420", "#ec7500"),
    "cyan": ("#2cf0f0", "#00a3ad"),
    "magenta": ("#ff45f0", "#cc16bd"),
    "purple": ("#a862ff", "#7324c4"),
    "violet": ("#c896ff", "#8a4fd6"),
    "pink": ("#ff9cc6", "#e8629f"),
    "brown": ("#b57a45", "#7a4a1d"),
    "maroon": ("#c23a55", "#7d1226"),
    "lime": ("#b5ff38", "#74bd00"),
    "teal": ("#23b39f", "#0b7a6d"),
    "navy": ("#5560c9", "#141f73"),
    "tan": ("#dec397", "#a88a55"),
    "grey": ("#a3a3a3", "#757575"),
    "white": ("#fafafa", "#b8b8b8"),
    "black": ("#666666", "#111111"),
}
"""On dark paper and on light. The paper's own colour becomes a grey."""

_INITIALS = {"K": "black"} | {
    name[0].upper(): name
    for name in ("red", "green", "blue", "yellow", "orange", "cyan", "magenta", "purple", "tan", "white")
}


def colour_names(labels: Sequence[str]) -> list[str | None]:
    """The colour that each label names, if any. A, B, C and so on are a count, and name none."""
    counting = sorted(label.upper() for label in labels) == list(string.ascii_uppercase[: len(labels)])
    names: list[str | None] = []
    for label in labels:
        name = label.lower().replace("gray", "grey")
        if not counting:
            name = _INITIALS.get(label.upper(), name)
        # Two labels may spell one colour, and only the first gets it.
        names.append(name if name in NAMED_COLOURS and name not in names else None)
    return names
