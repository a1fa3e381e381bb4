"""Worker processes.

``multiprocessing`` either forks, which is unsafe beside a progress thread, or runs the caller's script again in
each worker; and its workers outlive a parent that is killed. Here a worker is a fresh interpreter that trades
pickles over its standard streams, never sees the caller's script, and exits as soon as its input closes.
loky will not do instead: in a trial of 3.7.0, both of two workers were still alive 30 s after their parent was killed.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from etchlink.errors import UnmetError

T = TypeVar("T")
R = TypeVar("R")

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
_STDIN, _STDOUT = 0, 1


def pooled_map(function: Callable[[T], R], items: Iterable[T], jobs: int, ahead: int) -> Generator[R, None, None]:
    """``map(function, items)`` on exactly ``jobs`` new processes, reading at most ``ahead`` items ahead for each."""
    idle: SimpleQueue[Worker] = SimpleQueue()

    def run(item: T) -> Any:
        worker = idle.get()
        try:
            return worker.call(item)
        finally:
            idle.put(worker)

    pickled_function = pickle.dumps(function)
    with ExitStack() as closing, ExitStack() as killing:
        # On the way out workers are killed first, which frees the threads that wait on them; pipes close last.
        for _ in range(jobs):
            worker = Worker(pickled_function)
            killing.callback(worker.process.kill)
            closing.callback(worker.close)
            idle.put(worker)
        threads = ThreadPoolExecutor(jobs)
        closing.callback(threads.shutdown, cancel_futures=True)
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(threads.submit(run, item))
            if len(pending) >= ahead * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class Worker:
    """A process that applies one function to each item that it is sent."""

    def __init__(self, pickled_function: bytes) -> None:
        # A session of its own keeps the terminal's Ctrl-C for the parent, which then ends the worker.
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same on Windows
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        self.unsent_function: bytes | None = pickled_function

    def call(self, item: object) -> Any:
        """The function's result for ``item``, or its exception. The first request carries the function too."""
        request = (self.unsent_function, pickle.dumps(item))
        self.unsent_function = None
        try:
            pickle.dump(request, self.requests)
            self.requests.flush()
            error, result = pickle.load(self.replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.process.kill()
            code = self.process.wait()
            cause = f"was killed by signal {-code}" if code < 0 else f"stopped with status {code}"
            raise UnmetError(f"A worker process {cause}, perhaps for lack of memory. Try fewer --jobs.") from None
        if error:
            raise error
        return result

    def close(self) -> None:
        with suppress(OSError):
            self.requests.close()
        self.replies.close()
        self.process.wait()


def _serve() -> None:
    """Run in a worker: read each request from standard input, and reply with the pair (error, result)."""
    # The pipes move off the standard descriptors. Whatever the work prints must not be taken for a reply; and on
    # Windows, importing numpy hangs while another thread waits on a standard input that is a pipe.
    incoming, replies = os.fdopen(os.dup(_STDIN), "rb"), os.fdopen(os.dup(_STDOUT), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, _STDIN)
    os.dup2(null, _STDOUT)
    requests: SimpleQueue[tuple[bytes | None, bytes]] = SimpleQueue()

    def listen() -> None:
        """Input ends when the parent does, however it dies. This thread notices that even in the midst of work."""
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickled_function, pickled_item = requests.get()
            try:
                if pickled_function:
                    function = pickle.loads(pickled_function)
                reply = pickle.dumps((None, function(pickle.loads(pickled_item))))
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                reply = pickle.dumps((error, None))
            replies.write(reply)
            replies.flush()
    finally:
        os._exit(1)
