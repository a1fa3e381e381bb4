"""The easy deductions: a cell that has no link to spare takes those that it has.

forced   said of a cell that has just as many open links as it lacks
"""

from __future__ import annotations

from functools import partial

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.numberlink import wording
from etchlink.puzzles.numberlink.position import Forced, Position, Shut, least_obvious


def forced_exit(kind: int, position: Position) -> Finding | None:
    """Draw the links of a forced cell, if the reasons that shut its other sides are of this ``kind`` or plainer.

    A cell that needs a less obvious reason is passed on to the rule for that kind.
    """
    waiting = position.forced[kind]
    while waiting:
        spot = waiting.pop()
        if not position.need[spot]:
            continue
        shut = position.shut(spot)
        if (needed := least_obvious(shut)) > kind:
            position.forced[needed].append(spot)
            continue
        move = force(position, spot, shut, kind)
        words = partial(wording.forced_step, position, move)
        return move.marks, words, partial(wording.ways_out, position, spot, [step for step, _ in shut])
    return None


def dead_end(position: Position) -> Finding | None:
    """Where cells may stay empty, one with a single open side does: a path that went in could not come out."""
    while position.dead_ends:
        spot = position.dead_ends.pop()
        if position.need[spot] == 2 and position.room[spot] == 1:
            [other] = position.exits(spot)
            aside = wording.closed_sides(position, position.shut(spot))
            words = (
                f"{position.grid.name(spot)} has only its {wording.side(other - spot)} side open{aside}, "
                "so no path can use it."
            )
            return [position.rule_out(spot, other)], words
    return None


def force(position: Position, spot: int, shut: Shut, plain: int) -> Forced:
    """Draw a forced cell's links, and follow each path on for as long as it has only one way to go.

    ``shut`` are the cell's closed sides. A run stops at a cell that takes a reason less obvious than the kind
    ``plain``.
    """
    need, room = position.need, position.room
    was_empty = need[spot] == 2
    move = Forced(spot, position.pair[spot], was_empty, position.exits(spot), shut, runs=[], marks=[])
    for other in move.exits:
        if position.stuck:
            break
        move.runs.append([other])
        move.marks.append(position.draw(spot, other))
    for run in move.runs:
        tip = run[0]
        while need[tip] == room[tip] == 1 and not position.stuck and least_obvious(position.shut(tip)) <= plain:
            [onward] = position.exits(tip)
            move.marks.append(position.draw(tip, onward))
            run.append(onward)
            tip = onward
    return move
