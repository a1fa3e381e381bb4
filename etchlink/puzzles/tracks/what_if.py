"""The expert rule: suppose one thing, and follow the easy rules for a few steps to a fault."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from etchlink.puzzles.deduction import Finding, without_idle_steps
from etchlink.puzzles.model import Mark, Sketch, Words
from etchlink.puzzles.tracks.basics import LINE_COUNT, ONE_TRACK, TWO_WAYS, Basic
from etchlink.puzzles.tracks.position import TRACK, UNKNOWN, Position
from etchlink.puzzles.tracks.wording import HEADING

MAX_CHAIN = 8

Chain = list[tuple[Basic, int]]
"""Easy rules, each with the place where it was used."""


class Guess(NamedTuple):
    spot: int
    claim: Literal["link", "track", "empty"]
    side: int = 0

    def mark(self, position: Position, true: bool) -> Mark:
        """Mark the claim as true, or as false."""
        if self.claim == "link":
            return (position.link if true else position.cut)(self.spot, self.side)
        return (position.fill if true == (self.claim == "track") else position.empty)(self.spot)


def what_if(position: Position) -> Finding | None:
    """The easy rules hold in every answer, so a guess from which they reach a fault holds in none.

    Most refutations lead nowhere, so this takes the one after which the easy rules get farthest.
    """
    refuted = []
    for guess in _guesses(position):
        if not position.trials_left:
            break
        position.trials_left -= 1
        chain, fails = _follow(position, guess, True)
        if fails:
            gain = len(_follow(position, guess, False)[0])
            refuted.append((gain, guess, chain))
            if gain == MAX_CHAIN:
                break
    if not refuted:
        return None
    _, guess, chain = max(refuted, key=lambda found: (found[0], -len(found[2])))
    return _refuted(position, guess, chain)


def _guesses(position: Position) -> Iterator[Guess]:
    """Where the known track goes next comes first, as it does for a person."""
    state, spots = position.state, position.grid.spots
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


def _refuted(position: Position, guess: Guess, chain: Chain) -> Finding:
    """Mark a guess as false, since ``chain`` leads from it to a fault."""
    before, name = position.copy(), position.grid.name(guess.spot)
    if guess.claim == "link":
        heading = HEADING[guess.side]
        supposed, shown = f"the track at {name} goes {heading}", f"{name} does not lead {heading}"
    else:
        facts = f"{name} holds track", f"{name} is empty"
        supposed, shown = facts if guess.claim == "track" else facts[::-1]

    def replay(steps: Chain) -> tuple[Words | None, list[Finding]]:
        """The fault, if there is one, and the guess with the steps that follow it."""
        trial = before.copy()
        findings: list[Finding] = [([guess.mark(trial, True)], lambda: f"Suppose that {supposed}.")]
        findings += filter(None, (rule.at(trial, place) for rule, place in steps if not trial.fault))
        return trial.fault, findings

    def shortest() -> tuple[Words | None, list[Finding]]:
        return replay(without_idle_steps(chain, lambda steps: replay(steps)[0]))

    def words() -> str:
        fault, findings = shortest()
        assert fault
        return f"{' '.join(finding[1]() for finding in findings)} But then {fault()}. So {shown}."

    def sketch() -> Sketch:
        """The track that the guess leads to: its links, and a ring for each cell whose piece stays unknown."""
        marks = [mark for finding in shortest()[1] for mark in finding[0]]
        return [[cell, to] if to else [cell] for cell, to, on in marks if on]

    return [guess.mark(position, False)], words, sketch
