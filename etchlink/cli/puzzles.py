"""``etchlink generate`` and ``etchlink solve``. They import the provers late, to keep ``--help`` quick."""

from __future__ import annotations

import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from etchlink.base.option import Option, switch, whole
from etchlink.base.progress import unwatched
from etchlink.base.values import parse_seed
from etchlink.base.workers import job_count, ordered_map
from etchlink.cli.errors import UNMET
from etchlink.cli.flags import JOBS, JSON, command, flags, output_flag
from etchlink.cli.terminal import progress, say, warn
from etchlink.design.items import puzzle_rows
from etchlink.errors import InputError, counted
from etchlink.puzzles.kinds import KIND_NAMES, MAKING

_DRAWINGS = (".svg", ".pdf", ".png", ".hpgl", ".gcode")
_PACK = (
    Option("seed", parse_seed, "SEED", "The same seed gives the same puzzles."),
    whole("count", "count", 1, "How many puzzles."),
    switch("ramp", "Go from small and easy to large and hard, up to any --size and --difficulty."),
    JOBS,
)
_WORTH_WORKERS = 8
"""Fewer puzzles than this are usually solved before workers could start."""


@command(
    "Make proven, graded puzzles as JSON records.",
    click.Argument(["kind"], default=KIND_NAMES[0]),
    *flags(MAKING, "Puzzle"),
    *flags(_PACK),
    output_flag("PACK.jsonl", "Append to this pack, not to standard output."),
)
def generate(
    kind: str, seed: int | None, count: int | None, ramp: bool, jobs: int | None, output: str | None, **options: Any
) -> None:
    """Make puzzles, each proven to have one answer and graded, as one JSON record a line.

    KIND is numberlink (the default), tracks or queens. It makes one puzzle, or ten with --ramp, unless --count says
    otherwise; no two are alike, even turned or mirrored. If a pack is cut short, the same command finishes it.

    \b
    Examples:
      etchlink generate numberlink --size 7 --seed 1
      etchlink generate queens --difficulty hard --count 20 -o pack.jsonl
      etchlink generate tracks --ramp -o ramp.jsonl
    """
    from etchlink.api.puzzles import pack_of
    from etchlink.puzzles.records import json_line, to_record

    jobs = job_count(jobs)
    path = None if output is None or output == "-" else _pack_path(output)
    with pack_of(kind, seed, count, ramp, path, options) as pack:
        kept = len(pack.kept)
        if seed is None and not kept:
            warn(f"Seed {pack.seed}")
        with progress("Puzzles", len(pack.plan), done=kept, beside_results=not path) as advance:
            for entry in pack.grow(jobs):
                if not path:
                    say(json_line(to_record(entry)))
                if entry.index == kept:  # The notes are the same for all, so only the first new one gives them.
                    for note in entry.outcome.notes:
                        warn(f"Note: {note}")
                advance()
    if path:
        total = max(kept, len(pack.plan))
        earlier = f", {kept:,} of them there already" if kept else ""
        say(f"{path}: {counted(total, f'{pack.kind.title} puzzle')} with seed {pack.seed}{earlier}.")


def _pack_path(output: str) -> Path:
    """The path of a pack. A name like a folder's or a drawing's is refused as a likely slip."""
    if not output or output.endswith(("/", os.sep)):
        raise InputError("A pack is one file. Give -o a name such as pack.jsonl.")
    path = Path(output)
    if path.suffix.lower() in _DRAWINGS:
        raise InputError(f"A pack holds JSON, not {path.suffix}. Name a .jsonl file, or draw with `book` or `poster`.")
    return path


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
    from etchlink.cli.verdicts import judge
    from etchlink.puzzles.sources import source_name

    # Every source is read before any is solved, so that a mistake in the last does not wait on the rest.
    named = []
    for source in sources:
        puzzles = puzzles_in(source, puzzle, options, index)
        for number, found in enumerate(puzzles, index or 1):
            which = f", puzzle {number}" if index or len(puzzles) > 1 else ""
            named.append((source_name(source) + which, found))
    if jobs is None and len(named) < _WORTH_WORKERS:
        jobs = 1
    # One puzzle shows how far its proof has got, and several how many are done.
    has_several = len(named) > 1
    judged = partial(judge, explain=explain, as_json=as_json, progress=unwatched if has_several else progress)
    counter = partial(progress, beside_results=True) if has_several else unwatched
    unique = 0
    with closing(ordered_map(judged, named, jobs)) as reports, counter("Solving", len(named)) as advance:
        for verdict, report in reports:
            say(report + "\n" if has_several and not as_json else report)
            if verdict == "unique":
                unique += 1
            advance()
    if has_several and not as_json:
        say(f"{unique:,} of {len(named):,} puzzles have exactly one answer.")
    if unique < len(named):
        raise click.exceptions.Exit(UNMET)
