"""The commands that list what is built in, or print one of those as a file to edit."""

from __future__ import annotations

import textwrap

import click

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
    from presets import PRESET_NAMES, load_preset
    from presets.text import description_of, preset_text

    if name is not None:
        say(preset_text(name).removesuffix("\n"))
        return
    for preset in map(load_preset, PRESET_NAMES):
        say(f"{preset.name:<8}{preset.title}, {preset.grid[0]}×{preset.grid[1]}")
        say(textwrap.indent(textwrap.fill(description_of(preset.name), 72), " " * 8))


@click.command(short_help="List the machines, or print one as a file to edit.")
@click.argument("name", required=False)
def machines(name: str | None) -> None:
    """List the built-in machines, or print NAME as a commented TOML file for --machine.

    \b
    Examples:
      etchlink machines
      etchlink machines grbl > mine.toml
    """
    from render.machines import MACHINES, machine_text

    if name is not None:
        say(machine_text(name).removesuffix("\n"))
        return
    for machine in MACHINES.values():
        say(f"{machine.name:<15}{machine.description}")
