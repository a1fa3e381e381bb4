"""Boards of fewer and larger cells, for tests that are not about the art. A drawing's time goes by its cells."""

from unittest.mock import patch

MOST_CELLS = 36
"""Across the short side."""
LEAST_CELL_MM = 4


def coarse_boards():
    """A context in which every board is coarse, unless its design names a grid. Worker processes are not in it."""

    def few_cells(style, frame):
        across = min(*style.grid, MOST_CELLS, round(min(frame.size) / LEAST_CELL_MM))
        return across, across

    return patch("render.board.grid._grown", few_cells)
