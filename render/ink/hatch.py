"""Hatch lines by scanline, on one lattice for the page, so that neighbouring areas of a tone show no seam."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

import numpy as np

from etchlink.errors import InputError
from render.ink.model import Hatch
from render.ink.paths import Ints, Paths, Points, spread

MAX_HATCH_LINES = 1_000_000
"""The most hatch lines of one drawing, counted before any is hidden."""
_PHASE = 0.5137
"""Where the lattice lies, in spacings from the origin: off round numbers, so that no line runs along an outline."""


def hatch_lines(jobs: Sequence[tuple[Paths, Hatch, float]]) -> Paths:
    """The hatch lines of all jobs. A job is the rings to fill, the hatch, and the width of the pen.

    Rings with the same tag bound one polygon, and its lines get that tag.
    """
    scans = [(rings, _lattice(hatch, pen_width)) for rings, hatch, pen_width in jobs]
    # A line has two ends, and an edge holds one for each spacing that it spans.
    needed = math.fsum(np.abs((rings.steps / lattice).imag).sum() / 2 for rings, lattice in scans)
    if needed > MAX_HATCH_LINES:
        raise InputError(
            f"The tones need about {needed:,.0f} hatch lines, and the limit is {MAX_HATCH_LINES:,}. "
            "Use a wider pen, smaller paper or wider hatch spacings."
        )
    return Paths.joined([scan(rings, lattice, _PHASE) for rings, lattice in scans])


def _lattice(hatch: Hatch, pen_width: float) -> complex:
    """The hatch as one complex number, whose angle is that of its lines and whose length is their spacing."""
    if not (math.isfinite(hatch.angle) and math.isfinite(hatch.spacing)):
        raise InputError(f"A hatch needs a finite angle and spacing, not {hatch.angle} and {hatch.spacing}.")
    # The page's y runs down, so anticlockwise is negative.
    return cmath.rect(max(hatch.spacing, 1.0) * pen_width, -math.radians(hatch.angle % 180))


def scan(rings: Paths, lattice: complex, phase: float) -> Paths:
    """Parallel lines that fill the rings, row by row.

    They run in the direction of ``lattice``, and lie its length apart. One row is ``phase`` spacings from the origin.
    """
    # Dividing by the lattice lays the rows level, one at each whole number of y.
    level: Points = rings.points / lattice - phase * 1j
    start, stop = level[rings.segments], level[rings.segments + 1]
    # An edge holds its lower end and not its upper, so each ring meets each row an even number of times.
    first_row = np.ceil(np.minimum(start.imag, stop.imag))
    edge, place = spread((np.ceil(np.maximum(start.imag, stop.imag)) - first_row).astype(np.intp))
    row, step = first_row[edge] + place, (stop - start)[edge]
    x = start.real[edge] + (row - start.imag[edge]) / step.imag * step.real
    polygon: Ints = rings.tags[rings.owner[rings.segments]][edge]
    # From left to right along a polygon's row, the crossings are by turns the start and the stop of a line.
    order = np.lexsort((x, row, polygon))
    ends = np.asarray((x + (row + phase) * 1j)[order] * lattice, np.complex128)
    return Paths(ends, np.full(len(ends) // 2, 2), polygon[order][::2])
