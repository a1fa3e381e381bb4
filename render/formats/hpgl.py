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

from etchlink.base.lengths import Size
from etchlink.errors import InputError
from render.formats.document import to_document
from render.formats.refills import merged
from render.formats.steps import PX_PER_MM, decimal
from render.formats.table import Job
from render.ink.model import Ink, Line

_USUAL_DEVICE = "hp7475a"
_SAME_SIZE = 1.0
"""Sides that differ by no more than this many millimetres count as equal."""
_OVERSHOOT = 0.02
"""Ink this far out of reach, less than a plotter's step, is drawn at the limit."""


@dataclass(frozen=True)
class _Paper:
    name: str
    width: float
    height: float
    reach_from: Line
    reach_to: Line
    """The top left and the bottom right of the part that the pen can get to."""

    def holds(self, page: Size) -> bool:
        """Whether the page fits on the paper, either way round."""
        pairs = zip(sorted(page), sorted((self.width, self.height)), strict=True)
        return all(needed <= side + _SAME_SIZE for needed, side in pairs)

    def place(self, points: Line, page: Size) -> Line:
        """Where points of a page lie on the paper. The page is centred, and turned to lie as the paper does."""
        width, height = page
        centred = points - (width / 2, height / 2)
        if (width - height) * (self.width - self.height) < 0:  # one is wide and the other tall
            centred = centred[:, ::-1] * (1, -1)
        return np.add(centred, (self.width / 2, self.height / 2))

    def overshoot(self, points: Line) -> float:
        """How far the farthest of some points on the paper is out of reach."""
        return float(np.max([self.reach_from - points, points - self.reach_to]))

    def least_margin(self, page: Size) -> float:
        """The margin that the page needs for all its ink to be drawn."""
        return self.overshoot(self.place(np.array([(0, 0), page]), page)) - _OVERSHOOT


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
        # The ranges are in the plotter's steps from its origin. The corners are in mm from the paper's top left.
        steps = np.column_stack([config.x_range, config.y_range])
        corners = steps * (step, -step if config.y_axis_up else step) + (origin_x, origin_y)
        if config.rotate_180:
            corners = (width, height) - corners
        papers.append(_Paper(config.name, width, height, corners.min(axis=0), corners.max(axis=0)))
    return sorted(papers, key=lambda paper: round(paper.width * paper.height))


def _paper_for(plotter: vpype.PlotterConfig, page: Size) -> _Paper | None:
    """The smallest paper that holds the page. The ink has no say, so that a sheet and its overlay lie in register."""
    return next((paper for paper in _papers(plotter) if paper.holds(page)), None)


def _set_up(device: str, page: Size, pens: int) -> tuple[str, _Paper]:
    """vpype's name for the device, and the paper to load in it."""
    devices = _devices()
    name = next((name for name in devices if name.lower() == device.strip().lower()), None)
    if name is None:
        raise InputError(f"vpype has no usable HPGL device called {device[:40]!r}. Choose from {', '.join(devices)}.")
    able = [other for other, plotter in devices.items() if pens <= plotter.pen_count and _paper_for(plotter, page)]
    otherwise = f", or another device ({', '.join(able)})" if able else ", or another format"
    paper = _paper_for(devices[name], page)
    if paper is None:
        sizes = ", ".join(f"{each.name} {each.width:.0f}×{each.height:.0f}" for each in _papers(devices[name]))
        raise InputError(
            f"The {name} takes no paper as large as {page[0]:.0f}×{page[1]:.0f} mm. "
            f"Use one that it takes ({sizes or 'none has a known reach'}){otherwise}."
        )
    if pens > devices[name].pen_count:
        raise InputError(
            f"The drawing needs pen {pens}, and the {name} holds {devices[name].pen_count}. Use fewer pens{otherwise}."
        )
    return name, paper


def _cropped(device: str, paper: _Paper, page: Size) -> InputError:
    """The error for ink that the pen cannot reach."""
    return InputError(
        f"The {device} cannot reach the edge of the drawing on {paper.name} paper, so ink would be cropped. "
        f"Use a margin of at least {math.ceil(paper.least_margin(page))} mm."
    )


def check(job: Job, device: str = _USUAL_DEVICE) -> list[str]:
    """Refuse a page that the device would spoil. Returns a note if the paper to load is larger than the page."""
    name, paper = _set_up(device, job.page, job.pens)
    if job.margin < paper.least_margin(job.page):
        raise _cropped(name, paper, job.page)
    if paper.width + paper.height <= math.fsum(job.page) + 2 * _SAME_SIZE:
        return []
    return [
        f"Load {paper.name} paper ({paper.width:.0f}×{paper.height:.0f} mm) in the {name}: the page is centred on it."
    ]


def to_hpgl(ink: Ink, device: str = _USUAL_DEVICE) -> bytes:
    """The drawing as HPGL for the device. Each layer is drawn by the pen of its number."""
    layers = [layer for layer in merged(ink).layers if layer.strokes]
    page = ink.width, ink.height
    name, paper = _set_up(device, page, pens=max((layer.number for layer in layers), default=0))
    placed = []
    for layer in layers:
        points = paper.place(np.concatenate(layer.strokes), page)
        if not paper.overshoot(points) <= _OVERSHOOT:
            raise _cropped(name, paper, page)
        ends = np.cumsum([len(stroke) for stroke in layer.strokes[:-1]], dtype=int)
        strokes = np.split(points.clip(paper.reach_from + 1e-6, paper.reach_to - 1e-6), ends)
        placed.append(replace(layer, strokes=tuple(strokes)))
    document = to_document(replace(ink, layers=tuple(placed)))
    text = io.StringIO()
    landscape = paper.width > paper.height
    vpype.write_hpgl(
        text, document, paper.name, landscape, center=False, device=name, velocity=None, absolute=True, quiet=True
    )
    # After each SP, which selects a pen, comes PT, the pen's thickness. It moves nothing, and holds until the next SP.
    widths = {str(layer.number): f"PT{decimal(layer.pen.width)};" for layer in layers}
    program = re.sub(r"SP(\d+);", lambda select: select[0] + widths.get(select[1], ""), text.getvalue())
    return (program or "IN;\n").encode("ascii")
