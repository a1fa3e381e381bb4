"""``etchlink presets``."""

from __future__ import annotations

import textwrap

import click

from etchlink.api.options import explained
from etchlink.cli.terminal import say


@click.command(short_help="List the presets, or print one as a file to edit.")
@click.argument("name", required=False)
def presets(name: str | None) -> None:
    """List the built-in presets, or print NAME as a commented TOML file.

    NAME may also be a file of your own, which is checked and printed with all that it inherits.

    \b
    Examples:
      etchlink presets
      etchlink presets cyan > mine.toml
    """
    from presets import preset_summaries, preset_text

    if name is not None:
        with explained():
            say(preset_text(name).removesuffix("\n"))
        return
    for summary in preset_summaries():
        say(f"{summary.name:<8}{summary.title}, {summary.grid[0]}×{summary.grid[1]}")
        say(textwrap.fill(summary.description, 80, initial_indent=" " * 8, subsequent_indent=" " * 8))
