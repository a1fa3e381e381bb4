"""What each line of a text of grids is. A line that could be a row is one, so that a slip in it gets named.

shape   whether a line's cells are spaced, and how many it has. The rows of a board share one.
census  how often each cell stands in the lines of each shape
word    a cell of three or more characters that is no number
stray   a cell that stands nowhere else in the lines of its shape. A label always comes again, so a row has none.
rule    one sign over and over, such as a line of dashes under a title
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Literal

from etchlink.puzzles.cells import Line, Signs

Role = Literal["row", "size", "number", "title", "comment"]
"""A size, a number on its own and a title all end a board. A comment may stand among its rows."""
Census = dict[tuple[bool, int], Counter[str]]
"""For each shape that a board in the text has, how often each cell stands in lines of that shape."""

SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0)!)")
_SIZE = re.compile(r"([0-9]{1,9})(?: ?[xX×,;] ?| )([0-9]{1,9})(?: ([0-9]{1,9}))?")


def size_in(line: Line) -> list[int]:
    """The two or three numbers in a line such as ``7x7`` or ``10 10 2``; none if it cannot be a size line."""
    match = _SIZE.fullmatch(line.text)
    return [int(number) for number in match.groups() if number] if match else []


def counts_up(tokens: Sequence[str]) -> bool:
    """Whether these could number the rows or the columns: from 0, from 1 or from A."""
    count = len(tokens)
    numbers = list(map(str, range(count + 1)))
    return count > 2 and list(map(str.upper, tokens)) in (numbers[:-1], numbers[1:], list(ascii_uppercase[:count]))


def is_rule(line: Line) -> bool:
    """Whether the line is one sign over and over, as in a rule of dashes."""
    return bool(re.fullmatch(r"([-_=*~+])\1\1+", "".join(line.cells))) and all(line.cells)


def roles(lines: list[Line], empties: Signs) -> Iterator[Role]:
    """Yield the role of each line, judged by its own cells and by the lines above and below it."""
    census = _census(lines, empties)
    _, usual_width = max(census, key=lambda shape: census[shape].total(), default=(False, 0))
    for place, line in enumerate(lines):
        neighbours = lines[max(place - 1, 0) : place] + lines[place + 1 : place + 2]
        fits = any(line.shape == other.shape for other in neighbours)
        # Among blank cells, a number may be all that a row holds.
        is_among_blanks = any("" in other.cells for other in (line, *neighbours) if 0 <= line.number - other.number < 2)
        if re.fullmatch("[0-9]{1,2}", line.text) and len(line.text) < usual_width and not is_among_blanks:
            yield "number"
        elif size_in(line) and not fits:
            yield "size"
        elif _is_row(line, neighbours, fits, census, empties) or (is_among_blanks and len(line.text) < 3):
            yield "row"
        else:
            yield "comment" if _is_hashed(line) else "title"


def _census(lines: list[Line], empties: Signs) -> Census:
    """Count the cells in the lines of each shape that seems to be a board's.

    A shape seems so if two lines running have it, unless both read as titles: words, with none repeated.
    """
    census: Census = {}
    for above, below in pairwise(lines):
        if above.shape == below.shape:
            cells = above.cells + below.cells
            has_pairs = 2 * len(set(cells)) <= len(cells)
            repeats = any(len(set(line.cells)) < len(line.cells) and not size_in(line) for line in (above, below))
            if has_pairs or repeats or not _words(cells):
                census[above.shape] = Counter()
    for line in lines:
        if line.shape in census and not is_rule(line) and not _may_be_comment(line, empties):
            census[line.shape].update(map(str.lower, line.cells))
    return census


def _is_hashed(line: Line) -> bool:
    """Whether the line starts as a comment does, with ``#`` or ``//``."""
    return line.text.replace(" ", "").startswith(("#", "//"))


def _may_be_comment(line: Line, empties: Signs) -> bool:
    """Whether the line starts as a comment does, and goes on with words but no empty or blocked cell.

    Such a line is left out of the census, so that a comment which stands over each board cannot vouch for itself.
    """
    return _is_hashed(line) and bool(_words(line.cells)) and {"", "#", *empties}.isdisjoint(line.cells[1:])


def _words(cells: Sequence[str]) -> list[str]:
    """The cells that read as words: three or more characters, and neither a number nor just dots."""
    return [token for token in cells if len(token) > 2 and not token.isdigit() and token.strip(".")]


def _is_row(line: Line, neighbours: list[Line], fits: bool, census: Census, empties: Signs) -> bool:
    """Whether a line is a row of a board, rather than a title or a comment.

    ``fits`` says whether a neighbour has the same shape. A row is known by cells that come again in lines like it,
    or by its dots for empty cells.
    """
    # A row with a cell or two too few or too many is still a row, so it is compared with those beside it.
    like = [
        census[other.shape]
        for other in (line, *neighbours)
        if other.shape in census and other.spaced == line.spaced and abs(len(other.cells) - len(line.cells)) < 3
    ]
    may_be_comment = _may_be_comment(line, empties)
    # The line's own cells, unless the census has counted them already.
    own = Counter(() if line.shape in census and not may_be_comment else line.cells)

    def seen(token: str) -> int:
        """How often a cell stands in this line and those like it."""
        return own[token] + max((counts[token.lower()] for counts in like), default=0)

    if is_rule(line):
        # Dashes are a row of empty cells if the board uses that sign elsewhere, or has no other sign for empty.
        sign = line.cells[0]
        is_the_empty_sign = sign in empties and all(seen(other) < 3 for other in (*empties, "") if other != sign)
        return bool(like) and (seen(sign) > own[sign] or is_the_empty_sign)
    tokens, words = line.filled, _words(line.cells)
    strays = sum(seen(token) < 2 and token not in (*empties, "#") for token in tokens)
    is_dotted = tokens.count(".") >= (1 if line.spaced else 2) and (fits or 3 * len(words) <= len(tokens))
    # A title that stands over each board has no strays either, but it does not fit, and repeats none of its words.
    is_vouched_for = like and not strays and (fits or not words or len(set(tokens)) < len(tokens))
    if is_vouched_for or SPREADSHEET_ERROR.search(line.text) or is_dotted:
        return True
    if words:
        # A title in a spreadsheet starts in the first column, and has no blank cell between its words.
        is_scattered = "" in line.cells[: len(tokens)]
        return fits and bool(like) and not may_be_comment and (is_scattered or 2 * strays < len(tokens))
    return fits or not neighbours or (not _is_hashed(line) and _is_ragged_row(line, neighbours[0], neighbours[-1]))


def _is_ragged_row(line: Line, above: Line, below: Line) -> bool:
    """Whether a line of the wrong length is a row all the same, and so no title.

    It is one if it stands between two rows, numbers the columns below it, or is mostly made of the signs beside it.
    """
    if above.shape == below.shape and above.spaced == line.spaced and below.number - above.number == 2:
        return True
    if counts_up(line.filled) and below.shape == (line.spaced, len(line.cells) + 1):
        return True
    signs = line.filled if above.spaced and below.spaced else "".join(line.cells)
    return len(signs) > 2 and sum(sign in above.cells + below.cells for sign in signs) >= 0.6 * len(signs)
