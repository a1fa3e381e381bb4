"""The sentences that explain steps. They are worded late, so they are handed all that may have changed since."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from etchlink.errors import counted, listed
from etchlink.puzzles.model import Sketch, cell_name
from etchlink.puzzles.numberlink.grid import first_spot
from etchlink.puzzles.numberlink.position import (
    DRAWN,
    FULL,
    LOOP,
    NO_PAIR,
    NUMBERS,
    PLAIN,
    RULED_OUT,
    TOUCH,
    Move,
    Position,
    Reason,
    Shut,
)

CLASHES = {NUMBERS: "join different numbers", LOOP: "close a loop", TOUCH: "make it touch itself"}


class Misfit(NamedTuple):
    """A turn cannot repeat at ``spot``, because of the link one ``step`` from it."""

    turn: tuple[int, int]
    spot: int
    step: int
    reason: Reason | None
    """That the link is drawn, or why it is closed; ``None`` where no cell lies that way."""


def forced_step(position: Position, move: Move) -> str:
    runs = [
        f"from {_place(position, run[0]) if move.was_empty else 'the next cell'} it can only run on "
        f"{_run(position, run)}{_other_ways(position, move, run)}"
        for run in move.runs
        if len(run) > 1
    ]
    return " ".join(map(_sentence, [_move(position, move, _used_numbers(position, move)), *runs]))


def shut_ways(position: Position, spot: int, shut: Shut) -> Sketch:
    """Each way out of the cell that would break a rule."""
    return [[position.grid.cell(spot), position.grid.cell(spot + step)] for step, _ in shut]


def dead_end(position: Position, spot: int, other: int, shut: Shut) -> str:
    return _sentence(
        f"{_place(position, spot)} has only its {_side(other - spot)} side open{_shut(position, shut)}, "
        "so no path can use it"
    )


def corner(position: Position, spot: int, shut: Shut, misfits: Sequence[Misfit], step: int, on: bool) -> str:
    place = _place(position, spot)
    sentences = [
        f"a turn {'there' if number else f'at {place}'} that joins {listed([_side(part) for part in misfit.turn])} "
        f"would repeat diagonally to {_place(position, misfit.spot)}. But {_fault(position, misfit)}"
        for number, misfit in enumerate(misfits)
    ]
    verdict = f"so the path through {place} {'must' if on else 'cannot'} go {_heading(step)}"
    return " ".join(map(_sentence, [*sentences, verdict + _shut(position, shut)]))


def repeated_turns(position: Position, spot: int, misfits: Sequence[Misfit]) -> Sketch:
    """Each turn of the diagonals that fail, from one side of its cell to the other."""
    lines = []
    for turn, last, *_ in misfits:
        right, down = (step / abs(step) for step in sorted(turn, key=abs))
        for row, column in map(position.grid.cell, range(spot, last + sum(turn), sum(turn))):
            lines.append([(row + down / 2, column), (row, column), (row, column + right / 2)])
    return lines


def stranded_cell(position: Position, spot: int, shut: Shut, exits: tuple[int, int, int], reason: Reason) -> str:
    one, other, third = (neighbour - spot for neighbour in exits)
    return _sentence(
        f"{_place(position, spot)} needs two of its three open sides{_shut(position, shut)}, and using both "
        f"{_side(one)} and {_side(other)} {_clash(position, reason)}, so its path goes {_heading(third)}"
    )


def cut_off(position: Position, pair: int, head: int, mate: int, lost: Sequence[int]) -> str:
    return _sentence(
        f"{_tip(position, pair, head)} cannot go {_headings(head, lost, 'or')}: it could not then reach "
        f"{_other_end(position, pair, mate)}{_untouched(position)}"
    )


def corridor(position: Position, pair: int, head: int, mate: int, gate: int, others: Sequence[tuple[int, int]]) -> str:
    barred = [f"{_tip(position, number, tip)} cannot go {_heading(gate - tip)}" for number, tip in others]
    return _sentence(
        f"{_tip(position, pair, head)} can reach {_other_end(position, pair, mate)}{_untouched(position)} "
        f"only through {_place(position, gate)}, so {listed(barred)}"
    )


def pocket(position: Position, pair: int, head: int, area: int, elsewhere: Sequence[int]) -> str:
    return _sentence(
        f"only path {position.labels[pair]} can fill the pocket of {counted(area.bit_count(), 'cell')} at "
        f"{_place(position, first_spot(area))}, so {_tip(position, pair, head)} cannot go "
        f"{_headings(head, elsewhere, 'or')}"
    )


def what_if(trial: Position, pair: int, spot: int, other: int, on: bool, chain: Sequence[Move]) -> str:
    if on:
        guess = f"{_tip(trial, pair, spot)} went {_heading(other - spot)}"
        verdict = f"{_tip(trial, pair, spot)} cannot go {_heading(other - spot)}"
    else:
        guess = f"no path joined {_place(trial, spot)} to {_place(trial, other)}"
        verdict = f"a path joins {_place(trial, spot)} to {_place(trial, other)}"
    stuck, shut = trial.stuck, _shut(trial, trial.shut(trial.stuck))
    if trial.need[stuck] == 1:
        failure = f"{_tip(trial, trial.pair[stuck], stuck)} has no way on{shut}"
    else:
        sides = "only one" if trial.room[stuck] else "no"
        failure = f"{_place(trial, stuck)} has {sides} open side{shut}, and no path can use it"
    steps = []
    for move in chain:
        runs = [_run(trial, [move.spot] * move.was_empty + run) for run in move.runs if len(run) > 1]
        steps.append(f"then {_move(trial, move)}" + f", and must run on {'; and '.join(runs)}" * bool(runs))
    return " ".join(map(_sentence, [f"suppose {guess}", *steps, f"now {failure}", f"so {verdict}"]))


def _move(position: Position, move: Move, more: Sequence[str] = ()) -> str:
    spot, shut = move.spot, _shut(position, move.shut, more)
    if move.was_empty:
        sides = listed([_side(other - spot) for other in move.exits])
        return f"{_place(position, spot)} has only its {sides} sides open{shut}, so a path uses both"
    [other] = move.exits
    subject, heading = _tip(position, move.pair, spot), _heading(other - spot)
    if any(reason == Reason(TOUCH, spot, other) for _, reason in move.shut):
        return f"{subject} goes {heading} to finish its path, which would otherwise touch itself"
    return f"{subject} can only go {heading}{shut}"


def _used_numbers(position: Position, move: Move) -> list[str]:
    """A number beside a cell that has none looks like a way out, until one sees that it has its line."""
    told = {move.spot + step for step, _ in move.shut}.union(move.exits)
    return [
        _used_up(position, move.spot, other - move.spot)
        for other in position.grid.neighbours[move.spot]
        if move.pair == NO_PAIR and position.clues >> other & 1 and other not in told
    ]


def _used_up(position: Position, spot: int, step: int) -> str:
    where = {"up": "above", "down": "below"}.get(_heading(step), f"on the {_heading(step)}")
    if position.clues >> spot + step & 1:
        return f"the {position.labels[position.pair[spot + step]]} {where} already has its line"
    return f"a line already runs through the cell {where}"


def _other_ways(position: Position, move: Move, run: Sequence[int]) -> str:
    """What keeps a run on its course. A reason less obvious than the step's own was not needed."""
    most = max((reason.kind for _, reason in move.shut), default=PLAIN)
    reasons = (position.state[link] for spot in run[:-1] for _, link in position.grid.sides[spot])
    kinds = sorted({reason.kind for reason in reasons if reason and PLAIN < reason.kind <= most})
    return f", as other ways would {listed([CLASHES[kind] for kind in kinds], 'or')}" if kinds else ""


def _run(position: Position, run: Sequence[int]) -> str:
    """As in ``down and right to row 4, column 5``."""
    steps = [after - before for before, after in pairwise(run)]
    legs = [_heading(step) for index, step in enumerate(steps) if index == 0 or step != steps[index - 1]]
    return f"{listed(legs)} to {_place(position, run[-1])}"


def _shut(position: Position, shut: Shut, more: Sequence[str] = ()) -> str:
    """An aside such as `` (up or left would join 2 to 5)``."""
    headings: dict[str, list[str]] = {}
    for step, reason in shut:
        headings.setdefault(_clash(position, reason), []).append(_heading(step))
    clauses = [*more, *(f"{listed(ways, 'or')} {clash}" for clash, ways in headings.items())]
    return f" ({'; '.join(clauses)})" if clauses else ""


def _fault(position: Position, misfit: Misfit) -> str:
    heading = _heading(misfit.step)
    if misfit.reason is DRAWN:
        return f"that cell already has a line going {heading}"
    if misfit.reason is None:
        return f"that cell has no way {heading}"
    if misfit.reason is FULL:
        return f"that cell cannot go {heading}: {_used_up(position, misfit.spot, misfit.step)}"
    return f"going {heading} from that cell {_clash(position, misfit.reason)}"


def _clash(position: Position, reason: Reason) -> str:
    if reason is RULED_OUT:
        return "is ruled out"
    if reason.kind == NUMBERS:
        return f"would join {position.labels[reason.first]} to {position.labels[reason.second]}"
    if reason.kind == LOOP:
        return "would close a loop"
    first, second = sorted((reason.first, reason.second))
    (row, column), (next_row, next_column) = position.grid.cell(first), position.grid.cell(second)
    if row == next_row:
        return f"would make a path touch itself in row {row + 1}, columns {column + 1} and {next_column + 1}"
    return f"would make a path touch itself in column {column + 1}, rows {row + 1} and {next_row + 1}"


def _untouched(position: Position) -> str:
    return " without touching itself" if position.no_touching else ""


def _tip(position: Position, pair: int, spot: int) -> str:
    """A printed clue, the tip of a path drawn from one, or the tip of a line that has no number yet."""
    if pair == NO_PAIR:
        return f"the loose end at {_place(position, spot)}"
    name = position.labels[pair] if position.clues >> spot & 1 else f"tip of path {position.labels[pair]}"
    return f"the {name} at {_place(position, spot)}"


def _other_end(position: Position, pair: int, spot: int) -> str:
    if position.clues >> spot & 1:
        return f"the {position.labels[pair]} at {_place(position, spot)}"
    return f"its other tip at {_place(position, spot)}"


def _place(position: Position, spot: int) -> str:
    return cell_name(position.grid.cell(spot))


def _heading(step: int) -> str:
    return {-1: "left", 1: "right"}.get(step) or ("up" if step < 0 else "down")


def _headings(spot: int, others: Iterable[int], last: str) -> str:
    return listed([_heading(other - spot) for other in others], last)


def _side(step: int) -> str:
    return {"up": "top", "down": "bottom"}.get(_heading(step), _heading(step))


def _sentence(words: str) -> str:
    """Every sentence starts with a word of ours, so no label changes its case."""
    return f"{words[0].upper()}{words[1:]}."
