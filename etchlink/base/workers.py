"""An ordered map, over worker processes where there is work for several."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TypeVar

from etchlink.base.values import parse_whole

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 256


def job_count(jobs: int | None) -> int:
    """``jobs`` if it is in range; for ``None``, the cores that this process may use."""
    if jobs is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, MAX_JOBS)
    return parse_whole(jobs, "number of jobs", least=1, most=MAX_JOBS)


def ordered_map(
    function: Callable[[T], R], items: Iterable[T], jobs: int | None = None, ahead: int = 4
) -> Generator[R, None, None]:
    """``map(function, items)`` on up to ``jobs`` processes, reading at most ``ahead`` items ahead for each.

    ``function`` must be importable, or a ``partial`` of one that is; it is sent to each worker once. An exception
    is raised in its item's turn. One job, or one item, runs in this process. Closing the generator ends the workers,
    so wrap it in ``contextlib.closing`` unless it is read to its end.
    """
    remaining = iter(items)
    # Looking at the first few tells whether there is an item for every job.
    first = list(islice(remaining, job_count(jobs)))
    if len(first) <= 1:
        yield from map(function, chain(first, remaining))
        return
    from etchlink.base.pool import pooled_map

    yield from pooled_map(function, chain(first, remaining), len(first), ahead)
