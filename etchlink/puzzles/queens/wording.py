"""Names for cells and units that a person can find on a sheet, where regions bear no letters."""

from __future__ import annotations

from collections.abc import Sequence

from etchlink.errors import listed
from etchlink.puzzles.geometry import first_member, members
from etchlink.puzzles.phrases import agreeing, area, numbered
from etchlink.puzzles.queens.masks import CellSet
from etchlink.puzzles.queens.position import REGIONS, UnitBoard

FAMILY_NAMES = ("row", "column", "region")
NUMBER_NAMES = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def noun(stars: int) -> str:
    return "queen" if stars == 1 else "star"


def spelt_out(count: int, thing: str) -> str:
    return f"{NUMBER_NAMES[count] if count < len(NUMBER_NAMES) else count} {thing}{agreeing(count, '', 's')}"


def name_units(board: UnitBoard, *units: int) -> str:
    """Units of one family. A region goes by its first cell in reading order, so it keeps its name."""
    family = units[0] // board.size
    if family != REGIONS:
        return numbered(FAMILY_NAMES[family], [unit % board.size for unit in units])
    cells = listed([f"({board.name(first_member(board.units[unit]))})" for unit in units])
    return f"the {agreeing(len(units), 'region', 'regions')} at {cells}"


def name_need(board: UnitBoard, need: int, units: int = 1) -> str:
    """The stars that some units lack, as in "two more stars"."""
    thing = noun(board.stars)
    return spelt_out(need, f"more {thing}" if need < board.stars * units else thing)


def units_need(board: UnitBoard, units: Sequence[int], need: int) -> str:
    """As in "rows 3 and 4 need two queens"."""
    return f"{name_units(board, *units)} {agreeing(len(units), 'needs', 'need')} {name_need(board, need, len(units))}"


def crowded_out(board: UnitBoard, need: Sequence[int], stars: CellSet, cells: CellSet, outcome: str) -> str:
    """How a star on any of ``stars`` takes away some of ``cells``, while the units lack ``need``."""
    ways, families = [], set()
    for star in members(stars):
        touching = board.square.touching[star]
        if cells & touching:
            ways = ["touch it"]
        rest = cells & ~touching & ~(1 << star)
        for family, unit in enumerate(board.units_at[star]):
            if need[unit] == 1 and rest & board.units[unit]:
                families.add(family)
                rest &= ~board.units[unit]
    if families:
        ways.append(f"share its {listed([FAMILY_NAMES[family] for family in sorted(families)], 'or')}")
    return (
        f"a {noun(board.stars)} at {area(board.cells_in(stars), 'or')} would rule out the cells that "
        f"{' or '.join(ways)}, leaving {outcome}. Cross {agreeing(stars.bit_count(), 'it', 'them')} out."
    )


def no_room_in(board: UnitBoard, need: Sequence[int], unit: int, stars: CellSet, cells: CellSet) -> str:
    room = "no room" if need[unit] == 1 else f"no room for {name_need(board, need[unit])}"
    return crowded_out(board, need, stars, cells, f"{room} in {name_units(board, unit)}")


def no_cell_to_spare(board: UnitBoard, unit: int, need: int, star: int) -> str:
    left = "one cell left" if need == 1 else f"{spelt_out(need, 'cell')} left for {name_need(board, need)}"
    return f"{name_units(board, unit)} has only {left}. Put a {noun(board.stars)} at {board.name(star)}."
