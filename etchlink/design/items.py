"""What can stand on a sheet. An item with no box is placed by the layout, around those that have one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from etchlink.base.option import by_name
from etchlink.base.values import Data, parse_seed, parse_whole
from etchlink.design.rows import Row, Table, choice_row, row, unchanged
from etchlink.design.values import parse_address, parse_artwork, parse_box, parse_text
from etchlink.errors import InputError, one_of
from etchlink.puzzles.kinds import KIND_NAMES, MAKING, READING

if TYPE_CHECKING:
    from etchlink.base.artwork import Artwork
    from etchlink.puzzles.entry import Entry
    from etchlink.puzzles.records import Unproven
    from etchlink.puzzles.sources import Source
    from render.ink.model import Box

ROLES = ("title", "rules", "legend")
"""The texts that a sheet adds by itself.

The words of the title and the rules are the design's keys of those names. A legend describes an unrouted puzzle.
"""


@dataclass(frozen=True, kw_only=True)
class Item(Table):
    box: Box | None = row(parse_box, "[LEFT, TOP, WIDTH, HEIGHT]", "In millimetres from the page's top left corner.")

    type: ClassVar[str]
    """The name of its table in a design file."""

    @property
    def variant(self) -> str:
        """A name for an item that is drawn unlike others of its type, such as ``legend``. Most have none."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Puzzle(Item):
    """A puzzle to make or to read. ``options`` holds the keys that the kinds declare, such as ``size``."""

    kind: str | None = choice_row(KIND_NAMES, "puzzle kind", "The kind of puzzle.", flags="--puzzle")
    source: Source | None = row(
        unchanged, "SOURCE", "A file, pack, puzzle URL or ID; - is standard input.", flags="--from", reads_file=True
    )
    index: int | None = row(partial(parse_whole, what="index", least=1), "K", "Take the Kth puzzle of --from, from 1.")
    allow_ambiguous: bool = row(bool, "", "Draw a puzzle from --from that is not proven unique.", False)
    message: str | None = row(
        partial(parse_text, what="message"), "TEXT", "Numberlink: letters that spell this along the paths."
    )
    seed: int | None = row(parse_seed, "SEED", "Makes this puzzle, in place of the design's seed.")
    clues: Data | None = row(unchanged, "a table", "The puzzle itself, as its record without the answer.")

    found: Unproven | None = None
    """The puzzle, once ``source`` or ``clues`` has been read."""
    following: tuple[Unproven, ...] = ()
    """For an edition, the puzzles of its other sheets."""
    entry: Entry | None = None
    """The puzzle with its proof, once it has been made or proven."""
    unrouted: bool = False
    """Whether it lies open in the board, which the design's layout decides."""
    plain: bool = False
    """Whether it has its kind's plain face, as in a book with no art."""
    needs_address: bool = False
    """Whether a QR code is to lead to it, so that it must be one that a URL can hold."""

    type = "puzzle"
    first_key = "kind"
    borrowed = (*MAKING, *READING)

    @property
    def known(self) -> Entry | Unproven | None:
        """The puzzle, proven or not, once it has been read or made."""
        return self.entry or self.found

    @property
    def variant(self) -> str:
        return "unrouted" if self.unrouted else ""


_READ = ("index", *by_name(READING))
_POSTER = ("puzzle", *by_name(MAKING), "message", "source", *_READ, "allow_ambiguous")
_PUZZLE_KEYS = {
    "poster": _POSTER,
    "draw": _POSTER,
    "book": ("puzzle", *by_name(MAKING), "source", *_READ),
    "frames": ("puzzle", "source", *_READ),
    "solve": ("puzzle", *_READ),
}
"""For each command, the keys of a puzzle that it takes, in the order of its help."""


def puzzle_rows(command: str) -> dict[str, Row]:
    """The keys of a puzzle that a command takes as flags, by keyword. There the kind is called ``puzzle``."""
    rows = Puzzle.rows() | {"puzzle": Puzzle.rows()["kind"]}
    return {name: replace(rows[name], name=name, group="Puzzle") for name in _PUZZLE_KEYS.get(command, ())}


def _parse_turn(value: object) -> int:
    return int(one_of(("0", "90", "180", "270"), value, "turn in degrees"))


@dataclass(frozen=True, kw_only=True)
class Text(Item):
    text: str = row(parse_text, "TEXT", "One line or several.", "")
    style: str | None = choice_row(("plaque", "silkscreen", "etched"), "style of text", "On a part, or on the board.")
    align: str = choice_row(("left", "centre", "right"), "side to align to", "How its lines stand.", "centre")
    turn: int = row(_parse_turn, "0|90|180|270", "Degrees anticlockwise: 90 reads upwards.", 0)
    role: str | None = choice_row(ROLES, "role", "Makes this the sheet's own title, rules or legend.")

    type = "text"
    first_key = "text"

    @property
    def variant(self) -> str:
        return "legend" if self.role == "legend" else ""


@dataclass(frozen=True, kw_only=True)
class Logo(Item):
    file: Artwork | None = row(
        parse_artwork, "PICTURE", "An SVG, PNG, JPEG or WebP.", reads_file=True, dump=lambda art: art.to_data()
    )
    style: str = choice_row(("hatched", "line"), "style of logo", "Whether filled shapes get a tone.", "hatched")
    pen: str = choice_row(("lettering", "art"), "pen for a logo", "The pen that draws it.", "lettering")
    invert: bool = row(bool, "", "Ink what would be bare, and leave bare what would be inked.", False)

    type = "logo"
    first_key = "file"

    @property
    def is_photograph(self) -> bool:
        """Whether it is a photograph, whose strokes depend on the colours of the ink and the paper."""
        return bool(self.file and self.file.is_photograph)


def _parse_part(value: object) -> str:
    from render.board.packages import PACKAGES

    return one_of(PACKAGES, value, "part")


@dataclass(frozen=True, kw_only=True)
class Part(Item):
    name: str = row(_parse_part, "NAME", "Any part that a preset can place.", "")

    type = "part"
    first_key = "name"


@dataclass(frozen=True, kw_only=True)
class Clear(Item):
    """Bare paper, for a stamp or a signature."""

    type = "clear"
    first_key = "box"


@dataclass(frozen=True, kw_only=True)
class Code(Item):
    url: str = row(parse_address, "auto|URL", "Where the QR code leads; auto is the puzzle's own address.", "auto")

    type = "code"
    first_key = "url"


def role_of(item: Item) -> str | None:
    """Which of ``ROLES`` the item has, if it is such a text."""
    return item.role if isinstance(item, Text) else None


def check_item(item: Item) -> None:
    """Refuse an item that has nothing to show, or a text that has words although its role supplies them."""
    if isinstance(item, Text) and item.role:
        if item.text and item.role == "legend":
            raise InputError("text: a legend shows its puzzle's marking and blanks, and takes no words.")
        if item.text:
            raise InputError(f"text: the words of the {item.role} go in the key {item.role}, at the top of the file.")
    elif not isinstance(item, Puzzle | Clear) and not getattr(item, item.first_key):
        raise InputError(f"{item.first_key}: is missing or empty.")
