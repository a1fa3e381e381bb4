import os
import signal
import stat
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from etchlink.base.workers import ordered_map
from etchlink.errors import UnmetError

UNGUARDED = """
import time
from etchlink.base.workers import ordered_map
for _ in ordered_map(time.sleep, [0, 0, 600, 600], 2):
    print("ready", flush=True)
"""


def test_results_are_in_order_and_input_is_not_read_far_ahead():
    items = count()
    with closing(ordered_map(str, items, 2, ahead=2)) as results:
        assert [next(results) for _ in range(20)] == [str(number) for number in range(20)]
    assert next(items) <= 24


def test_an_exception_comes_in_its_turn():
    results = ordered_map(int, ["1", "x", "3"], 2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_a_worker_s_standard_input_is_not_the_pipe_that_it_waits_on():
    """On Windows that would hang the import of numpy."""
    assert not any(stat.S_ISFIFO(status.st_mode) for status in ordered_map(os.fstat, [0, 0], 2))


def test_a_dead_worker_is_explained():
    with pytest.raises(UnmetError, match="status 9"):
        list(ordered_map(os._exit, [9, 9], 2))


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_no_worker_outlives_an_unguarded_script(tmp_path, name):
    (tmp_path / "script.py").write_text(UNGUARDED)
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout.readline() == parent.stdout.readline() == b"ready\n"
        parent.send_signal(getattr(signal, name))
        # Workers share the parent's standard error, so it ends only when they all have.
        parent.communicate(timeout=60)
    assert parent.returncode == -getattr(signal, name)
