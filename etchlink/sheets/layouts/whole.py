"""The layouts whose board takes the whole page."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
import shapely

from etchlink.design.settling import size_of
from etchlink.sheets.items import setter_of
from etchlink.sheets.items.marking import TitleBlock, TitleBlockSetter
from etchlink.sheets.items.setter import Placed, centred
from etchlink.sheets.items.text import LEGIBLE, TextSetter
from etchlink.sheets.layouts.boards import rounded_off
from etchlink.sheets.layouts.easel import Easel, NoRoomError
from etchlink.sheets.layouts.puzzles import UNROUTED_GAIN, UNROUTED_INSET_SHARE, put_puzzle
from etchlink.sheets.layouts.words import put_title, put_words, unplaced
from render.ink.model import Box

PORT, SLOT = 6, 4
"""The depths of a port and of a slot, in cells."""
SHORT_PLOT_FILL = 0.83
"""How much of its panel an inset board fills, in the layouts that are meant for a short plot."""
ROOMY_CELL, SNUG_CELL = 14, 9.5
"""In millimetres: a cell that is roomy for a pencil, and one below which an inset board gives up its shape for more."""


def classic(easel: Easel) -> None:
    """The title above a central puzzle and the rules below it; on a wide page, both are beside it."""
    design, is_wide = easel.design, easel.on_its_side
    easel.face_up()
    if design.outline is not None:
        _within_outline(easel)
    elif design.sheets != (1, 1):
        _mural(easel)
    elif len(design.puzzle) > 1:
        easel.rescale(1.1, 1.2)
        easel.fill_panel()
        put_title(easel, easel.zone(0.15, 0.03, 0.85, 0.1))
        put_words(easel, easel.zone(0.2, 0.92, 0.8, 1), "centre")
        put_puzzle(easel, 0, easel.room.centre, easel.zone(0, 0.1, 1, 0.9))
    elif easel.is_inset and design.puzzle:
        _on_inset_board(easel, "plaque", SHORT_PLOT_FILL)
    elif is_wide and design.puzzle:
        easel.on_its_side = True
        put_puzzle(easel, 0.54, easel.at(0.5, 0.62))
        put_title(easel, easel.zone(0.22, 0.05, 0.38, 0.31), "plaque")
        put_words(easel, easel.zone(0.6, 0.06, 0.8, 0.3), "centre")
    else:
        if design.puzzle:
            put_puzzle(easel, 0.54, easel.room.centre)
        put_title(easel, easel.zone(0.2, 0.09, 0.8, 0.17), "plaque")
        put_words(easel, easel.zone(0.25, 0.82, 0.75, 0.9), "centre")


def _on_inset_board(easel: Easel, style: str, fill: float = 1) -> None:
    """The puzzle in the middle, and the words in the panel's corners, so that the board is left to the art."""
    easel.face_up()
    easel.fill = fill
    put_puzzle(easel, 0.56, easel.middle)
    if easel.has_own_title and easel.room.height > easel.room.width:  # A corner would be too small for it.
        put_title(easel, easel.zone(0.22, 0.17, 0.78, 0.28), style)
    put_title(easel, easel.zone(0.01, 0.01, 0.33, 0.08), style)
    put_words(
        easel, Box(easel.room.left, easel.room.bottom - 0.14 * easel.short, 0.3 * easel.short, 0.12 * easel.short)
    )


def _within_outline(easel: Easel) -> None:
    """The puzzle at the heart of a board of any outline, with the title above and the rules below."""
    easel.rescale(1.15, 1.3)
    outline = easel.page.grid.outline
    heart = outline.centroid if outline.contains(outline.centroid) else outline.point_on_surface()
    side = min(math.sqrt(outline.area), 1.15 * easel.short)
    easel.gap = min(easel.gap, 4)
    chip = centred(heart.x, heart.y, 0.85 * side, 0.55 * side)
    if easel.design.puzzle:
        several = len(easel.design.puzzle) > 1
        chip = put_puzzle(easel, 0.47 * side / easel.short, chip.centre, chip if several else None)
    x, away = chip.centre[0], easel.gap * easel.cell + 0.05 * side
    put_title(easel, centred(x, chip.top - away, 0.62 * side, 0.1 * side))
    put_words(easel, centred(x, chip.bottom + away, 0.42 * side, 0.14 * side), "centre")


def _mural(easel: Easel) -> None:
    """The puzzle fills the middle sheet, and each of the others has something to look at."""
    chance, sheets, puzzles = easel.chance, easel.page.sheets, easel.design.puzzle
    easel.fill_panel(tips=max(easel.room.size) > 1.6 * min(easel.room.size))
    first, middle, last = sheets[0], sheets[len(sheets) // 2], sheets[-1]
    if puzzles:
        put_puzzle(easel, 0.62, middle.centre, middle if len(puzzles) == 1 else None)
    head = centred(*first.at(0.5, 0.25), 0.86 * first.width, 0.26 * first.height)
    put_title(easel, head, chance.pick(("etched", "silkscreen", "plaque")))
    foot = first if last == middle else last
    put_words(easel, centred(*foot.at(0.5, 0.76), 0.6 * foot.width, 0.2 * foot.height))
    for sheet in sheets:
        if sheet != middle or not puzzles:
            target = sheet.at(chance.within(0.35, 0.65), chance.within(0.35, 0.65))
            name = chance.pick(("cpu", "die", "heatsink", "spiral", "matrix"))
            easel.part(name, chance.within(0.3, 0.42), target, sheet)


def art_print(easel: Easel) -> None:
    """The board takes the page, but for a title block in its bottom right corner."""
    chance, design, is_wide = easel.chance, easel.design, easel.on_its_side
    easel.face_up()
    _title_block(easel)
    # An inset board stands a little away from the block, along the page's long side.
    is_tall = easel.room.height > 1.15 * easel.room.width
    easel.middle = easel.at(0.5 if is_tall else 0.45, 0.5 if is_wide else 0.45)
    if easel.is_inset and not design.puzzle:
        easel.carry(easel.middle)
    if len(design.puzzle) > 1:
        put_puzzle(easel, 0, easel.room.centre, easel.zone(0, 0, 1, 0.86))
    elif design.puzzle:
        # The puzzle leaves the other end of the page to the preset's subject.
        is_subject_high = design.preset.subject.at[1] < 0.5 and not is_wide
        # On a coarse board it stays in the middle, or one side would have no room for its buses.
        x = 0.5 + (chance.pick((-0.08, 0, 0.08)) if easel.short > 56 * easel.cell else 0)
        y = chance.within(0.52, 0.57) if is_subject_high else chance.within(0.31, 0.37)
        easel.on_its_side = is_wide
        put_puzzle(easel, 0.47, easel.at(x, y))
        easel.on_its_side = False
    put_words(easel, easel.zone(0.04, 0.86, 0.48, 0.98), "centre")


def _title_block(easel: Easel) -> None:
    """Place the title block, by the paper and the pen alone. It grows upwards only for words that need more room."""
    page, frame, setter = easel.page, easel.design.frame, TitleBlockSetter(TitleBlock(), easel.page)
    width, depth = setter.usual_size()
    row_depth = max(0.3 * depth, setter.least_row_depth(width))
    row = Box(frame.right - width, frame.bottom - row_depth, width, row_depth)
    padding = max(0.085 * depth, 4 * easel.design.widths.lettering)
    top, inner, texts = row.top, row.inset(padding), {}
    for name, share in (("the rules", 0.3), ("the title", 0.15)):
        if item := unplaced(easel, name, "left"):
            item = replace(item, style="silkscreen", turn=0)
            _, least = TextSetter(item, page).block_size(LEGIBLE * page.least_text, inner.width)
            height = max(share * depth, least)
            top -= padding + height
            box = inner._replace(top=top, height=height)
            texts[name] = Placed(item, box, box)
    if texts:
        top -= padding
    block = row._replace(top=top, height=frame.bottom - top)
    notched = page.grid.outline - block.inset(-1.5 * easel.cell).polygon
    if isinstance(notched, shapely.Polygon) and not notched.is_empty and not easel.is_inset:
        easel.reshape(rounded_off(notched.exterior.coords, 1.1 * easel.cell))
    fits = all(setter_of(one.item, page).fits(one.box) for one in texts.values())
    if top < frame.top or not fits or easel.clash(block):
        raise NoRoomError("the title block")
    easel.placed |= {"the title block": Placed(setter.item, row, block), **texts}


def unrouted(easel: Easel) -> None:
    """An unrouted puzzle in the middle, with cells as large as a pencil likes, and the words above it."""
    if not easel.page.is_one_plain_sheet:
        classic(easel)
        return
    easel.upended = False
    cells_across = math.sqrt(math.prod(size_of(easel.design.puzzle[0])))
    if UNROUTED_INSET_SHARE * max(easel.room.size) < SNUG_CELL * cells_across:
        easel.rescale(1, 1, upright=True)
    if easel.is_inset:
        _on_inset_board(easel, "plaque", SHORT_PLOT_FILL)
        return
    share = min(max(ROOMY_CELL * cells_across / easel.short, 0.62), 0.84)
    easel.gap = min(easel.gap, 4)
    put_puzzle(easel, share / UNROUTED_GAIN, easel.at(0.5, 0.58))
    put_words(easel, easel.zone(0.22, 0.03, 0.78, 0.27 if easel.on_its_side else 0.19), "centre")


def spine(easel: Easel) -> None:
    """The title up one edge, as on a book's spine, and the puzzle in a far corner."""
    easel.rescale(0.9, 1.1)
    chance, is_wide = easel.chance, easel.room.width > easel.room.height
    easel.on_its_side = False
    band = (chance.within(0.15, 0.2) if easel.has_own_title else 0.06) * easel.short / easel.room.width
    edge, align = easel.zone(0.04, 0.1, 0.04 + band, 0.9), chance.pick(("left", "centre", "right"))
    if easel.ease:  # With none, the puzzle has first choice of the room.
        put_title(easel, edge, align=align)
    put_puzzle(easel, chance.within(0.48, 0.56), easel.at(0.7 if is_wide else 0.6, chance.within(0.6, 0.72)))
    put_title(easel, edge, align=align)
    put_words(easel, easel.zone(0.2, 0.76, 0.44, 0.92) if is_wide else easel.zone(0.5, 0.05, 0.9, 0.13))
    easel.subject(chance.within(0.22, 0.28), easel.at(0.34 if is_wide else 0.42, 0.26))


def etched(easel: Easel) -> None:
    """The title spelt in metal, with a bus running round its letters."""
    easel.rescale(0.85, 1.05)
    chance, is_wide = easel.chance, easel.on_its_side
    easel.on_its_side = False
    if easel.is_inset:
        _on_inset_board(easel, "etched")
        return
    top = 0.04 if is_wide else chance.pick((0.04, 0.14, 0.18))
    put_title(easel, easel.zone(0.02, top, 0.98, top + (0.26 if easel.has_own_title else 0.16)), "etched")
    put_puzzle(easel, chance.within(0.48, 0.54), easel.at(chance.within(0.3, 0.42), 0.66))
    if top > 0.1:
        put_words(easel, easel.zone(0.1, 0.04, 0.56, 0.1))
    else:
        put_words(easel, easel.zone(0.66, 0.8, 0.92, 0.92) if is_wide else easel.zone(0.46, 0.91, 0.9, 0.97))
    easel.subject(0.22, easel.at(0.78, 0.36))


def motherboard(easel: Easel) -> None:
    """The puzzle in the processor's place, between a row of ports and a bank of memory, with expansion slots beyond."""
    easel.rescale(1.0, 1.1, upright=True)
    chance, (across, down) = easel.chance, easel.shares(easel.cell, easel.cell)
    parting = chance.within(0.4, 0.6)
    easel.fix("port", easel.zone(6 * across, 0, parting - across, PORT * down))
    easel.fix("port", easel.zone(parting + across, 0, 1 - 6 * across, PORT * down))
    chip = put_puzzle(easel, chance.within(0.44, 0.5), easel.at(0.33, chance.within(0.28, 0.36)))
    # Where the puzzle has come to lie, in the layout's own shares.
    x, y = easel.shares(*abs(np.subtract(chip.centre, easel.at(0, 0))))
    width, height = easel.shares(*chip.size)
    top, bottom = y - height / 2, y + height / 2

    pitch = SLOT + 2
    for number in range(4):
        edge = 1 - (4 + number * pitch) * across
        if edge - (SLOT + easel.gap) * across > x + width / 2:
            easel.fix("slot", easel.zone(edge - SLOT * across, top, edge, bottom))
    put_words(easel, easel.zone(0.6, 0.7, 0.95, 0.95) if easel.on_its_side else easel.zone(0.52, 0.86, 0.92, 0.98))
    for number in range(3):
        edge = 1 - (5 + number * (pitch + 2)) * down
        easel.fix("slot", easel.zone(7 * across, edge - SLOT * down, chance.pick((0.36, 0.46, 0.46)), edge))
    for name, share, place in (
        ("heatsink", 0.2, (0.8, 0.68)),
        ("quad", 0.2, (0.3, 0.68)),
        ("battery", 0.14, (0.6, 0.76)),
    ):
        easel.part(name, share, easel.at(*place))
