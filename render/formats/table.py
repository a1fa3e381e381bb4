"""One row for each format. ``--help`` reads this table, so a format's module is imported only when it is used.

The format NAME is the module ``render.formats.NAME``. It has ``to_NAME(ink, **options)``, which gives the file's
bytes, and may have ``check(job, **options)``, which raises what that would before there is a drawing, and returns
notes for the user. ``options`` are the parsed values of those of the format's options that the user gave.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from etchlink.base.lengths import Size
from etchlink.base.option import Option, flag_of, switch, whole
from etchlink.base.values import parse_number
from etchlink.errors import InputError, quoted
from render.machines import MACHINES, Machine, reach_warning

if TYPE_CHECKING:
    from render.ink.model import Ink

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Job:
    """What is known of a sheet before it is drawn."""

    page: Size
    margin: float
    """The least distance of ink from the page's edge."""
    pens: int
    """The highest pen number."""
    named: Machine | None
    """The machine that the user named, if any."""


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    options: tuple[Option, ...] = ()
    machine: str = "axidraw"
    """The machine that reads it, unless the user names one."""
    light: bool = False
    """Whether it is dark ink on white, unless the user says otherwise."""
    plotted: bool = False
    """Whether the file is made to suit its machine. The writer is then given the machine after the ink."""
    only_plotted: bool = False
    """Whether it is of no use on a screen or a printer."""
    plays: bool = False
    """Whether it holds the answer itself, so that no answer sheet goes beside it."""
    refills: bool = False
    """Whether it can stop for a refill, and so may be given ``refilled`` ink."""

    def write(self, ink: Ink, machine: Machine, options: Options) -> bytes:
        writer = getattr(_module(self.name), f"to_{self.name}")
        return bytes(writer(ink, machine, **options) if self.plotted else writer(ink, **options))

    def machine_for(self, named: Machine | None, options: Options) -> Machine:
        """The machine whose time is estimated. A module with ``tuned`` has options that change how it moves."""
        machine, module = named or MACHINES[self.machine], _module(self.name)
        return module.tuned(machine, **options) if hasattr(module, "tuned") else machine

    def check(self, job: Job, options: Options) -> list[str]:
        """Refuse a sheet that this format would spoil, and return notes for the user. It draws nothing."""
        module = _module(self.name)
        notes: list[str] = module.check(job, **options) if hasattr(module, "check") else []
        # G-code and HPGL lay the page on the bed themselves, so their own checks have judged its reach.
        if self.only_plotted or not (job.named or self.plotted):
            return notes
        warning = reach_warning(job.page, self.machine_for(job.named, options))
        return [*notes, warning] if warning else notes


@dataclass(frozen=True)
class Animation:
    name: str
    options: tuple[Option, ...]

    def check(self, options: Options) -> None:
        """Raise what ``write`` would, before there is a frame."""
        _module(self.name).Pace(**options)

    def write(self, inks: Iterable[Ink], options: Options) -> bytes:
        module = _module(self.name)
        return bytes(getattr(module, f"to_{self.name}")(inks, module.Pace(**options)))


def _module(name: str) -> ModuleType:
    return import_module(f"render.formats.{name}")


def _number(name: str, help: str, default: float | None = None) -> Option:
    """An option whose value is a number. The format's ``check`` judges its range."""

    def parse(value: object) -> float:
        try:
            return float(value) if isinstance(value, str) else parse_number(value, flag_of(name))
        except ValueError:
            raise InputError(f"{flag_of(name)} must be a number, not {quoted(str(value))}.") from None

    return Option(name, parse, "N", help, default)


def _text(name: str, metavar: str, help: str, default: str) -> Option:
    """An option whose value is text."""

    def parse(value: object) -> str:
        if not isinstance(value, str):
            raise InputError(f"{flag_of(name)} must be text, not {type(value).__name__}.")
        return value

    return Option(name, parse, metavar, help, default)


# These defaults are for the help to show. Those that count are the writer's, or for G-code the machine's.
_DPI = _number("dpi", "PNG: pixels an inch.", 150)
_DEVICE = _text("device", "NAME", "HPGL: a plotter that vpype knows.", "hp7475a")
_GCODE = (
    _text("pen_up", "GCODE", "G-code: raises the pen.", "G0 Z3"),
    _text("pen_down", "GCODE", "G-code: lowers it.", "G1 Z0 F1500"),
    _number("feed", "G-code: mm/min while drawing.", 3000),
    _number("travel_feed", "G-code: mm/min with the pen up, if not the fastest."),
    _number("dwell", "G-code: seconds to wait for the pen.", 0.1),
    switch(
        "turn", "G-code: lay the page's long side along the bed's. Default: if it fits only so.", "--turn/--no-turn"
    ),
)
_PACE = (
    whole("pixels", "number of pixels", 0, "GIF and MP4: the longer side.", 900),
    _number("seconds", "GIF and MP4: how long each frame is shown."),
)

FORMATS = {
    row.name: row
    for row in (
        Format("svg", (".svg",), plotted=True, refills=True),
        Format("pdf", (".pdf",), light=True),
        Format("png", (".png",), (_DPI,)),
        Format("hpgl", (".hpgl", ".plt"), (_DEVICE,), "hpgl", only_plotted=True),
        Format("gcode", (".gcode", ".nc", ".gc"), _GCODE, "grbl", plotted=True, only_plotted=True, refills=True),
        Format("html", (".html",), plays=True),
    )
}
ANIMATIONS = {f".{name}": Animation(name, _PACE) for name in ("gif", "mp4")}


def format_of(suffix: str) -> Format:
    """The format of a suffix in either case, with or without its dot."""
    known = {each: row for row in FORMATS.values() for each in row.suffixes}
    if found := known.get(f".{suffix.lower().removeprefix('.')}"):
        return found
    cause = f"There is no format with the extension {quoted(suffix)}" if suffix else "The file name has no extension"
    raise InputError(f"{cause}. Use one of {', '.join(known)}.")
