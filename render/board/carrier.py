"""The panel around an inset board."""

from __future__ import annotations

from render.board.layout import Board
from render.board.sketch import Sketch


def draw_carrier(page: Sketch, board: Board) -> None:
    pass
