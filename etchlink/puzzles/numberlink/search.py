"""The search for one answer on a given grid: weave it, then rework it wherever it falls short.

weave    routes that cover the grid: a draft of the answer, whose ends are the clues
melt     to break a weave into single cells at one place, so that annealing joins them anew
rework   to melt and anneal until the weave has changed, and then smooth it
flaw     a fault that is quick to see, such as two paths that can trade a stretch
smooth   to melt and anneal at flaws until few are left
strain   how hard the rules had to work on a board, which tells how near it is to the next level
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from etchlink.base.chance import Chance
from etchlink.puzzles.deduction import TIER_POINTS, Deduction, repair
from etchlink.puzzles.geometry import members
from etchlink.puzzles.model import Level
from etchlink.puzzles.numberlink.formula import Budget, OverBudget, quick_steps
from etchlink.puzzles.numberlink.grid import Routes, SpotGrid, ends_of
from etchlink.puzzles.numberlink.position import Position, copied
from etchlink.puzzles.numberlink.prover import find_rival
from etchlink.puzzles.numberlink.rivals import Screen, differences, find_swaps
from etchlink.puzzles.numberlink.rules import deduce_soundly
from etchlink.puzzles.numberlink.weave import Weave

ROUNDS = 150
REPAIRS_A_ROUND = 30
WIDE_MELT_CHANCE, ANNEAL_REACH = 0.25, 5
"""A rework melts one cell, or by this chance those round it too, and lets the ends that it frees wander this far."""
WEAVE_LOOKS, REWORK_LOOKS = 600, 40
"""The annealer's looks, for each cell that it works on."""
REWORK_TRIES, SMOOTHING_TRIES = 12, 12
"""Melts that may be tried for one rework, and for each flaw."""
LOOSEST = 7
"""The fewest cells a route that annealing aims at. Shorter routes are cut from these, as annealing leaves stubs."""
SLACK, ROUNDS_A_PAIR = 8, 10
"""A count that is not exact may rise by one part in eight, a pair every ten rounds."""
WIRED_SHARE = 0.55
SHORT, PAIRS_A_SHORT_ONE = 4, 12
"""A path of so few cells gives itself away, so a board may have only one among so many pairs."""
STEADY_ROUNDS, DROP_CHANCE = 25, 0.2
"""A board that is still too easy after so many rounds loses a pair by this chance."""
SCORE_TRIES = 40
"""After so many boards that lack only the least score, that is given up, since on some grids it is out of reach."""

STRAIN = {"forced-exit": 0, "different-numbers": 1}
"""The strain of the plainest steps. Any other counts by its tier."""

# What each kind of work costs in the budget, which counts the SAT solver's steps.
LOOK_COST, CELL_COST, WHAT_IF_COST = 3, 120, 200


@dataclass(frozen=True)
class Order:
    """What a search is to find."""

    level: Level
    pairs: int
    exact: bool = False
    """Unless it is exact, the count gives way where the board is too hard to deduce or to prove, or too easy."""
    wired: bool = False
    least_score: int = 0
    shuns_short: bool = False
    rounds: int = ROUNDS


class Search:
    """Looks for an answer on one grid that meets an ``order``, and takes the cost of its work from ``budget``."""

    def __init__(self, grid: SpotGrid, order: Order, budget: Budget, chance: Chance) -> None:
        self.grid, self.order, self.budget, self.chance = grid, order, budget, chance
        self.screen = Screen(grid)
        self.most_pairs = order.pairs

    def run(self) -> tuple[Routes, Deduction[Position]] | None:
        """Find a proven answer of exactly the level, with its deduction; ``None`` if this weave leads to none.

        Each round repairs the weave where the rules stall. Then it reworks a weave that still stalls, is too easy or
        has a rival answer.
        """
        weave = self._first_weave()
        if weave is None:
            return None
        first_count, slack = weave.count, max(weave.count // SLACK, 1)
        weave = self._smoothed(weave)
        hardest, best_strain, last_open, low_scores = weave, 0, 0, 0
        for rounds in range(self.order.rounds):
            if self.budget.left <= 0:
                break
            self.most_pairs = first_count + min(rounds // ROUNDS_A_PAIR, slack)
            weave, deduction = repair(weave, self._deduce, self._near_stall, REPAIRS_A_ROUND)
            grade, still_open = deduction.grade(), deduction.position.open_count()
            if grade is None:
                if still_open == last_open:  # Repairs no longer help, so try one more pair.
                    weave = self._reworked(weave, _stall(deduction), more=1) or weave
            elif grade.level != self.order.level or (grade.score < self.order.least_score and low_scores < SCORE_TRIES):
                if grade.level == self.order.level:
                    low_scores += 1
                # The board is too easy. Go on from it if it is nearly as hard as the hardest so far.
                if 10 * (strain := _strain(deduction)) >= 9 * best_strain:
                    hardest, best_strain = weave, strain
                # Fewer pairs make a board harder, but it keeps four in five of those ordered.
                may_drop = rounds >= STEADY_ROUNDS and 5 * (hardest.count - 1) >= 4 * self.order.pairs
                more = -1 if may_drop and self.chance.share() < DROP_CHANCE else 0
                weave = self._reworked(hardest, self.grid.spots, more) or hardest
            elif mended := self._without_rivals(weave):
                weave, best_strain = mended, 0
            else:
                return weave.routes(), deduction
            last_open = still_open
        return None

    def _first_weave(self) -> Weave | None:
        """Cover the grid with at least the ordered number of routes; ``None`` if that fails.

        Anneal towards a few long routes, allowing more each time that fails, and then split them until there are
        enough.
        """
        weave, spots, pairs = Weave(self.grid, self.order.wired), self.grid.spots, self.order.pairs
        loose = min(pairs, len(spots) // LOOSEST + 2)
        while not weave.anneal(spots, loose, WEAVE_LOOKS * len(spots), self.chance):
            self.budget.left -= LOOK_COST * WEAVE_LOOKS * len(spots)
            loose += 1 + loose // 10
            if loose > (pairs if self.order.exact else len(spots) // 3):
                # A count that the annealer misses by far will not come with more tries, so give up sooner.
                if weave.count > pairs + 1:
                    self.budget.left //= 2
                return None
        while weave.count < pairs:
            if not weave.split_longest():
                self.budget.left -= CELL_COST * len(spots) * 10
                return None
        return weave

    def _flaws(self, weave: Weave) -> list[list[int]]:
        """List the spots of each flaw: a swap, each short path too many, and each wired clue too few."""
        routes = weave.routes()
        flaws = find_swaps(self.grid, routes)
        if self.order.shuns_short:
            short = [route for route in routes if len(route) <= SHORT]
            flaws += short[len(routes) // PAIRS_A_SHORT_ONE :]
        if self.order.wired:
            inland = [end for ends in ends_of(routes) for end in ends if not self.grid.is_edge(end)]
            clues = 2 * len(routes)
            most_inland = clues - ceil(WIRED_SHARE * clues)
            flaws += [inland] * (len(inland) - most_inland)  # Moving any inland clue mends one of these flaws.
        return flaws

    def _smoothed(self, weave: Weave) -> Weave:
        """Melt at flaws for a short while, and return the weave with the fewest. That costs far less than a proof."""
        flaws = self._flaws(weave)
        for _ in range(SMOOTHING_TRIES * len(flaws)):
            if trial := self._remelted(weave, self.chance.pick(self.chance.pick(flaws)), weave.count):
                left = self._flaws(trial)
                if not left:
                    return trial
                if len(left) <= len(flaws):
                    weave, flaws = trial, left
        return weave

    def _without_rivals(self, weave: Weave) -> Weave | None:
        """Rework ``weave`` wherever it has a flaw or a rival; ``None`` once it is proven to have neither."""
        routes = weave.routes()
        weak = self._flaws(weave)[:1] or self.screen.weak_spots(routes)
        if not weak:
            # ``solve`` starts with the same search and allows it more, so it can repeat any proof made here.
            allowed = quick_steps(self.grid)
            steps = Budget(allowed)
            try:
                rival = find_rival(self.grid, routes, steps)
            except OverBudget:
                return self._easier_to_prove(weave)
            finally:
                self.budget.left -= allowed - steps.left + CELL_COST * len(self.grid.spots)
            if rival is None:
                return None
            weak = [differences(routes, rival, numbered_as=routes)]
        for spots in weak:
            weave = self._reworked(weave, spots) or self._reworked(weave, spots, more=1) or weave
        return weave

    def _easier_to_prove(self, weave: Weave) -> Weave:
        """Split the longest routes, since long paths make long proofs. With an exact count, rework one."""
        if self.order.exact:
            return self._reworked(weave, max(weave.routes(), key=len)) or weave
        weave = copied(weave)
        for _ in range(1 + weave.count // 15):
            weave.split_longest()
        return weave

    def _deduce(self, weave: Weave) -> Deduction[Position]:
        """Solve the weave's puzzle as far as the ordered level's rules get.

        They need only that the answer covers the grid without touching itself, which every weave does.
        """
        position = Position(
            self.grid, ends_of(weave.routes()), labels=[""] * weave.count, covers=True, no_touching=True
        )
        deduction = deduce_soundly(position, self.order.level)
        self.budget.left -= CELL_COST * len(self.grid.spots) + WHAT_IF_COST * position.what_ifs
        return deduction

    def _near_stall(self, weave: Weave, deduction: Deduction[Position]) -> Weave | None:
        """Rework the weave where the rules stalled; ``None`` if that fails or the budget is spent."""
        return self._reworked(weave, _stall(deduction)) if self.budget.left > 0 else None

    def _reworked(self, weave: Weave, spots: Sequence[int], more: int = 0) -> Weave | None:
        """Change the weave at one of ``spots``, and smooth it; ``None`` if no try gives a different one.

        It gets ``more`` routes, which may be -1, if the order allows.
        """
        if self.order.exact or (more > 0 and weave.count >= self.most_pairs):
            more = 0
        for _ in range(REWORK_TRIES):
            if trial := self._remelted(weave, self.chance.pick(spots), weave.count + more):
                trial = self._smoothed(trial)
                if trial.routes() != weave.routes():
                    return trial
        return None

    def _remelted(self, weave: Weave, centre: int, count: int) -> Weave | None:
        """Melt a copy at ``centre``, and anneal it to ``count`` routes; ``None`` if that fails or is no change."""
        trial, region = copied(weave), self.grid.window(centre, ANNEAL_REACH)
        trial.melt(self.grid.window(centre, 1) if self.chance.share() < WIDE_MELT_CHANCE else [centre])
        if not trial.anneal(region, count, REWORK_LOOKS * len(region), self.chance):
            self.budget.left -= LOOK_COST * REWORK_LOOKS * len(region)
            return None
        return trial if trial.routes() != weave.routes() else None


def _strain(deduction: Deduction[Position]) -> int:
    """Score how near a board that is too easy is to the next level, by how often it needs subtle rules."""
    return sum(STRAIN.get(step.rule, TIER_POINTS[step.tier] * 4) for step in deduction.steps)


def _stall(deduction: Deduction[Position]) -> list[int]:
    """List the spots where the drawn lines stop; or, if none does, the clues that are still to be joined."""
    position = deduction.position
    line_ends = position.tips & ~position.clues
    return list(members(line_ends or position.tips))
