"""Layouts. Each is a function that composes a sheet on an easel, and a row of ``COMPOSITIONS``."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from etchlink.base.chance import Chance
from etchlink.sheets.layouts import reshaped, whole
from etchlink.sheets.layouts.easel import Easel
from etchlink.sheets.page import Page


@dataclass(frozen=True)
class Layout:
    compose: Callable[[Easel], None]
    keeps_fingers: bool = False
    """Whether it leaves room for the preset's edge fingers."""
    # The rest say when `auto` passes over it.
    suits_items: bool = True
    """Whether it leaves enough of the board for the user's own items."""
    suits_inset: bool = False
    """Whether a board that is turned or set into a panel keeps its character."""
    least_cells: int = 0
    """A board with fewer cells across has no room for its parts."""


COMPOSITIONS = {
    "card": Layout(reshaped.card, suits_items=False),
    "spine": Layout(whole.spine, least_cells=56),
    "badge": Layout(reshaped.badge, suits_items=False, suits_inset=True, least_cells=56),
    "motherboard": Layout(whole.motherboard, least_cells=46),
    "bleed": Layout(reshaped.bleed, suits_items=False, least_cells=56),
    "daughterboard": Layout(reshaped.daughterboard, suits_items=False, least_cells=56),
    "etched": Layout(whole.etched, suits_inset=True, least_cells=56),
    "classic": Layout(whole.classic, keeps_fingers=True, suits_inset=True),
    "print": Layout(whole.art_print, keeps_fingers=True, suits_inset=True),
    "unrouted": Layout(whole.unrouted, keeps_fingers=True),
}
ROUND = tuple(name for name in COMPOSITIONS if name != "unrouted")
"""The layouts that ``auto`` takes, in the order in which seeds get them."""


def is_upended(seed: int) -> bool:
    """Seeds go twice through the round, the second time with each layout the other way up."""
    lap, place = divmod(seed, len(ROUND))
    return (lap + place) % 2 == 0


def suitable(page: Page) -> list[str]:
    """The layouts that ``auto`` may take for this page, in the seed's order."""
    design, grid, seed = page.design, page.grid, page.design.board_seed
    if not page.is_one_plain_sheet or len(design.puzzle) != 1 or design.puzzle[0].box:
        return ["classic"]

    def suits(layout: Layout) -> bool:
        if len(design.items) > 1 and not layout.suits_items:
            return False
        if grid.carrier or not grid.upright:
            return layout.suits_inset
        return page.short >= layout.least_cells * grid.cell

    order = dict.fromkeys([ROUND[seed % len(ROUND)], *Chance("layout", seed).shuffled(ROUND)])
    return [name for name in order if suits(COMPOSITIONS[name])]
