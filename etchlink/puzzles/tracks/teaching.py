"""How a book teaches Train Tracks."""

from __future__ import annotations

from etchlink.puzzles.model import Step
from etchlink.puzzles.teaching import Example, Teaching
from etchlink.puzzles.tracks.puzzle import Tracks


class TracksTeaching(Teaching[Tracks]):
    examples = (
        Example("given-piece", "5x5:j6lCa,3,4,3,S4,2,5,3,S4,1,3"),
        Example("line-count", "5x5:j6l9a,3,1,2,S2,4,3,4,S2,1,2"),
        Example("two-ways", "5x5:e6pCb,4,3,S4,3,2,3,S4,2,4,3"),
        Example("one-track", "6x6:lCs9c,5,5,S4,3,2,3,3,3,S4,5,3,4"),
        Example("loose-ends", "5x5:e5pCb,3,3,S4,4,2,3,S5,1,4,3"),
        Example("must-turn", "5x5:5u9b,1,2,S3,5,2,S4,3,2,2,2"),
        Example("no-room", "5x5:o6gCa,3,2,3,S4,3,4,3,3,S3,2"),
        Example("last-blank", "5x5:j5kAb,1,3,S3,4,2,3,2,S4,3,1"),
        Example("pocket", "6x6:5zfCb,3,4,3,S3,5,3,S4,5,2,1,5,4"),
        Example("what-if", "5x5:j6mC,2,4,4,4,S1,2,4,S2,3,4"),
    )
    words = "A piece is the track in one cell. A loose end is any cell with a ring."
    routine = ("given-piece", "two-ways")

    def is_obvious(self, puzzle: Tracks, step: Step) -> bool:
        """Besides the routine steps, pass over the filling of a line that is to be wholly empty or wholly full."""
        if step.rule != "line-count":
            return super().is_obvious(puzzle, step)
        return all(
            puzzle.row_counts[row] in (0, puzzle.width) or puzzle.column_counts[column] in (0, puzzle.height)
            for (row, column), _, _ in step.marks
        )


TEACHING = TracksTeaching()
