"""Parts that a sheet asks for by name, each fitted to its box."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from etchlink.base.lengths import Size
from etchlink.errors import InputError
from render.board.fixed.brief import Fitted
from render.board.floor import Floor, Part, sized
from render.board.grid import Grid
from render.board.packages import PACKAGES
from render.board.tileset import STEPS
from render.ink.model import Box

SLIDE = 3
"""Cells that a part may stand from the middle of its box."""


def part_size(name: str, grid: Grid) -> Size:
    """A box, in millimetres, that holds the package at its usual size wherever the box lies on the grid."""
    return _box_for(grid, sized(name, PACKAGES[name].usual))


def fit(fitted: Fitted, grid: Grid, floor: Floor | None = None) -> Part:
    """The largest that the package can be inside the box; on free cells of the ``floor``, if the box has enough."""
    name, box = fitted.name, fitted.box
    largest = None
    for part in _candidates(name, box, grid):
        largest = largest or part
        if floor is None or floor.vacant[part.window()].sum() == part.length * part.depth:
            return part
    if largest is None:
        width, height = _box_for(grid, sized(name, 1))
        raise InputError(
            f"A box of {box.width:.0f}×{box.height:.0f} mm is too small for the part {name}. "
            f"Give it {math.ceil(width)}×{math.ceil(height)} mm or more."
        )
    return largest


def _candidates(name: str, box: Box, grid: Grid) -> Iterator[Part]:
    """The placings that lie inside the box: the largest first, and then the nearest to the middle or the edge."""
    package = PACKAGES[name]
    most = int(max(box.size) / grid.cell)
    footprints = {package.footprint(size) for size in range(1, most + 1)}
    if package.stretches:
        footprints = {(length, depth) for length, _ in footprints for depth, _ in footprints}
    middle = grid.to_cells(box.centre)
    # A turn of 0 puts the mouth of a connector to the south. It faces the nearest edge that its box allows.
    to_edge = abs(np.array(STEPS)) @ grid.middle + STEPS @ (middle - grid.middle)
    turns = sorted(range(4), key=to_edge.__getitem__) if package.at_edge else [0, 1]
    slides = np.array(list(product(range(-SLIDE, SLIDE + 1), repeat=2)))
    largest_first = sorted(footprints, key=lambda sides: (-math.prod(sides), sides))
    for (length, depth), turn in product(largest_first, turns):
        part = Part(name, 0, 0, length, depth, turn)
        half = np.array([part.columns, part.rows]) / 2
        # Millimetres that the part can move across the page and down it.
        slack = np.divide(box.size, 2) - half @ abs(grid.matrix) + 1e-6
        if slack.min() < 0:
            continue
        corners = np.round(middle - half).astype(int) + slides
        shifts = corners + half - middle
        inside = (abs(shifts @ grid.matrix) <= slack).all(axis=1)
        costs = (shifts**2).sum(axis=1)
        if package.at_edge:
            costs += 100 * (shifts @ STEPS[turn])
        for left, top in corners[inside][np.argsort(costs[inside].round(6), kind="stable")].tolist():
            yield replace(part, left=left, top=top)


def _box_for(grid: Grid, part: Part) -> Size:
    width, height = (part.columns + 1, part.rows + 1) @ abs(grid.matrix)
    return float(width), float(height)
