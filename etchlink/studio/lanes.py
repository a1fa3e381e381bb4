"""Warm worker processes, whose work can be stopped."""

from __future__ import annotations

import asyncio
import gc
import operator
import os
import pickle
import signal
import tempfile
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from etchlink.base.pool import Worker
from etchlink.errors import UnmetError
from etchlink.studio.drafts import Asked, Reply

Job = Callable[[Asked], Reply]

PATIENCE = 2.0
"""Seconds that a worker has to drop its job. Deep in a library it cannot, and is then replaced."""
_STOP = getattr(signal, "SIGUSR1", signal.SIGTERM)
"""Windows has no signal that a worker could outlive."""


class Lane:
    """Does one job at a time. Cancelling ``run`` stops the job, and as a rule keeps the worker with its caches."""

    def __init__(self, scratch: str, niceness: int = 0) -> None:
        self._prepare = partial(_prepare, scratch, niceness)
        self._turn, self._thread = asyncio.Lock(), ThreadPoolExecutor(1)
        self._worker: Worker | None = None

    def warm(self) -> None:
        """Start a worker unless one is alive, so that it has loaded its libraries before a job comes."""
        if self._worker and self._worker.process.poll() is None:
            return
        if self._worker:
            self._thread.submit(self._worker.close)
        # The worker calls whatever it is sent.
        self._worker = Worker(pickle.dumps(operator.call))
        self._ready = self._thread.submit(self._worker.call, self._prepare)

    async def run(self, job: Job, asked: Asked) -> tuple[Reply, float]:
        """The job's reply, and the CPU seconds that it took."""
        async with self._turn:
            self.warm()
            worker = self._worker
            assert worker
            await asyncio.shield(asyncio.wrap_future(self._ready))
            call = self._thread.submit(worker.call, partial(_stoppable, job, asked))
            try:
                result: tuple[Reply, float] = await asyncio.wrap_future(call)
            except asyncio.CancelledError:
                await _interrupt(worker, call)
                raise
            except UnmetError:
                if worker.process.poll() is None:
                    raise
                raise UnmetError("The drawing was cut short, perhaps for lack of memory. Try smaller paper.") from None
            return result

    def close(self) -> None:
        if self._worker:
            self._worker.process.kill()
            self._thread.submit(self._worker.close)
        self._thread.shutdown()


async def _interrupt(worker: Worker, call: Future[Any]) -> None:
    """Ask a worker again and again to drop its job, and kill it if it has not done so in time."""
    deadline = time.monotonic() + PATIENCE
    while not call.done():
        if time.monotonic() < deadline:
            worker.process.send_signal(_STOP)
        else:
            worker.process.kill()
        await asyncio.sleep(0.02)


class _Stopped(BaseException):
    """Ends a job. It is not an ``Exception``, which the code that it passes through might catch."""


def _prepare(scratch: str, niceness: int) -> None:
    """Set up a new worker. Its temporary files go in ``scratch``, which the server clears even if it is killed."""
    signal.signal(_STOP, signal.SIG_IGN)
    tempfile.tempdir = scratch
    with suppress(AttributeError):  # Windows has no ``nice``
        os.nice(niceness)
    import etchlink.studio.preview  # noqa: F401

    # A drawing is many small objects and hardly any cycles.
    gc.freeze()
    gc.set_threshold(400_000)


def _stoppable(job: Job, asked: Asked) -> tuple[Reply, float] | None:
    """Run a job in a worker. Returns its reply and its CPU seconds, or ``None`` if the signal stopped it."""
    start = time.process_time()
    try:
        try:
            signal.signal(_STOP, _stop)
            return job(asked), time.process_time() - start
        finally:
            signal.signal(_STOP, signal.SIG_IGN)
    except _Stopped:
        return None


def _stop(number: int, frame: FrameType | None) -> None:
    """The handler of the signal. It lets a job that is importing go on, since a half-imported module stays broken."""
    if not any("importlib" in outer.f_code.co_filename for outer, _ in traceback.walk_stack(frame)):
        signal.signal(_STOP, signal.SIG_IGN)
        raise _Stopped
