"""The expert rule: suppose one thing, and follow the easy rules for a few steps to a fault."""

from __future__ import annotations

from collections.abc import Iterator

from etchlink.puzzles.deduction import Finding, without_idle_steps, worded
from etchlink.puzzles.model import Sketch
from etchlink.puzzles.tracks.basics import LINE_COUNT, ONE_TRACK, TWO_WAYS, Basic
from etchlink.puzzles.tracks.position import CELL_ITSELF, TRACK, UNKNOWN, Position
from etchlink.puzzles.tracks.wording import HEADING

MAX_CHAIN = 8

Guess = tuple[int, int, bool]
"""A spot, one of its sides or ``CELL_ITSELF``, and whether track is there: what ``Position.settle`` takes."""
Chain = list[tuple[Basic, int]]
"""Easy rules, each with the place where it was used."""


def what_if(position: Position) -> Finding | None:
    """The easy rules hold in every answer, so a guess from which they reach a fault holds in none.

    Most refutations lead nowhere, so this takes the one after which the easy rules get farthest.
    """
    refuted = []
    for guess in _guesses(position):
        if not position.trials_left:
            break
        position.trials_left -= 1
        chain, fault = _follow(position, *guess)
        if fault:
            spot, side, on = guess
            gained, _ = _follow(position, spot, side, not on)
            merit = len(gained), -len(chain)  # Of two that gain as much, the one that is quicker to explain.
            refuted.append((merit, guess, chain))
            if len(gained) == MAX_CHAIN:
                break
    if not refuted:
        return None
    _, guess, chain = max(refuted, key=lambda found: found[0])
    return _refuted(position, *guess, chain)


def _guesses(position: Position) -> Iterator[Guess]:
    """Yield all that is worth supposing. Where the known track goes next comes first, as it does for a person."""
    for spot in position.grid.spots:
        if position.state[spot] == TRACK:
            for side in position.open_sides(spot):
                yield spot, side, True
    for spot in position.grid.spots:
        if position.state[spot] == UNKNOWN:
            yield spot, CELL_ITSELF, True
            yield spot, CELL_ITSELF, False


def _follow(position: Position, spot: int, side: int, on: bool) -> tuple[Chain, str]:
    """Make a guess on a copy, and return the first few easy steps after it, and the fault they end in, if any."""
    trial = position.copy()
    trial.settle(spot, side, on)
    chain: Chain = []
    while len(chain) < MAX_CHAIN:
        for rule in (LINE_COUNT, ONE_TRACK, TWO_WAYS):
            if found := rule.advance(trial):
                place, _ = found
                chain.append((rule, place))
                break
        else:
            break
    return chain, trial.fault


def _refuted(position: Position, spot: int, side: int, on: bool, chain: Chain) -> Finding:
    """Settle a guess the other way, since ``chain`` leads from it to a fault."""
    before, name = position.copy(), position.grid.name(spot)
    if side != CELL_ITSELF:
        supposed, shown = f"the track at {name} goes {HEADING[side]}", f"{name} does not lead {HEADING[side]}"
    else:
        facts = f"{name} holds track", f"{name} is empty"
        supposed, shown = facts if on else reversed(facts)

    def replay(steps: Chain) -> tuple[str, list[Finding]]:
        """Make the guess and then ``steps`` on a copy; return the fault, if there is one, and all their findings."""
        trial = before.copy()
        findings: list[Finding] = [([trial.settle(spot, side, on)], f"Suppose that {supposed}.")]
        findings += filter(None, (rule.at(trial, place) for rule, place in steps if not trial.fault))
        return trial.fault, findings

    def shortest() -> tuple[str, list[Finding]]:
        """Replay only those steps of the chain that the fault needs."""
        return replay(without_idle_steps(chain, lambda steps: replay(steps)[0]))

    def words() -> str:
        fault, findings = shortest()
        return f"{' '.join(worded(reason) for _, reason, *_ in findings)} But then {fault}. So {shown}."

    def sketch() -> Sketch:
        """The track that the guess leads to: its links, and a ring for each cell whose piece stays unknown."""
        _, findings = shortest()
        return [[cell, to] if to else [cell] for marks, *_ in findings for cell, to, is_on in marks if is_on]

    return [position.settle(spot, side, not on)], words, sketch
