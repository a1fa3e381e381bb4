"""The command line.

A command is one module here and one row of ``COMMANDS``. It imports what is heavy inside its function, so that
``--help`` stays instant; prints through ``terminal``; and leaves failures to ``errors``.
"""

import atexit
import gc
import os

import click

from etchlink.cli.board import board
from etchlink.cli.book import book
from etchlink.cli.errors import ExplainingGroup
from etchlink.cli.frames import frames
from etchlink.cli.generate import generate
from etchlink.cli.pen_test import pen_test
from etchlink.cli.poster import poster
from etchlink.cli.presets import presets
from etchlink.cli.redraw import redraw
from etchlink.cli.solve import solve

COMMANDS = (poster, book, board, frames, generate, solve, presets, redraw, pen_test)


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
      etchlink poster amber --seed 1 -o poster.svg
      etchlink generate numberlink --count 20 -o pack.jsonl
      etchlink solve pack.jsonl --index 1 --explain
    """
    # Our matrices are tiny, and BLAS threads would only spin. This must come before numpy is imported.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # A drawing is many small objects and hardly any cycles, so searching for those often, and again on the way
    # out, is time lost.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
