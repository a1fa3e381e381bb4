"""``etchlink solve``."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import Any

import click

from etchlink.base.option import switch
from etchlink.base.progress import unwatched
from etchlink.cli.errors import UNMET
from etchlink.cli.flags import JOBS, JSON, command, flags
from etchlink.cli.terminal import progress, say
from etchlink.design.items import puzzle_rows

_WORTH_WORKERS = 8
"""Fewer puzzles than this are usually solved before workers could start."""


@command(
    "Prove, grade and explain puzzles of your own.",
    click.Argument(["sources"], metavar="SOURCE...", nargs=-1, required=True),
    *flags(puzzle_rows("solve").values()),
    *flags([switch("explain", "Give each deduction as a sentence."), JOBS, JSON]),
)
def solve(
    sources: tuple[str, ...],
    puzzle: str | None,
    index: int | None,
    jobs: int | None,
    explain: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Say whether each puzzle has one answer, several or none; show the answer, and grade it.

    SOURCE is a text file, a CSV file, a pack, a puzzle URL or game ID (decoded, never fetched), or - for standard
    input. The kind is told from the input. The exit status is 0 only if every puzzle has exactly one answer.

    \b
    Examples:
      etchlink solve 'https://puzz.link/p?numlin/5/5/12l3h34j1h4i2' --explain
      etchlink solve board.csv --rule free
      etchlink solve pack.jsonl --json
    """
    from etchlink.api.puzzles import puzzles_in
    from etchlink.base.workers import ordered_map
    from etchlink.cli.verdicts import judge
    from etchlink.puzzles.sources import source_name

    # Every source is read before any is solved, so that a mistake in the last does not wait on the rest.
    named = []
    for source in sources:
        puzzles = puzzles_in(source, puzzle, index, options)
        for number, found in enumerate(puzzles, index or 1):
            named.append((source_name(source) + (f", puzzle {number}" if index or len(puzzles) > 1 else ""), found))
    if jobs is None and len(named) < _WORTH_WORKERS:
        jobs = 1
    # One puzzle shows how far its proof has got, and several how many are done.
    has_several = len(named) > 1
    judged = partial(judge, explain=explain, as_json=as_json, progress=unwatched if has_several else progress)
    counter = partial(progress, beside_results=True) if has_several else unwatched
    verdicts = []
    with closing(ordered_map(judged, named, jobs)) as reports, counter("Solving", len(named)) as advance:
        for verdict, report in reports:
            say(report + "\n" if has_several and not as_json else report)
            verdicts.append(verdict)
            advance()
    unique = verdicts.count("unique")
    if has_several and not as_json:
        say(f"{unique:,} of {len(named):,} puzzles have exactly one answer.")
    if unique < len(named):
        raise click.exceptions.Exit(UNMET)
