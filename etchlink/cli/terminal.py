"""All that commands print: results to standard output, notes and progress to standard error."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from typing import TextIO

from etchlink.base.mistakes import printable
from etchlink.errors import UnmetError

_PLAIN = str.maketrans("×–—‘’“”·─│━┃┌┐└┘", "x--''\"\".-|=!++++")
"""An ASCII stand-in for each sign that the commands print."""


def spare_the_console() -> None:
    """Have the standard streams, which click's help uses too, write a plainer sign for any that they lack."""
    codecs.register_error("etchlink-plain", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="etchlink-plain")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """Python's handler for characters that a stream cannot encode: their stand-ins, and where to go on."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN).encode("ascii", "backslashreplace").decode(), error.end


def say(text: str) -> None:
    """Print a result."""
    if sys.stdout is None:
        raise BrokenPipeError
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UnmetError(f"Cannot write to standard output: {error.strerror}. Send it somewhere else.") from None


def warn(text: str) -> None:
    """Print a note or an error. The work goes on even if nobody can read it."""
    if sys.stderr is not None:
        with suppress(OSError):
            _write(sys.stderr, text)


@contextmanager
def progress(label: str, total: int, done: int = 0, *, beside_results: bool = False) -> Iterator[Callable[[], None]]:
    """Show a bar if standard error is a terminal, and yield the function that moves it on by one.

    ``beside_results`` says that results are printed meanwhile; on a terminal they show the progress themselves.
    """
    if not _is_terminal(sys.stderr) or (beside_results and _is_terminal(sys.stdout)):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total, completed=done)
        yield lambda: bar.advance(task)


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _write(stream: TextIO, text: str) -> None:
    """Print text with its control characters spelt out. With those, a file or its name could take over the terminal."""
    stream.write("".join(printable(line) + "\n" for line in text.split("\n")))
    stream.flush()
