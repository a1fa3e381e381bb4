"""Medium deductions about where a pair can still go, by flooding masks."""

from __future__ import annotations

from collections.abc import Iterator

from etchlink.errors import counted, listed
from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.geometry import first_member, mask_of, members, union
from etchlink.puzzles.numberlink.position import Position
from etchlink.puzzles.numberlink.wording import cannot_go, head_name


def cut_off(position: Position) -> Finding | None:
    """A head cannot step to a cell from which no way leads to its other end."""
    for head in _heads(position):
        mate = position.mate[head]
        exits = _exit_mask(position, head) & ~(1 << mate)
        allowed = _free_cells(position, head)
        # A path that came back past its own head would touch itself, so no way leads through the head's neighbours.
        through = allowed & ~position.grid.halos[head] if position.no_touching else allowed
        for wave in _waves(position, _exit_mask(position, mate), allowed, through):
            exits &= ~wave
            if not exits:
                break
        if lost := list(members(exits)):
            marks = [position.rule_out(head, other) for other in lost]
            return marks, f"{cannot_go(position, head, lost)}: it could not then reach {_goal(position, mate)}."
    return None


def corridor(position: Position) -> Finding | None:
    """A cell that lies on every way between a pair's ends is closed to the other numbers."""
    grid = position.grid
    for head in _heads(position):
        mate = position.mate[head]
        if mate < head or mate in position.exits(head):
            continue  # The pair was looked at from its other head, or can join without another cell.
        strangers = position.tips & position.claimed & ~position.body[head]  # The other pairs' heads.
        allowed = _free_cells(position, head)
        # Such a cell lies on the first way that we find. A way round one suspect clears all others that it avoids.
        suspects = _way(position, head, allowed) & grid.beside(strangers)
        while suspects:
            gate = first_member(suspects)
            suspects ^= 1 << gate
            rivals = [other for other in position.exits(gate) if strangers >> other & 1]
            if not rivals:
                continue
            if bypass := _way(position, head, allowed ^ (1 << gate)):
                suspects &= bypass
                continue
            words = (
                f"{head_name(position, head)} can reach {_goal(position, mate)} only through {grid.name(gate)}, "
                f"so {listed([cannot_go(position, other, [gate]) for other in rivals])}."
            )
            return [position.rule_out(other, gate) for other in rivals], words
    return None


def pocket(position: Position) -> Finding | None:
    """A walled-in area must be filled. If just one pair has both ends at it, that pair cannot go elsewhere."""
    exits = {head: _exit_mask(position, head) for head in _heads(position)}
    unseen = position.grid.mask & ~position.claimed
    while unseen:
        area = union(_waves(position, 1 << first_member(unseen), unseen, unseen))
        unseen ^= area
        fillers = [head for head in exits if exits[head] & area and exits[position.mate[head]] & area]
        if len(fillers) != 2:  # One pair has two heads.
            continue
        for head in fillers:
            if elsewhere := list(members(exits[head] & ~area)):
                words = (
                    f"only path {position.labels[position.pair[head]]} can fill the pocket of "
                    f"{counted(area.bit_count(), 'cell')} at {position.grid.name(first_member(area))}, "
                    f"so {cannot_go(position, head, elsewhere)}."
                )
                return [position.rule_out(head, other) for other in elsewhere], words
    return None


def _goal(position: Position, mate: int) -> str:
    """Name the other end ``mate`` that a head must reach, adding "without touching itself" where that rule holds."""
    is_clue = position.clues >> mate & 1
    goal = head_name(position, mate) if is_clue else f"its other tip at {position.grid.name(mate)}"
    return f"{goal} without touching itself" if position.no_touching else goal


def _heads(position: Position) -> Iterator[int]:
    return members(position.tips & position.claimed)


def _exit_mask(position: Position, spot: int) -> int:
    """The mask of the neighbours that open links lead to."""
    return mask_of(position.exits(spot))


def _free_cells(position: Position, head: int) -> int:
    """The mask of the cells that the pair at ``head`` may still take."""
    cells = position.grid.mask & ~position.claimed
    if position.no_touching:
        cells &= ~position.grid.beside(position.body[head] & ~position.tips)
    return cells


def _waves(position: Position, start: int, allowed: int, through: int) -> Iterator[int]:
    """Flood out from ``start`` over links that are not closed, and yield the mask of the cells at each distance.

    The flood enters only ``allowed`` cells, and goes on only from those in ``through``.
    """
    (rightward, downward), stride = position.passable, position.grid.stride
    wave = start & allowed
    while wave:
        yield wave
        allowed ^= wave
        wave &= through
        right_or_left = (wave & rightward) << 1 | (wave >> 1) & rightward
        down_or_up = (wave & downward) << stride | (wave >> stride) & downward
        wave = allowed & (right_or_left | down_or_up)


def _way(position: Position, head: int, allowed: int) -> int:
    """The mask of one shortest way through ``allowed`` cells from ``head`` to its other end; 0 if there is none."""
    spot = position.mate[head]
    goal, waves = _exit_mask(position, spot), []
    for wave in _waves(position, _exit_mask(position, head), allowed, allowed):
        waves.append(wave)
        if wave & goal:
            break
    else:
        return 0
    # Walk back from the other end, by one step into each wave.
    way, ways = 0, position.ways(position.passable).items()
    for wave in reversed(waves):
        spot += next(step for step, passable in ways if wave >> (spot + step) & 1 and passable >> spot & 1)
        way |= 1 << spot
    return way
