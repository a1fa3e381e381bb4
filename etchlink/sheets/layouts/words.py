"""Putting a sheet's title, rules and legend on the easel."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from etchlink.base.lengths import Point
from etchlink.design.items import ROLES, Text
from etchlink.sheets.items.marking import LegendSetter
from etchlink.sheets.items.text import TextSetter
from etchlink.sheets.layouts.easel import Easel, NoRoomError
from etchlink.sheets.placing import SHRINK, Berth
from render.ink.lettering import SHARE_ACROSS
from render.ink.model import Box


def put_title(easel: Easel, zone: Box, style: str = "silkscreen", align: str = "centre") -> None:
    """Place the title by itself. It runs up a tall zone, and ``align`` is the end of the zone that it keeps to."""
    if not (item := unplaced(easel, "the title", align)):
        return
    if not item.turn and zone.height >= 2.2 * zone.width:
        item = replace(item, turn=90 if zone.centre[0] < easel.room.centre[0] else 270)
    item = replace(item, style=item.style or (style if easel.ease else "silkscreen"))
    setter = TextSetter(item, easel.page)
    choices = {setter.size_in(zone.size, SHRINK**step): step for step in (12, 8, 5, 3, 2, 1, 0)}
    along = SHARE_ACROSS[item.align]
    anchor = {0: (along, 0.5), 90: (0.5, 1 - along), 180: (1 - along, 0.5), 270: (0.5, along)}[item.turn]
    # A row of pins needs room for its traces. Short of that, a plaque does without.
    mount = setter.mounts()[0 if easel.gap > 3 else -1]
    berths = _berths(easel, zone, anchor, min(easel.gap, 2) if mount in (None, "plate") else easel.gap)
    if not any(easel.put_best("the title", item, choices, berth, mount) for berth in berths):
        raise NoRoomError("the title, in letters that the pen can draw")


def put_words(easel: Easel, zone: Box, align: str = "left", off_board: bool = False) -> None:
    """Place the title, the rules and the legend, or those that have no place yet, one over another in a column.

    The column is about as wide as the zone. With ``off_board`` it stands on the paper beside a reshaped board.
    """
    page, texts = easel.page, {}
    for name in (f"the {role}" for role in ROLES):
        if (item := unplaced(easel, name, align)) and (item.turn or item.style not in (None, "silkscreen")):
            easel.homes[name] = zone.centre
        elif item:
            texts[name] = replace(item, style="silkscreen")
    if not texts:
        return
    setters = [(LegendSetter if item.role == "legend" else TextSetter)(item, page) for item in texts.values()]
    choices, depths, spacing = {}, {}, (0.5 + 1.4 * easel.ease) * page.air
    widths = [min(times * zone.width, easel.room.width - 2 * easel.cell) for times in (1, 0.75, 1.35, 2, 0.5, 4)]
    title_depth = 0.45 * zone.height if easel.has_own_title else zone.height
    for step, (place, width) in product((0, 2) if easel.ease > 0.5 else (0, 2, 5, 12), enumerate(widths)):
        across, down = zip(*(setter.size_in((width, title_depth), SHRINK**step) for setter in setters), strict=True)
        size = max(across), math.fsum(depth + spacing for depth in down) - spacing
        if size not in choices:
            choices[size], depths[size] = 3 * step + 2 * place, down
    berths = _berths(easel, zone, (SHARE_ACROSS[align], 0.5), min(easel.gap, 2))
    if off_board and easel.is_reshaped:
        margin = berths[0].margin if page.grid.carrier else 0  # A panel has an edge, but bare paper none.
        paper = page.design.frame.polygon - page.grid.outline.buffer(easel.cell)
        beside = replace(berths[0], gap=min(easel.gap, 1), margin=margin, area=paper, off_board=True)
        berths = [beside] if easel.ease else [beside, *berths]
    for berth in berths:
        for size, window in easel.spots(choices, berth):
            if _put_column(easel, texts, window, depths[size], spacing):
                return
    raise NoRoomError(f"{next(iter(texts))}, in letters that the pen can draw")


def _put_column(easel: Easel, texts: Mapping[str, Text], window: Box, depths: Sequence[float], spacing: float) -> bool:
    before, top = dict(easel.placed), window.top
    for (name, item), depth in zip(texts.items(), depths, strict=True):
        if not easel.put(name, item, window._replace(top=top, height=depth)):
            easel.placed = before
            return False
        top += depth + spacing
    return True


def _berths(easel: Easel, zone: Box, anchor: Point, margin: int) -> list[Berth]:
    """Where words may go, the best first. They keep off an inset board's edge if they can."""
    berth = Berth(zone.at(*anchor), easel.gap, margin, anchor=anchor)
    if not easel.is_inset:
        return [berth]
    panel = easel.page.board - easel.page.grid.outline.buffer(2 * easel.cell)
    board = easel.page.grid.outline.buffer(-2 * easel.cell)
    return [replace(berth, area=board | panel, gap=min(easel.gap, 4)), berth]


def unplaced(easel: Easel, name: str, align: str) -> Text | None:
    """The text of that name, if it still needs a place. It takes ``align`` unless the user has aligned it."""
    item = easel.items.get(name)
    if not isinstance(item, Text) or name in easel.placed:
        return None
    return replace(item, align=align) if item.align == "centre" else item
