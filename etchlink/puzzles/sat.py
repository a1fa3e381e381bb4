"""A SAT search that Ctrl-C and `kill` can end, and word of how far a proof has come.

Left alone, PySAT takes over Ctrl-C and raises an error of its own, and no other signal is handled until it returns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

_BRIEF_CELLS = 144
"""A board this small is decided in moments, so a signal can wait, and generators are spared a thread a proof."""

Progress = Callable[[float], object]
_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(progress: Progress | None) -> Iterator[None]:
    """Send the reports of proofs in this block to ``progress``. As an argument it would defeat their caches."""
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)


def report(share: float) -> None:
    """Say what share of its step budget a proof has spent."""
    if progress := _progress.get():
        progress(share)


def search(solver: Any, cells: int) -> bool | None:
    """Run the solver within its budget: whether there is a model, or ``None`` if the budget ran out.

    For a board with many ``cells`` it runs on a thread, so that this one can still hear a signal and stop it.
    """
    solve: Callable[[], bool | None] = partial(solver.solve_limited, expect_interrupt=True)
    if cells <= _BRIEF_CELLS:
        return solve()
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(solve).result()
        except BaseException:
            solver.interrupt()
            raise
