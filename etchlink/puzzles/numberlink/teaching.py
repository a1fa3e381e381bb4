"""How a book teaches Numberlink."""

from __future__ import annotations

from collections.abc import Sequence

from etchlink.puzzles.numberlink.puzzle import Numberlink
from etchlink.puzzles.teaching import Example, Teaching


class NumberlinkTeaching(Teaching[Numberlink]):
    examples = (
        Example("forced-exit", "1 2 . . ./. . . 3 ./. 3 4 . ./. . 1 . ./4 . . . 2"),
        Example("different-numbers", "1 . . . 2/. . 3 . ./. 4 . 4 ./. . . 5 ./1 3 5 . 2"),
        Example("no-loop", ". . 1 . ./. . . . ./1 2 . 2 3/. . 4 3 ./. . 4 . ."),
        Example("no-touching", "1 . . . 2/. 3 2 1 ./. 4 . . ./. . . . 4/. . . . 3"),
        Example("dead-end", ". 1 . . ./2 . . 2 ./. . 3 1 ./. 4 . . ./. . . 3 4", {"rule": "free"}),
        Example("corner", "1 . . . 2/. . 3 . ./. 1 . . ./. 3 2 . ./4 . . . 4"),
        Example("stranded-cell", "1 . . 1/. 2 3 ./. 2 3 ./4 . . 4"),
        Example("cut-off", "1 . . . 2/3 . 2 4 ./. . . 1 ./. 4 . . ./. . . . 3"),
        Example("pocket", ". . . 2 ./. . . 1 ./. . . 1 ./. . . 2 ."),
        Example("corridor", ". . . 1 2/. . 3 . ./4 . 1 . ./. . 4 3 ./2 . . . ."),
        Example("short-what-if", ". . . . . 1/. . . . . ./. . 2 . . ./. . . 1 2 ./. 3 . 4 3 ./. . . . . 4"),
        Example("long-what-if", ". 1 2 . 2/. . . . ./. . . 3 1/. . . . ./3 4 4 . ."),
    )
    words = (
        "A side of a cell is open while a path could still pass through it. The tip of a path is as far as it has "
        "been drawn from its number; a loose end has no number yet."
    )
    routine = ("forced-exit",)

    def glossary(self, puzzles: Sequence[Numberlink]) -> str:
        if any(puzzle.blocked for puzzle in puzzles):
            return f"{self.words} A blocked cell inside a turn stops it from repeating, as a number does."
        return self.words


TEACHING = NumberlinkTeaching()
