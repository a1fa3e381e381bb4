"""From a design to a plan, in which every item has its box. It is quick, so a misfit costs no time."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from msgspec import structs

from etchlink.base.chance import Chance
from etchlink.base.lengths import PAPERS
from etchlink.design.items import ROLES, Item, Puzzle, Text
from etchlink.design.model import Design
from etchlink.design.settling import kind_of, resized, settled, size_of
from etchlink.errors import EtchlinkError, InputError, listed
from etchlink.sheets.items.setter import Placed
from etchlink.sheets.items.text import words_of
from etchlink.sheets.layouts import COMPOSITIONS, is_upended, suitable
from etchlink.sheets.layouts.easel import Easel, NoRoomError
from etchlink.sheets.page import SMALLEST_CELL, Page
from etchlink.sheets.placing import Placer
from render.board.fixed.brief import Fitted
from render.board.grid import Grid
from render.board.style import Style
from render.ink.model import Box

ROOMY, CRAMPED = (1.0, 0.75, 0.5), (0.25, 0.0)
"""Ease is how generous a layout is with sizes and gaps, from 1 down to 0. A cramped layout loses its character."""
_NO_RULES = "there is no room for the rules in letters that this pen can draw, so they are left off"
_STAND_IN_RULES = "Rules of about the usual length. " * 5


@dataclass(frozen=True)
class Plan:
    items: tuple[Placed, ...]
    grid: Grid | None
    """``None`` for a page with no board."""
    style: Style
    seed: int | str
    layout: str = "classic"
    notes: tuple[str, ...] = ()
    least_text: float = 0.0
    """The smallest capitals of the board's own lettering, where a printer asks for more than the pen does."""
    furniture: tuple[Fitted, ...] = ()
    """The layout's own parts, which are art and not items."""
    decks: tuple[Box, ...] = ()
    folds: tuple[float, ...] = ()
    """The x of each fold of a book's cover. Its parts keep off them and inside the margins, and its art bleeds."""

    @property
    def puzzles(self) -> list[tuple[Puzzle, Placed]]:
        return [(placed.item, placed) for placed in self.items if isinstance(placed.item, Puzzle)]


def plan_sheet(design: Design) -> Plan:
    """Place every item, or raise ``InputError`` with advice. The design's puzzles need not have been made yet."""
    try:
        return _first_that_fits(design)
    except NoRoomError as missing:
        where = "" if design.layout == "auto" else f" in the {design.layout} layout"
        where += " inside the outline" if design.outline else f" on {design.paper[0]:g}×{design.paper[1]:g} mm paper"
        where += " with an art grid of {}×{}".format(*design.grid) if design.grid else ""
        # The advice names, for each option, the first value that makes room.
        ways: list[str] = []
        for choices in _remedies(design):
            ways += islice((advice for advice, changed in choices.items() if _fits(changed, CRAMPED)), 1)
        advice = listed(ways, "or") if ways else "fewer items, shorter words or a smaller puzzle"
        raise InputError(f"There is no room{where} for {missing}.\nTry {advice}.") from None


def sized_to_fit(design: Design) -> tuple[Design, list[str]]:
    """Give each puzzle that has no size one that fits. Returns the design, and a note if that is not the usual size.

    Raises as ``plan_sheet`` does.
    """
    may_resize = [not (item.known or item.options.get("size")) for item in design.puzzle]
    # A lone puzzle first grows to hold its message, and then keeps that size.
    if may_resize == [True] and (side := _side_for_message(design)):
        design, may_resize = _resized(design, may_resize, side), [False]
    if any(may_resize) and not _fits(design):
        # A size that leaves room for the rules and for some art is better than the largest that fits.
        usual_rules = _STAND_IN_RULES if design.rules is None else design.rules
        for eases, rules in ((ROOMY, usual_rules), (CRAMPED, usual_rules), (CRAMPED, design.rules)):
            for side, smaller in _smaller(design, may_resize):
                if _fits(replace(smaller, layout=_surest_layout(design), rules=rules), eases):
                    return smaller, [f"the puzzle is {side}×{side}, since the usual size has no room here"]
    plan_sheet(design)
    return design, []


def _side_for_message(design: Design) -> int | None:
    """The side of a puzzle that holds the message, if one of the usual size does not."""
    (item,), usual = design.puzzle, max(size_of(design.puzzle[0]))
    if len(item.message or "") < 0.4 * usual**2:  # So short a message needs no trial.
        return None
    for side in range(usual, 2 * usual):
        with suppress(EtchlinkError):
            settled(_resized(design, [True], side) if side > usual else design)
            return side if side > usual else None
    return None


def named_items(design: Design) -> dict[str, Item]:
    """The design's own items, and then the title, the rules and the legend, with their words filled in."""
    items = {name: item for name, item in design.items if not (isinstance(item, Text) and item.role)}
    for role in ROLES:
        given = next((item for item in design.text if item.role == role), Text(role=role))
        if (words := words_of(role, design)).strip():
            items[f"the {role}"] = replace(given, text=words)
    return items


def _first_that_fits(design: Design, eases: tuple[float, ...] = ROOMY + CRAMPED) -> Plan:
    """The first plan in which every item has room. Raises ``InputError`` if there is none.

    Other layouts are tried first, then less ease, and last the rules are left off, unless the user wrote them.
    """
    page, items = Page(design), named_items(design)
    has_boxes = Placer(page, items).placed
    tries = list(product(suitable(page) if design.layout == "auto" else [design.layout], eases))
    if not has_boxes:  # Otherwise dragging a box about would change the layout.
        tries.sort(key=lambda attempt: _last_resort(*attempt))
    errors: dict[str, InputError] = {}
    attempts: list[tuple[Design, list[str]]] = [(design, [])]
    if (rules := items.get("the rules")) and not rules.box and design.rules is None:
        attempts.append((replace(design, rules=""), [_NO_RULES]))
    for worded, notes in attempts:
        for name, ease in tries:
            try:
                return _composed(Page(replace(worded, layout=name), page.grid), ease, notes)
            except InputError as error:
                errors[name] = error
    raise errors[_surest_layout(design)]


def _last_resort(layout: str, ease: float) -> int:
    """A rank for sorting tries: every roomy layout comes first, then a cramped ``classic``, then the other cramped."""
    if ease in ROOMY:
        return 0
    return 1 if layout == "classic" else 2


def _composed(page: Page, ease: float, notes: list[str]) -> Plan:
    """The plan that the page's layout gives at that ease. Raises ``InputError`` if an item has no room."""
    design, seed, layout = page.design, page.design.board_seed, COMPOSITIONS[page.design.layout]
    items = named_items(design)
    easel = Easel(page, items, Chance("layout", seed, design.layout), ease, is_upended(seed))
    layout.compose(easel)
    easel.finish()
    style, grid = design.preset, easel.page.grid
    if not layout.keeps_fingers and page.is_one_plain_sheet:
        style = structs.replace(style, fingers=False)
    # The items are in the design's order, and the layout's own come last.
    placed = {name: easel.placed[name] for name in items} | easel.placed
    return Plan(
        tuple(placed.values()),
        grid,
        style,
        seed,
        design.layout,
        notes=(*grid.notes, *notes),
        furniture=tuple(easel.furniture),
        decks=tuple(easel.decks),
    )


def _surest_layout(design: Design) -> str:
    """``auto`` can always fall back on ``classic``, so that one says what fits whatever the seed."""
    return "classic" if design.layout == "auto" else design.layout


def _fits(design: Design, eases: tuple[float, ...] = ROOMY + CRAMPED) -> bool:
    with suppress(EtchlinkError):
        return bool(_first_that_fits(design, eases))
    return False


def _smaller(design: Design, may_shrink: list[bool]) -> Iterator[tuple[int, Design]]:
    """Ever smaller sides, each with the design in which the puzzles that may shrink are squares of that side."""
    shrinking = [item for item, shrinks in zip(design.puzzle, may_shrink, strict=True) if shrinks]
    # Clues and chips take cells, so a message needs a puzzle with more cells than it has letters.
    least = max(max(kind_of(item).smallest_side, math.sqrt(1.5 * len(item.message or ""))) for item in shrinking)
    most = min(max(max(size_of(item)) for item in shrinking) - 1, int(min(design.paper) / SMALLEST_CELL))
    for side in range(most, math.ceil(least) - 1, -1):
        yield side, _resized(design, may_shrink, side)


def _resized(design: Design, chosen: list[bool], side: int) -> Design:
    """The design with each chosen puzzle to be made anew, as a square of that side."""
    puzzles = (
        resized(item, side) if is_chosen else item for item, is_chosen in zip(design.puzzle, chosen, strict=True)
    )
    return replace(design, puzzle=tuple(puzzles))


def _remedies(design: Design) -> Iterator[dict[str, Design]]:
    """Changes that could make room: one dictionary for each option, from advice to the design that follows it.

    In each dictionary the smallest change comes first.
    """
    if design.layout not in ("auto", "classic", "unrouted"):
        yield {"--layout auto": replace(design, layout="auto")}
    design = replace(design, layout=_surest_layout(design))
    if design.grid:
        yield {"leaving out --grid": replace(design, grid=None)}
    is_wide = design.paper[0] > design.paper[1]
    flag = " --landscape" if is_wide else ""
    yield {
        f"--paper {name}{flag}": replace(design, paper=paper[::-1] if is_wide else paper)
        for name, paper in PAPERS.items()
        if name.startswith("a") and math.prod(paper) > math.prod(design.paper)
    }
    if any(is_made := [not item.found for item in design.puzzle]):
        yield {f"--size {side}": smaller for side, smaller in _smaller(design, is_made)}
    yield {f"--pen-width {pen}": replace(design, pen_width=pen) for pen in (0.5, 0.3) if pen < max(design.widths)}
    yield {f"--margin {mm}": replace(design, margin=mm) for mm in (10, 5) if mm < design.margin}
