"""A SAT search that Ctrl-C and `kill` can end.

Left alone, PySAT takes over Ctrl-C and raises an error of its own, and no other signal is handled until it returns.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

_BRIEF_CELLS = 144
"""A board this small is decided in moments, so a signal can wait, and generators are spared a thread a proof."""


def search(solver: Any, cells: int) -> bool | None:
    """``solver.solve_limited()``, for a board of so many cells: whether there is a model, or ``None`` past budget."""
    solve: Callable[[], bool | None] = partial(solver.solve_limited, expect_interrupt=True)
    if cells <= _BRIEF_CELLS:
        return solve()
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(solve).result()
        except BaseException:
            solver.interrupt()
            raise
