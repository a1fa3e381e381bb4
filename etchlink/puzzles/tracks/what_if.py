"""The expert rule: suppose one thing, and follow the easy rules for a few steps to a fault."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.model import Mark, Sketch, Sketched
from etchlink.puzzles.tracks.basics import LINE_COUNT, ONE_TRACK, TWO_WAYS, Basic
from etchlink.puzzles.tracks.position import TRACK, UNKNOWN, Position
from etchlink.puzzles.tracks.words import HEADING

MAX_CHAIN = 8

Chain = list[tuple[Basic, int]]
"""Easy rules, each with the place where it was used."""


class Guess(NamedTuple):
    spot: int
    claim: Literal["link", "track", "empty"]
    side: int = 0

    def mark(self, position: Position, true: bool) -> Mark:
        if self.claim == "link":
            return (position.link if true else position.cut)(self.spot, self.side)
        return (position.fill if true == (self.claim == "track") else position.empty)(self.spot)


def what_if(position: Position) -> Finding | None:
    """The easy rules hold in every answer, so a guess from which they reach a fault holds in none.

    Most refutations lead nowhere, so this takes the one after which the easy rules get farthest.
    """
    best: tuple[int, Guess, Chain] | None = None
    for guess in _guesses(position):
        if not position.trials_left:
            break
        position.trials_left -= 1
        chain, refuted = _follow(position, guess, True)
        if refuted:
            gain = len(_follow(position, guess, False)[0])
            if best is None or (gain, -len(chain)) > (best[0], -len(best[2])):
                best = gain, guess, chain
            if gain == MAX_CHAIN:
                break
    if best is None:
        return None
    _, guess, chain = best
    tried = position.copy(), guess, chain
    return (guess.mark(position, False),), Sketched(partial(_explain, *tried), partial(_sketch, *tried))


def _guesses(position: Position) -> Iterator[Guess]:
    """Where the known track goes next comes first, as it does for a person."""
    state, spots = position.state, position.layout.spots
    for spot in spots:
        if state[spot] == TRACK:
            for side in position.open_sides(spot):
                yield Guess(spot, "link", side)
    for spot in spots:
        if state[spot] == UNKNOWN:
            yield Guess(spot, "track")
            yield Guess(spot, "empty")


def _follow(position: Position, guess: Guess, true: bool) -> tuple[Chain, bool]:
    """The first few easy steps after a guess, and whether they end in a fault."""
    trial = position.copy()
    guess.mark(trial, true)
    chain: Chain = []
    while len(chain) < MAX_CHAIN:
        for rule in (LINE_COUNT, ONE_TRACK, TWO_WAYS):
            if found := rule.advance(trial):
                chain.append((rule, found[0]))
                break
        else:
            break
    return chain, trial.fault is not None


def _replay(before: Position, guess: Guess, chain: Chain) -> list[str]:
    """The sentences of a chain with its fault last, or nothing if it reaches no fault."""
    trial = before.copy()
    guess.mark(trial, True)
    findings = [rule.at(trial, place) for rule, place in chain if not trial.fault]
    if not trial.fault:
        return []
    return [*(finding[1]() for finding in findings if finding), f"But then {trial.fault()}."]


def _needed(before: Position, guess: Guess, chain: Chain) -> Chain:
    """The chain without the steps that its fault does not rest on."""
    for index in reversed(range(len(chain))):
        shorter = chain[:index] + chain[index + 1 :]
        if _replay(before, guess, shorter):
            chain = shorter
    return chain


def _sketch(before: Position, guess: Guess, chain: Chain) -> Sketch:
    """The track that the guess leads to: its links, and a ring for each cell whose piece stays unknown."""
    trial = before.copy()
    marks = [guess.mark(trial, True)]
    for rule, place in _needed(before, guess, chain):
        if not trial.fault and (finding := rule.at(trial, place)):
            marks += finding[0]
    return [[cell, to] if to else [cell] for cell, to, on in marks if on]


def _explain(before: Position, guess: Guess, chain: Chain) -> str:
    name = before.layout.name(guess.spot)
    if guess.claim == "link":
        heading = HEADING[guess.side]
        supposed, shown = f"the track at {name} goes {heading}", f"{name} does not lead {heading}"
    elif guess.claim == "track":
        supposed, shown = f"{name} holds track", f"{name} is empty"
    else:
        supposed, shown = f"{name} is empty", f"{name} holds track"
    return " ".join(
        [f"Suppose that {supposed}.", *_replay(before, guess, _needed(before, guess, chain)), f"So {shown}."]
    )
