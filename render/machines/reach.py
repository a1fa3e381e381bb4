"""Where a sheet lies on a machine's bed, and whether the pen can reach all of it.

A ``size`` here is the sheet's width and depth as it lies on the bed, which is after any turn.
"""

from __future__ import annotations

from collections.abc import Callable

from etchlink.base.lengths import PAPERS, Size
from etchlink.errors import nearest
from render.machines.model import MACHINES, ORIGINS, Gcode, Machine

Span = tuple[float, float]
"""The least and the greatest coordinate along one axis."""

_SLACK = 0.5
"""Millimetres by which a sheet may pass the bed, because makers round their figures."""


def spans(size: Size, gcode: Gcode) -> tuple[Span, Span]:
    """The X and the Y coordinates between which the sheet lies."""
    width, depth = size
    share_across, share_down = ORIGINS[gcode.origin]
    share_at_lower_y = 1 - share_down if gcode.y_axis == "up" else share_down
    x, y = gcode.offset[0] - share_across * width, gcode.offset[1] - share_at_lower_y * depth
    return (x, x + width), (y, y + depth)


def reaches(machine: Machine, size: Size, margin: float = 0) -> bool:
    """Whether the pen reaches all of the sheet but its margin.

    X0 Y0 is a corner of the bed, from which each axis may count up or down. For a sheet that is placed by its
    centre, X0 Y0 may also be the middle of the bed.
    """
    gcode = machine.gcode or Gcode()
    for (low, high), travel in zip(spans(size, gcode), machine.bed, strict=True):
        bed_starts = (0, -travel, -travel / 2) if gcode.origin == "centre" else (0, -travel)
        if not any(start - _SLACK <= low + margin and high - margin <= start + travel + _SLACK for start in bed_starts):
            return False
    return True


def reach_warning(page: Size, machine: Machine, lying: Callable[[Machine, Size], Size] = Machine.lying) -> str | None:
    """The cause and a way out, if the page is out of the machine's reach; or else None.

    ``lying`` gives the size of a page as it lies on a machine's bed.
    """

    def fits(machine: Machine, page: Size) -> bool:
        return reaches(machine, lying(machine, page))

    if fits(machine, page):
        return None
    cause = (
        f"The {page[0]:.0f}×{page[1]:.0f} mm page is beyond the reach of {machine.name}, "
        f"{machine.bed[0]:g} mm across and {machine.bed[1]:g} deep."
    )
    ways = []
    if machine.gcode and any(machine.gcode.offset):
        (left, right), (near, far) = spans(lying(machine, page), machine.gcode)
        cause += f" Its offset puts it at X{left:g} to X{right:g} and Y{near:g} to Y{far:g}."
        ways.append("change the offset, which counts from a corner of the bed")
    if fits(machine, page[::-1]):
        ways.append(f"draw it with {_turning_flag(page[::-1])}")
    else:
        if flags := _largest_paper(lambda paper: fits(machine, paper)):
            ways.append(f"choose smaller paper ({flags})")
        larger = [other.name for other in MACHINES.values() if not other.gcode and fits(other, page)]
        if larger and not machine.gcode:
            ways.append(f"use a larger machine (--machine {nearest(machine.name, larger, likeness=0)})")
        ways.append("give your machine's bed in a file for --machine")
    return f"{cause} To plot it, {', or '.join(ways)}."


def _turning_flag(page: Size) -> str:
    return "--landscape" if page[0] > page[1] else "--portrait"


def _largest_paper(fits: Callable[[Size], bool]) -> str | None:
    """The flags for the largest A size that fits. They name a way round only if it does not fit both ways."""
    for name in (f"a{number}" for number in range(7)):
        flags = [_turning_flag(page) for page in (PAPERS[name], PAPERS[name][::-1]) if fits(page)]
        if flags:
            return f"--paper {name}" if len(flags) == 2 else f"--paper {name} {flags[0]}"
    return None
