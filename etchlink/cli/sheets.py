"""The commands that draw. Each calls the function of its name, writes the result and reports on it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click
from click.core import ParameterSource

import etchlink
from etchlink.base.option import Option, by_name, flag_of, pop_given, switch, whole
from etchlink.cli.flags import JOBS, JSON, command, flags, output_flag
from etchlink.cli.report import book_summary, sheet_summary, show
from etchlink.cli.terminal import progress
from etchlink.design.book import Contents
from etchlink.design.building import rows_for
from etchlink.design.model import PRESETS
from etchlink.design.output import ANIMATION_OPTIONS, ANSWER, FORMAT, FORMAT_OPTIONS, SAVE_DESIGN, SPLIT_PENS, WRITING
from etchlink.errors import InputError, quoted

PRESET = click.Argument(["preset"], default=PRESETS[0])
_FILE = output_flag("FILE", "The extension picks the format.")
_POSTER_FILES = (
    output_flag("FILE", "The extension picks the format. The answer goes beside it, as NAME-answer."),
    replace(ANSWER, default="full"),
    SAVE_DESIGN,
)


def _params(name: str, output: click.Parameter, *own: Option) -> list[click.Parameter]:
    """The flags of the drawing command ``name``: its design's, ``output``, its ``own`` for files, and the formats'."""
    files = flags([*own, FORMAT, SPLIT_PENS, JSON], "Files")
    return [*flags(rows_for(name).values()), output, *files, *flags(FORMAT_OPTIONS, "Formats")]


def _write(make: Any, output: str | None, as_json: bool | None, **values: Any) -> None:
    """Call the API's function ``make`` with the values of the design, write its drawing with the others, and report."""
    writing = pop_given(values, by_name(WRITING))
    drawing = make(**values)
    if drawing.has_answer and make is not etchlink.redraw:
        writing.setdefault("answer", "full")
    result = drawing.write(output, progress=progress, **writing)
    show(result, as_json, sheet_summary(result, drawing))


@command(
    "Draw a poster with a proven puzzle as its main chip.",
    PRESET,
    *_params("poster", *_POSTER_FILES),
)
def poster(**values: Any) -> None:
    """Draw a circuit board with a proven puzzle as its main chip, and its answer sheet, on A3.

    PRESET is cyan (the default), lime, amber, violet, copper or a TOML file. The puzzle is a new one, from a fresh
    seed unless --seed is given, or your own with --from.

    \b
    Examples:
      etchlink poster
      etchlink poster amber --puzzle tracks --seed 7 --paper a4 -o tracks.pdf
      etchlink poster --title "For Zoë" --logo crest.svg --save-design gift.toml -o gift.svg
    """
    _write(etchlink.poster, lazy=True, **values)


@command(
    "Draw the sheet that a design file describes.",
    click.Argument(["design"], metavar="DESIGN.toml"),
    *_params("draw", *_POSTER_FILES),
)
def draw(**values: Any) -> None:
    """Draw a design: a TOML file of the options below, and of items with their boxes.

    An option replaces the key of its name. `etchlink poster --save-design FILE.toml` writes one to start from.

    \b
    Examples:
      etchlink draw gift.toml -o gift.svg
      etchlink draw gift.toml --art-seed 2 --pen-width 0.5
    """
    _write(etchlink.draw, lazy=True, **values)


@command(
    "Draw a circuit board without a puzzle.",
    PRESET,
    *flags([switch("every", "Draw each built-in preset, as NAME.svg in the folder -o.", "--all")], "Several"),
    *_params("board", output_flag("FILE|DIR", "The extension picks the format."), SAVE_DESIGN),
)
def board(preset: str, every: bool | None, output: str | None, as_json: bool | None, **values: Any) -> None:
    """Draw a circuit board, solved by wave function collapse, on paper 297 mm square.

    PRESET is cyan (the default), lime, amber, violet, copper or a TOML file.

    \b
    Examples:
      etchlink board violet --seed 3 -o violet.svg
      etchlink board --all -o boards
      etchlink board lime --seeds 1-24 -o sheet.png
    """
    if not every:
        _write(etchlink.board, output, as_json, preset=preset, **values)
        return
    if click.get_current_context().get_parameter_source("preset") is not ParameterSource.DEFAULT:
        raise InputError(f"--all draws every preset, not only {quoted(preset)}. Leave out one of them.")
    for name in ("seeds", "save_design"):
        if values[name]:
            raise InputError(f"{flag_of(name)} cannot go with --all. Leave out one of them.")
    writing = pop_given(values, by_name(WRITING))
    boards = {name: etchlink.board(name, **values) for name in PRESETS}
    result = etchlink.write_together(boards, output, replace=False, progress=progress, **writing)
    show(result, as_json, sheet_summary(result, boards[PRESETS[0]]))


@command(
    "Draw a sheet again from the recipe in its SVG.",
    click.Argument(["path"], metavar="FILE.svg"),
    *_params(
        "redraw",
        _FILE,
        replace(ANSWER, help="Write the poster with this answer beside it. If -o ends in 'answer', only the answer."),
        SAVE_DESIGN,
    ),
)
def redraw(**values: Any) -> None:
    """Draw again any SVG that Etchlink wrote: as it is, or with the options that you change.

    The defaults are the file's own, and its puzzle stays the same. Any format gets the file's strokes, unless you
    change the paper, the margins, the pen widths or the minutes: then the board is solved afresh.

    \b
    Examples:
      etchlink redraw poster.svg --answer full -o poster-answer.svg
      etchlink redraw poster.svg --paper a4 --title "For Sam" -o small.pdf
      etchlink redraw poster.svg --pen-width 0.5 --pens one -o poster.gcode
    """
    _write(etchlink.redraw, lazy=True, **values)


@command(
    "Draw a small card to try pens on.",
    PRESET,
    *_params("pen-test", _FILE),
)
def pen_test(**values: Any) -> None:
    """Draw a card with PRESET's six tones, six trace widths and four sizes of lettering.

    If paper shows through the black swatch, the pen is finer than --pen-width says. If the smallest letters fill in,
    it is broader. With a width for each job, or --pens separate, the card shows each pen, and ticks that run straight
    only where two pens are in register.

    \b
    Examples:
      etchlink pen-test --pen-width 0.5 -o card.svg
      etchlink pen-test --pen-width art=0.5,lettering=0.8 -o card.svg
    """
    _write(etchlink.pen_test, **values)


@command(
    "Draw a preset's tiles and parts.",
    PRESET,
    *_params("tiles", _FILE),
)
def tiles(**values: Any) -> None:
    """Draw each of PRESET's tiles and parts, with its edge codes, its weight, and the cells that it takes.

    The cells are counted on the board that `etchlink board` draws with the same options.

    \b
    Examples:
      etchlink tiles lime -o tiles.pdf
      etchlink tiles --set tiles.joint.weight=2 --json
    """
    _write(etchlink.tiles, **values)


_FRAMES = (
    Option("of", str, "DESIGN|SVG", "Show this design or poster growing, in place of a preset's board."),
    whole("count", "number of frames", 1, "This many frames, evenly spaced."),
    switch("entropy", "Ring each open cell, larger the higher its entropy."),
)
_REPLACE = switch("replace", "Remove the frames of another run from the folder.")


@command(
    "Draw a board, or a puzzle, being solved.",
    PRESET,
    *flags([*_FRAMES, *ANIMATION_OPTIONS], "Frames"),
    *_params("frames", output_flag("DIR|FILE", "A folder for the frames, or a .gif or .mp4.", required=True), _REPLACE),
)
def frames(output: str, as_json: bool | None, **values: Any) -> None:
    """Draw a board at a sixth, a third, a half, three quarters and all of its solve.

    The last frame is the drawing that `etchlink board` makes. With --from, the frames show your puzzle being
    solved instead, one deduction at a time.

    \b
    Examples:
      etchlink frames cyan -o stages
      etchlink frames --of poster.svg --count 40 -o growing.mp4
      etchlink frames --from mine.txt -o steps
    """
    writing = pop_given(values, by_name([*WRITING, *ANIMATION_OPTIONS, _REPLACE]))
    sequence = etchlink.frames(lazy=True, **values)
    result = sequence.write(output, progress=progress, **writing)
    show(result, as_json, sheet_summary(result, sequence[-1]))


@command(
    "Make a puzzle book, or a set of sheets, to print or plot.",
    PRESET,
    *flags(rows_for("book").values()),
    *flags(Contents.rows().values(), "Book"),
    output_flag("FILE.pdf|DIR", "A PDF, or a folder for SVG pages.", required=True),
    *flags([switch("replace", "Remove the pages of another book from the folder."), JOBS, JSON], "Files"),
)
def book(as_json: bool | None, **values: Any) -> None:
    """Make a book on A4: a cover, how to play, the puzzles as the chips of a new board on each page, hints and answers.

    The puzzles of book.pdf are kept in book.jsonl as they are found, so the same command finishes a run that was cut
    short. With --from they are yours, of any kinds and sizes, and --ramp sorts them from easy to hard.

    \b
    Examples:
      etchlink book --count 100 --ramp --size 10 --per-page 2 --title "Live Wires" -o book.pdf
      etchlink book --worksheet --size 7 --difficulty easy -o class.pdf
      etchlink book amber --from pack.jsonl --paper 6x9in --print-on-demand --author "My Name" -o book.pdf
    """
    result = etchlink.book(progress=progress, **values)
    show(result, as_json, book_summary(result, is_dark=values["light"] is False))
