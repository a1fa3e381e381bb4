"""Making puzzles from a seed, alone or as a pack that can be resumed."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from etchlink.base.chance import Chance, fresh_seed
from etchlink.base.workers import ordered_map
from etchlink.errors import InputError, UnmetError, quoted
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import AnyKind
from etchlink.puzzles.kinds import check_making
from etchlink.puzzles.model import Options, Outcome, Puzzle
from etchlink.puzzles.packfile import PackFile, open_pack_file
from etchlink.puzzles.records import Unproven

Plan = Sequence[Options]
"""Settled options for each puzzle of a pack."""

MAX_COUNT = 100_000
RAMP_COUNT = 10

_TRIES = 5
"""How many streams of chance are tried for one puzzle, each with the kind's whole step budget."""
_REDRAWS = 200
"""Repeats in a row after which a size is taken to have run out of puzzles."""


def make_entry(kind: AnyKind, options: Options, seed: int, index: int = 0) -> Entry:
    """Make one puzzle: the one that a pack with this seed holds at ``index``, unless it is a repeat there."""
    settled = kind.settle(check_making(kind, options))
    return Entry(kind, *_draw(kind, seed, (index, settled)), seed, index, settled)


def plan_pack(kind: AnyKind, options: Options, count: int | None = None, ramp: bool = False) -> Plan:
    """Settle the options for each of ``count`` puzzles, which is one by default, or ten on a ramp."""
    if count is None:
        count = RAMP_COUNT if ramp else 1
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"The count must be 1 to {MAX_COUNT:,}, not {count}.")
    check_making(kind, options)
    return kind.ramp(options, count) if ramp else [kind.settle(options)] * count


@dataclass(frozen=True)
class Pack:
    """A pack that is being made. ``open_pack`` gives one."""

    kind: AnyKind
    plan: Plan
    seed: int
    kept: Sequence[Unproven]
    """What the file held already, which may be more than the plan asks for."""
    _file: PackFile | None
    _cleanup: ExitStack

    def grow(self, jobs: int | None = None) -> Iterator[Entry]:
        """Make the puzzles that are missing, in order. Each is in the file by the time that it is yielded."""
        # Closing the generator along with the pack ends its workers.
        return self._cleanup.enter_context(closing(self._grow(jobs)))

    def entries(self, jobs: int | None = None) -> Iterator[Entry]:
        """Every puzzle of the plan: those that were kept, proven again, and then the new ones."""
        proofs = self._cleanup.enter_context(closing(ordered_map(Unproven.prove, self.kept[: len(self.plan)], jobs)))
        for number, entry in enumerate(proofs, 1):
            if entry.outcome.verdict != "unique":
                raise InputError(
                    f"Puzzle {number} of the pack has the verdict {entry.outcome.verdict}, not unique. "
                    "Remove its line and those after it, and run this again."
                )
            yield entry
        yield from self.grow(jobs)

    def _grow(self, jobs: int | None) -> Generator[Entry, None, None]:
        """Make the missing puzzles in ``jobs`` workers, and draw again each one that repeats an earlier one."""
        places = list(enumerate(self.plan))[len(self.kept) :]
        seen = {self.kind.fingerprint(found.puzzle) for found in self.kept}
        # Some puzzles take ten times as long as others, and a result is small, so workers may run far ahead.
        with closing(ordered_map(partial(_draw, self.kind, self.seed), places, jobs, ahead=16)) as draws:
            for (index, options), (puzzle, outcome) in zip(places, draws, strict=True):
                # Repeats are settled here, in order, so that the choice cannot depend on which worker was first.
                redraw = 0
                while (fingerprint := self.kind.fingerprint(puzzle)) in seen:
                    redraw += 1
                    if redraw > _REDRAWS:
                        raise UnmetError(
                            f"Found only {index} different puzzles with {_describe(options)}. "
                            "Ask for fewer, or for a larger size."
                        )
                    puzzle, outcome = _draw(self.kind, self.seed, (index, options), redraw)
                seen.add(fingerprint)
                entry = Entry(self.kind, puzzle, outcome, self.seed, index, options)
                if self._file:
                    self._file.append(entry)
                yield entry


@contextmanager
def open_pack(kind: AnyKind, plan: Plan, seed: int | None = None, path: Path | None = None) -> Iterator[Pack]:
    """A pack to grow, kept in ``path`` if one is given. Without ``seed`` it takes the file's, or a fresh one.

    Leaving the block ends the workers and lets another run have the file.
    """
    with ExitStack() as cleanup:
        file = cleanup.enter_context(open_pack_file(path)) if path else None
        kept = list(file.puzzles.values()) if file else []
        if seed is None:
            seed = file.seed if file and file.seed is not None else fresh_seed()
        if file:
            plan = _resumed_ramp(plan, kept)
            _check_same_request(file, kind, plan, seed)
        yield Pack(kind, plan, seed, kept, file, cleanup)


def _draw(kind: AnyKind, seed: int, place: tuple[int, Options], redraw: int = 0) -> tuple[Puzzle, Outcome]:
    """Make the puzzle for a ``place`` in a pack: its index and options. Each ``redraw`` gives another puzzle."""
    index, options = place
    # A first puzzle that fails says that the request is too hard, and should say so promptly. A later one is more
    # likely bad luck, which must not end the pack: resuming would only meet it again.
    tries = _TRIES if index else 1
    *retried, last = (Chance(kind.name, seed, index, redraw, attempt) for attempt in range(tries))
    for chance in retried:
        with suppress(UnmetError):
            return kind.generate(options, chance)
    return kind.generate(options, last)


def _resumed_ramp(plan: Plan, kept: Sequence[Unproven]) -> Plan:
    """Fit a ramp's plan to the puzzles that its file holds, which another count or release may have sized.

    A ramp that has reached its top is lengthened there. One that was cut short goes on, unless it would have to
    fall. Any other plan is returned as it is.
    """
    made = [found.options for found in kept if found.options]
    is_ramp = plan[0] != plan[-1]
    if not (is_ramp and 0 < len(made) <= len(plan) and made[0] == plan[0]):
        return plan
    last, rest = made[-1], plan[len(made) :]
    if last == plan[-1]:
        return [*made, *[last] * len(rest)]
    so_far = plan[: len(made)]
    is_on_the_way = all(last.get(key) in [step[key] for step in so_far] for key in ("size", "difficulty"))
    return [*made, *rest] if rest and is_on_the_way else plan


def _check_same_request(file: PackFile, kind: AnyKind, plan: Plan, seed: int) -> None:
    """Refuse to add to a file whose puzzles were made with another kind, seed or options."""
    for index, (line, found) in enumerate(file.puzzles.items()):
        if found.kind.name != kind.name:
            clash = f"is a {found.kind.name} puzzle, not {kind.name}"
        elif found.seed is None or found.options is None:
            clash = "was not made by `generate`"
        elif found.seed != seed:
            clash = f"has seed {found.seed}, not {seed}"
        elif found.index != index:
            clash = f"has index {found.index} where {index} belongs"
        elif index < len(plan) and found.options != plan[index]:
            clash = f"was made with {_describe(found.options)}, not {_describe(plan[index])}"
        else:
            continue
        way_out = "Repeat the command that made it, write another file, or delete it to start afresh."
        raise InputError(f"{file.name}: Line {line} {clash}. {way_out}")


def _describe(options: Options) -> str:
    """Write options as on the command line: ``--size 6x6 --wired``."""
    return " ".join(f"--{name}{_as_typed(value)}" for name, value in options.items())


def _as_typed(value: object) -> str:
    """Write what follows an option's flag: a size, the rows of a shape, nothing for a switch, or the value."""
    if isinstance(value, tuple):
        return f" {'x'.join(map(str, value))}" if isinstance(value[0], int) else f" {quoted('/'.join(value))}"
    return "" if value is True else f" {value}"
