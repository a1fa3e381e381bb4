"""The deductions, ranked."""

from __future__ import annotations

from functools import partial

from etchlink.puzzles.deduction import Deduction, Rule, deduce
from etchlink.puzzles.model import Level
from etchlink.puzzles.numberlink import exits, patterns, regions
from etchlink.puzzles.numberlink.position import LOOP, NUMBERS, PLAIN, TOUCH, Position
from etchlink.puzzles.numberlink.what_if import LONG_CHAIN, SHORT_CHAIN, what_if

RULES: tuple[Rule[Position], ...] = (
    Rule("forced-exit", "easy", partial(exits.forced_exit, PLAIN)),
    Rule("different-numbers", "easy", partial(exits.forced_exit, NUMBERS)),
    Rule("no-loop", "easy", partial(exits.forced_exit, LOOP)),
    Rule("no-touching", "easy", partial(exits.forced_exit, TOUCH)),
    Rule("dead-end", "easy", exits.dead_end),
    Rule("corner", "medium", patterns.corner),
    Rule("stranded-cell", "medium", patterns.stranded_cell),
    Rule("cut-off", "medium", regions.cut_off),
    Rule("pocket", "medium", regions.pocket),
    Rule("corridor", "medium", regions.corridor),
    Rule("short-what-if", "hard", partial(what_if, SHORT_CHAIN)),
    Rule("long-what-if", "expert", partial(what_if, LONG_CHAIN)),
)
NEED_COVER = frozenset({"stranded-cell", "pocket"})
NEED_GUARANTEE = frozenset({"no-touching", "corner"})


def deduce_soundly(position: Position, level: Level = "expert") -> Deduction[Position]:
    """Deduce with only those rules whose premises hold for ``position``."""
    barred = (set() if position.covers else NEED_COVER) | (set() if position.no_touching else NEED_GUARANTEE)
    return deduce(position, [rule for rule in RULES if rule.name not in barred], level)
