"""Commands that are ended from outside, at the worst moment."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.etchlink.drawn import files_here

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")

ENDED_WHILE_WRITING = """
import os, sys
from etchlink.cli import main
os.fsync = lambda _: os.kill(os.getpid(), int(sys.argv[1]))
main("board --paper 30 --margin 2 -o old.svg".split())
"""

# Twenty pigeons in nineteen holes: a search that no solver of ours would ever finish.
INTERRUPTED_WHILE_PROVING = """
import os, signal, threading
from itertools import combinations
from pysat.solvers import Minicard
from etchlink.puzzles.sat import search
pigeons = [range(19 * pigeon + 1, 19 * pigeon + 20) for pigeon in range(20)]
alone = [[-one, -other] for hole in zip(*pigeons) for one, other in combinations(hole, 2)]
with Minicard(bootstrap_with=[*map(list, pigeons), *alone]) as solver:
    try:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        search(solver, 400)
    except KeyboardInterrupt:
        print("interrupted")
"""


def python(script, *arguments):
    def hear_signals():
        """A test run in the background inherits ignored ones."""
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])},
        preexec_fn=hear_signals,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_during_a_write_leaves_only_the_old_file(tmp_path, monkeypatch, name, status):
    monkeypatch.chdir(tmp_path)
    Path("old.svg").write_text("old")
    assert python(ENDED_WHILE_WRITING, str(int(signal.Signals[name]))).returncode == status
    assert files_here() == {"old.svg": b"old"}


def test_ctrl_c_ends_a_long_proof():
    assert python(INTERRUPTED_WHILE_PROVING).stdout == "interrupted\n"
