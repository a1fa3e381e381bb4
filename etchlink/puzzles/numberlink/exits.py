"""The easy deductions: a cell that has no link to spare takes those that it has."""

from __future__ import annotations

from functools import partial

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.numberlink import wording
from etchlink.puzzles.numberlink.position import PLAIN, Forced, Position, Shut


def forced_exit(kind: int, position: Position) -> Finding | None:
    """A forced cell whose least obvious reason is of this ``kind``."""
    waiting = position.forced[kind]
    while waiting:
        spot = waiting.pop()
        if not position.need[spot]:
            continue
        shut = position.shut(spot)
        if (needed := _least_obvious(shut)) > kind:
            position.forced[needed].append(spot)
            continue
        move = force(position, spot, shut, kind)
        words = partial(wording.forced_step, position, move)
        return move.marks, words, lambda: wording.ways_out(position, spot, [step for step, _ in shut])
    return None


def dead_end(position: Position) -> Finding | None:
    """Where cells may stay empty, one with a single open side does: a path that went in could not come out."""
    while position.dead_ends:
        spot = position.dead_ends.pop()
        if position.need[spot] == 2 and position.room[spot] == 1:
            [other] = position.exits(spot)
            aside = wording.closed_sides(position, position.shut(spot))
            return (
                [position.rule_out(spot, other)],
                lambda: (
                    f"{position.grid.name(spot)} has only its {wording.side(other - spot)} side open{aside}, "
                    "so no path can use it."
                ),
            )
    return None


def force(position: Position, spot: int, shut: Shut, plain: int) -> Forced:
    """Draw a forced cell's links. A run goes on while the reasons that force it are of kinds up to ``plain``."""
    need, room = position.need, position.room
    move = Forced(spot, position.pair[spot], need[spot] == 2, position.exits(spot), shut, [], [])
    for other in move.exits:
        if position.stuck:
            break
        move.runs.append([other])
        move.marks.append(position.draw(spot, other))
    for run in move.runs:
        tip = run[0]
        while need[tip] == room[tip] == 1 and not position.stuck and _least_obvious(position.shut(tip)) <= plain:
            [onward] = position.exits(tip)
            move.marks.append(position.draw(tip, onward))
            run.append(onward)
            tip = onward
    return move


def _least_obvious(shut: Shut) -> int:
    return max([reason.kind for _, reason in shut]) if shut else PLAIN
