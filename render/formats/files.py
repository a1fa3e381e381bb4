"""Files written whole or not at all: each goes to a spare name beside its target, and is renamed at the end."""

from __future__ import annotations

import errno
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from etchlink.errors import InputError, UnmetError

_WAYS_OUT = {
    errno.ENOENT: "its folder does not exist. Make the folder, or choose another",
    errno.ENOTDIR: "part of that path is a file, not a folder. Choose another",
    errno.EISDIR: "it is a folder. Give a file name",
    errno.EACCES: "permission denied. Choose another place, or change the permissions",
    errno.ENOSPC: "the disk is full. Free some space, or choose another disk",
    errno.ENAMETOOLONG: "the name is too long. Choose a shorter one",
    errno.EPIPE: "the program reading it has stopped",
}
_DISK_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
"""These are no fault of the request, which may succeed another time."""


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Raise what writing would, as far as that can be known beforehand, and refuse any of ``inputs``."""
    if is_among(path, inputs):
        raise InputError(f"{path} is read by this command, and would be overwritten. Choose another name.")
    with _explained(path):
        if target := _target(path):
            spare = _spare_name(target)
            try:
                spare.touch(exist_ok=False)
            finally:
                _discard(spare)


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether the path is the same file as any of the others, by whatever name or link."""
    for other in others:
        with suppress(OSError, ValueError):
            if path.samefile(other):
                return True
    return False


def files_like(folder: Path, pattern: str) -> list[Path]:
    """The files in a folder whose whole names match, in order. A folder that cannot be listed has none."""
    try:
        return sorted(path for path in folder.iterdir() if re.fullmatch(pattern, path.name))
    except (OSError, ValueError):
        return []


@contextmanager
def folder_made(folder: Path) -> Iterator[None]:
    """Make ``folder`` if it is missing, and take it away again if nothing comes to be written."""
    missing: list[Path] = []
    try:
        try:
            missing = [place for place in (folder, *folder.parents) if not place.exists()]
            folder.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            cause = "a file has that name" if isinstance(error, FileExistsError) else getattr(error, "strerror", error)
            raise InputError(f"Cannot make the folder {str(folder)!r}: {cause}. Choose another.") from None
        yield
    except BaseException:
        for place in missing:
            with suppress(OSError, ValueError):
                place.rmdir()
        raise


def write_files(files: Iterable[tuple[Path, bytes]]) -> None:
    """Write all the files or, after an error or Ctrl-C, none. An iterator's files are held one at a time.

    Links are followed. A device or a pipe is written to as it comes, since it cannot be replaced.
    """
    spares: dict[Path, Path] = {}
    try:
        for path, data in files:
            with _explained(path):
                target = _target(path)
                if target is None:
                    path.write_bytes(data)
                elif target in spares:
                    raise InputError(f"Two of the files would both be written to {str(target)!r}. Rename one.")
                else:
                    spares[target] = _spare_name(target)
                    _stage(spares[target], data, target)
        _swap_in(spares)
    finally:
        for spare in spares.values():
            _discard(spare)


def _target(path: Path) -> Path | None:
    """The ordinary file to make or replace, or None for a device or a pipe."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return path.resolve()
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "")
    # A rename would replace even a file that its owner has protected.
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "")
    return path.resolve() if stat.S_ISREG(mode) else None


def _spare_name(target: Path) -> Path:
    """A hidden name in the same folder, which no file has."""
    return target.with_name(f".etchlink-{os.urandom(6).hex()}.tmp")


def _stage(spare: Path, data: bytes, target: Path) -> None:
    """Write the data to the spare file and out to the disk. It gets the permissions of the target, if that exists."""
    with spare.open("xb") as file:
        with suppress(OSError):  # a new file, or a disk that has no permissions
            spare.chmod(stat.S_IMODE(target.stat().st_mode))
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _swap_in(spares: dict[Path, Path]) -> None:
    """Rename each spare file to its target, or none of them. ``spares`` gives the spare for each target.

    Until the last is in, each old file keeps a second name by which it can be put back.
    """
    backups: dict[Path, Path | None] = {}
    try:
        for target, spare in spares.items():
            with _explained(target):
                backup = _spare_name(target) if target.exists() else None
                backups[target] = backup
                if backup:
                    with suppress(OSError):  # without hard links there is no way back, but each file is still whole
                        backup.hardlink_to(target)
                spare.replace(target)
    except BaseException:
        for target, backup in backups.items():
            with suppress(OSError):
                if backup:
                    backup.replace(target)
                else:
                    target.unlink()
        raise
    finally:
        for backup in filter(None, backups.values()):
            _discard(backup)


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn a failure to write ``path`` into an error that names the cause and a way out."""
    try:
        yield
    except InputError:  # It is a ValueError too, but has its message already.
        raise
    except OSError as error:
        cause = _WAYS_OUT.get(error.errno or 0) or f"{(error.strerror or str(error)).lower()}. Choose another place"
        failure = UnmetError if error.errno in _DISK_FAILURES else InputError
        raise failure(f"Cannot write {str(path)!r}: {cause}.") from error
    except ValueError as error:
        raise InputError(f"Cannot write {str(path)!r}: this system cannot store that name. Choose another.") from error
