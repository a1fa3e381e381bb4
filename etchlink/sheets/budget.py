"""The richest sheet that plots within a time budget. Only the board gives way, never an item."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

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

_AIM, _ENOUGH, _LEAST_USED = 0.955, 0.9, 0.8
"""Shares of the budget: what each try aims at, what ends the search, and what is worth one more try."""
_TRIES = 3
"""After the full drawing. Lighter boards are quicker to draw, so the search costs under four times as much."""


def _opened(style: Style, names: set[str], by: float) -> Style:
    """With the hatch lines of these tones further apart. A solid stays solid."""
    tones = {name: getattr(style.tones, name) for name in sorted(names)}
    opened = {name: tuple((angle, gap * by if gap > 1 else gap) for angle, gap in tone) for name, tone in tones.items()}
    return structs.replace(style, tones=structs.replace(style.tones, **opened))


def _lighter_tones(style: Style, share: float) -> Style:
    return _opened(style, {"dark", "grey", "light", "faint"} - {style.ground.tone}, 1 + share)


def _lighter_ground(style: Style, share: float) -> Style:
    return _fewer_echoes(_opened(style, {style.ground.tone}, 1 + 1.2 * share), 1 + share)


def _finer_traces(style: Style, share: float) -> Style:
    traces, kept = style.traces, 1 - share
    finer = structs.replace(traces, width=traces.width * kept, heavy=traces.heavy * kept, double=traces.double * kept)
    return structs.replace(style, traces=finer)


def _fewer_parts(style: Style, share: float) -> Style:
    """The ground goes halfway, since it would fill the room that the parts leave."""
    style = _fewer_echoes(style, 1 + share)
    kept, buses, ground = 1 - 0.85 * share, style.buses, style.ground
    return structs.replace(
        _barer(style, 30**share),
        parts={name: structs.replace(stock, count=stock.count * kept) for name, stock in style.parts.items()},
        buses=structs.replace(buses, fans=buses.fans * kept),
        ground=structs.replace(ground, on=ground.on and share < 0.5),
        labels=style.labels * kept,
    )


def _fewer_buses(style: Style, share: float) -> Style:
    style = _fewer_echoes(_opened(style, {"dark", "grey"}, 1 + share), 1 + 2 * share)
    # With no parts at all, the tiles alone would fill the board.
    kept, buses, ground = max(1 - share, 0.01), style.buses, style.ground
    return structs.replace(
        _barer(style, 100**share),
        parts={name: structs.replace(stock, count=stock.count * kept) for name, stock in style.parts.items()},
        buses=structs.replace(buses, widest=round(buses.widest * kept), fans=buses.fans * kept),
        groups=style.groups if share < 0.5 else {},
        ground=structs.replace(ground, share=ground.share + (1 - ground.share) * share),
        fingers=style.fingers and share < 0.3,
        holes=style.holes and share < 0.7,
    )


def _fewer_echoes(style: Style, by: float) -> Style:
    return structs.replace(style, ground=structs.replace(style.ground, echoes=style.ground.echoes / by))


def _barer(style: Style, by: float) -> Style:
    bare = {name: tile for name, tile in style.tiles.items() if set(tile.edges) == {BLANK} and not tile.shapes}
    likelier = {name: structs.replace(tile, weight=tile.weight * by) for name, tile in bare.items()}
    return structs.replace(style, tiles=style.tiles | likelier)


class _Saving(NamedTuple):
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


class _Try(NamedTuple):
    depth: float
    """How many of the savings are made; the last perhaps in part."""
    minutes: float
    composer: Composer


def within_budget(design: Design, plan: Plan, budget: float) -> Composer:
    """Raises ``UnmetError``, naming the least that can be met, if even a bare board takes too long."""
    full = _tried(design, plan, 0)
    if full.minutes <= budget:
        return full.composer
    tries = [full]
    for attempt in range(_TRIES + 2):
        fitting = [one for one in tries if one.minutes <= budget]
        if any(one.minutes >= (_ENOUGH if attempt < _TRIES else _LEAST_USED) * budget for one in fitting):
            break
        under = min(fitting, key=lambda one: one.depth, default=None)
        over = max((one for one in tries if not under or one.depth < under.depth), key=lambda one: one.depth)
        if over.depth == len(SAVINGS):
            break
        is_last_hope = not under and attempt >= _TRIES
        tries.append(_tried(design, plan, len(SAVINGS) if is_last_hope else _next_depth(over, under, _AIM * budget)))
    best = max((one for one in tries if one.minutes <= budget), key=lambda one: one.minutes, default=None)
    if best is None:
        least = math.ceil(tries[-1].minutes)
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
    high = float(np.interp(over.depth, depths, usual))
    if under is None:
        wanted = high * aim / over.minutes
    else:
        low = float(np.interp(under.depth, depths, usual))
        wanted = low + (high - low) * (aim - under.minutes) / (over.minutes - under.minutes)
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
