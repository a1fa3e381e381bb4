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
    """A command whose argument PRESET may stand anywhere among its options, or be left out.

    In a pipeline, click ends a command at its last argument. This one ends at the name of the next command.
    """

    help_group = "Etchlink"
    """The heading under which vpype lists these commands."""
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
        """Move the preset behind this command's options, where click looks for it."""
        with_values = [param for param in self.params if isinstance(param, click.Option) and not param.is_flag]
        valued = {flag for param in with_values for flag in param.opts}
        commands = getattr(ctx.find_root().command, "commands", ())
        options: list[str] = []
        preset = None
        rest = list(args)
        while rest and rest[0] not in commands:
            word = rest.pop(0)
            if word in valued:
                if not rest:
                    raise click.UsageError(f"{word} needs a value.", ctx)
                options += [word, rest.pop(0)]
            elif word.startswith("-"):
                options.append(word)
            elif preset is None:
                preset = word
            else:
                rest.insert(0, word)
                break
        return super().parse_args(ctx, [*options, "cyan" if preset is None else preset, *rest])


def _params(command: str) -> list[click.Parameter]:
    """The command's flags, whose values may use vpype's expressions. Those that make several sheets are left out."""
    from etchlink.design.building import rows_for

    params: list[click.Parameter] = [click.Argument(["preset"], type=vpype_cli.TextType(), required=False)]
    for row in rows_for(command).values():
        if row.group == "Several":
            continue
        settings: dict[str, Any]
        if row.is_switch:
            settings = {"is_flag": True}
        else:
            settings = {"type": vpype_cli.TextType(), "metavar": row.metavar, "multiple": row.repeats}
        params.append(click.Option([row.flag, row.name], help=row.help, default=None, **settings))
    return params


def _add(document: vpype.Document, draw: Callable[[], Drawing]) -> vpype.Document:
    """Call ``draw`` and add its layers to vpype's document. Our errors and notes are shown in click's way."""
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
