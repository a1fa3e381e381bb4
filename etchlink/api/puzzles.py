"""Making and solving puzzles. Results are the plain dictionaries that the commands print as JSON."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from etchlink.base.option import by_name, parsed, taking
from etchlink.base.values import parse_path, parse_seed, parse_whole
from etchlink.base.workers import job_count
from etchlink.errors import warn_of
from etchlink.puzzles.kinds import MAKING, READING, kind_named
from etchlink.puzzles.packs import Pack, open_pack, plan_pack
from etchlink.puzzles.records import Record, Unproven, to_record
from etchlink.puzzles.solutions import Solution, solution_of
from etchlink.puzzles.sources import Source, read_source


@taking(by_name(MAKING))
def generate(
    kind: str = "numberlink",
    *,
    seed: int | None = None,
    count: int | None = None,
    ramp: bool = False,
    jobs: int | None = None,
    output: str | os.PathLike[str] | None = None,
    **options: Any,
) -> list[Record]:
    """Records of ``count`` different puzzles, each proven unique and graded.

    With ``output`` each is appended to that pack as it is found, and a pack that was cut short is finished.
    Raises ``InputError`` for a bad argument and ``UnmetError`` for a request that cannot be met.
    """
    jobs = job_count(jobs)
    with pack_of(kind, seed, count, ramp, output, options) as pack:
        entries = list(pack.entries(jobs))
    warn_of(entries[-1].outcome.notes)
    return [to_record(entry) for entry in entries]


def pack_of(
    kind: str, seed: int | None, count: int | None, ramp: bool, output: Any, options: Mapping[str, Any]
) -> AbstractContextManager[Pack]:
    """Check the arguments of ``generate`` and open its pack, for a caller that shows each puzzle as it is found."""
    named = kind_named(kind)
    path = None if output is None else parse_path(output, "output")
    making = parsed(options, MAKING)
    count = None if count is None else parse_whole(count, "count", least=1)
    plan = plan_pack(named, making, count, ramp)
    return open_pack(named, plan, None if seed is None else parse_seed(seed), path)


@taking(by_name(READING))
def solve(source: Source, *, puzzle: str | None = None, explain: bool = False, **options: Any) -> list[Solution]:
    """The verdict on each puzzle in ``source``: a file, a puzzle's address or ID, or its text of several lines.

    ``puzzle`` names the kind where it cannot be told. Raises ``InputError`` for a source that cannot be read.
    """
    return [solution_of(found.prove(), explain) for found in puzzles_in(source, puzzle, options)]


def puzzles_in(
    source: Source, kind: str | None, options: Mapping[str, Any], index: int | None = None
) -> list[Unproven]:
    """Check the arguments of ``solve`` and read its puzzles, for a caller that proves them later."""
    return read_source(source, None if kind is None else kind_named(kind), parsed(options, READING), index)
