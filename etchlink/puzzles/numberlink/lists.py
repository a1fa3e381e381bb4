"""Numberlink written as lists of cells: Flow packs, and the files of routing contests."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise

from etchlink.errors import InputError
from etchlink.puzzles.forms import Form, TypedBoard, checked_size, headed
from etchlink.puzzles.geometry import around
from etchlink.puzzles.grids import TypedGrid
from etchlink.puzzles.model import Cell, cell_name

_NUMBER = "([0-9]{1,9})"
_FLOW_LEVEL = re.compile(
    r"(?m)^[ \t\"]*(?P<width>[0-9]{1,9})(?::(?P<height>[0-9]{1,9}))?,[0-9]+,[0-9]+,(?P<pairs>[0-9]{1,9})"
    r"(?P<extras>(?:,[^;\n]*)?);(?P<paths>.*)"
)
_FLOW_PATH = re.compile(r"[0-9]{1,9}(?:,[0-9]{1,9})+")
_SIZE = re.compile(rf"(?i)SIZE\s+{_NUMBER} ?[X×] ?{_NUMBER}(?: ?[X×] ?{_NUMBER})?")
_POINT = rf"\({_NUMBER},{_NUMBER}(?:,1)?\)"


def _find_flow_levels(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each line that starts as a level does: numbers with commas, up to a semicolon."""
    for number, line in enumerate(lines, 1):
        if re.match(r"[ \t\"]*[0-9][^;,]*+,[^;]*+;", line):
            yield TypedBoard((number,), partial(_flow_level, line, number))


def _flow_level(line: str, number: int) -> TypedGrid:
    """Read the level on line ``number`` as a grid. It spells out its answer, but only the paths' ends are taken."""
    place = f"The Flow level on line {number}"
    level = _FLOW_LEVEL.match(line.replace(" ", ""))
    if not level or not all(map(_FLOW_PATH.fullmatch, texts := level["paths"].strip('";,\t').split(";"))):
        raise InputError(f"{place} is not SIZE,PACK,LEVEL,PAIRS;PATH;PATH with each path as cell numbers. Correct it.")
    width, height = checked_size(level["width"], level["height"] or level["width"], place)
    if len(texts) != int(level["pairs"]):
        raise InputError(f"{place} states {level['pairs']} pairs, but has {len(texts)} paths. Copy the whole line.")
    paths = [[divmod(int(cell), width) for cell in text.split(",")] for text in texts]
    cells = list(chain(*paths))
    jumps = any(after not in around(before) for path in paths for before, after in pairwise(path))
    last_row, _ = max(cells)
    if level["extras"].strip(",") or jumps or len(set(cells)) < len(cells) or last_row >= height:
        raise InputError(
            f"{place} has more than paths that run across and down a plain {width}×{height} board. "
            "Check its size; levels with bridges, walls, warps or hexagons cannot be read."
        )
    ends = {cell: str(label) for label, path in enumerate(paths, 1) for cell in (path[0], path[-1])}
    return TypedGrid.from_cells(width, height, ends, number)


def _find_contest_boards(lines: list[str]) -> Iterator[TypedBoard]:
    """Yield a board for each ``SIZE`` line, with the lines below it that count or list its pairs."""
    for (start, heading), *rest in headed(lines, _SIZE):
        own = {number: text for number, text in rest if re.match(r"(?i)LINE|[^#]*\([0-9]+,", text)}
        yield TypedBoard((start, *own), partial(_contest_board, start, heading, own))


def _contest_board(start: int, heading: str, lines: dict[int, str]) -> TypedGrid:
    """Read a contest board as a grid, from its ``SIZE`` heading on line ``start`` and its other ``lines``."""
    across, down, layers = _SIZE.findall(heading)[0]
    if int(layers or 1) != 1:
        raise InputError(f"Line {start} gives a board of {layers} layers, which is not a form that Etchlink reads.")
    width, height = checked_size(across, down, f"Line {start}")
    ends: dict[Cell, str] = {}
    stated = None
    for number, text in lines.items():
        # The line without its comment and its spaces.
        packed = "".join(re.split(r"\s(?:# |//)", text)[0].upper().split())
        if count := re.fullmatch(f"LINE_NUM{_NUMBER}", packed):
            stated = int(count[1])
        elif line := re.fullmatch(f"LINE#{_NUMBER}{_POINT}[-–]?{_POINT}", packed):
            label, x, y, end_x, end_y = map(int, line.groups())
            for cell in ((y, x), (end_y, end_x)):
                if cell[0] >= height or cell[1] >= width:
                    raise InputError(f"Line {number} has an end off the {width}×{height} board. Write (x,y), from 0.")
                if cell in ends:
                    raise InputError(f"The board at line {start} has two ends at {cell_name(cell)}. Move one.")
                ends[cell] = str(label)
        else:
            raise InputError(f"Line {number} is not of the form LINE#1 (0,0)-(2,4). Correct it.")
    if stated not in (None, pairs := len(ends) // 2):
        raise InputError(f"The board at line {start} has LINE_NUM {stated}, but {pairs} lines. Correct one of them.")
    return TypedGrid.from_cells(width, height, ends, start)


FLOW_PACK = Form("a Flow pack", _find_flow_levels, _FLOW_LEVEL.search)
CONTEST_FILE = Form("a contest file", _find_contest_boards, re.compile(r"(?im)^[ \t]*LINE(?:_NUM| ?#)").search)
