"""The one place where a failure becomes a message and an exit status."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from etchlink.cli.terminal import spare_the_console, warn
from etchlink.errors import EtchlinkError, InputError, one_of

UNMET = 1
BAD_INPUT = 2
# These are the statuses that a shell reports for a command that a signal has ended.
INTERRUPTED = 130
PIPE_CLOSED = 141
SIGNALLED = 128
"""The number of the signal is added to this."""


class ExplainingGroup(click.Group):
    """Commands in any letter case, which fail in a line or two and never with a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing:
            args = [one_of(self.list_commands(ctx), args[0], "command"), *args[1:]]
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Click would exit with 1 here, which for `solve` is a verdict.
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            ctx.exit(PIPE_CLOSED)

    def main(self, *args: Any, **extra: Any) -> NoReturn:
        """Run the command line, and turn any failure into a message and an exit status."""
        spare_the_console()
        try:
            with _unwinding_on_terminate():
                status = super().main(*args, **{**extra, "standalone_mode": False})
        except (Exception, KeyboardInterrupt) as error:
            if os.environ.get("ETCHLINK_DEBUG"):
                raise
            status, message = _explain(error)
            warn(message)
        _abandon_failed_output()
        sys.exit(status or 0)


def _explain(error: BaseException) -> tuple[int, str]:
    """The exit status and the message for a failure."""
    match error:
        case click.exceptions.NoArgsIsHelpError():
            return BAD_INPUT, error.format_message()
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else "etchlink"
            return BAD_INPUT, f"Error: {' '.join(error.format_message().split())}\nSee `{command} --help`."
        case InputError() | click.ClickException():
            return BAD_INPUT, f"Error: {error}"
        case EtchlinkError():
            return UNMET, f"Error: {error}"
        case click.Abort() | KeyboardInterrupt():
            return INTERRUPTED, "Interrupted."
        case MemoryError():
            return UNMET, "Error: Out of memory. Ask for something smaller, or for fewer --jobs."
        case OSError():
            return UNMET, f"Error: {error.filename or 'Cannot finish'}: {error.strerror or error}."
    summary = " ".join(f"{type(error).__name__}: {error}".split())[:200]
    return UNMET, f"Error: A fault in Etchlink ({summary}).\nSet ETCHLINK_DEBUG=1 for a traceback to report."


@contextmanager
def _unwinding_on_terminate() -> Iterator[None]:
    """Let a plain `kill`, or closing the terminal, run the same clean-up as Ctrl-C."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # Windows has no SIGHUP, and under `nohup` it must stay ignored.
    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    taken = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, lambda received, _: sys.exit(SIGNALLED + received))
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _abandon_failed_output() -> None:
    """Point a standard stream that cannot be flushed at the null device.

    Python flushes again as it exits, and would complain of a closed pipe or a full disk a second time.
    """
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
