"""Medium deductions about where a pair can still go, by flooding masks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.numberlink import wording
from etchlink.puzzles.numberlink.grid import first_spot, spots_in
from etchlink.puzzles.numberlink.position import Position


def cut_off(position: Position) -> Finding | None:
    """A head cannot step to a cell from which no way leads to its other end."""
    for head in _heads(position):
        mate = position.mate[head]
        exits = _exit_mask(position, head) & ~position.grid.bits[mate]
        allowed = _ground(position, head)
        # A path that came back past its own head would touch itself, so no way leads through the head's neighbours.
        through = allowed & ~position.grid.halos[head] if position.no_touching else allowed
        reached = 0
        for wave in _waves(position, _exit_mask(position, mate), allowed, through):
            reached |= wave
            if not exits & ~reached:
                break
        if exits & ~reached:
            lost = list(spots_in(exits & ~reached))
            marks = tuple(position.grid.marks[position.rule_out(head, other), False] for other in lost)
            return marks, partial(wording.cut_off, position, position.pair[head], head, mate, lost)
    return None


def corridor(position: Position) -> Finding | None:
    """A cell that lies on every way between a pair's ends is closed to the other numbers."""
    grid, heads = position.grid, position.tips & position.claimed
    for head in _heads(position):
        mate = position.mate[head]
        if mate < head or mate in position.exits(head):
            continue
        strangers = heads & ~position.body[head]
        allowed = _ground(position, head)
        # Such a cell lies on any one way, and a way that avoids a suspect clears all the others that it avoids.
        suspects = _way(position, head, allowed) & grid.beside(strangers)
        while suspects:
            gate = first_spot(suspects)
            suspects ^= grid.bits[gate]
            rivals = [other for other in position.exits(gate) if strangers >> other & 1]
            if not rivals:
                continue
            if bypass := _way(position, head, allowed ^ grid.bits[gate]):
                suspects &= bypass
                continue
            shut_out = [(position.pair[other], other) for other in rivals]
            marks = tuple(grid.marks[position.rule_out(other, gate), False] for other in rivals)
            return marks, partial(wording.corridor, position, position.pair[head], head, mate, gate, shut_out)
    return None


def pocket(position: Position) -> Finding | None:
    """A walled-in area must be filled. If just one pair has both ends at it, that pair cannot go elsewhere."""
    exits = {head: _exit_mask(position, head) for head in _heads(position)}
    unseen = position.grid.mask & ~position.claimed
    while unseen:
        area = sum(_waves(position, unseen & -unseen, unseen, unseen))
        unseen ^= area
        fillers = [head for head in exits if exits[head] & area and exits[position.mate[head]] & area]
        if len(fillers) != 2:
            continue
        for head in fillers:
            if elsewhere := list(spots_in(exits[head] & ~area)):
                marks = tuple(position.grid.marks[position.rule_out(head, other), False] for other in elsewhere)
                return marks, partial(wording.pocket, position, position.pair[head], head, area, elsewhere)
    return None


def _heads(position: Position) -> Iterator[int]:
    return spots_in(position.tips & position.claimed)


def _exit_mask(position: Position, spot: int) -> int:
    return sum(position.grid.bits[other] for other in position.exits(spot))


def _ground(position: Position, head: int) -> int:
    """The cells that the pair at ``head`` may still take."""
    grid = position.grid
    ground = grid.mask & ~position.claimed
    return ground & ~grid.beside(position.body[head] & ~position.tips) if position.no_touching else ground


def _waves(position: Position, start: int, allowed: int, through: int) -> Iterator[int]:
    """The ``allowed`` cells at each distance from ``start``, over links that are not closed."""
    (rightward, downward), stride = position.passable, position.grid.stride
    wave = start & allowed
    while wave:
        yield wave
        allowed ^= wave
        wave &= through
        wave = allowed & (
            (wave & rightward) << 1 | wave >> 1 & rightward | (wave & downward) << stride | wave >> stride & downward
        )


def _way(position: Position, head: int, allowed: int) -> int:
    """The cells of one shortest way from ``head`` to its other end, or 0 if there is none."""
    spot = position.mate[head]
    goal, waves = _exit_mask(position, spot), []
    for wave in _waves(position, _exit_mask(position, head), allowed, allowed):
        waves.append(wave)
        if wave & goal:
            break
    else:
        return 0
    way, ways = 0, position.ways(position.passable).items()
    for wave in reversed(waves):
        for step, passable in ways:
            if wave >> spot + step & 1 and passable >> spot & 1:
                spot += step
                break
        way |= 1 << spot
    return way
