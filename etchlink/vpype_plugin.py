"""``etchlink-board`` and ``etchlink-poster`` for vpype.

vpype imports this module whenever it starts, so nothing else of Etchlink is loaded until one of them runs. Values
go to the API as they were typed, and are checked there.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
import vpype
import vpype_cli

import etchlink

if TYPE_CHECKING:
    from etchlink.api.drawing import Drawing

Command = Callable[..., Any]

_processor: Callable[[Command], Command] = vpype_cli.global_processor


class _PresetCommand(click.Command):
    """In a pipeline, click ends a command at its last argument and lets none be left out. Here PRESET may stand
    anywhere among the options, or nowhere: the command ends at the name of the next."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {
            flag for each in self.params if isinstance(each, click.Option) and not each.is_flag for flag in each.opts
        }
        commands = getattr(ctx.find_root().command, "commands", ())
        options: list[str] = []
        preset: list[str] = []
        rest = list(args)
        while rest and rest[0] not in commands:
            if rest[0].startswith("-"):
                if rest[0] in valued and len(rest) == 1:
                    raise click.UsageError(f"{rest[0]} needs a value.", ctx)
                taken = 2 if rest[0] in valued else 1
                options += rest[:taken]
                del rest[:taken]
            elif preset:
                break
            else:
                preset.append(rest.pop(0))
        return super().parse_args(ctx, [*options, *(preset or ["cyan"]), *rest])


def _text(flag: str, metavar: str, meaning: str, *name: str) -> Callable[[Command], Command]:
    """An option that takes vpype's expressions and properties too."""
    return click.option(flag, *name, type=vpype_cli.TextType(), metavar=metavar, help=meaning)


def _sheet_options(command: Command) -> Command:
    for option in reversed(
        (
            click.argument("preset", type=vpype_cli.TextType(), required=False),
            _text("--seed", "SEED", "The same seed gives the same sheet."),
            _text("--paper", "PAPER", "A name, or WxH. Bare numbers are millimetres here."),
            click.option("--landscape/--portrait", default=None, help="Which way up the paper lies."),
            _text("--margin", "LENGTH", "Bare paper on each side (default 15mm)."),
            _text("--pen-width", "LENGTH", "0.1 to 1 mm (default 0.3mm)."),
            _text("--grid", "WxH", "Insist on this many art cells."),
            click.option("--light/--dark", default=None, help="Inks for white paper, or for the preset's."),
            _text("--strokes", "fast|clean|raw", "The quickest plot, no ink twice, or lines left unjoined."),
            _text("--pens", "one|separate", "One layer for all, or one each for art, lettering and puzzle."),
        )
    ):
        command = option(command)
    return command


def _add(document: vpype.Document, draw: Callable[[], Drawing]) -> vpype.Document:
    try:
        drawn = draw().to_vpype()
    except etchlink.InputError as error:
        raise click.UsageError(str(error)) from None
    except etchlink.EtchlinkError as error:
        raise click.ClickException(str(error)) from None
    for number, lines in drawn.layers.items():
        document.add(lines, number, with_metadata=True)
    document.extend_page_size(drawn.page_size)
    return document


@click.command("etchlink-board", cls=_PresetCommand)
@_sheet_options
@_processor
def etchlink_board(document: vpype.Document, preset: str, **options: Any) -> vpype.Document:
    """Add a circuit board, with a layer for each pen.

    PRESET is cyan, lime, amber, violet, copper or a TOML file.

    \b
    Example:
      vpype etchlink-board cyan --seed 3 scale 0.5 0.5 write out.svg
    """
    return _add(document, lambda: etchlink.board(preset, **options))


@click.command("etchlink-poster", cls=_PresetCommand)
@_sheet_options
@_text("--puzzle", "KIND", "numberlink (the default), tracks or queens.")
@_text("--size", "WxH", "The puzzle's width and height in cells.")
@_text("--difficulty", "LEVEL", "easy, medium, hard or expert.")
@_text("--pairs", "N", "Numberlink: exactly this many pairs.")
@_text("--chips", "N", "Numberlink: blocked chips inside the puzzle.")
@_text("--stars", "N", "Queens: stars in each row and region.")
@_text("--from", "SOURCE", "Use a file, pack, puzzle URL or ID.", "source")
@_text("--index", "K", "Take the Kth puzzle of the source, from 1.")
@_text("--rule", "cover|free", "Numberlink: paths must use every cell, or may leave some empty.")
@click.option("--allow-ambiguous", is_flag=True, help="Draw a puzzle that is not proven unique.")
@_text("--art-seed", "SEED", "Another board around the same puzzle.")
@_text("--title", "TEXT", "Lettered on the board.")
@click.option("--pair-colours", is_flag=True, help="Numberlink: a layer and a colour for each pair.")
@click.option(
    "--answer",
    type=click.Choice(["none", "full", "overlay"], case_sensitive=False),
    default="none",
    help="Draw the answer sheet, or the answer alone, in place of the poster.",
)
@_processor
def etchlink_poster(document: vpype.Document, preset: str, answer: str, **options: Any) -> vpype.Document:
    """Add a poster with a proven puzzle as its main chip, with a layer for each pen.

    A fresh seed is printed; give it again, with --answer, for the answer sheet.

    \b
    Example:
      vpype etchlink-poster amber --seed 1 --paper a4 write poster.svg
    """

    def draw() -> Drawing:
        poster = etchlink.poster(preset, **options)
        if options["seed"] is None and options["source"] is None:
            click.echo(f"Seed {poster.seed}", err=True)
        return poster if answer == "none" else poster.answer(overlay=answer == "overlay")

    return _add(document, draw)


for _command in (etchlink_board, etchlink_poster):
    _command.help_group = "Etchlink"  # type: ignore[attr-defined]  # vpype lists commands by it.
