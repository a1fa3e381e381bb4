"""The command line.

A command is one module here and one row of ``COMMANDS``. It imports what is heavy inside its function, so that
``--help`` stays instant; prints through ``terminal``; and leaves failures to ``errors``.
"""

import click

from etchlink.cli.errors import ExplainingGroup
from etchlink.cli.generate import generate
from etchlink.cli.solve import solve

COMMANDS = (generate, solve)


@click.group(
    "etchlink",
    cls=ExplainingGroup,
    commands=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="etchlink", message="%(package)s %(version)s")
def main() -> None:
    """Plottable circuit-board posters and books with proven puzzles as their chips.

    \b
    Examples:
      etchlink generate numberlink --count 20 -o pack.jsonl
      etchlink solve pack.jsonl --index 1 --explain
    """
