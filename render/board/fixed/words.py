"""Users' words, printed on the largest chips in place of their part numbers."""

from __future__ import annotations

from dataclasses import replace

from etchlink.base.chance import Chance
from etchlink.errors import quoted
from render.board.floor import Floor, Part, sized
from render.board.placing import Room, place_anywhere
from render.board.style import Style
from render.ink.lettering import text_width

EASY_HEIGHT = 1.0
"""Cells: capitals that read at a glance."""
LONGEST_CHIP = 40


def place_word_chips(floor: Floor, style: Style, words: tuple[str, ...], least: float, seed: int | str) -> None:
    """A chip for each word, before the solve takes the room. ``least`` is the least legible height."""
    surface_mount = any(name in style.parts and style.parts[name].count for name in ("dual", "quad"))
    name = "dual" if surface_mount else "dip"
    for number, word in sorted(enumerate(words), key=lambda entry: -text_width(entry[1], 1)):
        able = [size for size in range(4, LONGEST_CHIP) if _height(sized(name, size), word) >= least]
        if not able:
            continue
        easy = next((size for size in able if size > 9 and _height(sized(name, size), word) >= EASY_HEIGHT), able[0])
        chance = Chance("art", seed, "word", number)
        home = chance.below(floor.rows), chance.below(floor.columns)
        tries = ((easy, 4), ((easy + able[0]) // 2, 3), (able[0], 2), (able[0], 1))
        chips = (
            place_anywhere(floor, sized(name, size, turn), home, Room(gap, apron=gap))
            for size, gap in tries
            for turn in (0, 1)
        )
        if chip := next(filter(None, chips), None):
            floor.mount(chip)


def print_words(parts: list[Part], words: tuple[str, ...], least: float) -> tuple[list[Part], list[str]]:
    """The parts with the words on them, and a note for each word that no chip can carry.

    The longest word chooses first, since any chip that carries it would carry the others.
    """
    parts, notes = list(parts), []
    for word in sorted(filter(str.strip, words), key=lambda word: -text_width(word, 1)):
        able = [part for part in parts if not part.word and _height(part, word) >= least]
        if not able:
            notes.append(f"no chip has room for the label {quoted(word)}; shorten it, or choose larger paper")
            continue
        chip = max(able, key=lambda part: (min(_height(part, word), EASY_HEIGHT), part.length * part.depth))
        # A square chip has the same pins whichever way it is turned, so its word can stand level.
        level = chip.length == chip.depth and not chip.spec.in_rows
        parts[parts.index(chip)] = replace(chip, word=word, turn=0 if level else chip.turn)
    return parts, notes


def _height(part: Part, word: str) -> float:
    """The height of the tallest capitals in which the part could carry the word, in cells."""
    face = part.spec.face
    if face is None or not word.strip():
        return 0.0
    width, depth = face(part.length, part.depth)
    return min((0.8 * width - 0.2) / text_width(word, 1), 0.5 * depth)
