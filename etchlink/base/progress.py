"""How long work tells its caller how far it has got."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import TypeVar

T = TypeVar("T")

Advance = Callable[[], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]
"""Given a label and a total, it yields the function to call after each item."""


def unwatched(label: str, total: int) -> AbstractContextManager[Advance]:
    """The ``Progress`` that shows nothing."""
    return nullcontext(lambda: None)


def counting(items: Iterable[T], advance: Advance) -> Iterator[T]:
    """Yield the items, and call ``advance`` once the reader has finished with each."""
    for item in items:
        yield item
        advance()


@contextmanager
def by_share(progress: Progress, label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that is told what share of the work is done, from 0 to 1, and shows that as a percentage.

    The bar appears with the first report, so quick work that makes none shows no bar.
    """
    with ExitStack() as stack:
        advance: Advance | None = None
        percent = 0

        def report(share: float) -> None:
            nonlocal advance, percent
            advance = advance or stack.enter_context(progress(label, 100))
            while percent < min(100 * share, 100):
                advance()
                percent += 1

        yield report
