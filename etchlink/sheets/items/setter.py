"""An item in its place, and the interface that each type of item fills."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from etchlink.design.items import Item
from etchlink.design.model import Design
from etchlink.puzzles.model import Step
from etchlink.sheets.faces.unrouted import UnroutedFace
from etchlink.sheets.page import Page
from render.board.fixed.brief import Fitted, Island
from render.board.fixed.fixtures import Fixture, Mount, footprint
from render.board.grid import Grid
from render.ink.model import Box, Shape

AnyItem = TypeVar("AnyItem", bound=Item)
Size = tuple[float, float]
Claim = Fixture | Island | Fitted
"""What an item asks of the board."""
IN_TWO_ROWS: dict[Mount, Mount] = {"chip": "module", "pads": "pad_rows"}
"""For each mount with pins all round, its like with pins only above and below."""


@dataclass(frozen=True)
class Placed:
    item: Item
    box: Box
    window: Box
    mount: Mount | None = None
    face: UnroutedFace | None = None
    """For an unrouted puzzle in a board that is not the design's own, as in a book."""

    def footprint(self, grid: Grid) -> Box:
        return footprint(grid, Fixture(self.window, self.mount)) if self.mount else self.window


@dataclass(frozen=True)
class Stage:
    """How far along a sheet shows its puzzles."""

    solved: bool = False
    marks_only: bool = False
    """Whether the answer is drawn without the puzzle, as on an overlay."""
    steps: Sequence[Step] = ()
    done: int = 0
    """How many of the first puzzle's ``steps`` are made."""


class Setter(ABC, Generic[AnyItem]):
    """Measures and draws one type of item, as a typesetter does."""

    has_answer = False
    """Whether the item looks different on the answer sheet."""

    def mounts(self, item: AnyItem, page: Page) -> Sequence[Mount | None]:
        """The mounts that suit it, from the finest to the one that takes least room."""
        return (None,)

    @abstractmethod
    def usual_size(self, item: AnyItem, page: Page) -> Size:
        """The size of its window, where neither the user nor the layout gives one."""

    def sizes(self, item: AnyItem, page: Page, scale: float) -> Sequence[Size]:
        """Windows that show it at that share of its usual size, the best first."""
        width, height = self.usual_size(item, page)
        return [(scale * width, scale * height)]

    def window_around(self, item: AnyItem, box: Box, page: Page) -> Box:
        return box

    def box_within(self, item: AnyItem, window: Box, page: Page) -> Box:
        return window

    def check(self, item: AnyItem, box: Box, page: Page) -> None:
        """Raise ``InputError`` if the box is too small."""

    def claims(self, item: AnyItem, placed: Placed, page: Page) -> Sequence[Claim]:
        return [Fixture(placed.window, placed.mount) if placed.mount else Island(placed.window.polygon)]

    def shapes(self, item: AnyItem, placed: Placed, design: Design, stage: Stage) -> list[Shape]:
        """Its own ink, all inside its window."""
        return []

    def notes(self, item: AnyItem, placed: Placed, design: Design) -> list[str]:
        return []


def centred(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, width, height)
