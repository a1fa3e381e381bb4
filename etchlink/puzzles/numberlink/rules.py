"""The deductions, ranked."""

from __future__ import annotations

from functools import partial

from etchlink.puzzles.deduction import Deduction, Rule, deduce
from etchlink.puzzles.model import Level
from etchlink.puzzles.numberlink import exits, patterns, regions
from etchlink.puzzles.numberlink.position import LOOP, NUMBERS, PLAIN, TOUCH, Position
from etchlink.puzzles.numberlink.what_if import LONG_CHAIN, SHORT_CHAIN, what_if

RULES = (
    Rule(
        "forced-exit",
        "easy",
        partial(exits.forced_exit, PLAIN),
        "A number needs one way out and any other cell needs two, so one with none to spare takes what it has.",
    ),
    Rule(
        "different-numbers",
        "easy",
        partial(exits.forced_exit, NUMBERS),
        "A way is shut if it would join two different numbers, which may leave a cell no choice.",
    ),
    Rule(
        "no-loop",
        "easy",
        partial(exits.forced_exit, LOOP),
        "A way is shut if it would close a loop, which may leave a cell no choice.",
    ),
    Rule(
        "no-touching",
        "easy",
        partial(exits.forced_exit, TOUCH),
        "A way is shut if the path would then run alongside itself, which may leave a cell no choice.",
    ),
    Rule("dead-end", "easy", exits.dead_end, "Where cells may stay empty, a cell with only one open side stays empty."),
    Rule(
        "corner",
        "medium",
        patterns.corner,
        "The cell inside a turn, unless it holds a number, must turn the same way or the path would touch itself; so "
        "turns repeat diagonally, and if one cannot, all are ruled out.",
    ),
    Rule(
        "stranded-cell",
        "medium",
        patterns.stranded_cell,
        "If a cell has three open sides and two of them cannot be joined, its path takes the third.",
    ),
    Rule(
        "cut-off",
        "medium",
        regions.cut_off,
        "A path cannot step to a cell from which it could not reach its other end.",
    ),
    Rule(
        "pocket",
        "medium",
        regions.pocket,
        "A walled-in area must be filled, so if only one pair has both ends at it, that pair goes in.",
    ),
    Rule(
        "corridor",
        "medium",
        regions.corridor,
        "A cell that lies on every route between a pair's ends is closed to the other numbers.",
    ),
    Rule(
        "short-what-if",
        "hard",
        partial(what_if, SHORT_CHAIN),
        f"Suppose that a link is drawn, or is not: that is false if up to {SHORT_CHAIN} easy steps then leave a "
        "cell stuck.",
    ),
    Rule(
        "long-what-if",
        "expert",
        partial(what_if, LONG_CHAIN),
        f"Suppose that a link is drawn, or is not, and look further: up to {LONG_CHAIN} easy steps may leave a cell"
        " stuck.",
    ),
)
NEED_COVER = {"stranded-cell", "pocket"}
"""The rules that hold only where every cell is used."""
NEED_GUARANTEE = {"no-touching", "corner"}
"""The rules that hold only where no path touches itself."""


def deduce_soundly(position: Position, level: Level = "expert") -> Deduction[Position]:
    """Deduce with only those rules whose premises hold for ``position``."""
    barred = set()
    if not position.covers:
        barred |= NEED_COVER
    if not position.no_touching:
        barred |= NEED_GUARANTEE
    return deduce(position, [rule for rule in RULES if rule.name not in barred], level)
