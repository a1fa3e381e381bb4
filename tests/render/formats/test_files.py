import errno
import os
from pathlib import Path

import pytest

from etchlink.errors import InputError, UnmetError
from render.formats.files import check_writable, write_files


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_links_are_followed_and_permissions_kept(tmp_path):
    old, link, new = (tmp_path / name for name in ("old", "link", "new"))
    old.write_bytes(b"0")
    usual = old.stat().st_mode
    old.chmod(0o640)
    link.symlink_to(old)
    check_writable(new)
    write_files([(link, b"1"), (new, b"2")])
    assert contents(tmp_path) == {"old": b"1", "link": b"1", "new": b"2"}
    assert (link.is_symlink(), old.stat().st_mode & 0o777, new.stat().st_mode) == (True, 0o640, usual)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "")])
@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize("at", [1, 2, 3])
def test_a_failure_at_any_step_changes_nothing(tmp_path, monkeypatch, failure, owner, step, at):
    before = {"a": b"old a", "c": b"old c"}
    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    real, calls = getattr(owner, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == at:
            raise failure
        return real(*arguments)

    monkeypatch.setattr(owner, step, failing)
    with pytest.raises(UnmetError if isinstance(failure, OSError) else KeyboardInterrupt):
        write_files((tmp_path / name, b"new") for name in "abc")
    assert contents(tmp_path) == before


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    check_writable(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_files([(pipe, b"ink")])
        assert reader.read() == b"ink"
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/p", "does not exist"), (".", "a folder"), ("x" * 300, "too long"), ("a\0", "name"), ("loop", "links")],
    ids=range(5),
)
def test_bad_paths_name_their_cause(tmp_path, name, cause):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(InputError, match=cause):
        check_writable(tmp_path / name)
