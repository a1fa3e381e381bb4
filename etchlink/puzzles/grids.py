"""Lines of cells to grids, each checked against what the lines around it say. The kind gives cells their meaning.

run     rows on adjacent lines, with the other lines above them
block   the runs that make up one board
whole   said of rows that could be a complete board
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile

from etchlink.errors import InputError
from etchlink.puzzles.cells import Line, Row, Rows, Signs, cut, rows_of
from etchlink.puzzles.doubts import GIVE_SIZE, IsWhole, refuse_doubts
from etchlink.puzzles.forms import TypedBoard
from etchlink.puzzles.model import MAX_READ_SIDE, Cell, cell_name
from etchlink.puzzles.roles import SPREADSHEET_ERROR, Role, counts_up, roles, size_in

Block = dict[Role, list[Line]]
"""Some rows and the other lines that go with them, by their roles."""

_SIDES_IN_TITLE = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[xX×] ?([0-9]{1,3})(?![0-9])|[Ss]ize\W{1,3}([0-9]{1,3})$")


@dataclass(frozen=True)
class TypedGrid:
    rows: Rows
    """All of one length. A spreadsheet's blank cell is ``""``, and ``1.0`` or ``01`` is ``"1"``."""
    lines: Sequence[int]
    """Each row's line in the text, from 1."""
    spaced: bool = True
    """False where each character was a cell."""
    count: int | None = None
    """What the size line gives after the sides: the stars, or the pairs."""
    numbers: Sequence[tuple[int, int]] = ()
    """The line and the value of each number that stands alone by the board and is no side. The kind must explain it."""
    captions: Sequence[Line] = ()
    """Its titles and comments."""

    @classmethod
    def from_cells(
        cls, width: int, height: int, cells: dict[Cell, str], line: int, count: int | None = None
    ) -> TypedGrid:
        """The grid that one line spells, as an address does. Cells that are left out are blank."""
        rows = [tuple(cells.get((row, column), "") for column in range(width)) for row in range(height)]
        return cls(rows, [line] * height, count=count)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def place(self, cell: Cell) -> str:
        """Name a cell and its line for a message, as in "row 2, column 3 (line 7)"."""
        return f"{cell_name(cell)} (line {self.lines[cell[0]]})"


@dataclass(frozen=True)
class GridReader:
    """Finds and reads the grids of one kind."""

    empties: Signs
    """The kind's signs for an empty cell."""
    is_whole: IsWhole
    likeness_of: Callable[[Rows], float]
    """How much some rows look like a board of the kind, faults and all."""

    def find(self, texts: list[str]) -> Iterator[TypedBoard]:
        """Yield a board for each grid in the lines of a text."""
        blocks = list(self._blocks(texts))
        if len(blocks) > 1:
            _drop_numbering(blocks)
        for block in blocks:
            own_lines = block["row"] or block["size"]
            yield TypedBoard(tuple(line.number for line in own_lines), partial(self._grid, block))

    def likeness(self, texts: list[str]) -> float:
        """How much the text looks like grids of this kind, going by the likeliest of its first few boards."""
        best = 0.0
        for block in islice(self._blocks(texts), 4):
            rows: Rows = rows_of(block["row"])
            with suppress(InputError):
                rows = self._grid(block).rows
            best = max(best, self.likeness_of(rows) if rows else 0)
        return best

    def _blocks(self, texts: list[str]) -> Iterator[Block]:
        """Yield the lines of each board, joining the runs that only blank lines or comments keep apart."""
        runs = deque(_runs(cut(texts, self.empties), self.empties))
        while runs:
            block = runs.popleft()
            following = list(takewhile(_may_go_on, islice(runs, MAX_READ_SIDE)))
            for _ in range(self._runs_to_join(block, following)):
                _join(block, runs.popleft())
            yield block

    def _runs_to_join(self, first: Block, following: list[Block]) -> int:
        """How many more runs belong to the board that starts with ``first``: blank lines may stand among its rows.

        It ends at its stated height, or else where it is square and whole, or else where it first is whole.
        """
        if not first["row"]:
            return 0
        width = len(first["row"][-1].cells)
        sides = size_in(first["size"][-1])[:2] if first["size"] else []
        # The stated side that is not the width is the height. Without one, expect a square.
        height = sum(sides) - width if width in sides else width
        rows: list[Row] = []
        # The counts of joined runs at which the rows are whole, and at which they have the expected height.
        whole: list[int] = []
        full_height = []
        for joined, run in enumerate([first, *following]):
            rows += rows_of(run["row"])
            is_another_board = len(run["row"]) > 1 and len(rows[-1]) != width
            if is_another_board or len(rows) > MAX_READ_SIDE or (whole and len(rows) > height):
                break
            if len(rows) == height:
                full_height.append(joined)
                if sides or self.is_whole(rows):
                    return joined
            if len(run["row"]) > 1 and self.is_whole(rows):
                whole.append(joined)
        is_double_spaced = all(len(run["row"]) == 1 for run in (first, *following))
        if is_double_spaced:
            return len(following)
        return min(whole or full_height, default=0)

    def _grid(self, block: Block) -> TypedGrid:
        """Read a block as a grid, or raise ``InputError`` if it is at odds with its stated size or open to doubt."""
        lines, headers, captions = block["row"], block["size"], block["title"] + block["comment"]
        if len(headers) > 1 or not lines:
            raise InputError(
                f"Line {headers[0].number} gives a size, but no rows follow it. Add them, or remove the line."
            )
        if not headers and _starts_with_size(lines):
            headers, lines = lines[:1], lines[1:]
        size = size_in(headers[0]) if headers else []
        if not _gives_sides(size, len(lines[0].cells), len(lines)):
            lines = self._without_numbered_edges(lines)
        sides = width, height = _width(lines, size), len(lines)
        numbers = [(line.number, int(line.text)) for line in block["number"]]
        # A line such as "10 2" gives a square's side and its stars, which are at most a quarter of that.
        if len(size) == 2 and size[0] == width == height >= 4 * size[1] > 0:
            numbers.append((headers[0].number, size[1]))
        elif size and not _gives_sides(size, width, height):
            raise _wrong_size(headers[0].number, size, width, height)
        # A lone number that equals a side is explained by that. The kind must explain the rest.
        for side in sides:
            if given := [(line, value) for line, value in numbers if value == side]:
                numbers.remove(given[0])
        if not size and not _is_size_stated(block["number"], captions, width, height):
            refuse_doubts(lines, captions, self.empties, self.is_whole)
        count = size[2] if len(size) > 2 else None
        return TypedGrid(rows_of(lines), [line.number for line in lines], lines[0].spaced, count, numbers, captions)

    def _without_numbered_edges(self, lines: list[Line]) -> list[Line]:
        """Drop the numbers of rows and columns, where the corner between them is blank. Other numbering is refused."""
        top, *rest = rows = rows_of(lines)
        if not rest:
            return lines
        inner = [row[1:] for row in rest]
        if counts_up(top[-len(inner[0]) :]) and counts_up([row[0] for row in rest]) and self.is_whole(inner):
            has_blank_corner = not top[0] or len(top) == len(inner[0])
            if has_blank_corner:
                return [replace(line, cells=line.cells[1:]) for line in lines[1:]]
        else:
            on_top = counts_up(top) and self.is_whole(rest)
            on_the_left = counts_up([row[0] for row in rows]) and self.is_whole([top[1:], *inner])
            if not (on_top or on_the_left) or self.is_whole(rows):
                return lines
        raise InputError(
            f"The grid at line {lines[0].number} seems to have its rows or columns numbered along the edge. "
            f"Remove those numbers; or, if they are cells, {GIVE_SIZE}"
        )


def _runs(lines: list[Line], empties: Signs) -> list[Block]:
    """Group the lines into runs: rows on adjacent lines, with the other lines above them.

    The last run also gets the lines below it.
    """
    runs: list[Block] = [defaultdict(list)]
    for line, role in zip(lines, roles(lines, empties), strict=True):
        rows = runs[-1]["row"]
        if rows and (role != "row" or line.number > rows[-1].number + 1):
            runs.append(defaultdict(list))
        # Some files end with a line of zeros.
        is_end_of_file = role in ("size", "number") and not line.text.strip("0 ") and line is lines[-1]
        if not is_end_of_file:
            runs[-1][role].append(line)
    if not (runs[-1]["row"] or runs[-1]["size"]):
        below = runs.pop()
        if runs:
            _join(runs[-1], below)
    return runs


def _may_go_on(run: Block) -> bool:
    """Whether only blank lines and comments part a run from the one before."""
    return not (run["title"] or run["size"] or run["number"])


def _join(block: Block, more: Block) -> None:
    for role, lines in more.items():
        block[role] += lines


def _drop_numbering(blocks: list[Block]) -> None:
    """Delete the lone numbers that count or number a text's boards, so that none is read as a size."""
    numbers = [block["number"] for block in blocks]
    if len(numbers[0]) > len(numbers[1]) and int(numbers[0][0].text) == len(blocks):
        del numbers[0][0]
    # Boards are numbered if their first numbers go up by one.
    if all(numbers) and len({int(own[0].text) - place for place, own in enumerate(numbers)}) == 1:
        for block in blocks:
            if block["row"] and int(block["number"][0].text) != len(block["row"][0].cells):
                del block["number"][0]


def _gives_sides(size: list[int], width: int, height: int) -> bool:
    """Whether the first two numbers of a size line are this width and height, in either order."""
    return size[:2] in ([width, height], [height, width])


def _starts_with_size(lines: list[Line]) -> bool:
    """Whether the first row is really a size line, which is as long as the rows if it is padded or they are short."""
    first, *rest = lines
    if not rest or not _gives_sides(size_in(first), len(rest[0].cells), len(rest)):
        return False
    # Numbers that stand exactly twice may be labels, unless the rows below make a square without them.
    counts = Counter(token for line in lines for token in line.cells)
    return any(counts[token] != 2 for token in first.filled) or len(rest[0].cells) == len(rest) > 3


def _width(lines: list[Line], size: list[int]) -> int:
    """The number of cells that most rows have. A row with more or fewer is refused, as is too large a grid."""
    widths = Counter(len(line.cells) for line in lines)
    width = max(widths, key=lambda width: (widths[width], width in size, width))
    if max(width, len(lines)) > MAX_READ_SIDE:
        raise InputError(
            f"The grid at line {lines[0].number} is {width}×{len(lines)}. "
            f"The largest that can be read is {MAX_READ_SIDE}×{MAX_READ_SIDE}."
        )
    for line in lines:
        if error := SPREADSHEET_ERROR.search(line.text):
            raise InputError(
                f"Line {line.number} holds the spreadsheet error {error[0]}. Correct that cell and save again."
            )
        if len(line.cells) != width:
            way_out = "Give every row the same number of cells."
            if any("" in row for row in rows_of(lines)):
                way_out = "Blank cells at the end of a row get lost in pasting, so put a . in each empty cell."
            raise InputError(
                f"Line {line.number} has {len(line.cells)} cells, but the other rows have {width}. {way_out}"
            )
    return width


def _is_size_stated(numbers: list[Line], captions: list[Line], width: int, height: int) -> bool:
    """Whether lone numbers, or a title such as "Monday's 5x5", give the grid's size.

    If they give one side rightly and the other wrongly, a row or column was lost, and the grid is refused.
    """
    line_of = {int(line.text): line.number for line in numbers}
    if width in line_of and height in line_of:
        return True
    if (longer := max(width, height)) in line_of:
        raise _wrong_size(line_of[longer], [longer, longer], width, height)
    for line in captions:
        if len(found := _SIDES_IN_TITLE.findall(line.text)) == 1:
            across, down, both = found[0]
            sides = [int(across or both), int(down or both)]
            if _gives_sides(sides, width, height):
                return True
            if width != height and {width, height} & set(sides):
                raise _wrong_size(line.number, sides, width, height)
    return False


def _wrong_size(line: int, sides: list[int], width: int, height: int) -> InputError:
    return InputError(
        f"Line {line} gives the size {sides[0]}×{sides[1]}, but the grid has {height} rows of {width} cells. "
        "Correct the size or the rows."
    )
