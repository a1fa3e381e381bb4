"""A machine, and the built-in ones. Each field is a key of a machine file, which ``files.py`` explains."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from etchlink.base.lengths import Size

MOST_FEED = 100_000
"""The highest feed rate, in mm/min."""
MOST_WAIT = 60
"""The longest wait for the pen, in seconds."""

Side = Annotated[float, Meta(ge=20, le=100_000)]
Shift = Annotated[float, Meta(ge=-100_000, le=100_000)]
Speed = Annotated[float, Meta(ge=0.01, le=1200)]
Acceleration = Annotated[float, Meta(ge=1, le=1_000_000)]
Seconds = Annotated[float, Meta(ge=0, le=MOST_WAIT)]
Commands = Annotated[str, Meta(max_length=4000)]
Origin = Literal["lower-left", "upper-left", "lower-right", "upper-right", "centre"]
Firmware = Literal["grbl", "marlin", "other"]

ORIGINS: dict[Origin, tuple[float, float]] = {
    "lower-left": (0, 1),
    "upper-left": (0, 0),
    "lower-right": (1, 1),
    "upper-right": (1, 0),
    "centre": (0.5, 0.5),
}
"""Where each lies, as shares of the way across the page and down it."""


class Gcode(Struct, frozen=True):
    firmware: Firmware = "grbl"
    origin: Origin = "lower-left"
    offset: tuple[Shift, Shift] = (0.0, 0.0)
    y_axis: Literal["up", "down"] = "up"
    pen_up: Commands = "G0 Z3"
    pen_down: Commands = "G1 Z0 F1500"
    dwell: Seconds = 0.1
    rapid: bool = True
    start: Commands = ""
    end: Commands = ""
    pen_change: Commands = "M0"
    refill: Commands = "M0"


class Machine(Struct, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=80)]
    description: Annotated[str, Meta(max_length=200)]
    bed: tuple[Side, Side]
    turns_page: bool = False
    speed: Speed
    acceleration: Acceleration
    travel_speed: Speed
    travel_acceleration: Acceleration
    deviation: Annotated[float, Meta(ge=0, le=10)]
    lift: Seconds
    tick: Annotated[float, Meta(ge=0, le=1)] = 0.0
    longest_stroke: Annotated[float, Meta(ge=10, le=1_000_000)] = 1990.0
    svg_unit: Literal["mm", "px"] = "mm"
    gcode: Gcode | None = None
    """Only a machine that reads G-code has this."""

    @property
    def lift_seconds(self) -> float:
        """The time to raise the pen and lower it again, with the wait after each."""
        return self.lift + (2 * self.gcode.dwell if self.gcode else 0)

    def lying(self, page: Size) -> Size:
        """The page's width and depth on the bed. A machine that turns pages lays the long side along its own."""
        is_crosswise = (page[0] >= page[1]) != (self.bed[0] >= self.bed[1])
        return page[::-1] if self.turns_page and is_crosswise else page


AXIDRAW = Machine(
    name="axidraw",
    description="AxiDraw A3 at its driver's default settings",
    bed=(430.0, 297.0),
    turns_page=True,
    speed=50.2,
    acceleration=762.0,
    travel_speed=150.6,
    travel_acceleration=1143.0,
    deviation=0.0508,
    lift=0.276,
    tick=0.025,
)

# The beds, speeds and lift are those of the maker's driver. That driver limits jerk, not acceleration, and slows down
# at every point of a curve, so the accelerations and the deviation here are fitted to the times of its preview.
_NEXTDRAW = replace(AXIDRAW, speed=55.2, travel_speed=165.7, travel_acceleration=1700.0, deviation=0.002, lift=0.093)
_NEXTDRAW_MODELS = {
    "8511": ((300.0, 218.0), 1440.0),
    "1117": ((430.0, 297.0), 1380.0),
    "2234": ((864.0, 594.0), 1120.0),
}
"""The bed and the acceleration of each."""

MACHINES = {
    machine.name: machine
    for machine in (
        AXIDRAW,
        replace(
            AXIDRAW, name="axidraw-a1", description="AxiDraw A1 at its driver's default settings", bed=(864.0, 594.0)
        ),
        replace(AXIDRAW, name="brushless", description="AxiDraw A3 with the brushless pen lift", lift=0.12),
        *(
            replace(
                _NEXTDRAW,
                name=f"nextdraw-{model}",
                description=f"NextDraw {model} at its default speeds",
                bed=bed,
                acceleration=acceleration,
                tick=0.0,
            )
            for model, (bed, acceleration) in _NEXTDRAW_MODELS.items()
        ),
        Machine(
            name="saxi",
            description="AxiDraw A3 at saxi's default settings",
            bed=(430.0, 297.0),
            speed=50.0,
            acceleration=200.0,
            travel_speed=200.0,
            travel_acceleration=400.0,
            deviation=0.127,
            lift=0.24,
            svg_unit="px",  # `saxi plot` takes 420mm for 420 pixels
        ),
        Machine(
            name="grbl",
            description="an A3 GRBL plotter at typical speeds",
            bed=(420.0, 297.0),
            speed=50.0,
            acceleration=500.0,
            travel_speed=100.0,
            travel_acceleration=500.0,
            deviation=0.01,
            lift=0.3,
            gcode=Gcode(),
        ),
        Machine(
            name="hpgl",
            description="an A3 HPGL plotter at typical speeds",
            bed=(432.0, 297.0),
            turns_page=True,
            speed=380.0,
            acceleration=19_600.0,
            travel_speed=500.0,
            travel_acceleration=19_600.0,
            deviation=0.002,
            lift=0.15,
        ),
    )
}
