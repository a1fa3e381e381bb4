"""A hidden message: letters in cells, which spell it when read along the answer's paths in turn."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from math import inf

from etchlink.base.chance import Chance
from etchlink.errors import InputError, counted, quoted
from etchlink.puzzles.geometry import equal_parts
from etchlink.puzzles.model import Answer, cell_name
from etchlink.puzzles.numberlink.puzzle import Letter, Numberlink, Pair

BLANK = "_"
LONGEST_MESSAGE = 500
"""In characters, with its spaces and punctuation."""
SCATTERS = 20
"""Tries at a scatter whose letters do not spell the message when read row by row."""


def tidied(message: str) -> str:
    """Put the message on one line, and join each accent to its letter. One that cannot be hidden is refused."""
    if not isinstance(message, str):
        raise InputError(f"The message must be text, not {type(message).__name__}.")
    message = " ".join(unicodedata.normalize("NFC", message).split())
    if not message.isprintable():
        raise InputError(f"The message {quoted(message)} has a character that cannot be printed. Type it again.")
    if not any(map(_is_letter, message)):
        raise InputError(f"The message {quoted(message)} has no letter or digit to hide. Give a word or more.")
    return message


def hide(puzzle: Numberlink, answer: Answer, message: str, chance: Chance) -> tuple[Numberlink, Answer]:
    """Scatter the message's letters along the answer. Return the puzzle with them, and the answer in reading order."""
    message, puzzle = tidied(message), _in_reading_order(puzzle)
    answer = puzzle.in_order(answer)
    cells = [cell for path in answer for cell in path[1:-1]]
    characters = list(filter(_is_letter, message))
    if len(characters) > len(cells):
        raise InputError(
            f"The message has {counted(len(characters), 'letter')}, but only {len(cells)} fit in this puzzle. "
            "Shorten it, or use a larger puzzle."
        )
    if len(message) > LONGEST_MESSAGE:
        raise InputError(f"The message has {len(message):,} characters, but only {LONGEST_MESSAGE} fit. Shorten it.")
    for _ in range(SCATTERS):
        # Each letter lies in its own stretch of the paths, so that the whole answer is needed to read them.
        places = map(chance.pick, equal_parts(cells, len(characters)))
        letters = sorted(Letter(row, column, sign) for (row, column), sign in zip(places, characters, strict=True))
        if [letter.character for letter in letters] != characters:
            break
    blanks = "".join(BLANK if _is_letter(character) else character for character in message)
    return replace(puzzle, letters=tuple(letters), blanks=blanks), answer


def spell(puzzle: Numberlink, answer: Answer) -> str:
    """The blanks, filled in with the letters that lie along the paths."""
    letter_at = {letter.cell: letter.character for letter in puzzle.letters}
    met = (letter_at[cell] for path in answer for cell in path if cell in letter_at)
    return "".join(next(met, BLANK) if sign == BLANK else sign for sign in puzzle.blanks)


def with_letters(puzzle: Numberlink, stored: Iterable[Letter], blanks: str) -> Numberlink:
    """Add the letters and blanks of a record to ``puzzle``, and check them, since anyone may have edited them."""
    letters = tuple(sorted(stored))
    taken = {*puzzle.blocked, *puzzle.label_at}
    for letter in letters:
        if letter.cell in taken or not (0 <= letter.row < puzzle.height and 0 <= letter.column < puzzle.width):
            raise InputError(f"The letter at {cell_name(letter.cell)} is not in an empty cell of its own")
        if len(letter.character) != 1 or not _is_letter(letter.character):
            raise InputError(f"{quoted(letter.character)} at {cell_name(letter.cell)} is not one letter or digit")
        taken.add(letter.cell)
    if blanks.count(BLANK) != len(letters) or len(blanks) > LONGEST_MESSAGE or not blanks.isprintable():
        raise InputError(f"`blanks` must be one short line, with a {BLANK} for each of the {len(letters)} `letters`")
    return replace(_in_reading_order(puzzle), letters=letters, blanks=blanks) if letters else puzzle


def how_to_read(puzzle: Numberlink) -> str:
    if not puzzle.letters:
        return ""
    first, *others = (pair.label for pair in puzzle.pairs)
    if not others:
        return "Then read the letters along the path, from the end with a solid corner."
    onward = f"then {others[0]} and so on" if len(others) > 1 else f"then {others[0]}"
    return f"Then read the letters along each path from the end with a solid corner: first {first}, {onward}."


def _in_reading_order(puzzle: Numberlink) -> Numberlink:
    """Put the pairs in the order that a message is read in: numbers by value, then other labels.

    Each pair starts at its upper end. A puzzle's text keeps no other order, so this one survives being saved.
    """

    def rank(pair: Pair) -> tuple[float, str, str]:
        return int(pair.label) if pair.label.isdecimal() else inf, pair.label.casefold(), pair.label

    pairs = (Pair(pair.label, *sorted(pair.ends)) for pair in puzzle.pairs)
    return replace(puzzle, pairs=tuple(sorted(pairs, key=rank)))


def _is_letter(character: str) -> bool:
    """Whether a character is hidden in the puzzle. A typed ``_`` is, or it would look like a blank to fill."""
    return character.isalnum() or character == BLANK
