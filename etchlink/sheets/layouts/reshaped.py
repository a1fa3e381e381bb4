"""The layouts that give the board another outline, or stand a second board on it."""

from __future__ import annotations

from etchlink.sheets.items.setter import centred
from etchlink.sheets.layouts.boards import rounded_off
from etchlink.sheets.layouts.easel import Easel, NoRoomError
from etchlink.sheets.layouts.puzzles import put_puzzle
from etchlink.sheets.layouts.words import put_title, put_words
from etchlink.sheets.page import bounds_of
from render.board.figures import arc
from render.board.packages import PACKAGES

LUGS, FINGER = 2, 3
"""Depths in cells: of the part of a card's bracket that lies over the board, and of a finger."""
CIRCLE, POLYGONS = (120, 0.0), ((6, 30.0), (8, 22.5))
"""For a badge: how many sides it has, and the bearing of its first corner."""
BEYOND = 8
"""The cells of a bleeding board that lie off the page."""
LEAST_DECK = 6
"""A daughterboard's side in cells, below which its rounded corners would meet."""


def card(easel: Easel) -> None:
    """An expansion card: a bracket across one end, fingers on a tab down one side, and a fan beside the puzzle."""
    easel.rescale(1.0, 1.1, upright=True)
    chance, ease = easel.chance, easel.ease
    # On wide paper the fingers point down, as in a machine.
    easel.mirrored &= not easel.on_its_side
    easel.room = easel.snapped(easel.room.inset(0.2 * easel.cell))
    across, down = easel.shares(easel.cell, easel.cell)

    def column(share: float) -> float:
        return round(share / across) * across

    def row(share: float) -> float:
        return round(share / down) * down

    _, bracket = PACKAGES["bracket"].footprint(round(1 / across))
    tab = column(1 - 0.03 * ease)
    back, front, head = column(0.03 * ease), tab - (FINGER + 2) * across, (bracket - LUGS) * down
    first, key, last = row(0.13), row(0.13 + chance.within(0.1, 0.16)), row(chance.within(0.62, 0.74))
    step, cut, lip, rim = front - column(0.12 * ease), 0.16 * ease, tab + 0.7 * across, 0.7 * down
    past_key, past_tab = key + 3 * down, last + 4 * down
    corners = [(back, head), (front, head), (front, first - rim), (lip, first - rim), (lip, key + rim)]
    corners += [(front + across, key + rim), (front + across, past_key - rim), (lip, past_key - rim)]
    corners += [(lip, last + rim), (front, last + rim), (front, past_tab)]
    corners += [(step, past_tab + (front - step) * down / across), (step, 1)]
    corners += [(back + cut, 1), (back, 1 - cut * down / across)]
    easel.reshape(rounded_off([easel.at(*corner) for corner in corners], 0.5 * easel.cell))

    easel.fix("bracket", easel.zone(0, 0, 1, bracket * down), on_board=False)
    for start, end in ((first, key), (past_key, last)):
        easel.fix("fingers", easel.zone(tab - FINGER * across, start, tab, end))
    middle = (back + front) / 2
    if easel.has_own_title:
        along_back = easel.zone(back + 0.04, 0.12, back + 0.14, 0.62)
        put_title(easel, along_back if easel.on_its_side else easel.zone(back + 0.08, 0.1, front - 0.08, 0.17))
    put_puzzle(easel, chance.within(0.46, 0.5), easel.at(middle, 0.4))
    put_words(easel, easel.zone(0.56, 0.68, 0.8, 0.92) if easel.on_its_side else easel.zone(0.46, 0.74, 0.78, 0.9))
    easel.part("fan", 0.36, easel.at(middle - 0.2, 0.8))


def badge(easel: Easel) -> None:
    """A round or many-sided board with the puzzle at its heart, and the words on the bare paper beside it."""
    easel.rescale(0.95, 1.1)
    chance, room = easel.chance, easel.room
    sides, first = CIRCLE if easel.upended else chance.pick(POLYGONS)
    if easel.ease < 0.5:
        sides, first = (8, 22.5) if easel.ease else (4, 45)
    # A title that the user wrote heads the page; otherwise the words are a caption under the board.
    easel.upended = easel.has_own_title
    corners = arc(0, 0, 1, first, first + 360, 360 / sides)
    if easel.on_its_side:
        corners = corners[:, ::-1]
    extent, long = 2 * abs(corners).max(axis=0), max(room.size)
    radius = min(*(room.size / extent), (0.8 + 0.04 * easel.ease) * long / extent.max())
    _, share = easel.shares(*(radius * extent))
    # How much paper is left bare beyond the board, and on each side of the words.
    spare, side = max(1 - share - 0.16, 0) * 0.7 * easel.ease, 0.26
    if easel.has_own_title or easel.on_its_side:
        spare, side = 0, 0.05
    centre = easel.at(0.5, spare + share / 2 if easel.items else 0.5)
    outline = rounded_off(radius * corners + centre, 1.5 * easel.cell)
    easel.reshape(outline)
    easel.gap = min(easel.gap, 4)
    breadth = radius * min(extent) / easel.short
    put_puzzle(easel, chance.within(0.41, 0.43) * breadth, centre, bounds_of(outline))
    put_words(easel, easel.zone(side, spare + share + 0.03, 1 - side, 1), "centre", off_board=True)


def bleed(easel: Easel) -> None:
    """A corner of a far larger board, seen close. It runs off the page, and the words stand on the paper beside it."""
    easel.rescale(0.7, 0.85)
    chance, (across, down), ease = easel.chance, easel.shares(easel.cell, easel.cell), easel.ease
    words_spread = easel.has_own_title or easel.on_its_side
    edge = 0.24 if words_spread or ease < 1 else 0.13
    near, far, foot = -BEYOND * across, 1 + BEYOND * across, 1 + BEYOND * down
    side, cut = chance.pick((near, 0.06 * ease, 0.1 * ease)), chance.within(0.15, 0.3) * ease
    corners = [(side, edge + cut * down / across), (side + cut, edge), (far, edge)]
    if not easel.page.grid.upright:  # A turned board shows one of its tips.
        tip, slope, side = 0.66, down / across * ease, near
        edge /= 2
        corners = [(near, edge + (tip - near) * slope), (tip, edge), (far, edge + (far - tip) * slope)]
    outline = [easel.at(*corner) for corner in ((side, foot), *corners, (far, foot))]
    easel.reshape(rounded_off(outline, 1.5 * easel.cell))
    easel.gap = min(easel.gap, 5)
    put_puzzle(easel, chance.within(0.5, 0.58), easel.at(chance.within(0.52, 0.62), chance.within(0.56, 0.64)))
    easel.mirrored &= not easel.on_its_side
    zone = easel.zone(0, 0, 1 if words_spread else 0.5, edge - down)
    align = "right" if zone.centre[0] > easel.room.centre[0] + 1 and not easel.on_its_side else "left"
    put_words(easel, zone, align, off_board=True)


def daughterboard(easel: Easel) -> None:
    """The puzzle on a second board, which stands over the first on four pillars."""
    easel.rescale(0.98, 1.12)
    chance, cell, ease = easel.chance, easel.cell, easel.ease
    easel.fill_panel()
    # The second board is as tall as it may be, so that there is room for parts above and below the puzzle.
    long = max(easel.room.size)
    sides = min((1 - 0.28 * ease) * easel.short, 0.8 * long), min((0.8 - 0.1 * ease) * long, 0.96 * easel.room.height)
    width, height = easel.shares(*sides)
    left, top = (1 - width) * 0.1, (1 - height) * chance.within(0.15, 0.3)
    deck = easel.snapped(easel.zone(left, top, left + width, top + height))
    if min(sides) < LEAST_DECK * cell:
        raise NoRoomError("a second board")
    if easel.page.is_one_plain_sheet:
        easel.decks.append(deck)
    easel.gap = min(easel.gap, 4)
    put_puzzle(easel, 0.56, deck.centre, deck.inset(2 * cell), two_rows=True)
    pillar = max(round(0.055 * easel.short * ease / cell), 3) * cell
    centres = deck.inset(pillar / 2 + 2 * cell)
    for x in (centres.left, centres.right):
        for y in (centres.top, centres.bottom):
            easel.fix("standoff", centred(x, y, pillar, pillar))
    easel.keep_off(deck)
    if easel.on_its_side:
        put_words(easel, easel.zone(0.62, top + height + 0.05, 0.9, 0.95))
    else:
        put_words(easel, easel.zone(0.1, 0.83, 0.9 if easel.has_own_title else 0.5, 0.98))
    easel.subject(0.17, easel.at(0.3 if easel.on_its_side else 0.72, 0.87))
