"""The paper, pens and look that every sheet starts from."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec.structs import replace

from presets.model import Inks, Preset
from render.board.grid import Grid, plan_grid
from render.ink.model import Box, StrokeMode


@dataclass(frozen=True)
class Setup:
    """Lengths are millimetres, and have been checked."""

    preset: Preset
    paper: tuple[float, float]
    margin: float = 15.0
    pen_width: float = 0.3
    light: bool = False
    grid: tuple[int, int] | None = None
    """Columns and rows that the user insists on."""
    strokes: StrokeMode = "fast"
    one_pen: bool = False
    pair_colours: bool = False

    @property
    def frame(self) -> Box:
        """The page inside its margins."""
        return Box(0, 0, *self.paper).inset(self.margin)

    @property
    def inks(self) -> Inks:
        return self.preset.light if self.light else self.preset.dark

    def art_grid(self) -> Grid:
        """Square paper takes exactly the preset's grid; on other paper, rows or columns are added to fill it."""
        style = self.preset if self.grid is None else replace(self.preset, grid=self.grid)
        exact = self.grid is not None or self.paper[0] == self.paper[1]
        return plan_grid(style, self.frame, self.pen_width, exact=exact, insist=self.grid is not None)
