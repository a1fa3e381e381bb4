"""The richest sheet that plots within a time budget. Only the board gives way, never an item."""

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
_ENOUGH = (0.9, 0.9, 0.9, 0.8, 0.8)
"""For each try, the share of the budget that an earlier one must use to make it needless."""
_TRIES = 3
"""The usual most, after the full drawing. Lighter boards are quicker, so the search costs under four times as much."""
AnyTable = TypeVar("AnyTable", bound=Struct)


def _scaled(table: AnyTable, by: float, *keys: str) -> AnyTable:
    """One of a style's tables, with the values of those keys multiplied."""
    return structs.replace(table, **{key: getattr(table, key) * by for key in keys})


def _opened(style: Style, names: set[str], by: float) -> Style:
    """The style with the hatch lines of these tones further apart. A solid stays solid."""
    tones = {name: getattr(style.tones, name) for name in names}
    opened = {name: tuple((angle, gap * by if gap > 1 else gap) for angle, gap in tone) for name, tone in tones.items()}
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
    style = _barer(_fewer_echoes(style, 1 + share), kept, 30**share)
    ground = structs.replace(style.ground, on=style.ground.on and share < 0.5)
    return structs.replace(style, ground=ground, labels=style.labels * kept)


def _fewer_buses(style: Style, share: float) -> Style:
    kept = max(1 - share, 0.01)  # With no parts at all, the tiles alone would fill the board.
    style = _fewer_echoes(_opened(style, {"dark", "grey"}, 1 + share), 1 + 2 * share)
    style, ground = _barer(style, kept, 100**share), style.ground
    return structs.replace(
        style,
        buses=structs.replace(style.buses, widest=round(style.buses.widest * kept)),
        groups=style.groups if share < 0.5 else {},
        ground=structs.replace(ground, share=ground.share + (1 - ground.share) * share),
        fingers=style.fingers and share < 0.3,
        holes=style.holes and share < 0.7,
    )


def _fewer_echoes(style: Style, by: float) -> Style:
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
    """Given how much of it to make, up to 1."""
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
    depth: float
    """How many of the savings are made; the last perhaps in part."""
    minutes: float
    composer: Composer


def within_budget(design: Design, plan: Plan, budget: float) -> Composer:
    """Raises ``UnmetError``, naming the least that can be met, if even a bare board takes too long."""
    over = full = _tried(design, plan, 0)
    if full.minutes <= budget:
        return full.composer
    # The search closes in from the latest tries that were over and under the budget.
    under: _Try | None = None
    best: _Try | None = None
    for attempt, enough in enumerate(_ENOUGH):
        if over.depth == len(SAVINGS) or (best and best.minutes >= enough * budget):
            break
        is_last_hope = not under and attempt >= _TRIES
        latest = _tried(design, plan, len(SAVINGS) if is_last_hope else _next_depth(over, under, _AIM * budget))
        if latest.minutes > budget:
            over = latest
        else:
            under = latest
            if not best or latest.minutes > best.minutes:
                best = latest
    if best is None:
        least = math.ceil(over.minutes)
        raise UnmetError(
            f"This sheet cannot be plotted in {budget:g} min on {(design.machine or AXIDRAW).name}: the least "
            f"is {least}. Give --minutes {least}, or choose smaller paper."
        )
    words = [saving.words for saving in SAVINGS[: math.ceil(best.depth)]]
    if plan.style.ground.on and not best.composer.plan.style.ground.on:
        words[1] = "the ground is left out"
    note = f"to plot in {best.minutes:.0f} minutes and not {full.minutes:.0f}, {listed(words)}"
    best.composer.plan = replace(best.composer.plan, notes=(*plan.notes, note))
    return best.composer


def _next_depth(over: _Try, under: _Try | None, aim: float) -> float:
    """Where the usual curve, stretched to pass through the tries on either side, meets the aim."""
    depths, usual = range(len(SAVINGS) + 1), np.array([1.0, *(saving.usual for saving in SAVINGS)])
    # With no try under the budget, the curve passes through a share of 0 at 0 minutes.
    least, low = (under.minutes, np.interp(under.depth, depths, usual)) if under else (0, 0)
    wanted = np.interp(aim, (least, over.minutes), (low, np.interp(over.depth, depths, usual)))
    return round(float(np.interp(-wanted, -usual, depths)), 3)


def _tried(design: Design, plan: Plan, depth: float) -> _Try:
    style = plan.style
    for place, saving in enumerate(SAVINGS[: math.ceil(depth)]):
        style = saving.apply(style, min(depth - place, 1))
    composer = Composer(design, replace(plan, style=style))
    sheet, count = composer.sheet("", Stage()), design.sheets[0] * design.sheets[1]
    # Each sheet of a mural is a plot of its own.
    views = [View("poster", tile=tile if count > 1 else None) for tile in range(1, count + 1)]
    inks = (finished(sheet, pens_of(design), design, view, design.paper) for view in views)
    return _Try(depth, max(plot_of(ink, design.machine or AXIDRAW)["minutes"] for ink in inks), composer)
