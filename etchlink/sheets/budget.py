"""The richest sheet that plots within a time budget. Only the board gives way, never an item.

saving       one way to make a board quicker to plot; it can be made in part, by a share from 0 to 1
lightening   how far down the list of savings a board goes: 2.5 is the first two in full and half of the third
try          the sheet drawn at one lightening, and timed
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from msgspec import Struct, structs

from etchlink.design.model import Design
from etchlink.design.recipe import View
from etchlink.errors import UnmetError, listed
from etchlink.sheets.finishing import finished
from etchlink.sheets.items.setter import Stage
from etchlink.sheets.pens import pens_of
from etchlink.sheets.plan import Plan
from etchlink.sheets.sheet import Composer
from render.board.style import BLANK, Style
from render.ink.plots import plot_of
from render.machines import AXIDRAW

_AIM = 0.955
"""The share of the budget that each try aims at."""
_USUAL_TRIES, _MOST_TRIES = 3, 5
"""Each try draws a whole board, so the search is kept short. Tries beyond the usual number are called late."""
_GOOD_ENOUGH, _GOOD_ENOUGH_LATE = 0.9, 0.8
"""The search ends once a try uses this share of the budget without going over it."""
AnyTable = TypeVar("AnyTable", bound=Struct)


def _scaled(table: AnyTable, by: float, *keys: str) -> AnyTable:
    """One of a style's tables, with the values of those keys multiplied."""
    return structs.replace(table, **{key: getattr(table, key) * by for key in keys})


def _opened(style: Style, names: set[str], by: float) -> Style:
    """The style with the hatch lines of these tones ``by`` times as far apart. A solid, with a gap of 1, stays so."""
    opened = {
        name: tuple((angle, gap * by if gap > 1 else gap) for angle, gap in getattr(style.tones, name))
        for name in names
    }
    return structs.replace(style, tones=structs.replace(style.tones, **opened))


def _lighter_tones(style: Style, share: float) -> Style:
    return _opened(style, {"dark", "grey", "light", "faint"} - {style.ground.tone}, 1 + share)


def _lighter_ground(style: Style, share: float) -> Style:
    return _fewer_echoes(_opened(style, {style.ground.tone}, 1 + 1.2 * share), 1 + share)


def _finer_traces(style: Style, share: float) -> Style:
    return structs.replace(style, traces=_scaled(style.traces, 1 - share, "width", "heavy", "double"))


def _fewer_parts(style: Style, share: float) -> Style:
    """The ground is left out from halfway on, since it would fill the room that the parts leave."""
    kept = 1 - 0.85 * share
    style = _barer(_fewer_echoes(style, 1 + share), kept, likelier=30**share)
    ground = structs.replace(style.ground, on=style.ground.on and share < 0.5)
    return structs.replace(style, ground=ground, labels=style.labels * kept)


def _fewer_buses(style: Style, share: float) -> Style:
    """The last saving. Made in full, it leaves a board that is almost bare."""
    kept = max(1 - share, 0.01)  # With no parts at all, the tiles alone would fill the board.
    style = _fewer_echoes(_opened(style, {"dark", "grey"}, 1 + share), 1 + 2 * share)
    style, ground = _barer(style, kept, likelier=100**share), style.ground
    return structs.replace(
        style,
        buses=structs.replace(style.buses, widest=round(style.buses.widest * kept)),
        groups=style.groups if share < 0.5 else {},
        ground=structs.replace(ground, share=ground.share + (1 - ground.share) * share),
        fingers=style.fingers and share < 0.3,
        holes=style.holes and share < 0.7,
    )


def _fewer_echoes(style: Style, by: float) -> Style:
    """The style with ``by`` times fewer echoes, which are the lines that repeat a board's outline on its panel."""
    return structs.replace(style, ground=_scaled(style.ground, 1 / by, "echoes"))


def _barer(style: Style, kept: float, likelier: float) -> Style:
    """The style with that share of its parts and fans kept, and its bare tiles so many times likelier."""
    tiles = {
        name: _scaled(tile, likelier, "weight") if set(tile.edges) == {BLANK} and not tile.shapes else tile
        for name, tile in style.tiles.items()
    }
    parts = {name: _scaled(stock, kept, "count") for name, stock in style.parts.items()}
    return structs.replace(style, tiles=tiles, parts=parts, buses=_scaled(style.buses, kept, "fans"))


@dataclass(frozen=True)
class _Saving:
    words: str
    apply: Callable[[Style, float], Style]
    """Takes a style and the share of the saving to make, and returns the lighter style."""
    usual: float
    """The share of the full plot that is usually left once it is made. It only guides the search."""


SAVINGS = (
    _Saving("the parts' hatching is lighter", _lighter_tones, 0.96),
    _Saving("the ground is more open", _lighter_ground, 0.9),
    _Saving("the traces are finer", _finer_traces, 0.78),
    _Saving("there are fewer parts", _fewer_parts, 0.53),
    _Saving("there are fewer buses", _fewer_buses, 0.4),
)
"""In the order in which they are made: what shows least from a distance goes first."""


@dataclass(frozen=True)
class _Try:
    lightening: float
    minutes: float
    """The time of the slowest sheet."""
    composer: Composer


def within_budget(design: Design, plan: Plan) -> Composer:
    """A composer for the plan. If the design has a budget, the board is lightened until every sheet plots in time.

    A note then says what was given up. Raises ``UnmetError`` if even the lightest board takes too long.
    """
    if not (design.minutes and plan.grid):
        return Composer(design, plan)
    full = _tried(design, plan, lightening=0)
    if full.minutes <= design.minutes:
        return full.composer
    best = _search(design, plan, full, design.minutes)
    lost_ground = plan.style.ground.on and not best.composer.plan.style.ground.on
    given_up = [
        "the ground is left out" if lost_ground and saving.apply is _lighter_ground else saving.words
        for saving in SAVINGS[: math.ceil(best.lightening)]
    ]
    note = f"to plot in {best.minutes:.0f} minutes and not {full.minutes:.0f}, {listed(given_up)}"
    best.composer.plan = replace(best.composer.plan, notes=(*plan.notes, note))
    return best.composer


def _search(design: Design, plan: Plan, too_slow: _Try, budget: float) -> _Try:
    """Starting from a try that is too slow, make a few more, and return the one that uses most of the budget."""
    in_time: list[_Try] = []
    for tries_made in range(_MOST_TRIES):
        is_late = tries_made >= _USUAL_TRIES
        good_enough = budget * (_GOOD_ENOUGH_LATE if is_late else _GOOD_ENOUGH)
        if too_slow.lightening == len(SAVINGS) or any(one.minutes >= good_enough for one in in_time):
            break
        # If nothing has been in time so far, a late try makes every saving.
        lightening = len(SAVINGS) if is_late and not in_time else _next_guess(too_slow, in_time, _AIM * budget)
        latest = _tried(design, plan, lightening)
        if latest.minutes > budget:
            too_slow = latest
        else:
            in_time.append(latest)
    if not in_time:
        least = math.ceil(too_slow.minutes)
        raise UnmetError(
            f"This sheet cannot be plotted in {budget:g} min on {(design.machine or AXIDRAW).name}: the least "
            f"is {least}. Give --minutes {least}, or choose smaller paper."
        )
    return max(in_time, key=lambda one: one.minutes)


def _next_guess(too_slow: _Try, in_time: list[_Try], aim: float) -> float:
    """The lightening at which the sheet should take ``aim`` minutes.

    Each lightening usually leaves a known share of the full plot. Minutes are taken to follow that share in a straight
    line, from the latest try that was in time, or else from nothing, to the one that was too slow.
    """
    lightenings, shares = range(len(SAVINGS) + 1), np.array([1.0, *(saving.usual for saving in SAVINGS)])
    quick_minutes, quick_share = 0.0, 0.0
    if in_time:
        quick_minutes, quick_share = in_time[-1].minutes, np.interp(in_time[-1].lightening, lightenings, shares)
    slow_share = np.interp(too_slow.lightening, lightenings, shares)
    wanted_share = np.interp(aim, (quick_minutes, too_slow.minutes), (quick_share, slow_share))
    # The shares fall, and `interp` needs values that rise, so they are negated.
    return round(float(np.interp(-wanted_share, -shares, lightenings)), 3)


def _tried(design: Design, plan: Plan, lightening: float) -> _Try:
    """Draw the plan at that lightening, and time its slowest sheet."""
    style = plan.style
    for made, saving in enumerate(SAVINGS[: math.ceil(lightening)]):
        style = saving.apply(style, min(lightening - made, 1))
    composer = Composer(design, replace(plan, style=style))
    # Each sheet of a mural is a plot of its own.
    count = math.prod(design.sheets)
    views = [View("poster", tile=tile if count > 1 else None) for tile in range(1, count + 1)]
    sheet = composer.sheet("", Stage())
    inks = (finished(sheet, pens_of(design), design, view, design.paper) for view in views)
    return _Try(lightening, max(plot_of(ink, design.machine or AXIDRAW)["minutes"] for ink in inks), composer)
