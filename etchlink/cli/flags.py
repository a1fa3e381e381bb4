"""Flags from rows of the tables of options, and help that groups them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import click

from etchlink.base.option import Option, switch, whole
from etchlink.errors import InputError

JSON = switch("as_json", "Print the result as JSON.", "--json")
JOBS = whole("jobs", "number of jobs", 1, "Processes to use.  [default: all cores]")
_GROUPS = ("Puzzle", "Book", "Frames", "Sheet", "Several", "Paper", "Pens", "Files", "Formats", "Options")


class Flag(click.Option):
    """A flag that is left out is ``None``, so that the API alone knows the defaults."""

    def __init__(self, row: Option, group: str, *short: str, required: bool = False) -> None:
        default = f"{row.default:g}" if isinstance(row.default, float) else row.default
        shows_default = row.metavar and default and not isinstance(default, tuple)
        more: dict[str, Any] = {"required": True} if required else {"default": None}
        super().__init__(
            [*short, row.flag, row.name],
            metavar=row.metavar or None,
            help=f"{row.help}  [default: {default}]" if shows_default else row.help,
            multiple=getattr(row, "repeats", False),
            callback=self._checked,
            is_flag=not row.metavar or None,
            **more,
        )
        self.row, self.group = row, getattr(row, "group", "") or group

    def _checked(self, ctx: click.Context, param: click.Parameter, value: Any) -> Any:
        """The value is parsed here only so that a mistake names its flag. Files are left for the API to open."""
        if value in (None, ()):
            return None
        if getattr(self.row, "lines", False):
            value = [one.replace("\\n", "\n") for one in value] if self.multiple else value.replace("\\n", "\n")
        try:
            return value if self.multiple or self.row.reads_file else self.row.parse(value)
        except InputError as error:
            raise click.BadParameter(str(error), ctx, param) from None


class Grouped(click.Command):
    """A command whose help lists its flags under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for group in _GROUPS:
            own = (param for param in self.get_params(ctx) if getattr(param, "group", "Options") == group)
            options = (param for param in own if isinstance(param, click.Option))
            if records := [record for option in options if (record := option.get_help_record(ctx))]:
                with formatter.section(group):
                    formatter.write_dl(records, col_max=24)


def flags(rows: Iterable[Option], group: str = "Options") -> list[click.Parameter]:
    return [Flag(row, group) for row in rows]


def output_flag(metavar: str, meaning: str, *, required: bool = False) -> click.Parameter:
    return Flag(Option("output", str, metavar, meaning), "Files", "-o", required=required)


def command(
    short_help: str, *params: click.Parameter, name: str | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    return click.command(name, cls=Grouped, short_help=short_help, params=list(params))


def taken(values: dict[str, Any], rows: Iterable[Option]) -> dict[str, Any]:
    """Remove these options from ``values``, and return those of them that were given."""
    return {row.name: value for row in rows if (value := values.pop(row.name, None)) is not None}
