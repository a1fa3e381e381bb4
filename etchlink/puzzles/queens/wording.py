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
    """What sentences call the thing to place, on a board with so many stars in each unit."""
    return "queen" if stars == 1 else "star"


def spelt_out(count: int, thing: str) -> str:
    """Count things in words, as in "two stars"."""
    return f"{NUMBER_NAMES[count] if count < len(NUMBER_NAMES) else count} {thing}{agreeing(count, '', 's')}"


def name_units(board: UnitBoard, *units: int) -> str:
    """Name some units of one family, as in "rows 3 and 4". A region goes by its first cell in reading order."""
    family = units[0] // board.size
    if family != REGIONS:
        return numbered(FAMILY_NAMES[family], [unit % board.size for unit in units])
    cells = listed([f"({board.name(first_member(board.units[unit]))})" for unit in units])
    return f"the {agreeing(len(units), 'region', 'regions')} at {cells}"


def name_need(board: UnitBoard, need: int, units: int = 1) -> str:
    """Word the stars that so many ``units`` lack: "two stars", or "two more stars" if they hold some already."""
    thing = noun(board.stars)
    return spelt_out(need, f"more {thing}" if need < board.stars * units else thing)


def units_need(board: UnitBoard, units: Sequence[int], need: int) -> str:
    """Say what some units lack, as in "rows 3 and 4 need two queens"."""
    return f"{name_units(board, *units)} {agreeing(len(units), 'needs', 'need')} {name_need(board, need, len(units))}"


def crowded_out(board: UnitBoard, need: Sequence[int], stars: CellSet, cells: CellSet, outcome: str) -> str:
    """Explain why the cells ``stars`` are out: a star on any would take away too many of ``cells``.

    ``need`` is what each unit lacks, and ``outcome`` what would be left, as in "no room in row 3".
    """
    # A star takes cells away by touching them, or by filling the row, column or region that they share with it.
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
    """Explain why the cells ``stars`` are out: a star on any would leave ``unit`` no room in its open ``cells``."""
    room = "no room" if need[unit] == 1 else f"no room for {name_need(board, need[unit])}"
    return crowded_out(board, need, stars, cells, f"{room} in {name_units(board, unit)}")


def no_cell_to_spare(board: UnitBoard, unit: int, need: int, star: int) -> str:
    """Explain why the cell ``star`` is one: its ``unit`` has only as many open cells as it lacks stars."""
    left = "one cell left" if need == 1 else f"{spelt_out(need, 'cell')} left for {name_need(board, need)}"
    return f"{name_units(board, unit)} has only {left}. Put a {noun(board.stars)} at {board.name(star)}."
