"""G-code as users give it, checked: a bad line would stop the plot, or spoil it, long after it was typed."""

from __future__ import annotations

import re

from etchlink.base.mistakes import Mistake, shown
from render.machines.model import Gcode
from render.machines.reach import Span

LONGEST_LINE = 70
"""GRBL's line buffer holds 80 characters."""
PEN_NUMBER = "{pen}"
"""Stands for the number of the pen that comes next."""

_PEN_KEYS = ("pen_up", "pen_down")
COMMAND_KEYS = (*_PEN_KEYS, "start", "end", "pen_change", "refill")
_WORD = re.compile(r"([A-Z]) *([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)) *")
_COMMENT = re.compile(r"\([^()]*\)|;.*")
_COMMAND_IN_COMMENT = re.compile(r"; *[GM][0-9]", re.IGNORECASE)
_GRBL_SETTING = re.compile(r"\$[A-Z0-9=.-]*")
_GRBL_M_CODES = {0, 1, 2, 3, 4, 5, 7, 8, 9, 30, 56}
_MARLIN_SERVO = 280
_WORK_ZERO = {("G", number) for number in (10, 54, 55, 56, 57, 58, 59, 92)}
"""The commands that set a work zero, or choose a stored one."""


def lines_of(commands: str) -> list[str]:
    """The commands, one to a line. Users part them with ``|``, a new line, or a typed ``\\n``.

    Comments are dropped, because in them GRBL would still act on ``!``, ``?`` and ``~``.
    """
    lines = (" ".join(_COMMENT.sub(" ", line).split()) for line in re.split(r"[|\r\n]|\\n", commands))
    return [line.upper() if _is_all_words(line.upper()) else line for line in lines if line]


def _is_all_words(line: str) -> bool:
    """Whether the line holds only G-code's words. A word is a letter and a number, such as G1 or Z-0.5."""
    return not _WORD.sub("", line)


def words_of(*commands: str) -> set[tuple[str, float]]:
    """The words, from the lines that hold nothing else. ``G0 Z3`` gives ``{("G", 0), ("Z", 3)}``."""
    lines = filter(_is_all_words, lines_of("|".join(commands)))
    return {(letter, float(number)) for line in lines for letter, number in _WORD.findall(line)}


def uses_spindle(gcode: Gcode) -> bool:
    """Whether the pen hangs on the spindle output, as a servo under GRBL does."""
    words = words_of(gcode.pen_up, gcode.pen_down)
    m_codes = {number for letter, number in words if letter == "M"}
    # M3 and M4 start the spindle, and M5 stops it. With no M code, an S sets the speed of one that is running.
    return bool(m_codes & {3, 4, 5}) if m_codes else any(letter == "S" for letter, _ in words)


def check_commands(gcode: Gcode) -> None:
    """Raise a ``Mistake`` for the first of the commands that has a fault."""
    for key in COMMAND_KEYS:
        commands = getattr(gcode, key)
        if fault := _fault(key, commands, gcode):
            raise Mistake(("gcode", key), f"{shown(commands)} {fault}")


def _fault(key: str, commands: str, gcode: Gcode) -> str | None:
    """What is wrong with the commands under that key, as the end of a sentence; or None, if nothing is."""
    if key in ("pen_change", "refill"):
        commands = commands.replace(PEN_NUMBER, "1")
    if _COMMAND_IN_COMMENT.search(commands):
        return "has a command after ; which begins a comment. Put | between commands"
    lines = lines_of(commands)
    if not lines and key not in ("start", "end"):
        return "holds no command. Give one, such as " + shown(getattr(Gcode(), key))
    for line in lines:
        if len(line) > LONGEST_LINE or not (line.isascii() and line.isprintable()):
            return f"must be plain ASCII, at most {LONGEST_LINE} characters a line, with | between lines"
        is_setting = key not in _PEN_KEYS and _GRBL_SETTING.fullmatch(line)
        if gcode.firmware == "grbl" and not (_is_all_words(line) or is_setting):
            return (
                'is not G-code that GRBL takes. Give words such as "G0 Z3" or "M3 S90", with | between lines, '
                "or name your firmware in a machine file"
            )
    words = words_of(commands)
    if key in _PEN_KEYS and any(letter in "XY" for letter, _ in words):
        return "moves X or Y, which would spoil the drawing. Use Z or S"
    if key in _PEN_KEYS and ("G", 1) in words and all(letter != "F" for letter, _ in words):
        return "has G1 but no feed rate. Add one, such as F1500"
    return None


def command_notes(gcode: Gcode, sheet: tuple[Span, Span]) -> list[str]:
    """Notes on commands that GRBL would not run as meant. ``sheet`` is the X and the Y between which the sheet lies.

    They are no errors, since GRBL's many forks differ.
    """
    if gcode.firmware != "grbl":
        return []
    words = words_of("|".join(getattr(gcode, key) for key in COMMAND_KEYS).replace(PEN_NUMBER, "1"))
    notes = [
        f"GRBL does not know M{number:g}, and stops there with an error. "
        + ("Under GRBL, a servo takes the likes of M3 S90. " if number == _MARLIN_SERVO else "")
        + 'For other firmware, set firmware = "marlin" or "other" under [gcode] in a file for --machine.'
        for letter, number in sorted(words)
        if letter == "M" and number not in _GRBL_M_CODES
    ]
    if ("M", 4) in words_of(gcode.pen_up, gcode.pen_down):
        notes.append("In laser mode, GRBL makes M4's output follow the speed, which would shake a servo. Use M3.")
    has_work_zero = words_of(gcode.start) & _WORK_ZERO
    if "$H" in lines_of(gcode.start) and not has_work_zero and max(high for _, high in sheet) > 0:
        notes.append(
            "After $H, stock GRBL has only negative coordinates, and this plot has positive ones. Unless your machine "
            'keeps a work zero, set one in its file: start = "$H | G10 L20 P1 X0 Y0".'
        )
    return notes
