"""Medium deductions about the shape that a path takes in one cell. Masks test every cell at once.

step      the difference from a spot to its neighbour
passage   the two steps by which a path leaves a cell: a turn, or a straight
arm       either of those steps. The two arms of a turn add up to the diagonal step to the cell inside it.
"""

from __future__ import annotations

from functools import partial
from itertools import combinations, product

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.geometry import first_member, members
from etchlink.puzzles.numberlink import wording
from etchlink.puzzles.numberlink.position import Position
from etchlink.puzzles.numberlink.wording import heading, side

Passage = tuple[int, int]


def corner(position: Position) -> Finding | None:
    """A turn repeats along the diagonal inside it until a clue or a blocked cell; one that cannot is ruled out.

    The cell inside a turn lies beside both its arms. As no path touches itself it belongs to another path, which can
    use only its two far sides, and so turns the same way.
    """
    passable, drawn = position.ways(position.passable), position.ways(position.drawn)
    unnumbered = position.grid.mask & ~position.clues
    fits = {}  # For each passage, the cells where both its links are possible, and neither of the others is drawn.
    for passage in combinations(passable, 2):
        first, second = passage
        third, fourth = passable.keys() - passage
        fits[passage] = unnumbered & passable[first] & passable[second] & ~drawn[third] & ~drawn[fourth]
    repeats = {passage: _repeatable(mask, sum(passage), unnumbered) for passage, mask in fits.items()}
    for on, step in product((True, False), passable):
        # The link is settled in each cell where no passage that would say otherwise can repeat.
        contrary = [passage for passage in fits if (step in passage) != on]
        settled = unnumbered & passable[step] & ~drawn[step]
        for passage in contrary:
            settled &= ~repeats[passage]
        if settled:
            return _settle_corner(position, first_member(settled), step, on, {turn: fits[turn] for turn in contrary})
    return None


def _repeatable(fits: int, inward: int, unnumbered: int) -> int:
    """Keep those cells of ``fits`` from which a turn fits all along its diagonal, as far as a clue or a wall.

    ``inward`` is the step along that diagonal. For a straight it is 0, and every cell is kept.
    """
    failed = unnumbered & ~fits if inward else 0
    while failed := fits & _stepping_to(failed, inward):
        fits ^= failed
    return fits


def _stepping_to(mask: int, step: int) -> int:
    """The spots from which ``step`` leads into ``mask``."""
    return mask >> step if step > 0 else mask << -step


def _settle_corner(position: Position, spot: int, step: int, on: bool, fits: dict[Passage, int]) -> Finding:
    """Draw or rule out the link by ``step`` from ``spot``, and explain why the turns in ``fits`` cannot be there.

    Each turn is followed along its diagonal, through the cells where it fits, to the first where it does not.
    """
    grid, words, sketch = position.grid, "", []
    for turn, fitting in fits.items():
        diagonal = [spot]
        while fitting >> diagonal[-1] & 1:
            diagonal.append(diagonal[-1] + sum(turn))
        if len(diagonal) > 1:
            words += (
                f"a turn {'there' if words else f'at {grid.name(spot)}'} that joins {side(turn[0])} and "
                f"{side(turn[1])} would repeat diagonally to {grid.name(diagonal[-1])}. "
                f"But {_misfit(position, turn, diagonal[-1])}. "
            )
            # The sketch draws the turn in each cell, with arms that reach half a cell across and up or down.
            right, down = (arm / abs(arm) / 2 for arm in sorted(turn, key=abs))
            cells = map(grid.cell, diagonal)
            sketch += [[(row + down, column), (row, column), (row, column + right)] for row, column in cells]
    words += f"so the path through {grid.name(spot)} {'must' if on else 'cannot'} go {heading(step)}"
    words += f"{wording.closed_sides(position, position.shut(spot))}."
    return [position.settle(spot, spot + step, on)], words, lambda: sketch


def _misfit(position: Position, turn: Passage, spot: int) -> str:
    """Say why ``turn`` does not fit at ``spot``: a link is drawn the other way, or else a side is shut."""
    for step in turn:
        if position.ways(position.drawn)[-step] >> spot & 1:
            return f"that cell already has a line going {heading(-step)}"
    step = next(step for step in turn if not position.ways(position.passable)[step] >> spot & 1)
    if not position.grid.usable[spot + step]:
        return f"that cell has no way {heading(step)}"
    if not position.need[spot + step]:
        return f"that cell cannot go {heading(step)}: {wording.used_up(position, spot, step)}"
    return f"going {heading(step)} from that cell {wording.clash(position, position.reason(spot, spot + step))}"


def stranded_cell(position: Position) -> Finding | None:
    """An empty cell takes two of its three open sides. If two cannot be joined, it takes the third."""
    by_one_tip = by_two_tips = 0  # The cells that are open to at least one tip, and to at least two.
    for step, spots in position.ways(position.passable).items():
        facing_tip = spots & _stepping_to(position.tips, step)
        by_two_tips |= by_one_tip & facing_tip
        by_one_tip |= facing_tip
    for spot in members(by_two_tips & ~position.tips):
        if position.need[spot] != 2 or position.room[spot] != 3:
            continue
        exits = position.exits(spot)
        for third in exits:
            one, other = (tip for tip in exits if tip != third)
            if position.need[one] == position.need[other] == 1 and (reason := position.clash(one, other)):
                aside = wording.closed_sides(position, position.shut(spot))
                words = (
                    f"{position.grid.name(spot)} needs two of its three open sides{aside}, and using both "
                    f"{side(one - spot)} and {side(other - spot)} {wording.clash(position, reason)}, "
                    f"so its path goes {heading(third - spot)}."
                )
                return (
                    [position.draw(spot, third)],
                    words,
                    partial(wording.ways_out, position, spot, (one - spot, other - spot)),
                )
    return None
