"""Queens and Star Battle behind the interface that all kinds share."""

from __future__ import annotations

from collections.abc import Sequence

from etchlink.errors import InputError
from etchlink.puzzles.geometry import Symmetry
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import Answer, Mark, Options, Reading, Step, levels_up_to
from etchlink.puzzles.queens.forms import FORMS, puzzle_from
from etchlink.puzzles.queens.generator import generate
from etchlink.puzzles.queens.position import UnitBoard
from etchlink.puzzles.queens.puzzle import BLOCKED, Queens
from etchlink.puzzles.queens.rules import RULES, deduce_board
from etchlink.puzzles.queens.solver import solve
from etchlink.puzzles.queens.url import to_url
from etchlink.puzzles.queens.wording import noun, spelt_out

MIN_SIZE = {1: 5, 2: 9}
"""The least side that is made, for one star in each unit and for two."""
MAX_SIZE = 12
DEFAULT_SIZE = (10, 10)
RAMP_START = {1: 6, 2: 9}
RAMP_TOP = "hard"
"""Large expert boards take far longer to find than the rest of a ramp together, so they must be asked for."""


class QueensKind(Kind[Queens]):
    name = "queens"
    title = "Queens"
    forms = FORMS
    rules = RULES

    puzzle_from = staticmethod(puzzle_from)
    make = staticmethod(generate)
    solve = staticmethod(solve)
    text = staticmethod(Queens.text)
    url = staticmethod(to_url)

    def title_of(self, puzzle: Queens) -> str:
        return self.title if puzzle.stars == 1 else "Star Battle"

    def variant(self, puzzle: Queens) -> str:
        return f"{puzzle.stars} stars" if puzzle.stars > 1 else ""

    def terms(self, puzzle: Queens) -> str:
        return f"with {puzzle.stars} to each row, column and region"

    def example_options(self, puzzle: Queens | None, side: int) -> Options:
        stars = min(puzzle.stars, max(MIN_SIZE)) if puzzle else 1
        return super().example_options(puzzle, max(side, MIN_SIZE[stars])) | {"stars": stars}

    def settle(self, options: Options) -> Options:
        """Fill in the size, the stars and the level. Every size that can be made reaches every level."""
        stars = options.get("stars", 1)
        if stars not in MIN_SIZE:
            raise InputError(f"Queens cannot be made with {stars} stars. Choose --stars 1 or 2.")
        width, height = options.get("size") or DEFAULT_SIZE
        least = MIN_SIZE[stars]
        if width != height or not least <= width <= MAX_SIZE:
            raise InputError(
                f"{'Queens with two stars' if stars == 2 else 'Queens'} cannot be made at {width}×{height}. "
                f"Choose a square from {least}×{least} to {MAX_SIZE}×{MAX_SIZE}."
            )
        return {"size": (width, height), "stars": stars, "difficulty": options.get("difficulty") or "medium"}

    def ramp(self, options: Options, count: int) -> list[Options]:
        last = self.settle({"difficulty": RAMP_TOP} | options)
        side = last["size"][0]
        sizes = [(each, each) for each in range(min(RAMP_START[last["stars"]], side), side + 1)]
        levels = levels_up_to(last["difficulty"])
        # The last puzzle stands at the top, and the others share the rungs equally.
        climb = count - 1
        lower = [
            last | {"size": sizes[place * len(sizes) // climb], "difficulty": levels[place * len(levels) // climb]}
            for place in range(climb)
        ]
        return [*lower, last]

    def steps(self, puzzle: Queens) -> Sequence[Step]:
        return deduce_board(UnitBoard.of(puzzle)).steps

    def marks(self, puzzle: Queens, answer: Answer) -> tuple[Mark, ...]:
        return tuple(Mark(cell, to=None, on=True) for cell in answer)

    def reading_of(self, puzzle: Queens) -> Reading:
        return {"stars": puzzle.stars}

    def image(self, puzzle: Queens, symmetry: Symmetry) -> str:
        regions = (symmetry.moved(cells) for region, cells in puzzle.places.items() if region != BLOCKED)
        return f"{puzzle.stars} {sorted(regions)}"

    def instructions(self, puzzle: Queens) -> tuple[str, ...]:
        thing = noun(puzzle.stars)
        sentences = [
            f"Place {spelt_out(puzzle.stars, thing)} in every row, column and outlined region.",
            f"No two {thing}s touch, not even at a corner.",
        ]
        if puzzle.has_split_region:
            sentences.append("Pieces with the same label are one region.")
        if puzzle.blocked:
            sentences.append(f"A filled cell holds no {thing}.")
        return tuple(sentences)


KIND = QueensKind()
