"""Clues that are named for colours."""

from __future__ import annotations

import string
from collections.abc import Sequence

NAMED_COLOURS = {
    "red": (0xFF4040, 0xD81E1E),
    "green": (0x35D43F, 0x15891F),
    "blue": (0x4D7DFF, 0x1843D6),
    "yellow": (0xFFE81F, 0xD9B500),
    "orange": (0xFF9420, 0xEC7500),
    "cyan": (0x2CF0F0, 0x00A3AD),
    "magenta": (0xFF45F0, 0xCC16BD),
    "purple": (0xA862FF, 0x7324C4),
    "violet": (0xC896FF, 0x8A4FD6),
    "pink": (0xFF9CC6, 0xE8629F),
    "brown": (0xB57A45, 0x7A4A1D),
    "maroon": (0xC23A55, 0x7D1226),
    "lime": (0xB5FF38, 0x74BD00),
    "teal": (0x23B39F, 0x0B7A6D),
    "navy": (0x5560C9, 0x141F73),
    "tan": (0xDEC397, 0xA88A55),
    "grey": (0xA3A3A3, 0x757575),
    "white": (0xFAFAFA, 0xB8B8B8),
    "black": (0x666666, 0x111111),
}
"""Each colour's ink on dark paper and on light. The paper's own colour becomes a grey."""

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
