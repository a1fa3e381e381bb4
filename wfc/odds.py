"""Weights, which are all that the solver asks of its caller, and the entropy that follows from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from wfc.problem import bits


@dataclass(frozen=True, eq=False)
class LargeTile:
    states: Mapping[int, int]
    """The state of each of its cells."""


class Offer(NamedTuple):
    """A large tile that a cell may become."""

    weight: float
    place: Callable[[int], LargeTile | None]
    """Given the cell, the large tile as it would lie there; or ``None`` if it has no room."""


Option = int | Offer
"""A state, or a large tile."""


class Odds:
    """What each option weighs. Many cells may share one ``Odds``, so it remembers what it has worked out."""

    def __init__(self, weights: Sequence[float], offers: Iterable[Offer] = ()) -> None:
        """``weights`` has one number for each state."""
        self.weights, self.offers = weights, tuple(offers)
        self._offered = math.fsum(offer.weight for offer in self.offers)
        self._offered_logs = math.fsum(offer.weight * math.log2(offer.weight) for offer in self.offers)
        self._states: dict[int, dict[int, float]] = {}
        self._entropies: dict[int, float] = {}

    def options(self, domain: int) -> tuple[list[Option], list[float]]:
        """The options of a cell with that domain, and their weights."""
        states = self._weighed(domain)
        return [*states, *self.offers], [*states.values(), *(offer.weight for offer in self.offers)]

    def entropy(self, domain: int) -> float:
        """The Shannon entropy of a cell with that domain. It is rounded, so that every processor ranks cells alike."""
        if domain not in self._entropies:
            weights = self._weighed(domain).values()
            total = math.fsum(weights) + self._offered
            logs = math.fsum(weight * math.log2(weight) for weight in weights) + self._offered_logs
            self._entropies[domain] = round(math.log2(total) - logs / total, 6)
        return self._entropies[domain]

    def _weighed(self, domain: int) -> dict[int, float]:
        """The states that weigh anything. If none does, then all are equally likely."""
        if domain not in self._states:
            weighed = {state: self.weights[state] for state in bits(domain) if self.weights[state]}
            self._states[domain] = weighed or dict.fromkeys(bits(domain), 1.0)
        return self._states[domain]


class Weights(Protocol):
    """Gives each open cell its odds, which may depend on all that is decided."""

    def odds(self, cell: int) -> Odds: ...

    def learn(self, domains: Sequence[int], decided: Sequence[int], laid: LargeTile | None) -> Iterable[int]:
        """Take in the cells that a step decided, and any large tile that it laid. Returns the cells with new odds."""


class FixedWeights:
    """The same odds everywhere and always: plain wave function collapse."""

    def __init__(self, weights: Sequence[float]) -> None:
        self._odds = Odds(weights)

    def odds(self, cell: int) -> Odds:
        return self._odds

    def learn(self, domains: Sequence[int], decided: Sequence[int], laid: LargeTile | None) -> Iterable[int]:
        return ()
