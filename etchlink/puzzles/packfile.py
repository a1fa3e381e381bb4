"""A pack on disk: held by one run at a time, and only ever longer by whole lines.

torn   said of a last line that holds only the start of a record, because a run was cut short
"""

from __future__ import annotations

import codecs
import errno
import json
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

import msgspec

from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.records import FORMAT, Unproven, from_record, json_line, to_record
from etchlink.puzzles.sources import source_name

_RECORD_START = b'{"format":%d,"seed":' % FORMAT
_PAST_ONE_RECORD = re.compile(rb'\{"format"|"answer":[^"}]*+\}')
"""The start of a second record, or the end of the first, whose last key is its answer."""
_LONGEST_LINE = 2**20


class PackFile:
    """An open pack. Making one locks the file and reads what it holds."""

    def __init__(self, name: str, file: FileIO) -> None:
        self.name = name
        self.puzzles: dict[int, Unproven] = {}
        """The puzzles that it held when opened, by line number."""
        self.seed: int | None = None
        self._file = file
        # A pipe or a device has nothing to resume.
        self._regular = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        self._torn_at: int | None = None
        """Where the fragment of a record starts, if the file ends in one. Nothing else is ever cut off."""
        self._missing_line_end = ""
        if self._regular:
            self._lock()
            self._load()

    def append(self, entry: Entry) -> None:
        """Write a puzzle's record as one more line. If that fails part of the way, the part is taken back."""
        line = f"{self._missing_line_end}{json_line(to_record(entry))}\n".encode()
        try:
            self._drop_torn_line()
            self._torn_at = os.fstat(self._file.fileno()).st_size
            while line:
                line = line[self._file.write(line) :]
        except BrokenPipeError:
            raise
        except OSError as error:
            with suppress(OSError):
                self._drop_torn_line()
            raise UnmetError(
                f"Cannot write to {self.name}: {error.strerror}. Make room, and run the same command to finish it."
            ) from None
        self._torn_at = None
        self._missing_line_end = ""

    def _drop_torn_line(self) -> None:
        if self._regular and self._torn_at is not None:
            self._file.truncate(self._torn_at)

    def _lock(self) -> None:
        """Lock the file against other runs. The system lets go of the lock when this process ends, however it ends."""
        try:
            if sys.platform == "win32":
                import msvcrt

                self._file.seek(0)
                msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Other errors mean a file system without locks, where a pack is still worth having.
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise UnmetError(f"Another run is writing {self.name}. Wait for it, or write another file.") from None

    def _load(self) -> None:
        """Read the file's records, and note where a torn line starts. Any other damage is refused."""
        self._file.seek(0)
        sound_bytes = 0
        # In Latin-1 a character is a byte, so lines part at any kind of line end and keep their length.
        with open(self._file.fileno(), encoding="latin-1", newline="", closefd=False) as reader:
            for number, line in enumerate(iter(lambda: reader.readline(_LONGEST_LINE), ""), 1):
                content = line.encode("latin-1").removeprefix(codecs.BOM_UTF8).strip()
                if content and not content.startswith(b"#"):
                    try:
                        record = json.loads(content.decode())
                    except (ValueError, RecursionError):
                        if _is_fragment(content) and not reader.read(1):
                            self._torn_at = sound_bytes
                            self._take_torn_seed(content)
                            return
                        raise self._refusal(number, "This is not a whole JSON record.") from None
                    self._take(number, record)
                sound_bytes += len(line)
                self._missing_line_end = "" if line.endswith(("\n", "\r")) else "\n"
        if sound_bytes > len(b"\r\n") and not self.puzzles:
            raise self._refusal(1, cause="")  # It holds only comments or blank lines.

    def _take(self, number: int, record: object) -> None:
        """Keep the puzzle in the record on line ``number``. The first record gives the pack its seed."""
        try:
            found = from_record(record)
        except InputError as error:
            if isinstance(record, dict) and "format" in record:
                raise InputError(f"{self.name}: Line {number}: {error}") from None
            raise self._refusal(number, str(error)) from None
        if not self.puzzles:
            self.seed = found.seed
        self.puzzles[number] = found

    def _take_torn_seed(self, content: bytes) -> None:
        """Rescue the pack's seed from a torn first line, if it got that far."""
        if not self.puzzles and (match := re.match(rb"([0-9]{1,20}),", content[len(_RECORD_START) :])):
            self.seed = int(match[1])

    def _refusal(self, number: int, cause: str) -> InputError:
        """The error for a damaged line. With no record before that line, the file is taken to be no pack at all."""
        if self.puzzles:
            return InputError(f"{self.name}: Line {number}: {cause} Correct it, or remove it and the lines after it.")
        return InputError(f"{self.name} exists and is not a pack in UTF-8, so it is left alone. Write another file.")


def _is_fragment(content: bytes) -> bool:
    """Whether this is the start of one record and no more. A power cut may leave zeros in place of the rest."""
    start = content.rstrip(b"\0")
    if not _RECORD_START.startswith(start[: len(_RECORD_START)]) or len(content) >= _LONGEST_LINE:
        return False
    if _PAST_ONE_RECORD.search(start, 1):
        return False
    try:
        # A number that was cut at its point would be called malformed.
        msgspec.json.decode(start.removesuffix(b"."))
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        return "truncated" in str(error)
    return False


@contextmanager
def open_pack_file(path: Path) -> Iterator[PackFile]:
    """Open and lock the pack at ``path``. A file that this has made is removed again if nothing was written."""
    name = source_name(path)
    try:
        is_new = not path.exists()
        file = FileIO(path, "a" if path.is_fifo() else "a+")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "Not a file name"
        raise InputError(f"Cannot write {name}: {cause}. Name a file in a folder that you can write to.") from None
    with file:
        pack_file = PackFile(name, file)
        try:
            yield pack_file
        finally:
            if is_new and not os.fstat(file.fileno()).st_size:
                with suppress(OSError):
                    path.unlink()
