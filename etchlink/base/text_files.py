"""Users' text files and TOML tables, as their editors save them."""

from __future__ import annotations

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from etchlink.base.mistakes import Mistake, printable
from etchlink.base.values import Data

MAX_BYTES = 16 * 2**20

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_LINE_END = re.compile("\r{1,2}\n|\r")
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
"""tomllib's time and memory grow with the square of the dots in a key."""
_COMMON_SLIPS = {
    "[“”‘’]": 'Use straight "quotes"',
    r"=\s*(True|False|TRUE|FALSE|yes|no|on|off)\b": "A switch is true or false",
    r"=\s*\d+,\d+$": "A decimal takes a point, and a list takes [brackets]",
    r"^[\w.]+\s*=\s*(#|[^\W\d]|\d+[xX×])[^\"]*$": 'Put text in "quotes"',
}
"""Patterns for lines that are not valid TOML, each with its advice."""


def decode(data: bytes) -> str:
    """The text, with ``\\n`` line ends. Bytes that are not text raise a ``Mistake``."""
    from chardet import detect

    encoding = detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return _LINE_END.sub("\n", text.lstrip("\ufeff"))
    raise Mistake((), "is not text in UTF-8, UTF-16 or Windows-1252, or holds a NUL byte; save the file as UTF-8")


def read_whole(path: Path, most: int = MAX_BYTES) -> bytes:
    """The content of a file of at most ``most`` bytes. Any failure is a ``Mistake``."""
    try:
        with path.open("rb") as file:
            return read_bounded(file, most)
    except Mistake:
        raise
    except OSError as error:
        raise Mistake((), f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise Mistake((), "cannot be read: Not a file name") from None


def read_bounded(file: BinaryIO, most: int = MAX_BYTES) -> bytes:
    """The content of an open file of at most ``most`` bytes. No more is read, so an endless one does no harm."""
    content = file.read(most + 1)
    if len(content) > most:
        raise Mistake((), f"is over {most // 2**20} MB, the limit for such a file")
    return content


def read_table(path: Path, what: str) -> Data:
    """The content of a TOML file. ``what`` is the word for such a file in a ``Mistake``, such as "preset"."""
    text = decode(read_whole(path))
    too_deep = Mistake((), f"its tables or lists are nested too deeply; a {what} needs only a few levels")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise Mistake((), _syntax_complaint(str(error), text)) from None
    except ValueError:
        raise Mistake((), "holds a number of thousands of digits") from None


def _syntax_complaint(message: str, text: str) -> str:
    """tomllib's ``message`` about ``text``, followed by the faulty line and the likely way to mend it."""
    if place := re.search(r"\(at line (\d+), column \d+\)$", message):
        line = text.split("\n")[int(place[1]) - 1]
    else:
        line = text.rstrip().split("\n")[-1]
    line = line.strip()[:100]
    return f"is not valid TOML: {printable(message[-160:])}\n{_advice(message, line)}: {printable(line)}"


def _advice(message: str, line: str) -> str:
    """The words that introduce a faulty line of TOML."""
    for pattern, advice in _COMMON_SLIPS.items():
        if re.search(pattern, line):
            return advice
    if message.startswith(("Cannot declare", "Cannot overwrite")):
        return "A table or key may stand only once"
    return "The line reads"
