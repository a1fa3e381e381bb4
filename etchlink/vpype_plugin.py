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
    from etchlink import Drawing

Command = Callable[..., Any]

_processor: Callable[[Command], Command] = vpype_cli.global_processor


class _PresetCommand(click.Command):
    """In a pipeline, click ends a command at its last argument and lets none be left out. Here PRESET may stand
    anywhere among the options, or nowhere: the command ends at the name of the next."""

    _params: list[click.Parameter] | None

    @property
    def params(self) -> list[click.Parameter]:
        """The flags come from the table of options, which is not loaded until this command is run."""
        if self._params is None:
            self._params = [*_params(str(self.name).removeprefix("etchlink-")), *self._own]
        return self._params

    @params.setter
    def params(self, own: list[click.Parameter]) -> None:
        self._own, self._params = own, None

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


def _params(command: str) -> list[click.Parameter]:
    """The command's flags, whose values may use vpype's expressions. Those that make several sheets are left out."""
    from etchlink.design.building import rows_for

    params: list[click.Parameter] = [click.Argument(["preset"], type=vpype_cli.TextType(), required=False)]
    for row in rows_for(command).values():
        if row.group == "Several":
            continue
        valued = {"type": vpype_cli.TextType(), "metavar": row.metavar, "multiple": row.repeats}
        kind: dict[str, Any] = valued if row.metavar else {"is_flag": True}
        params.append(click.Option([row.flag, row.name], help=row.help, default=None, **kind))
    return params


def _add(document: vpype.Document, draw: Callable[[], Drawing]) -> vpype.Document:
    try:
        drawing = draw()
        drawn = drawing.to_vpype()
    except etchlink.InputError as error:
        raise click.UsageError(str(error)) from None
    except etchlink.EtchlinkError as error:
        raise click.ClickException(str(error)) from None
    for note in drawing.notes:
        click.echo(f"Note: {note.rstrip('.')}.", err=True)
    for number, lines in drawn.layers.items():
        document.add(lines, number, with_metadata=True)
    document.extend_page_size(drawn.page_size)
    return document


@click.command("etchlink-board", cls=_PresetCommand)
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
