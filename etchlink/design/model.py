"""The design, whose fields are the table of options.

A row gives the flag and its help, the keyword, the key of the design file and of the recipe, the plug-in's flag and
the studio's control. So a new option is one row here, and the code that reads it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

from etchlink.base.artwork import OUTLINES, Artwork
from etchlink.base.lengths import LONGEST_SIDE, PAPERS, Size, parse_length, parse_paper
from etchlink.base.values import Data, first_given, parse_seed, parse_whole
from etchlink.design import values
from etchlink.design.items import Clear, Code, Item, Logo, Part, Puzzle, Text
from etchlink.design.rows import Source, Table, choice_row, row
from etchlink.design.values import JOBS
from etchlink.errors import InputError
from render.machines import MACHINES, Machine, find_machine, machine_to_data

if TYPE_CHECKING:
    from pathlib import Path

    from presets.model import Inks, Preset
    from render.ink.model import Box, StrokeMode, Widths

PRESETS = ("cyan", "lime", "amber", "violet", "copper")
LAYOUTS = ("classic", "print", "unrouted", "spine", "motherboard", "card", "daughterboard", "etched", "bleed", "badge")
"""Each is a row of ``COMPOSITIONS`` in ``etchlink.sheets.layouts``."""
USUAL_PEN = 0.3

# Sets of commands, for the rows to say which take them.
POSTERS = ("poster", "draw")
BOARDS = (*POSTERS, "board")
WITH_ART = (*BOARDS, "redraw", "frames", "book", "tiles")
ALL = (*WITH_ART, "pen-test")

_sheet = partial(row, commands=BOARDS, group="Sheet")
_paper = partial(row, commands=ALL, group="Paper")
_pens = partial(row, commands=ALL, group="Pens")


def _dump_preset(preset: Preset) -> str | Data:
    """A preset as a file stores it: its name if it is built in and unchanged, or else all its keys."""
    from presets import load_preset, preset_to_data

    return preset.name if preset.name in PRESETS and preset == load_preset(preset.name) else preset_to_data(preset)


def _parse_outline(value: object) -> str | Artwork:
    """The name of a built-in outline, or the geometry of a user's picture."""
    name = value.strip().lower() if isinstance(value, str) else None
    return name if name in OUTLINES else values.parse_artwork(value, as_outline=True)


def _items(item_type: type[Item], metavar: str = "", help: str = "", **more: Any) -> Any:
    """A field that holds the design's items of one type."""
    return row(tuple, metavar, help, default=(), items=item_type, repeats=True, group="Sheet", **more)


@dataclass(frozen=True, kw_only=True)
class Design(Table):
    """All that there is to know about a sheet. Lengths are millimetres, and every value has been checked."""

    # fmt: off
    release: str | None = row(
        partial(values.parse_text, what="release", most=40), "VERSION", "The release of Etchlink that wrote this.",
        keeps_ink=True)
    preset: Preset = _sheet(
        values.parse_preset, "PRESET", "The look: a built-in preset or a TOML file.",
        choices=PRESETS, reads_file=True, dump=_dump_preset, commands=("draw",))
    set: Data | None = _sheet(
        values.parse_settings, "KEY=VALUE", "Change a key of the preset, as in dark.art=#d4af37. Repeatable.",
        repeats=True, commands=ALL)
    seed: int | None = _sheet(
        parse_seed, "SEED", "The same seed gives the same result.", commands=(*BOARDS, "frames", "book", "tiles"))
    art_seed: int | None = _sheet(
        parse_seed, "SEED", "Another board around the same puzzle.", commands=(*POSTERS, "redraw"))
    layout: str = choice_row(
        ("auto", *LAYOUTS), "layout", "Where things go. With auto the art's seed picks one.", "auto",
        commands=(*BOARDS, "frames"), group="Sheet")
    unrouted: bool = _sheet(
        bool, "", "Numberlink: no frame; the board's traces end in its clues.", False,
        flags="--unrouted/--no-unrouted", commands=(*POSTERS, "book"))
    outline: str | Artwork | None = _sheet(
        _parse_outline, "NAME|PICTURE", f"The board's edge: {', '.join(OUTLINES)} or your own.",
        choices=OUTLINES, reads_file=True, dump=lambda own: own if isinstance(own, str) else own.to_data())
    routing: str = choice_row(
        ("solver", "planned"), "routing", "Let the solver grow the parts, or place them first.", "solver",
        commands=(*BOARDS, "frames"), group="Sheet")
    title: str | None = _sheet(
        partial(values.parse_text, what="title", most=values.MAX_TITLE), "TEXT",
        "Lettered on the board. A poster's is its kind of puzzle unless you say.",
        keeps_ink=True, commands=(*BOARDS, "redraw", "frames", "book"))
    rules: str | None = _sheet(
        partial(values.parse_text, what="rules"), "TEXT", "Your own words for the rules; empty for none.",
        lines=True, commands=(*POSTERS, "book"))
    marking: bool = _sheet(
        bool, "", "The puzzle's number, size, level and seed under its cells.", True,
        flags="--marking/--no-marking", commands=POSTERS)
    labels: tuple[str, ...] = _sheet(values.parse_labels, "A,B", "Words to print on the largest chips.", ())
    text: tuple[Text, ...] = _items(
        Text, "TEXT", r"Words on a plaque; \n starts a line. Repeatable.", lines=True, commands=BOARDS)
    logo: tuple[Logo, ...] = _items(
        Logo, "PICTURE", "Your SVG, PNG, JPEG or WebP on the board. Repeatable.", commands=BOARDS)
    qr: str | None = _sheet(
        values.parse_address, "auto|URL", "A code to scan, for the puzzle online or your own page.", commands=POSTERS)
    puzzle: tuple[Puzzle, ...] = _items(Puzzle)
    code: tuple[Code, ...] = _items(Code)
    part: tuple[Part, ...] = _items(Part)
    clear: tuple[Clear, ...] = _items(Clear)

    seeds: tuple[int, ...] = _sheet(
        values.parse_seeds, "A-B", "A labelled contact sheet of these seeds.", (), group="Several")
    count: int | None = _sheet(
        partial(parse_whole, what="size of the edition", least=1, most=values.MAX_EDITION), "N",
        "An edition of numbered sheets, each with its own puzzle and board.", commands=POSTERS, group="Several")
    number: int | None = row(
        partial(parse_whole, what="sheet's number", least=1, most=values.MAX_EDITION), "N",
        "Which sheet of the edition this is.")
    sheets: tuple[int, int] = _sheet(
        values.parse_sheets, "WxH", "A mural: one board over so many sheets of --paper.", (1, 1), group="Several")

    paper: Size = _paper(
        parse_paper, "PAPER", "A6 to A0, letter, legal, tabloid, or WxH as in 300x400 or 11x17in.",
        choices=tuple(PAPERS))
    landscape: bool | None = _paper(bool, "", "Which way up the paper lies.", flags="--landscape/--portrait")
    margin: float = _paper(
        partial(parse_length, what="margin", least=0, most=LONGEST_SIDE / 2), "LENGTH",
        "Bare paper on each side.", 15.0)
    light: bool | None = _paper(
        bool, "", "Dark ink on white, as for PDF, or the preset's paper.", flags="--light/--dark", keeps_ink=True)
    grid: tuple[int, int] | None = _paper(
        values.parse_grid, "WxH", "Insist on this many art cells.", commands=WITH_ART)

    pen_width: float | dict[str, float] = _pens(
        values.parse_pen_widths, "LENGTH", "0.1 to 1 mm, or one a job: art=0.5,lettering=0.8,puzzle=0.5.", USUAL_PEN)
    pens: str | None = choice_row(
        ("one", "separate"), "choice of pens", "One pen for all, or one each for art, lettering and puzzle.",
        keeps_ink=True, commands=ALL, group="Pens")
    pair_colours: bool = _pens(
        bool, "", "Numberlink: a pen and a colour for each pair.", False,
        keeps_ink=True, commands=(*POSTERS, "redraw", "frames", "book"))
    strokes: StrokeMode = choice_row(
        ("fast", "clean", "raw"), "kind of strokes", "The quickest plot, no ink twice, or lines left unjoined.", "fast",
        keeps_ink=True, commands=ALL, group="Pens")
    machine: Machine | None = _pens(
        find_machine, "NAME|FILE.toml", "Times the plot and judges its reach. `etchlink machines` lists them.",
        choices=tuple(MACHINES), reads_file=True, dump=machine_to_data, keeps_ink=True)
    minutes: float | None = _pens(
        values.parse_minutes, "N", "Lighten the board until it plots in so many minutes.", commands=(*BOARDS, "redraw"))
    refill: float | None = _pens(
        partial(parse_length, what="length between refills", least=100, most=10_000_000), "LENGTH",
        "Split each pen's work after so much ink, as in 15m.", keeps_ink=True)
    # fmt: on

    chosen_preset: Preset | None = field(default=None, compare=False)
    """The preset as it was before ``set`` was laid over it. Everything draws from ``preset``."""

    def changed(self, given: Mapping[str, Any], source: Source) -> Self:
        """As for any table, but a new ``set`` adds to the old one, and both are applied to the preset afresh."""
        design = super().changed(given, source)
        settings = (self.set or {}) | (design.set or {})
        has_new_preset = given.get("preset") is not None
        if not settings or not (has_new_preset or given.get("set")):
            return replace(design, set=self.set)
        from presets.settings import with_settings

        chosen = design.preset if has_new_preset else self.chosen_preset or self.preset
        preset, settings = with_settings(chosen, settings)
        return replace(design, chosen_preset=chosen, preset=preset, set=settings)

    def data(self, folder: Path | None = None) -> Data:
        """As for any table, but with the preset as it was chosen, since ``set`` is stored beside it."""
        return Table.data(replace(self, preset=self.chosen_preset or self.preset), folder)

    @property
    def items(self) -> list[tuple[str, Item]]:
        """Every item, with the name that messages know it by."""
        lists = (self.puzzle, self.codes, self.text, self.logo, self.part, self.clear)
        return [(f"{item.type}[{number}]", item) for own in lists for number, item in enumerate(own, 1)]

    @property
    def codes(self) -> tuple[Code, ...]:
        """The QR codes. ``qr`` gives the first its address, or adds a code if there is none."""
        if not self.qr:
            return self.code
        first, *others = self.code or [Code()]
        return (replace(first, url=self.qr), *others)

    @property
    def is_redrawn(self) -> bool:
        """Whether it was read from the recipe of an SVG."""
        return "svg" in self.files

    @property
    def edition_size(self) -> int | None:
        """The number of sheets if this is a whole edition. One sheet of it, like any single sheet, gives ``None``."""
        return None if self.number else self.count

    @property
    def board_seed(self) -> int:
        """The seed of the art."""
        return first_given(self.art_seed, self.seed, *self.seeds, self.preset.seed)

    @property
    def page(self) -> Size:
        """The paper; for a mural, its sheets side by side with the margins between them cut away."""
        if self.sheets == (1, 1):
            return self.paper
        sides = zip(self.sheets, self.paper, strict=True)
        width, height = (count * side - 2 * (count - 1) * self.margin for count, side in sides)
        return round(width, 4), round(height, 4)

    @property
    def frame(self) -> Box:
        """The page inside its margins."""
        from render.ink.model import Box

        return Box(0, 0, *self.page).inset(self.margin)

    @property
    def inks(self) -> Inks:
        return self.preset.light if self.light else self.preset.dark

    @cached_property
    def pen_numbers(self) -> dict[str, int]:
        """The number of the pen that does each job: art, lettering and puzzle."""
        if self.pens == "one":
            return dict.fromkeys(JOBS, 1)
        if self.pens == "separate":
            return {job: number for number, job in enumerate(JOBS, 1)}
        return {job: getattr(self.preset.pens, job) for job in JOBS}

    @cached_property
    def widths(self) -> Widths:
        """The pen width of each job. One that ``pen_width`` omits takes that of a job on its pen, or else the usual."""
        from render.ink.model import Widths

        if not isinstance(self.pen_width, dict):
            return Widths.all(self.pen_width)
        by_pen: dict[int, float] = {}
        for job, width in self.pen_width.items():
            if by_pen.setdefault(self.pen_numbers[job], width) != width:
                raise InputError(f"The {job} shares a pen of another width. Give them one, or use --pens separate.")
        return Widths(*(by_pen.get(self.pen_numbers[job], USUAL_PEN) for job in JOBS))


ITEM_TYPES = {name: option.items for name, option in Design.rows().items() if option.items}
"""The keys of a design that hold items, each with the class of those."""
