"""HPGL through vpype. It would crop ink and reuse pens without a word, so both are refused here first.

page   the drawing's own size
paper  the sheet in the plotter, lying as the plotter has it; a smaller page is centred on it
"""

from __future__ import annotations

import io
import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import vpype

from etchlink.errors import InputError
from render.formats.document import to_document
from render.formats.refills import merged
from render.formats.steps import PX_PER_MM, decimal
from render.formats.table import Job
from render.ink.model import Box, Ink, Line

_USUAL_DEVICE = "hp7475a"
_SAME_SIZE = 1.0
_OVERSHOOT = 0.02
"""Ink this far out of reach, less than a plotter's step, is drawn at the limit."""


@dataclass(frozen=True)
class _Paper:
    name: str
    width: float
    height: float
    reach: Box

    def holds(self, width: float, height: float) -> bool:
        pairs = zip(sorted((width, height)), sorted((self.width, self.height)), strict=True)
        return all(page <= paper + _SAME_SIZE for page, paper in pairs)

    def place(self, points: Line, width: float, height: float) -> Line:
        """Where points of a page lie on the paper. The page is centred, and turned to lie as the paper does."""
        centred = points - (width / 2, height / 2)
        if (width - height) * (self.width - self.height) < 0:
            centred = centred[:, ::-1] * (1, -1)
        return np.add(centred, (self.width / 2, self.height / 2))

    def overshoot(self, points: Line) -> float:
        """How far the farthest of some points on the paper is out of reach."""
        return float(np.max([self.reach.bounds[:2] - points, points - self.reach.bounds[2:]]))

    def least_margin(self, width: float, height: float) -> float:
        return self.overshoot(self.place(np.array([[0, 0], [width, height]]), width, height))


def _devices() -> dict[str, vpype.PlotterConfig]:
    """The plotters whose settings vpype can read: its own for the Designmate have a typing error."""
    devices = {}
    for name in vpype.config_manager.get_plotter_list():
        with suppress(ValueError, LookupError, TypeError):
            devices[name] = vpype.config_manager.get_plotter_config(name)
    return devices


def _papers(plotter: vpype.PlotterConfig) -> list[_Paper]:
    """The papers whose size and reach are known, smallest first. On any other, ink might be cropped."""
    papers = []
    step = plotter.plotter_unit_length / PX_PER_MM
    for config in plotter.paper_configs:
        if None in (config.paper_size, config.x_range, config.y_range):
            continue
        width, height = (side / PX_PER_MM for side in config.paper_size)
        if config.paper_orientation == ("portrait" if width > height else "landscape"):
            width, height = height, width
        origin_x, origin_y = (place / PX_PER_MM for place in config.origin_location)
        if config.origin_location_reference == "botleft":
            origin_y = height - origin_y
        xs = origin_x + np.array(config.x_range) * step
        ys = origin_y + np.array(config.y_range) * (-step if config.y_axis_up else step)
        if config.rotate_180:
            xs, ys = width - xs, height - ys
        papers.append(_Paper(config.name, width, height, Box(xs.min(), ys.min(), np.ptp(xs), np.ptp(ys))))
    return sorted(papers, key=lambda paper: round(paper.width * paper.height))


def _paper_for(plotter: vpype.PlotterConfig, width: float, height: float) -> _Paper | None:
    """The paper is chosen by the page's size alone, so that a sheet and its overlay lie in register."""
    return next((paper for paper in _papers(plotter) if paper.holds(width, height)), None)


def _set_up(device: str, width: float, height: float, pens: int) -> tuple[str, _Paper]:
    """vpype's name for the device, and the paper to load in it."""
    devices = _devices()
    name = next((name for name in devices if name.lower() == device.strip().lower()), None)
    if name is None:
        raise InputError(f"vpype has no usable HPGL device called {device[:40]!r}. Choose from {', '.join(devices)}.")
    able = [
        other for other, plotter in devices.items() if pens <= plotter.pen_count and _paper_for(plotter, width, height)
    ]
    otherwise = f", or another device ({', '.join(able)})" if able else ", or another format"
    paper = _paper_for(devices[name], width, height)
    if paper is None:
        sizes = ", ".join(f"{each.name} {each.width:.0f}×{each.height:.0f}" for each in _papers(devices[name]))
        raise InputError(
            f"The {name} takes no paper as large as {width:.0f}×{height:.0f} mm. "
            f"Use one that it takes ({sizes or 'none has a known reach'}){otherwise}."
        )
    if pens > devices[name].pen_count:
        raise InputError(
            f"The drawing needs pen {pens}, and the {name} holds {devices[name].pen_count}. Use fewer pens{otherwise}."
        )
    return name, paper


def _cropped(device: str, paper: _Paper, width: float, height: float) -> InputError:
    margin = math.ceil(paper.least_margin(width, height) - _OVERSHOOT)
    return InputError(
        f"The {device} cannot reach the edge of the drawing on {paper.name} paper, so ink would be cropped. "
        f"Use a margin of at least {margin} mm."
    )


def check(job: Job, device: str = _USUAL_DEVICE) -> list[str]:
    """Refuse a page that the device would spoil. Returns a note if the paper to load is larger than the page."""
    width, height = job.page
    name, paper = _set_up(device, width, height, job.pens)
    if job.margin < paper.least_margin(width, height) - _OVERSHOOT:
        raise _cropped(name, paper, width, height)
    if paper.width + paper.height <= width + height + 2 * _SAME_SIZE:
        return []
    return [
        f"Load {paper.name} paper ({paper.width:.0f}×{paper.height:.0f} mm) in the {name}: the page is centred on it."
    ]


def to_hpgl(ink: Ink, device: str = _USUAL_DEVICE) -> bytes:
    """Each layer is drawn by the pen of its number."""
    layers = [layer for layer in merged(ink).layers if layer.strokes]
    size = ink.width, ink.height
    name, paper = _set_up(device, *size, pens=max((layer.number for layer in layers), default=0))
    inside = paper.reach.inset(1e-6)
    placed = []
    for layer in layers:
        points = paper.place(np.concatenate(layer.strokes), *size)
        if not paper.overshoot(points) <= _OVERSHOOT:
            raise _cropped(name, paper, *size)
        ends = np.cumsum([len(stroke) for stroke in layer.strokes[:-1]], dtype=int)
        placed.append(replace(layer, strokes=tuple(np.split(points.clip(inside.bounds[:2], inside.bounds[2:]), ends))))
    document = to_document(replace(ink, layers=tuple(placed)))
    text = io.StringIO()
    landscape = paper.width > paper.height
    vpype.write_hpgl(
        text, document, paper.name, landscape, center=False, device=name, velocity=None, absolute=True, quiet=True
    )
    # PT is the pen's thickness. It moves nothing, and holds until the next pen is selected.
    widths = {str(layer.number): f"PT{decimal(layer.pen.width)};" for layer in layers}
    program = re.sub(r"SP(\d+);", lambda select: select[0] + widths.get(select[1], ""), text.getvalue())
    return (program or "IN;\n").encode("ascii")
