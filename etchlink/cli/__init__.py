"""The command line.

To add a command, write its function and name its module in ``_HOMES``. Its flags come from the tables of options. It
calls the public API, which loads the heavy libraries only then, so ``--help`` stays instant. It prints through
``terminal``, and leaves its failures to ``errors``.
"""

import atexit
import gc
import os
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from etchlink.base.hidden import check_not_hidden
from etchlink.base.release import RELEASE
from etchlink.cli.errors import ExplainingGroup

_HOMES = {
    "poster": "sheets",
    "draw": "sheets",
    "studio": "studio",
    "book": "sheets",
    "board": "sheets",
    "frames": "sheets",
    "generate": "puzzles",
    "solve": "puzzles",
    "redraw": "sheets",
    "presets": "listings",
    "tiles": "sheets",
    "machines": "listings",
    "pen-test": "sheets",
}


class _Commands(UserDict[str, Any]):
    """Imports each command when it is asked for. Making and solving puzzles needs none of the packages that draw."""

    def __getitem__(self, name: str) -> Any:
        if (home := self.data[name]) != "puzzles":
            check_not_hidden()
        return getattr(import_module(f"{__name__}.{home}"), name.replace("-", "_"))


@click.group(
    "etchlink",
    cls=ExplainingGroup,
    commands=_Commands(_HOMES),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(RELEASE, message="etchlink %(version)s")
def main() -> None:
    """Plottable circuit-board posters and books with proven puzzles as their chips.

    \b
    Examples:
      etchlink poster amber --seed 1 -o poster.svg
      etchlink generate numberlink --count 20 -o pack.jsonl
      etchlink solve pack.jsonl --index 1 --explain
    """
    # A command makes many small objects and hardly any cycles. Searching for those often, and again on the way out,
    # would only lose time.
    gc.set_threshold(400_000)
    atexit.register(gc.freeze)
    # Our matrices are tiny, and BLAS threads would only spin. This must come before numpy is imported.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
