"""The rule about pockets.

region   undecided cells that open sides connect
bridge   an open side that alone holds a region together
pocket   a region that no track leads into, or the smaller part of one beyond a bridge
"""

from __future__ import annotations

from etchlink.puzzles.deduction import Finding
from etchlink.puzzles.tracks.position import UNKNOWN, Position
from etchlink.puzzles.tracks.wording import area


def pocket(position: Position) -> Finding | None:
    """Settle the only way into the smallest pocket, or empty a pocket that has no way in.

    New track joins loose ends in pairs. So it crosses a pocket's only way in exactly if the pocket has an odd number
    of them, and a closed pocket with no loose end could hold nothing but loops.
    """
    grid, pockets = position.grid, []
    seen: set[int] = set()
    for root in grid.spots:
        if root in seen or not position.open_sides(root):
            continue
        region, bridges = _search(position, root)
        seen.update(region)
        if all(position.state[spot] == UNKNOWN for spot in region):
            marks = list(map(position.empty, region))
            return marks, f"No track can get into {area(grid, region)}. Cross those cells out."
        for before, start, stop in bridges:
            smaller_part = min(region[start:stop], region[:start] + region[stop:], key=len)
            pockets.append((smaller_part, before, region[start]))
    if not pockets:
        return None
    inside, spot, other = min(pockets, key=lambda found: len(found[0]))
    ends = [position.links[each].bit_count() for each in inside].count(1)
    words = (
        f"Look at the pocket at {area(grid, inside)}. Its only way in is between {grid.name(spot)} and "
        f"{grid.name(other)}. Ends of track join in pairs, and it holds {ends or 'none'}. "
        f"So {'the' if ends % 2 else 'no'} track takes that way."
    )
    return [position.settle(spot, grid.side_at[other - spot], on=ends % 2 == 1)], words


def _search(position: Position, root: int) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Find the cells of the region at ``root``, and its bridges, by Tarjan's search without recursion.

    The cells come in depth-first order, so that those beyond a bridge stand together. A bridge is the spot before it,
    and the start and stop of that slice.
    """
    order = {root: 0}  # Each cell's place in the order of the search.
    lowest = [0]  # By place: the earliest place that it, or any cell found from it, has another side to.
    bridges = []
    stack = [(root, root, iter(position.open_sides(root)))]
    while stack:
        spot, parent, sides = stack[-1]
        here = order[spot]
        for side in sides:
            other = spot + position.grid.move[side]
            if other not in order:
                order[other] = len(lowest)
                lowest.append(len(lowest))
                stack.append((other, spot, iter(position.open_sides(other))))
                break
            if other != parent:
                lowest[here] = min(lowest[here], order[other])
        else:
            stack.pop()  # All its sides are done. Unless something beyond it leads further back, it lies past a bridge.
            if lowest[here] < here:
                lowest[order[parent]] = min(lowest[order[parent]], lowest[here])
            elif stack:
                bridges.append((parent, here, len(lowest)))
    return list(order), bridges
