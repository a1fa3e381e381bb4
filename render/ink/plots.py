"""What a plot will take on a machine, as the plain dictionaries that commands print as JSON."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypedDict

from render.ink.model import Ink, Layer
from render.ink.timing import estimate
from render.machines.model import Machine


class Cost(TypedDict):
    minutes: float
    metres: float
    """Of ink."""
    lifts: int


class PenPlot(Cost):
    number: int
    name: str
    colour: str
    width_mm: float


class Plot(Cost):
    machine: str
    pens: list[PenPlot]


def plot_of(ink: Ink, machine: Machine) -> Plot:
    """What the drawing costs on that machine, in all and pen by pen."""
    pens = [_pen_plot(layer, machine) for layer in ink.layers]
    return {"machine": machine.name, **_total(pens), "pens": pens}


def _pen_plot(layer: Layer, machine: Machine) -> PenPlot:
    cost = estimate(layer, machine)
    return {
        "number": layer.number,
        "name": layer.pen.name,
        "colour": layer.pen.colour,
        "width_mm": round(layer.pen.width, 4),
        "minutes": round(cost.minutes, 2),
        "metres": round(cost.metres_down, 2),
        "lifts": cost.lifts,
    }


def together(plots: Sequence[Plot]) -> Plot:
    """The plots of several pages added up into one, which lists each pen once."""
    pens: dict[int, list[PenPlot]] = {}
    for plot in plots:
        for pen in plot["pens"]:
            pens.setdefault(pen["number"], []).append(pen)
    each: list[PenPlot] = [{**uses[0], **_total(uses)} for _, uses in sorted(pens.items())]
    return {"machine": plots[0]["machine"], **_total(plots), "pens": each}


def _total(costs: Sequence[Cost]) -> Cost:
    return {
        "minutes": round(math.fsum(cost["minutes"] for cost in costs), 2),
        "metres": round(math.fsum(cost["metres"] for cost in costs), 2),
        "lifts": sum(cost["lifts"] for cost in costs),
    }
