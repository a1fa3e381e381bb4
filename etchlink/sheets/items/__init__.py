"""How each type of item is measured and drawn: one setter a type."""

from __future__ import annotations

from typing import Any

from etchlink.design.items import Clear, Code, Item, Logo, Part, Puzzle, Text
from etchlink.sheets.items.code import CodeSetter
from etchlink.sheets.items.logo import LogoSetter
from etchlink.sheets.items.marking import LegendSetter, TitleBlock, TitleBlockSetter
from etchlink.sheets.items.others import ClearSetter, Figure, FigureSetter, PartSetter
from etchlink.sheets.items.puzzle import PuzzleSetter, UnroutedSetter
from etchlink.sheets.items.setter import Setter
from etchlink.sheets.items.text import TextSetter
from etchlink.sheets.page import Page

SETTERS: dict[type[Item] | str, type[Setter[Any]]] = {
    Puzzle: PuzzleSetter,
    "unrouted": UnroutedSetter,
    Text: TextSetter,
    "legend": LegendSetter,
    Logo: LogoSetter,
    Code: CodeSetter,
    Part: PartSetter,
    Clear: ClearSetter,
    TitleBlock: TitleBlockSetter,
    Figure: FigureSetter,
}


def setter_of(item: Item, page: Page) -> Setter[Any]:
    return SETTERS[item.variant or type(item)](item, page)
