"""What a user can set about the formats. Each writer checks its own part."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class FormatOptions:
    dpi: float = 150
    """PNG."""
    device: str = "hp7475a"
    """HPGL: a plotter that vpype knows."""
    pen_up: str = "G0 Z3"
    pen_down: str = "G1 Z0 F1500"
    """G-code: one command, or several parted by ``|`` or newlines. A servo takes the likes of ``M3 S90``."""
    feed: float = 3000
    """G-code: drawing speed in mm/min."""
    travel_feed: float | None = None
    """G-code: pen-up speed in mm/min; the machine's fastest if not given."""
    dwell: float = 0.1
    """G-code: seconds to wait each time the pen has gone up or down."""
