"""Plottable circuit-board posters and books with proven puzzles as their chips.

import etchlink

poster = etchlink.poster("amber", seed=1)
poster.save("poster.svg")
poster.answer().save("poster-answer.svg")

The names in ``__all__`` are the whole public API. Each is loaded when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from etchlink.api.books import book
    from etchlink.api.drawing import Drawing, write_together
    from etchlink.api.frames import Frames, frames
    from etchlink.api.puzzles import generate, solve
    from etchlink.api.sheets import board, draw, pen_test, poster, redraw, tiles
    from etchlink.errors import EtchlinkError, InputError, UnmetError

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
    "api.books": ("book",),
    "api.drawing": ("Drawing", "write_together"),
    "api.frames": ("Frames", "frames"),
    "api.puzzles": ("generate", "solve"),
    "api.sheets": ("board", "draw", "pen_test", "poster", "redraw", "tiles"),
    "errors": ("EtchlinkError", "InputError", "UnmetError"),
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                if home not in ("api.puzzles", "errors"):
                    import_module(f"{__name__}.base.hidden").check_not_hidden()
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
