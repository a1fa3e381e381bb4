"""An item in its place, and the interface that each type of item fills."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from etchlink.base.lengths import Size
from etchlink.design.items import Item, role_of
from etchlink.errors import InputError
from etchlink.puzzles.model import Step
from etchlink.sheets.faces.unrouted import UnroutedFace
from etchlink.sheets.page import Page
from render.board.fixed.brief import Fitted, Island
from render.board.fixed.fixtures import Fixture, Mount, footprint
from render.board.grid import Grid
from render.ink.model import Box, Shape

AnyItem = TypeVar("AnyItem", bound=Item)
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

    @property
    def purpose(self) -> str:
        """A text's role, such as ``title``, or else the item's type, such as ``logo``."""
        return role_of(self.item) or self.item.type

    def footprint(self, grid: Grid) -> Box:
        """The window with its mount."""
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


class Setter(Generic[AnyItem]):
    """Measures and draws one item on one page, as a typesetter does. Each type of item has a subclass."""

    has_answer = False
    """Whether the item looks different on the answer sheet."""

    def __init__(self, item: AnyItem, page: Page) -> None:
        self.item, self.page, self.design = item, page, page.design

    def mounts(self) -> Sequence[Mount | None]:
        """The mounts that suit the item, from the finest to the one that takes least room."""
        return (None,)

    def usual_size(self) -> Size:
        """The size of its window, where neither the user nor the layout gives one."""
        return 0.25 * self.page.short, 0.1 * self.page.short

    def sizes(self, scale: float) -> Sequence[Size]:
        """Windows that show it at that share of its usual size, the best first."""
        width, height = self.usual_size()
        return [(scale * width, scale * height)]

    def window_around(self, box: Box) -> Box:
        """The window that a box needs: the box with the item's padding."""
        return box

    def box_within(self, window: Box) -> Box:
        """The box that a window leaves inside the item's padding."""
        return window

    def check(self, box: Box) -> None:
        """Raise ``InputError`` if the box is too small."""

    def fits(self, box: Box) -> bool:
        try:
            self.check(box)
        except InputError:
            return False
        return True

    def claims(self, placed: Placed) -> Sequence[Claim]:
        """What the item asks of the board, such as a part around it or an area left bare."""
        return [Fixture(placed.window, placed.mount) if placed.mount else Island(placed.window.polygon)]

    def shapes(self, placed: Placed, stage: Stage) -> list[Shape]:
        """The item's own ink, all inside its window."""
        return []

    def notes(self, placed: Placed) -> Sequence[str]:
        """What the user should be told about the item."""
        return ()


def clearing(box: Box) -> Island:
    """An area that no art enters, and that no bus makes for."""
    return Island(box.polygon, wired=False)


def centred(x: float, y: float, width: float, height: float) -> Box:
    """The box of that size whose middle is at ``x`` and ``y``."""
    return Box(x - width / 2, y - height / 2, width, height)
