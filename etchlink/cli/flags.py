"""Flags from rows of the tables of options, and help that groups them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import click

from etchlink.base.option import Option, switch, whole
from etchlink.base.values import Data
from etchlink.errors import InputError

JSON = switch("as_json", "Print the result as JSON.", "--json")
JOBS = whole("jobs", "number of jobs", 1, "Processes to use.  [default: all cores]")
_GROUPS = ("Puzzle", "Book", "Frames", "Sheet", "Several", "Paper", "Pens", "Files", "Formats", "Options")


class Flag(click.Option):
    """The flag for an option. One that is left out gives ``None``, so that the API alone knows the defaults."""

    def __init__(self, row: Option, group: str, *short_names: str, required: bool = False) -> None:
        """``group`` is its heading in the help, unless the row has one of its own."""
        settings: Data
        if row.is_switch:
            settings = {"is_flag": True, "default": None}
        else:
            settings = {"metavar": row.metavar, "multiple": row.repeats, "required": required}
        super().__init__([*short_names, row.flag, row.name], help=_help_of(row), callback=self._checked, **settings)
        self.row, self.group = row, row.group or group

    def _checked(self, ctx: click.Context, param: click.Parameter, value: Any) -> Any:
        """The flag's value. It is parsed here only so that a mistake names its flag; files are left for the API."""
        if value in (None, ()):
            return None
        if self.multiple:
            return [self._with_line_breaks(text) for text in value]
        if self.row.reads_file:
            return value
        try:
            return self.row.parse(self._with_line_breaks(value))
        except InputError as error:
            raise click.BadParameter(str(error), ctx, param) from None

    def _with_line_breaks(self, text: str) -> str:
        return text.replace("\\n", "\n") if self.row.lines else text


def _help_of(row: Option) -> str:
    """An option's line in the help, with its default if that is a word or a number."""
    if row.is_switch or not row.default or isinstance(row.default, tuple):
        return row.help
    default = f"{row.default:g}" if isinstance(row.default, float) else row.default
    return f"{row.help}  [default: {default}]"


class Grouped(click.Command):
    """A command whose help lists its flags under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        lines = defaultdict(list)
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (line := param.get_help_record(ctx)):
                lines[param.group if isinstance(param, Flag) else "Options"].append(line)
        for group in sorted(lines, key=_GROUPS.index):
            with formatter.section(group):
                formatter.write_dl(lines[group], col_max=24)


def flags(rows: Iterable[Option], group: str = "Options") -> list[click.Parameter]:
    return [Flag(row, group) for row in rows]


def output_flag(metavar: str, meaning: str, *, required: bool = False) -> click.Parameter:
    """The flag ``-o``, with this ``meaning`` as its help."""
    return Flag(Option("output", str, metavar, meaning), "Files", "-o", required=required)


def command(short_help: str, *params: click.Parameter) -> Callable[[Callable[..., None]], click.Command]:
    """A decorator that makes a function the command of its name, with these arguments and flags."""
    return click.command(cls=Grouped, short_help=short_help, params=list(params))
