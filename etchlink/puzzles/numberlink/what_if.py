"""The hard and expert deductions: guess one link, and follow easy steps until a cell is stuck."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from etchlink.puzzles.deduction import Finding, without_idle_steps
from etchlink.puzzles.model import Sketch
from etchlink.puzzles.numberlink import wording
from etchlink.puzzles.numberlink.exits import force
from etchlink.puzzles.numberlink.position import NUMBERS, PLAIN, Forced, Position

SHORT_CHAIN, LONG_CHAIN = 2, 12
"""The forced steps that may follow the guess."""
MOST_WORK = 600_000_000
"""Guesses times the size of the grid, since each copies the position. Past this the what-ifs give up."""


def what_if(limit: int, position: Position) -> Finding | None:
    """Find a guess at one link that leaves a cell stuck within ``limit`` forced steps, and settle it the other way."""
    grid, fruitless = position.grid, position.fruitless
    # A guess can end otherwise than before only if something that it looked at has changed.
    for guess, (seen, _) in list(fruitless.items()):
        if seen & position.changed:
            del fruitless[guess]
    position.changed = 0
    for link, spot, other, on in _guesses(position):
        _, steps_tried = fruitless.get((link, on), (0, 0))
        if steps_tried >= limit:
            continue
        if position.what_ifs * grid.size > MOST_WORK:
            return None
        position.what_ifs += 1
        trial = _guess(position, spot, other, on)
        moves = _follow(trial, trial.forced[PLAIN], limit)
        if trial.stuck:
            return _refuted(position, spot, other, on, [move.spot for move in moves])
        # A chain that ended before its limit would end there under any limit.
        steps_tried = limit if len(moves) == limit else LONG_CHAIN
        fruitless[link, on] = trial.changed | grid.beside(trial.changed), steps_tried
    return None


def _guesses(position: Position) -> Iterator[tuple[int, int, int, bool]]:
    """Yield the guesses that a person would think of, each as a link, its two spots and whether it is drawn.

    They are that a tip goes on by some link, or that an empty cell with three open sides does without one.
    """
    need, room = position.need, position.room
    for link, spot, other in position.grid.links:
        if position.state[link] is not None:
            continue
        if need[spot] == 1:
            yield link, spot, other, True
        elif need[other] == 1:
            yield link, other, spot, True
        if position.covers and (2, 3) in ((need[spot], room[spot]), (need[other], room[other])):
            yield link, spot, other, False


def _guess(position: Position, spot: int, other: int, on: bool) -> Position:
    """Make a copy of the position, with one link drawn or ruled out."""
    trial = position.trial()
    trial.settle(spot, other, on)
    return trial


def _follow(trial: Position, spots: Iterable[int], limit: int) -> list[Forced]:
    """Draw the links of each of ``spots`` that is forced when its turn comes, and return those moves.

    It stops after ``limit`` moves, or once a cell is stuck. ``spots`` may grow on the way.
    """
    moves: list[Forced] = []
    for spot in spots:
        if trial.stuck or len(moves) == limit:
            break
        if trial.need[spot] and spot in trial.forced[PLAIN]:
            moves.append(force(trial, spot, trial.shut(spot), NUMBERS))
    return moves


def _refuted(position: Position, spot: int, other: int, on: bool, chain: list[int]) -> Finding:
    """Settle a link the other way, since guessing ``on`` forced the spots of ``chain`` and left one stuck."""
    before, name = position.trial(), position.grid.name

    def replay(spots: list[int]) -> tuple[Position, list[Forced]]:
        """Make the guess on a copy and follow it through ``spots``; return that copy and the moves."""
        trial = _guess(before, spot, other, on)
        return trial, _follow(trial, spots, len(spots))

    def shortest() -> tuple[Position, list[Forced]]:
        """Replay only those spots of the chain that are needed to get stuck."""
        return replay(without_idle_steps(chain, lambda spots: replay(spots)[0].stuck))

    def words() -> str:
        consequences = wording.consequences(*shortest())
        if on:
            tip, way = wording.tip_name(before, before.pair[spot], spot), wording.heading(other - spot)
            return f"Suppose {tip} went {way}. {consequences} So {tip} cannot go {way}."
        link = f"{name(spot)} to {name(other)}"
        return f"Suppose no path joined {link}. {consequences} So a path joins {link}."

    def sketch() -> Sketch:
        _, moves = shortest()
        runs = [[spot, other]] if on else []
        runs += [[move.spot, *run] for move in moves for run in move.runs]
        return [list(map(position.grid.cell, run)) for run in runs]

    return [position.settle(spot, other, not on)], words, sketch
