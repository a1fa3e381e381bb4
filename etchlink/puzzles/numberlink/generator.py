"""Making a board to order: its chips, its pair count, and a clear refusal where that count is out of reach."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from etchlink.base.chance import Chance
from etchlink.errors import UnmetError
from etchlink.puzzles.model import Level, Options, Outcome
from etchlink.puzzles.numberlink.formula import Budget
from etchlink.puzzles.numberlink.grid import SpotGrid, ends_of, grid_of
from etchlink.puzzles.numberlink.ground import Ground
from etchlink.puzzles.numberlink.options import ground_for, usual_pairs
from etchlink.puzzles.numberlink.puzzle import Numberlink, Pair
from etchlink.puzzles.numberlink.search import Order, Search
from etchlink.puzzles.numberlink.solver import graded

BASE_STEPS, STEPS_A_CELL = 4_000_000, 40_000
EFFORT = {"easy": 1, "medium": 1, "hard": 2, "expert": 4}
"""The budget for an exact pair count is the steps above, times the level's effort."""
PATIENCE, SHAPED_PATIENCE = 100, 5
"""How many times that budget is allowed where the count is left open. In a rectangle a board is known to exist."""
LEAST_SCORE = {"easy": 0, "medium": 0.77, "hard": 1.25, "expert": 1.75}
"""The least score of a rectangle, for each open cell that is not beside a chip.

Each lies above the median of the level below, so that levels stand apart.
"""
ROOMY_CELLS = 100
"""A smaller board needs some short paths, as does one with chips or a shape."""
RUNGS, CELLS_A_RUNG, BRIEF_ROUNDS = 6, 55, 10
"""The counts tried in a shape: how many, the cells for each further pair on a rung, and the rounds spent on one."""


def generate(options: Options, chance: Chance) -> tuple[Numberlink, Outcome]:
    """Make a puzzle from settled options, or raise ``UnmetError``, which names a pair count that can be reached."""
    ground, level, asked = ground_for(options), options["difficulty"], options.get("pairs")
    width, height = ground.width, ground.height
    steps = (BASE_STEPS + STEPS_A_CELL * ground.cells) * EFFORT[level]

    def find(pairs: int | None, budget: Budget) -> tuple[Numberlink, Outcome] | None:
        """Search on fresh grids until one gives a puzzle or the budget is spent. ``pairs`` may be left open."""
        for attempt in count():
            if budget.left <= 0:
                break
            grid = grid_of(width, height, ground.blocked(options["chips"], chance))
            order = Order(level, pairs, exact=True) if pairs else _open_order(ground, grid, level, attempt)
            if found := Search(grid, replace(order, wired="wired" in options), budget, chance).run():
                routes, deduction = found
                clues = [Pair(str(number), *map(grid.cell, ends)) for number, ends in enumerate(ends_of(routes), 1)]
                puzzle = Numberlink(width, height, tuple(clues), grid.blocked)
                puzzle = replace(puzzle, holes=ground.outside - puzzle.outside)
                return puzzle, replace(graded(puzzle, routes, deduction), notes=ground.notes())
        return None

    patience = SHAPED_PATIENCE if ground.outside else PATIENCE
    if made := find(asked, Budget(steps if asked else patience * steps)):
        return made
    wanted = f"No {level} Numberlink of {width}×{height}{' in this shape' if ground.outside else ''}"
    if asked is not None:
        # Try counts ever nearer to the usual one, and at last any count, to have one to suggest.
        for pairs in (*_nearby(asked, usual_pairs(ground.cells, level) + ground.extra_pairs), None):
            if made := find(pairs, Budget(steps // 4 if pairs else steps)):
                nearest = len(made[0].pairs)
                if nearest == asked:
                    return made
                raise UnmetError(
                    f"{wanted} with {asked} pairs was found; the nearest reached was {nearest}. "
                    f"Try --pairs {nearest}, or another --difficulty."
                )
    raise UnmetError(
        f"{wanted} was found. Try another --seed, --size or --difficulty, or leave out --pairs and --chips."
    )


def _open_order(ground: Ground, grid: SpotGrid, level: Level, attempt: int) -> Order:
    """What to search for where no pair count was asked."""
    cells = len(grid.spots)
    pairs = usual_pairs(cells, level)
    if ground.outside:
        # A path along a stepped edge is forced, and forces the next, unless clues break it up. How many that takes
        # depends on the shape, so brief searches go up a ladder of counts.
        rung = attempt % RUNGS
        return Order(
            level, pairs + ground.extra_pairs + round(rung * cells / CELLS_A_RUNG), rounds=BRIEF_ROUNDS + pairs
        )
    rim = 2 * (grid.width + grid.height - 2)
    beside_chips = sum(map(grid.is_edge, grid.spots)) - rim
    shuns_short = level != "easy" and not grid.blocked and cells >= ROOMY_CELLS
    return Order(level, pairs, least_score=round(LEAST_SCORE[level] * (cells - beside_chips)), shuns_short=shuns_short)


def _nearby(missed: int, usual: int) -> list[int]:
    """List a few pair counts on the way from one that was ``missed`` to the ``usual`` one."""
    counts = (missed + round((usual - missed) * share) for share in (0.125, 0.25, 0.5, 0.75))
    return [pairs for pairs in dict.fromkeys(counts) if pairs != missed]
