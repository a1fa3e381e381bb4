"""Medium deductions about the shape that a path takes in one cell. Masks test every cell at once."""

from __future__ import annotations

from functools import partial
from itertools import combinations

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.model import Sketched
from etchlink.puzzles.numberlink import wording
from etchlink.puzzles.numberlink.grid import first_spot, link_between, spots_in
from etchlink.puzzles.numberlink.position import DRAWN, Position

Shape = tuple[int, int]
"""The two steps by which a path leaves a cell."""


def corner(position: Position) -> Finding | None:
    """A turn repeats along the diagonal inside it until a clue or a blocked cell; one that cannot is ruled out.

    The cell inside a turn lies beside both its arms. As no path touches itself it belongs to another path, which can
    use only its two far sides, and so turns the same way.
    """
    grid = position.grid
    passable, drawn = position.ways(position.passable), position.ways(position.drawn)
    unnumbered = grid.mask & ~position.clues
    fits: dict[Shape, int] = {}
    for shape in combinations(passable, 2):
        unused = [step for step in passable if step not in shape]
        fits[shape] = unnumbered & passable[shape[0]] & passable[shape[1]] & ~drawn[unused[0]] & ~drawn[unused[1]]
    lasts = {shape: _repeatable(mask, sum(shape), unnumbered) for shape, mask in fits.items()}
    for on in (True, False):
        for step in passable:
            against = 0
            for shape, mask in lasts.items():
                if (step in shape) != on:
                    against |= mask
            if settled := unnumbered & passable[step] & ~drawn[step] & ~against:
                spot = first_spot(settled)
                turns = [shape for shape in fits if (step in shape) != on and fits[shape] >> spot & 1]
                return _settle_corner(position, spot, step, on, {turn: fits[turn] for turn in turns})
    return None


def _repeatable(fits: int, inward: int, unnumbered: int) -> int:
    """The cells of ``fits`` from which the shape fits all along its diagonal. A straight has none."""
    failed = unnumbered & ~fits if inward else 0
    while failed := fits & (failed >> inward if inward > 0 else failed << -inward):
        fits ^= failed
    return fits


def _settle_corner(position: Position, spot: int, step: int, on: bool, turns: dict[Shape, int]) -> Finding:
    failures = []
    for turn, fits in turns.items():
        last = spot
        while fits >> last & 1:
            last += sum(turn)
        failures.append(_misfit(position, turn, last))
    words = partial(wording.corner, position, spot, position.shut(spot), failures, step, on)
    link = position.draw(spot, spot + step) if on else position.rule_out(spot, spot + step)
    return (position.grid.marks[link, on],), Sketched(words, partial(wording.repeated_turns, position, spot, failures))


def _misfit(position: Position, turn: Shape, spot: int) -> wording.Misfit:
    """Why ``turn`` does not fit at ``spot``: a link drawn the other way, or else a side that is shut."""
    for step in turn:
        if position.grid.usable[spot - step] and position.state[link_between(spot, spot - step)] is DRAWN:
            return wording.Misfit(turn, spot, -step, DRAWN)
    passable = position.ways(position.passable)
    step = next(step for step in turn if not passable[step] >> spot & 1)
    reason = position.reason(spot, spot + step) if position.grid.usable[spot + step] else None
    return wording.Misfit(turn, spot, step, reason)


def stranded_cell(position: Position) -> Finding | None:
    """An empty cell takes two of its three open sides. If two cannot be joined, it takes the third."""
    once = twice = 0
    for step, spots in position.ways(position.passable).items():
        facing_tip = spots & (position.tips >> step if step > 0 else position.tips << -step)
        twice |= once & facing_tip
        once |= facing_tip
    for spot in spots_in(twice & ~position.tips):
        if position.need[spot] != 2 or position.room[spot] != 3:
            continue
        exits = position.exits(spot)
        for third in exits:
            one, other = (tip for tip in exits if tip != third)
            if position.need[one] == position.need[other] == 1 and (reason := position.clash(one, other)):
                words = partial(wording.stranded_cell, position, spot, position.shut(spot), (one, other, third), reason)
                sketch = partial(wording.shut_ways, position, spot, [(one - spot, reason), (other - spot, reason)])
                return (position.grid.marks[position.draw(spot, third), True],), Sketched(words, sketch)
    return None
