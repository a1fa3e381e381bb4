"""Making a board: weave an answer, then repair it until the prover finds no rival."""

from __future__ import annotations

from etchlink.puzzles.errors import UnmetError
from etchlink.puzzles.model import Options, Outcome
from etchlink.puzzles.numberlink.chips import place_chips
from etchlink.puzzles.numberlink.formula import Budget, OverBudget
from etchlink.puzzles.numberlink.grid import grid_of
from etchlink.puzzles.numberlink.prover import find_rival
from etchlink.puzzles.numberlink.puzzle import Numberlink, Pair
from etchlink.puzzles.numberlink.weave import Weave
from etchlink.puzzles.rng import Rng


def generate(options: Options, rng: Rng) -> tuple[Numberlink, Outcome]:
    assert options.size
    width, height = options.size
    grid = grid_of(width, height, place_chips(width, height, options.chips or 0, rng))
    weave = Weave(grid)
    for attempt in range(300):
        target = options.pairs or round(len(grid.spots) * 0.12) + 2 + attempt // 3
        if not weave.anneal(grid.spots, target, 500 * len(grid.spots), rng, 20):
            continue
        routes = weave.routes()
        try:
            if find_rival(grid, routes, Budget(5_000_000)):
                continue
        except OverBudget:
            continue
        pairs = tuple(Pair(str(n), grid.cell(route[0]), grid.cell(route[-1])) for n, route in enumerate(routes, 1))
        puzzle = Numberlink(width, height, pairs, grid.blocked)
        return puzzle, Outcome("unique", (grid.answer(puzzle, routes),), measures={"pairs": len(pairs)})
    raise UnmetError("No board was found; try another seed.")
