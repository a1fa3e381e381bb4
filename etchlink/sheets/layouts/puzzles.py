"""Putting a sheet's puzzles on the easel."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from etchlink.base.lengths import Point
from etchlink.design.items import Puzzle, Text
from etchlink.sheets.items.puzzle import PuzzleSetter, UnroutedSetter
from etchlink.sheets.items.setter import IN_TWO_ROWS, centred
from etchlink.sheets.layouts.easel import Easel, NoRoomError
from etchlink.sheets.placing import Berth
from render.ink.model import Box

LARGEST_CELL_SHARE = 0.085
"""The most that one cell of a puzzle takes of the page's short side."""
INSET_SHARE, UNROUTED_INSET_SHARE = 0.3, 0.4
"""The most that a puzzle takes of the page's long side, on a board that is set into a panel."""
UNROUTED_GAIN = 1.12
"""An unrouted puzzle is so much larger than a framed one, since it has the frame's room too."""


def put_puzzle(easel: Easel, share: float, target: Point, within: Box | None = None, two_rows: bool = False) -> Box:
    """Place the puzzle, with cells that take that share of the short side. Returns its footprint.

    Several puzzles share ``within`` or the page. A board with none gets a large part there. With ``two_rows``
    its frame has pins only above and below.
    """
    ease, puzzles = easel.ease, {name: item for name, item in easel.items.items() if isinstance(item, Puzzle)}
    if len(puzzles) > 1:
        return _put_several(easel, {name: item for name, item in puzzles.items() if not item.box}, within or easel.room)
    if not any(item.unrouted for item in puzzles.values()):  # Around an unrouted one the art gives way first.
        share *= 0.75 + 0.25 * ease
    if not ease:
        share *= 0.65
    if not puzzles:
        side = 0.7 * share * easel.short
        return easel.subject(0.7 * share, target, within) or centred(*target, side, side)
    ((name, item),) = puzzles.items()
    if easel.is_inset:
        most = UNROUTED_INSET_SHARE if item.unrouted else INSET_SHARE
        share, target = min(share, most * max(easel.room.size) / easel.short), easel.middle
    elif item.unrouted:
        share *= UNROUTED_GAIN
    if not ease and easel.page.is_one_plain_sheet:
        # At one end, or with the user's items in a corner, it leaves all the other room in one piece.
        target, within = easel.at(1 if len(easel.design.items) > 1 else 0.5, 1), None
    if not item.box:
        setter = (UnroutedSetter if item.unrouted else PuzzleSetter)(item, easel.page)
        cell = share * easel.short / math.sqrt(math.prod(setter.extent))
        # Traces from so long a row of pins need room to gather and turn, or they could only end in vias.
        margin = easel.gap if item.unrouted or ease < 1 else round(1.5 * easel.gap)
        _put_one(easel, name, setter, cell, Berth(target, easel.gap, margin, easel.area_for_pins(within)), two_rows)
    footprint = easel.placed[name].footprint(easel.page.grid)
    if easel.is_inset:
        easel.carry(easel.middle if item.box else footprint.centre)
    if not ease:  # Words can flow into what is left, but a logo or a code cannot.
        for name, other in easel.design.items:
            if not isinstance(other, Text):
                easel.put_anywhere(name, other)
    return footprint


def _put_several(easel: Easel, puzzles: Mapping[str, Puzzle], area: Box) -> Box:
    """Place several puzzles in even rows, the last row centred; or one to a sheet, on a mural with sheets enough."""
    sheets, count = easel.page.sheets, max(len(puzzles), 1)
    if len(sheets) >= max(count, 2):
        places = [sheets[(2 * number + 1) * len(sheets) // (2 * count)] for number in range(count)]
    else:
        columns = max(range(1, count + 1), key=lambda n: min(area.width / n, area.height / math.ceil(count / n)))
        places = area.grid(math.ceil(count / columns), columns)
        shift = (len(places) - count) * places[0].width / 2
        places[-columns:] = [place._replace(left=place.left + shift) for place in places[-columns:]]
    for (name, item), place in zip(puzzles.items(), places, strict=False):
        setter, room = PuzzleSetter(item, easel.page), place.inset((easel.gap / 2 + 3) * easel.cell)
        across, down = setter.extent
        cell = min(room.width / across, room.height / (down + 0.5))
        _put_one(easel, name, setter, cell, Berth(place.centre, easel.gap, min(easel.gap, 3), easel.area_for_pins()))
    return area


def _put_one(easel: Easel, name: str, setter: PuzzleSetter, cell: float, berth: Berth, two_rows: bool = False) -> None:
    """Place one puzzle. Its cells have that size if there is room, and otherwise shrink in steps."""
    item, best, least = setter.item, min(cell, LARGEST_CELL_SHARE * easel.short), setter.least_cell + 1e-6
    steps = {max(best * 0.94**step, least): 1.5 * step for step in reversed(range(5 if easel.ease else 30))}
    lines_up = item.unrouted and easel.page.grid.upright
    if lines_up:
        # Traces run straight into clues that are a whole number of art cells apart, so such sizes are preferred.
        whole = easel.cell * np.arange(math.ceil(min(steps) / easel.cell), 1.1 * max(steps) / easel.cell)
        steps |= {size: 24 * abs(math.log(size / max(steps))) - 3 for size in whole.tolist()}
    mount = setter.mounts()[0 if easel.ease else -1]
    if two_rows and mount:
        mount = IN_TWO_ROWS.get(mount, mount)
    if not easel.put_best(name, item, {setter.window_size(size): step for size, step in steps.items()}, berth, mount):
        blanks = " and its message's blanks" if item.message and not item.unrouted else ""
        raise NoRoomError(f"the {setter.columns}×{setter.rows} puzzle{blanks}, since {setter.why_least_cell()}")
    if lines_up:
        _line_up(easel, name, setter.columns)


def _line_up(easel: Easel, name: str, columns: int) -> None:
    """Move the puzzle by under a cell, if there is room, so that its first cell is centred on one of the art's."""
    placed, grid = easel.placed.pop(name), easel.page.grid
    half = placed.box.width / columns / 2
    corner = np.floor(grid.to_cells(np.add(placed.box[:2], half)) + 1e-6)
    left, top = (grid.to_page(corner + 0.5) - half).tolist()
    if not easel.put(name, placed.item, Box(left, top, *placed.box.size)):
        easel.placed[name] = placed
