"""Train Tracks behind the interface that all kinds share."""

from __future__ import annotations

from collections.abc import Sequence

from etchlink.errors import InputError
from etchlink.puzzles.deduction import deduce
from etchlink.puzzles.geometry import Symmetry
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import Answer, Mark, Options, Outcome, Step, levels_up_to, links_along, rung
from etchlink.puzzles.tracks.game_id import GAME_ID, SAVED_GAME, game_id, to_url
from etchlink.puzzles.tracks.generator import generate
from etchlink.puzzles.tracks.json_form import JSON_FORM
from etchlink.puzzles.tracks.position import Position
from etchlink.puzzles.tracks.prover import prove
from etchlink.puzzles.tracks.puzzle import SIDES_OF, Tracks, beside
from etchlink.puzzles.tracks.rows_form import ROWS_FORM, rows_form
from etchlink.puzzles.tracks.rules import RULES

MIN_SIDE, MAX_SIDE = 5, 20
DEFAULT_SIZE = (10, 10)
RAMP_START_SIDE, RAMP_SIZE = 6, (12, 12)


class TracksKind(Kind[Tracks]):
    name = "tracks"
    title = "Train Tracks"
    forms = (SAVED_GAME, JSON_FORM, GAME_ID, ROWS_FORM)
    rules = RULES

    make = staticmethod(generate)
    url = staticmethod(to_url)

    def settle(self, options: Options) -> Options:
        """Fill in the size and the level. Every size that can be made reaches every level."""
        width, height = size = options.get("size") or DEFAULT_SIZE
        if min(size) < MIN_SIDE or max(size) > MAX_SIDE:
            raise InputError(
                f"Train Tracks cannot be made at {width}×{height}. Choose sides from {MIN_SIDE} to {MAX_SIDE}."
            )
        return {"size": (width, height), "difficulty": options.get("difficulty") or "medium"}

    def ramp(self, options: Options, count: int) -> list[Options]:
        """Settle the last puzzle, and count down from there: each one before is smaller and easier."""
        last_size = self.settle({"size": RAMP_SIZE} | options)["size"]
        hardest_first = levels_up_to(options.get("difficulty") or "expert")[::-1]
        plan = []
        for to_go in reversed(range(count)):
            size = tuple(side - max(side - RAMP_START_SIDE, 0) * to_go // max(count - 1, 1) for side in last_size)
            plan.append({"size": size, "difficulty": hardest_first[rung(to_go, count, len(hardest_first))]})
        return plan

    def solve(self, puzzle: Tracks) -> Outcome:
        verdict, paths = prove(puzzle)
        grade = deduce(Position(puzzle), RULES).grade() if verdict == "unique" else None
        return Outcome(verdict, tuple((path,) for path in paths), grade, measures=puzzle.measures())

    def steps(self, puzzle: Tracks) -> Sequence[Step]:
        return deduce(Position(puzzle), RULES).steps

    def marks(self, puzzle: Tracks, answer: Answer) -> tuple[Mark, ...]:
        [path] = answer
        return (*(Mark(cell, to=None, on=True) for cell in path), *links_along(path))

    def text(self, puzzle: Tracks) -> str:
        return game_id(puzzle) or rows_form(puzzle)

    def image(self, puzzle: Tracks, symmetry: Symmetry) -> str:
        """Write out the counts as turned, and each side of a given or an end as the two cells that it joins."""
        counts = [
            puzzle.row_counts[::-1] if symmetry.upside_down else puzzle.row_counts,
            puzzle.column_counts[::-1] if symmetry.mirrored else puzzle.column_counts,
        ]
        exits = {*puzzle.ends, *((cell, side) for cell, piece in puzzle.givens for side in SIDES_OF[piece])}
        links = sorted(symmetry.moved([cell]) + symmetry.moved([beside(cell, side)]) for cell, side in exits)
        return f"{counts[::-1] if symmetry.transposed else counts} {links}"

    def instructions(self, puzzle: Tracks) -> tuple[str, ...]:
        return (
            "Join the two connectors with one track.",
            "It goes straight or turns, and never branches or crosses.",
            "Numbers count the track cells in each row and column.",
        )


KIND = TracksKind()
