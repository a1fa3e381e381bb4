"""A puzzle is made from its answer: routes that cover a grid and never touch themselves, annealed to a pair count.

anneal   to make random moves, keeping each that makes the weave better and, by chance, some that make it worse
weight   how good a route is, from 0 to 1
stub     a route too short to be a pair's
look     the unit of annealing work: one glance at one cell
"""

from __future__ import annotations

from collections.abc import Sequence

from etchlink.base.chance import Chance
from etchlink.puzzles.numberlink.grid import SpotGrid

Changed = Sequence[list[int]]
"""The routes that a move has made or replaced."""

SHORTEST = 3
ANY_COUNT = 0

# A fault's weight is the chance that the annealer accepts a move that brings it in. Weights multiply where energies
# would add, which keeps exp(), whose last digit differs between platforms, out of the seeded sequence.
LENGTH_WEIGHTS = (1.0, 0.1, 0.1, 0.12, 0.18, 0.5)
"""By a route's cells. Longer routes weigh 1, and so does the absent one."""
STRAIGHT_WEIGHT = 0.5
EDGE_WEIGHT = 0.5
NEIGHBOUR_WEIGHT = 0.25
"""For an end on the rim or beside a chip, and for an end beside another. They keep the clues spread over the grid."""
UNWIRED_WEIGHT = 0.1
"""For an end anywhere else, where the clues are to be wired."""
CUT_CHANCE = 0.003
"""For each look at a cell. Cuts let a jammed weave move again."""
CUT_CHANCE_WHEN_FEW = 0.8
"""For each move, while there are too few routes."""


class Weave:
    """Routes that cover a grid, at first one for each cell. A route never changes, so copies may share it."""

    def __init__(self, grid: SpotGrid, wired: bool = False) -> None:
        self.grid = grid
        self.route_at = [[spot] for spot in range(grid.size)]
        self.count = len(grid.spots)
        self.stubs = self.count
        """How many routes there are, and how many of them are stubs."""
        at_edge, inland = (1.0, UNWIRED_WEIGHT) if wired else (EDGE_WEIGHT, 1.0)
        self._end_weight = [at_edge if grid.is_edge(spot) else inland for spot in range(grid.size)]

    def routes(self) -> list[list[int]]:
        """List the routes in reading order, each from its earlier end."""
        routes = []
        for spot in self.grid.spots:
            route = self.route_at[spot]
            if spot == min(route[0], route[-1]):
                routes.append(route if route[0] == spot else route[::-1])
        return routes

    def split_longest(self) -> bool:
        """Cut the longest route in two, and say whether it was long enough for that.

        The cut falls near the middle, where it leaves room for the most further cuts.
        """
        longest = max((self.route_at[spot] for spot in self.grid.spots), key=len)
        if len(longest) < 2 * SHORTEST:
            return False
        length = len(longest) // (2 * SHORTEST) * SHORTEST
        self._replace((longest,), (longest[:length], longest[length:]))
        return True

    def melt(self, region: Sequence[int]) -> None:
        """Make each cell of ``region`` a route of its own."""
        for spot in region:
            route = self.route_at[spot]
            place = route.index(spot)
            self._replace((route,), [part for part in (route[:place], [spot], route[place + 1 :]) if part])

    def anneal(self, region: Sequence[int], target: int, looks: int, chance: Chance) -> bool:
        """Move route ends within ``region`` until there are ``target`` routes and no stub; false if that fails.

        It gives up after so many ``looks``. Each move either cuts a route, or extends one at an end.
        """
        random, route_at, size = chance.share, self.route_at, len(region)
        # Few cells are ends, so looks at the others are only counted. Ends that have moved on are dropped when met.
        ends = [spot for spot in region if spot in (route_at[spot][0], route_at[spot][-1])]
        unlisted = set(region).difference(ends)
        left = float(looks)
        while left > 0 and (self.stubs or target not in (self.count, ANY_COUNT)):
            looks_a_move = size / (len(ends) or 1)
            left -= looks_a_move
            if not ends or random() < (CUT_CHANCE * looks_a_move if self.count >= target else CUT_CHANCE_WHEN_FEW):
                changed = self._cut(region[int(random() * size)], chance)
            else:
                place = int(random() * len(ends))
                end = ends[place]
                route = route_at[end]
                if end not in (route[0], route[-1]):
                    unlisted.add(ends.pop(place))
                    left += looks_a_move
                    continue
                changed = self._extend(route, end, target, chance)
            for part in changed:
                for end in (part[0], part[-1]):
                    if end in unlisted:
                        unlisted.remove(end)
                        ends.append(end)
        return not self.stubs and target in (self.count, ANY_COUNT)

    def _cut(self, spot: int, chance: Chance) -> Changed:
        """Try to cut a route just before or after ``spot``, and return the two new routes if that is done."""
        route = self.route_at[spot]
        if spot in (route[0], route[-1]):
            return ()
        length = route.index(spot) + (1 if chance.share() < 0.5 else 0)
        parts = route[:length], route[length:]
        if chance.share() * self._weight(route) > self._weight(parts[0]) * self._weight(parts[1]):
            return ()
        self._replace((route,), parts)
        return parts

    def _extend(self, route: list[int], end: int, target: int, chance: Chance) -> Changed:
        """Try to join ``end`` to a neighbouring route, and take over that route's cells on one side of the join.

        Return the new routes, or none if the move is refused.
        """
        route_at, neighbours = self.route_at, self.grid.neighbours
        around = neighbours[end]
        if not around:
            return ()
        # One random number picks both the neighbour and the side.
        choice, takes_tail = divmod(int(chance.share() * 2 * len(around)), 2)
        entry = around[choice]
        other = route_at[entry]
        if other is route:
            return ()
        place = other.index(entry)
        taken, rest = (other[place:], other[:place]) if takes_tail else (other[place::-1], other[place + 1 :])
        # The two routes may touch only where they are joined.
        contacts = 0
        for spot in taken:
            for beside in neighbours[spot]:
                if route_at[beside] is route:
                    contacts += 1
            if contacts > 1:
                return ()
        joined = (route if end == route[-1] else route[::-1]) + taken
        odds = self._weight(joined) * self._weight(rest) / (self._weight(route) * self._weight(other))
        if rest and len(route) > 1:  # In effect an end moves, from ``end`` to where the other route was cut.
            odds *= self._elbow_room(rest[-1] if takes_tail else rest[0], end) / self._elbow_room(end, end)
        if not rest and self.count <= target:  # Two routes would become one, though there are none to spare.
            odds *= CUT_CHANCE
        if odds < 1 and chance.share() > odds:
            return ()
        new = (joined, rest) if rest else (joined,)
        self._replace((route, other), new)
        return new

    def _elbow_room(self, spot: int, leaving: int) -> float:
        """The weight of an end at ``spot``: lower for each end beside it, except the one that is ``leaving``."""
        weight = 1.0
        for beside in self.grid.neighbours[spot]:
            route = self.route_at[beside]
            if beside != leaving and beside in (route[0], route[-1]):
                weight *= NEIGHBOUR_WEIGHT
        return weight

    def _weight(self, route: list[int]) -> float:
        """How good a route is: 1 at best, and less if it is short or straight, or ends where clues are not wanted."""
        if not route:
            return 1.0
        length, first, last = len(route), route[0], route[-1]
        weight = self._end_weight[first] * self._end_weight[last]
        if length < len(LENGTH_WEIGHTS):
            weight *= LENGTH_WEIGHTS[length]
        is_straight = length >= SHORTEST and last - first == (length - 1) * (route[1] - first)
        if is_straight:
            weight *= STRAIGHT_WEIGHT
        return weight

    def _replace(self, old: Changed, new: Changed) -> None:
        """Put the ``new`` routes in place of the ``old`` ones, which cover the same cells."""
        self.count += len(new) - len(old)
        for route in old:
            if len(route) < SHORTEST:
                self.stubs -= 1
        for route in new:
            if len(route) < SHORTEST:
                self.stubs += 1
            for spot in route:
                self.route_at[spot] = route
