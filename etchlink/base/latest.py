"""A cache for work whose inputs can be compared, but not hashed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """The last few results, each under a key that holds all that it depends on."""

    def __init__(self, count: int) -> None:
        self._results: deque[tuple[object, T]] = deque(maxlen=count)

    def get(self, key: object, make: Callable[[], T]) -> T:
        """The result that is kept under ``key``, or else the result of ``make()``, which is then kept."""
        for known, result in tuple(self._results):
            if known == key:
                return result
        result = make()
        self._results.append((key, result))
        return result
