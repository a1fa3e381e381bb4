"""Phrases for the sentences that explain steps, and the sentences of forced moves."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, pairwise

from etchlink.errors import listed
from etchlink.puzzles.model import Sketch
from etchlink.puzzles.numberlink.position import (
    LOOP,
    NO_PAIR,
    NUMBERS,
    RULED_OUT,
    TOUCH,
    Forced,
    Position,
    Reason,
    Shut,
    least_obvious,
)

_CLASHES = {NUMBERS: "join different numbers", LOOP: "close a loop", TOUCH: "make it touch itself"}


def forced_step(position: Position, move: Forced) -> str:
    """Explain a forced move: why its cell has no choice, and where each path then has to run."""
    # A number beside a cell that has none looks like a way out, until one sees that it has its line.
    told = {move.spot + step for step, _ in move.shut}.union(move.exits)
    used_numbers = [
        used_up(position, move.spot, other - move.spot)
        for other in position.grid.neighbours[move.spot]
        if move.pair == NO_PAIR and position.clues >> other & 1 and other not in told
    ]
    words = f"{_move(position, move, used_numbers)}."
    for run in move.runs:
        if len(run) > 1:
            start = position.grid.name(run[0]) if move.was_empty else "the next cell"
            words += f" From {start} it can only run on {_run(position, run)}{_other_ways(position, move, run)}."
    return words


def consequences(trial: Position, chain: list[Forced]) -> str:
    """Word the moves that follow from a what-if's guess, and the cell that they leave stuck."""
    words = ""
    for move in chain:
        runs = [_run(trial, [move.spot, *run] if move.was_empty else run) for run in move.runs if len(run) > 1]
        words += f"Then {_move(trial, move)}"
        words += f", and must run on {'; and '.join(runs)}. " if runs else ". "
    stuck = trial.stuck
    aside = closed_sides(trial, trial.shut(stuck))
    if trial.need[stuck] == 1:
        return f"{words}Now {tip_name(trial, trial.pair[stuck], stuck)} has no way on{aside}."
    sides = "only one" if trial.room[stuck] else "no"
    return f"{words}Now {trial.grid.name(stuck)} has {sides} open side{aside}, and no path can use it."


def _move(position: Position, move: Forced, more: Iterable[str] = ()) -> str:
    """Say which links a forced cell must take, and why. ``more`` are further clauses on its other sides."""
    spot, aside = move.spot, closed_sides(position, move.shut, more)
    if move.was_empty:
        sides = listed([side(other - spot) for other in move.exits])
        return f"{position.grid.name(spot)} has only its {sides} sides open{aside}, so a path uses both"
    [other] = move.exits
    tip, way = tip_name(position, move.pair, spot), heading(other - spot)
    if any(reason == Reason(TOUCH, spot, other) for _, reason in move.shut):
        return f"{tip} goes {way} to finish its path, which would otherwise touch itself"
    return f"{tip} can only go {way}{aside}"


def _run(position: Position, run: list[int]) -> str:
    """Word the course of a run, as in ``down and right to row 4, column 5``."""
    legs = [way for way, _ in groupby(heading(after - before) for before, after in pairwise(run))]
    return f"{listed(legs)} to {position.grid.name(run[-1])}"


def _other_ways(position: Position, move: Forced, run: list[int]) -> str:
    """Word what keeps a run on its course, as in ``, as other ways would close a loop``; empty if only walls do.

    Reasons less obvious than the step's own are left out, as the run did not need them.
    """
    reasons = (position.state[link] for spot in run[:-1] for _, link in position.grid.sides[spot])
    kinds = {reason.kind for reason in reasons if reason}
    clashes = [words for kind, words in _CLASHES.items() if kind in kinds and kind <= least_obvious(move.shut)]
    return f", as other ways would {listed(clashes, 'or')}" if clashes else ""


def closed_sides(position: Position, shut: Shut, more: Iterable[str] = ()) -> str:
    """Word a cell's closed sides as an aside, such as `` (up or left would join 2 to 5)``; empty if it has none.

    ``more`` are clauses to put first.
    """
    ways_by_clash: dict[str, list[str]] = {}
    for step, reason in shut:
        ways_by_clash.setdefault(clash(position, reason), []).append(heading(step))
    clauses = [*more, *(f"{listed(ways, 'or')} {words}" for words, ways in ways_by_clash.items())]
    return f" ({'; '.join(clauses)})" if clauses else ""


def clash(position: Position, reason: Reason) -> str:
    """Word why a link is closed, to follow its direction: "would close a loop"."""
    if reason is RULED_OUT:
        return "is ruled out"
    if reason.kind == NUMBERS:
        return f"would join {position.labels[reason.first]} to {position.labels[reason.second]}"
    if reason.kind == LOOP:
        return "would close a loop"
    (row, column), (next_row, _) = map(position.grid.cell, sorted((reason.first, reason.second)))
    if row == next_row:
        return f"would make a path touch itself in row {row + 1}, columns {column + 1} and {column + 2}"
    return f"would make a path touch itself in column {column + 1}, rows {row + 1} and {row + 2}"


def used_up(position: Position, spot: int, step: int) -> str:
    """Say why the full cell one ``step`` from ``spot`` is no way out."""
    where = {"up": "above", "down": "below"}.get(heading(step), f"on the {heading(step)}")
    if position.clues >> (spot + step) & 1:
        return f"the {position.labels[position.pair[spot + step]]} {where} already has its line"
    return f"a line already runs through the cell {where}"


def ways_out(position: Position, spot: int, steps: Iterable[int]) -> Sketch:
    """Sketch a line from ``spot`` by each of ``steps``, to show the ways out that would break a rule."""
    return [[position.grid.cell(spot), position.grid.cell(spot + step)] for step in steps]


def cannot_go(position: Position, head: int, others: list[int]) -> str:
    """Say that a head cannot go to these neighbours, as in "the 3 at row 1, column 2 cannot go left or down"."""
    return f"{head_name(position, head)} cannot go {listed([heading(other - head) for other in others], 'or')}"


def head_name(position: Position, head: int) -> str:
    """Name a head: a printed clue, or the tip of a path that was drawn from one."""
    label = position.labels[position.pair[head]]
    return f"the {label if position.clues >> head & 1 else f'tip of path {label}'} at {position.grid.name(head)}"


def tip_name(position: Position, pair: int, tip: int) -> str:
    """Name a tip: as a head, or as a loose end if it had no ``pair`` at the time of the step."""
    return f"the loose end at {position.grid.name(tip)}" if pair == NO_PAIR else head_name(position, tip)


def heading(step: int) -> str:
    """Name the direction of a step: left, right, up or down."""
    return {-1: "left", 1: "right"}.get(step, "up" if step < 0 else "down")


def side(step: int) -> str:
    """Name the side of a cell that a step crosses: left, right, top or bottom."""
    return {-1: "left", 1: "right"}.get(step, "top" if step < 0 else "bottom")
