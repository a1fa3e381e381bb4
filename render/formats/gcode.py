"""G-code in millimetres and absolute coordinates, with the origin and the commands that the machine has."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from msgspec import structs

from etchlink.base.lengths import Size
from etchlink.base.mistakes import Mistake
from etchlink.errors import InputError
from render.formats.refills import Part, pen_number_of
from render.formats.steps import PER_MM, decimal, spelled_strokes
from render.formats.table import Job
from render.ink.model import Ink, Layer
from render.machines.commands import (
    LONGEST_LINE,
    PEN_NUMBER,
    check_commands,
    command_notes,
    lines_of,
    uses_spindle,
    words_of,
)
from render.machines.model import MACHINES, MOST_FEED, MOST_WAIT, Gcode, Machine
from render.machines.reach import reach_warning, reaches, spans

_UNSAFE = re.compile(r"[^A-Za-z0-9 .,:'#&+*/=<>_-]")
"""Brackets and semicolons end comments, and GRBL acts at once on ``!``, ``?``, ``~`` and all but plain ASCII."""
_OTHER_MODES = {("G", 20), ("G", 91), ("G", 93)}
"""Inches, relative coordinates and inverse-time feeds. After one of these, our own modes must be set again."""
_SPEEDS = {"feed": "speed", "travel_feed": "travel_speed"}
"""Each option in mm/min, and the machine's key in mm/s that it sets."""
_FINISH_MOVES = "M400"
_RUNS_AT_ONCE = {("M", 42), ("M", 280)}
"""Marlin's commands for a pin and a servo. They overtake the moves that are still in its queue."""


@dataclass(frozen=True)
class _Dialect:
    modes: tuple[str, ...] = ("G21 G90 G94",)
    """Millimetres, absolute coordinates, and feeds by the minute."""
    comment: str = "({})"
    dwell_units: int = 1
    """How many units of a dwell make a second."""
    end: tuple[str, ...] = ("M2",)


_MARLIN = _Dialect(("G21", "G90"), "; {}", dwell_units=1000, end=())
"""Marlin reads one command a line."""


def _dialect(gcode: Gcode) -> _Dialect:
    return _MARLIN if gcode.firmware == "marlin" else _Dialect()


def tuned(machine: Machine, **options: Any) -> Machine:
    """The machine with the G-code options laid over it, such as the feed and the pen's commands, once checked."""
    if machine.gcode is None:
        # The machine's own driver may turn every portrait page, but G-code does not go through that driver.
        machine = structs.replace(machine, turns_page=False)
    for option, key in _SPEEDS.items():
        if (feed := options.get(option)) is not None:
            if not 1 <= feed <= MOST_FEED:
                name = option.replace("_", " ")
                raise InputError(f"The {name} rate must be from 1 to {MOST_FEED:,} mm/min, not {feed:g}.")
            machine = structs.replace(machine, **{key: feed / 60})
    given = {key: options[key] for key in ("pen_up", "pen_down", "dwell") if key in options}
    gcode = structs.replace(machine.gcode or Gcode(), **given)
    if not 0 <= gcode.dwell <= MOST_WAIT:
        raise InputError(f"The dwell must be from 0 to {MOST_WAIT} seconds, not {gcode.dwell:g}.")
    try:
        check_commands(gcode)
    except Mistake as mistake:
        # The mistake reads "gcode.pen_up: ...", as for a machine file. Here the command came from --pen-up.
        place, complaint = str(mistake).split(": ", 1)
        raise InputError(f"The {place.removeprefix('gcode.').replace('_', '-')} command {complaint}.") from None
    # In laser mode GRBL holds the spindle output at 0 for as long as G0 is the mode of motion. A servo on that
    # output would leave its place during travel, and come down only once the stroke had begun.
    # Marlin has no rapid move: it runs G0 at the last feed rate.
    if uses_spindle(gcode) or gcode.firmware == "marlin" or "travel_feed" in options:
        gcode = structs.replace(gcode, rapid=False)
    return structs.replace(machine, gcode=gcode)


def _lying(machine: Machine, page: Size, turn: bool | None) -> Size:
    """The page's width and depth on the bed. The ink has no say, so that a sheet and its overlay lie alike.

    If ``turn`` is None, the page lies as is usual on the machine, unless it fits only the other way.
    """
    if turn is not None:
        return structs.replace(machine, turns_page=turn).lying(page)
    usual = machine.lying(page)
    turned = usual[::-1]
    return turned if reaches(machine, turned) and not reaches(machine, usual) else usual


def check(job: Job, turn: bool | None = None, **options: Any) -> list[str]:
    """Refuse ink beyond the bed of a machine that the user named. Any other bed is only a guess, and gets a note."""
    machine = tuned(job.named or MACHINES["grbl"], **options)
    assert machine.gcode
    size = _lying(machine, job.page, turn)
    notes = command_notes(machine.gcode, spans(size, machine.gcode))
    if size != job.page:
        notes.append(
            f"The G-code is turned: lay the sheet {size[0]:.0f} mm across, with the picture's top to the left."
        )
    if warning := reach_warning(job.page, machine, partial(_lying, turn=turn)):
        if reaches(machine, _lying(machine, job.page, turn=None)):
            warning += f" Or leave out {'--turn' if turn else '--no-turn'}."
        if job.named and not reaches(machine, size, job.margin):
            raise InputError(warning)
        notes.append(warning)
    return notes


def to_gcode(ink: Ink, machine: Machine, turn: bool | None = None, **options: Any) -> bytes:
    """The drawing as G-code. Layers follow in their order, with a stop at X0 Y0 for each new pen and each refill."""
    machine = tuned(machine, **options)
    gcode = machine.gcode
    assert gcode
    dialect, size = _dialect(gcode), _lying(machine, (ink.width, ink.height), turn)
    up, down = _pen_move(gcode.pen_up, gcode), _pen_move(gcode.pen_down, gcode)
    feed, travel_feed = (f"F{decimal(speed * 60, 1)}" for speed in (machine.speed, machine.travel_speed))
    travel = "G0 {}" if gcode.rapid else f"G1 {{}} {travel_feed}"
    home = travel.format("X0 Y0")
    # A machine wakes in G0, where laser mode would ignore the command that raises the pen.
    leave_g0 = [f"G1 {travel_feed}"] if uses_spindle(gcode) else []
    get_ready = [*dialect.modes, *leave_g0, *up]
    layers = [_on_bed(layer, ink, size, gcode) for layer in ink.layers if layer.strokes]

    lines = [_comment(text, dialect) for text in _heading(ink, layers, size, machine)]
    lines += [*_in_turn(gcode.start, gcode), *get_ready]
    pen_in_holder = None
    for layer in layers:
        pen = pen_number_of(layer)
        if pen_in_holder:
            lines.append(home)
        lines.append(_comment(_pen_to_load(layer), dialect))
        if pen_in_holder or PEN_NUMBER in gcode.pen_change:
            stop = gcode.refill if pen == pen_in_holder else gcode.pen_change
            # Those commands, or the user's hand, may have changed the modes or moved the pen.
            lines += [*_in_turn(stop.replace(PEN_NUMBER, str(pen)), gcode), *get_ready]
        pen_in_holder = pen
        for first, second, *rest in spelled_strokes(
            layer.strokes, partial(_coordinate, "X"), partial(_coordinate, " Y")
        ):
            # The pen commands may have changed both the kind of motion and its feed rate.
            lines += [travel.format(first), *down, f"G1 {second} {feed}", *(f"G1 {place}" for place in rest), *up]
    # M2 switches off the spindle output, which could drop a pen that a servo holds up.
    may_drop_pen = any("M" in line or "S" in line for line in lines_of(gcode.pen_up))
    usual_end = () if may_drop_pen else dialect.end
    end = _in_turn(gcode.end, gcode) or usual_end
    return "\n".join([*lines, home, *end, ""]).encode("ascii")


def _in_turn(commands: str, gcode: Gcode) -> list[str]:
    """The lines of the user's commands, made to wait wherever the firmware might run them before earlier moves end."""
    lines: list[str] = []
    for line in lines_of(commands):
        may_overtake = gcode.firmware == "marlin" or words_of(line) & _RUNS_AT_ONCE
        waits_already = _FINISH_MOVES in (line, *lines[-1:])
        if may_overtake and not waits_already:
            lines.append(_FINISH_MOVES)
        lines.append(line)
    return lines


def _pen_move(commands: str, gcode: Gcode) -> list[str]:
    """The lines that raise or lower the pen: the user's commands, our modes if they changed them, and the dwell."""
    lines, dialect = _in_turn(commands, gcode), _dialect(gcode)
    if words_of(commands) & _OTHER_MODES:
        lines += dialect.modes
    return [*lines, f"G4 P{decimal(gcode.dwell * dialect.dwell_units, 3)}"] if gcode.dwell else lines


def _on_bed(layer: Layer, ink: Ink, size: Size, gcode: Gcode) -> Layer:
    """The layer in the machine's coordinates."""
    (left, _), (least_y, most_y) = spans(size, gcode)
    strokes = layer.strokes
    if size != (ink.width, ink.height):
        # A quarter turn anticlockwise takes (x, y) to (y, width - x).
        strokes = tuple(stroke[:, ::-1] * (1, -1) + (0, ink.width) for stroke in strokes)
    top, y_sign = (most_y, -1) if gcode.y_axis == "up" else (least_y, 1)
    return replace(layer, strokes=tuple(stroke * (1, y_sign) + (left, top) for stroke in strokes))


def _coordinate(axis: str, steps: int) -> str:
    """A word such as ``X1.25``, in millimetres."""
    return axis + decimal(steps / PER_MM, 2)


def _heading(ink: Ink, layers: list[Layer], size: Size, machine: Machine) -> Iterator[str]:
    """The comments that open the file: its title, and where the page and the ink lie on the bed."""
    assert machine.gcode
    if ink.title:
        yield f"Title: {ink.title}"
    origin, (x, y) = machine.gcode.origin, machine.gcode.offset
    where = origin if origin == "centre" else f"{origin.replace('-', ' ')} corner"
    yield f"Page: {decimal(size[0], 1)} x {decimal(size[1], 1)} mm, X{x:g} Y{y:g} at its {where}"
    if layers:
        xs, ys = np.concatenate([stroke for layer in layers for stroke in layer.strokes]).T
        yield f"Extent: X {xs.min():.2f} to {xs.max():.2f}, Y {ys.min():.2f} to {ys.max():.2f}"
    if size != (ink.width, ink.height):
        yield "Turned: the top of the picture is to the left"
    if not reaches(machine, size):
        yield f"Note: the page is beyond a bed of {machine.bed[0]:g} x {machine.bed[1]:g} mm"


def _pen_to_load(layer: Layer) -> str:
    """The words that tell the user which pen the layer needs."""
    part = f", part {layer.part} of {layer.parts}" if isinstance(layer, Part) and layer.parts > 1 else ""
    return f"Pen {pen_number_of(layer)}{part}: {layer.pen.name[:24]}, {layer.pen.colour}, {decimal(layer.pen.width)} mm"


def _comment(text: str, dialect: _Dialect) -> str:
    """The text as one comment line, in plain ASCII and short enough for the firmware's buffer."""
    letters = unicodedata.normalize("NFKD", text.replace("×", "x").replace("ß", "ss"))
    plain = _UNSAFE.sub("_", "".join(letter for letter in letters if not unicodedata.combining(letter)))
    return dialect.comment.format(plain[: LONGEST_LINE - 2])
