"""``etchlink poster``."""

from __future__ import annotations

from typing import Any

import click

from etchlink.api.options import POSTER_PAPER, DrawingOptions, make_setup
from etchlink.api.wanted import Wanted
from etchlink.cli.drawing_options import drawing_options, preset_argument, title_option
from etchlink.cli.options import SEED, kind_option, puzzle_options, seed_option
from etchlink.cli.output import ANSWER, ANSWER_MODES, Output, output_options
from etchlink.puzzles.kind import Kind


@click.command(short_help="Draw a poster with a proven puzzle as its main chip.")
@preset_argument
@kind_option
@puzzle_options(make=True, read=True)
@click.option("--allow-ambiguous", is_flag=True, help="Draw a puzzle from --from that is not proven unique.")
@seed_option
@click.option("--art-seed", type=SEED, help="Another board around the same puzzle.  [default: the seed]")
@title_option
@click.option(
    "--answer",
    type=ANSWER,
    default="full",
    metavar="|".join(ANSWER_MODES),
    help="A whole answer sheet, the answer alone to plot onto the poster, or neither.  [default: full]",
)
@drawing_options("A3")
@output_options("FILE", "The extension picks the format. The answer goes beside it, as NAME-answer.")
def poster(
    preset: str,
    kind: Kind[Any] | None,
    wanted: Wanted,
    allow_ambiguous: bool,
    seed: int | None,
    art_seed: int | None,
    title: str | None,
    answer: str,
    options: DrawingOptions,
    output: Output,
) -> None:
    """Draw a circuit board with a proven puzzle as its main chip, and its answer sheet.

    PRESET is cyan (the default), lime, amber, violet, copper or a TOML file. The puzzle is a new one, from a fresh
    seed unless --seed is given, or your own with --from.

    \b
    Examples:
      etchlink poster
      etchlink poster amber --puzzle tracks --seed 7 --paper a4 -o tracks.pdf
      etchlink poster --from mine.txt --title "For Zoë" --answer overlay -o gift.svg
    """
    from etchlink.api.drawing import Drawing
    from etchlink.api.files import beside
    from etchlink.api.posters import plan_poster
    from etchlink.api.work import View
    from etchlink.cli.report import write_sheets

    setup = make_setup(preset, options, paper=POSTER_PAPER, light=output.for_printers)
    plan = plan_poster(setup, kind, wanted, seed, art_seed, title=title)
    inputs = [preset, wanted.source or ""]
    path = output.path(f"{plan.kind.name}-{setup.preset.name}-{plan.seed}", inputs)
    answer_path = beside(path, "answer")
    with output.ready([path] if answer == "none" else [path, answer_path], setup, inputs) as notes:
        work = plan.carry_out(allow_ambiguous)
        sheets = [(path, Drawing(work, View("poster")))]
        if answer != "none" and work.poster.entry.outcome.answers:
            sheets.append((answer_path, sheets[0][1].answer(overlay=answer == "overlay")))
        elif answer != "none":
            notes.append("The proof found no answer before its steps ran out, so there is no answer sheet.")
        if len(sheets) == 1 and answer_path.is_file():
            notes.append(f"{answer_path} is from an earlier run, and may not be the answer to this poster.")
        report = write_sheets(output, sheets, [*plan.notes, *notes], inputs)
    report()
