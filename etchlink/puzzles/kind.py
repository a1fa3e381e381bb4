"""The interface that every puzzle kind fills."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from etchlink.base.chance import Chance
from etchlink.errors import InputError
from etchlink.puzzles.deduction import Rule
from etchlink.puzzles.forms import Form, find_boards, ranked_forms
from etchlink.puzzles.geometry import Symmetry
from etchlink.puzzles.model import Answer, Level, Mark, Options, Outcome, Puzzle, Reading, Step

if TYPE_CHECKING:
    from etchlink.puzzles.entry import Entry

P = TypeVar("P", bound=Puzzle)


class Kind(ABC, Generic[P]):
    """A kind's ``kind.py`` exports an instance as ``KIND``; its ``options.py`` declares ``MAKING`` and ``READING``.

    Importing either must not load the SAT solver or numpy.
    """

    name: str
    """As on the command line and in records."""
    title: str
    """As people write it."""
    forms: Sequence[Form]
    """The ways in which its puzzles may be written down."""
    rules: Sequence[Rule[Any]]
    """Its deductions, simplest first."""
    smallest_side = 5
    """The least that its generator makes, for advice that can be followed."""
    can_be_unrouted = False
    """Whether a puzzle can lie open in a board, with the board's traces ending in its clues."""
    what_if_tiers: tuple[Level, ...] = ("expert",)
    """The tiers whose deductions suppose something and look ahead."""

    def title_of(self, puzzle: P) -> str:
        """The heading for this puzzle, which may go by a name of its own."""
        return self.title

    def variant(self, puzzle: P) -> str:
        """How the puzzle departs from the usual rules, in a word or two; empty if it does not."""
        return ""

    def terms(self, puzzle: P) -> str:
        """The rule that a verdict holds under, as in "with every cell used"; empty for a kind with only one."""
        return ""

    def example_options(self, puzzle: P | None, side: int) -> Options:
        """Options for an easy puzzle of the same variant as ``puzzle``, as near to ``side`` as can be made."""
        return {"size": (side, side), "difficulty": "easy"}

    def facts(self, puzzle: P) -> tuple[str, ...]:
        """Each fact beyond the instructions that the steps for this puzzle may rely on, a sentence each."""
        return ()

    def brief_facts(self, puzzle: P) -> tuple[str, ...]:
        """The ``facts`` in as few words as a sheet has room for."""
        return self.facts(puzzle)

    def puzzle_from(self, board: Any, reading: Reading, /) -> P:
        """The puzzle that one of the ``forms`` has read. A kind whose forms give only a grid says what it means."""
        puzzle: P = board
        return puzzle

    def read(self, text: str, reading: Reading) -> list[P]:
        """Read every puzzle in a record's text. Raises ``InputError`` with the line or cell at fault."""
        return [self.puzzle_from(board.read(), reading) for _, board in find_boards(text, [self], [self])]

    def likeness(self, text: str) -> float:
        """How much ``text`` looks like this kind, mistakes and all, from 0 (not at all) to 1 (nothing else)."""
        lines = text.split("\n")
        if any(form.marked_boards(lines) for form in self.forms):
            return 1
        likeness, _, _ = ranked_forms(lines, [self])[0]
        return likeness

    def generate(self, options: Options, chance: Chance) -> tuple[P, Outcome]:
        """Fill in the defaults that ``options`` leave out, and make a puzzle from them."""
        return self.make(self.settle(options), chance)

    def fingerprint(self, puzzle: P) -> str:
        """A text that is the same for all puzzles that differ only by a turn, a mirror or their labels."""
        ways = product((False, True), repeat=3)  # Upside down or not, mirrored or not, transposed or not.
        return min(self.image(puzzle, Symmetry(puzzle.width, puzzle.height, *way)) for way in ways)

    def reading_of(self, puzzle: P) -> Reading:
        """The options that ``read`` needs besides the puzzle's ``text`` to give it back, such as its rule."""
        return {}

    def keys(self, puzzle: P) -> dict[str, str | int]:
        """The puzzle's ``rule``, ``stars`` and ``url`` for its record, as far as it has them."""
        address = self.url(puzzle)
        return self.reading_of(puzzle) | ({"url": address} if address else {})

    def additions(self, puzzle: P) -> dict[str, Any]:
        """Record keys for the parts of a puzzle that its ``text`` cannot hold."""
        return {}

    def with_additions(self, puzzle: P, record: Mapping[str, Any]) -> P:
        """Add a record's ``additions`` to the puzzle that was read from its text, and check them."""
        return puzzle

    def unrouted(self, options: Options, needs_address: bool) -> Options:
        """Adapt ``options`` for a puzzle that is to lie open in a board, with the art's traces ending in its clues."""
        return options

    def check_message(self, message: str) -> None:
        """Refuse, before any puzzle is made, a message that none of this kind could hide."""
        raise InputError(f"--message is for Numberlink, not {self.title}. Leave it out.")

    def with_message(self, entry: Entry, message: str) -> Entry:
        """Add letters to the puzzle, which spell ``message`` once it is solved."""
        self.check_message(message)
        return entry

    def message(self, puzzle: P, answer: Answer) -> str:
        """The hidden message as this answer spells it; empty if there is none."""
        return ""

    def how_to_read(self, puzzle: P) -> str:
        """A sentence on reading the hidden message; empty if there is none."""
        return ""

    @abstractmethod
    def settle(self, options: Options) -> Options:
        """Fill in the size, the level and other defaults, at once. Settling twice changes nothing.

        Raises ``InputError`` for an option that is out of range, and ``UnmetError`` for a level
        that the size cannot reach, naming what can.
        """

    @abstractmethod
    def ramp(self, options: Options, count: int) -> list[Options]:
        """Settled options for ``count`` puzzles, small and easy to large and hard, up to a given size and level."""

    @abstractmethod
    def make(self, options: Options, chance: Chance) -> tuple[P, Outcome]:
        """Make a puzzle that is proven unique, of exactly the level in settled options, or raise ``UnmetError``."""

    @abstractmethod
    def solve(self, puzzle: P) -> Outcome:
        """Count answers up to two within a step budget, and grade the puzzle if it is unique."""

    @abstractmethod
    def steps(self, puzzle: P) -> Sequence[Step]:
        """The deductions that are sound for this puzzle, simplest first, as far as they go."""

    @abstractmethod
    def marks(self, puzzle: P, answer: Answer) -> tuple[Mark, ...]:
        """An answer as the marks that are on, for drawing it and for comparing it with another."""

    @abstractmethod
    def text(self, puzzle: P, /) -> str:
        """The plain form, which ``read`` takes back."""

    @abstractmethod
    def url(self, puzzle: P) -> str | None:
        """Where the puzzle can be played, if any site can show it."""

    @abstractmethod
    def image(self, puzzle: P, symmetry: Symmetry) -> str:
        """Write out the clues without their labels, as they lie once turned or mirrored, for ``fingerprint``."""

    @abstractmethod
    def instructions(self, puzzle: P) -> tuple[str, ...]:
        """The rules that the verdict was reached under, as a few short sentences to letter on a sheet."""


AnyKind = Kind[Any]
