"""A board alone on its sheet."""

from __future__ import annotations

from etchlink.sheets.frames import BoardFrames
from etchlink.sheets.setup import Setup
from etchlink.sheets.sheet import Sheet


def board_sheet(setup: Setup, seed: int) -> Sheet:
    return BoardFrames(setup, seed).at(1.0)
