"""Plottable circuit-board posters and books with proven puzzles as their chips.

import etchlink

poster = etchlink.poster("amber", seed=1)
poster.save("poster.svg")
poster.answer().save("poster-answer.svg")

The names in ``__all__`` are the whole public API. Each function is loaded when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from etchlink.base.hidden import check_not_hidden
from etchlink.errors import EtchlinkError, InputError, UnmetError

if TYPE_CHECKING:
    from etchlink.api.books import book
    from etchlink.api.drawing import Drawing, write_together
    from etchlink.api.frames import Frames, frames
    from etchlink.api.puzzles import generate, solve
    from etchlink.api.sheets import board, draw, pen_test, poster, redraw, tiles

__all__ = [
    "Drawing",
    "EtchlinkError",
    "Frames",
    "InputError",
    "UnmetError",
    "board",
    "book",
    "draw",
    "frames",
    "generate",
    "pen_test",
    "poster",
    "redraw",
    "solve",
    "tiles",
    "write_together",
]

_HOMES = {
    "books": ("book",),
    "drawing": ("Drawing", "write_together"),
    "frames": ("Frames", "frames"),
    "puzzles": ("generate", "solve"),
    "sheets": ("board", "draw", "pen_test", "poster", "redraw", "tiles"),
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                if home != "puzzles":
                    check_not_hidden()
                return getattr(import_module(f"etchlink.api.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
