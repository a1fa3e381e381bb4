"""Compiled tables against pictures of the tiles, turned and mirrored by numpy."""

import math
import random
from itertools import product

import numpy as np
import pytest

from wfc import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    FixedWeights,
    Odds,
    Problem,
    Tile,
    TilingError,
    compile_tiles,
    solve,
)

# An edge is two pixels, read clockwise. A code of a pair is one whose two pixels differ.
PIXELS = {0: (0, 0), 1: (1, 1), 2: (2, 2), 3: (3, 4), 4: (4, 3)}
PAIRS = [(3, 4)]


def picture(state):
    """Layer 0 holds the edges' pixels, and layer 1 the side on which each was written."""
    image = np.full((4, 4, 2), -1)
    for side, code in enumerate(state.tile.edges):
        np.rot90(image, side)[0, 1:3] = [(pixel, side) for pixel in PIXELS[code]]
    return np.rot90(np.fliplr(image) if state.mirrored else image, -state.turn)


def rim(image, side):
    return (image[0], image[:, 3], image[3], image[:, 0])[side][1:3].T.tolist()


class Judge:
    def __init__(self, table, forbidden):
        self.names = [state.tile.name for state in table.states]
        self.rims = [[rim(image, side) for side in range(4)] for image in map(picture, table.states)]
        self.banned = {frozenset([this, that]) for these, those in forbidden for this in these for that in those}

    def may_touch(self, here, side, there):
        (pixels, sources), (facing, others) = self.rims[here][side], self.rims[there][(side + 2) % 4]
        contact = frozenset([(self.names[here], sources[0]), (self.names[there], others[0])])
        return pixels == facing and contact not in self.banned


def random_set(chance):
    """Blank tiles and a stub for each code keep it solvable, whatever the other tiles are."""
    others = [
        Tile(
            f"t{number}",
            tuple(chance.choices(range(5), k=4)),
            chance.choice([0, 0.5, 3, 10]),
            chance.choice([1, 2, 4]),
            mirror=chance.random() < 0.5,
        )
        for number in range(5)
    ]
    stubs = [Tile(f"stub{code}", (code, 0, 0, 0), 0.1) for code in PIXELS]
    contacts = [list(product([chance.choice(others).name], chance.sample(range(4), 2))) for _ in range(6)]
    return stubs + others, [(set().union(*contacts[:3]), set().union(*contacts[3:]))]


def test_the_table_allows_exactly_what_the_pictures_do():
    for seed in range(30):
        tiles, forbidden = random_set(random.Random(seed))
        table = compile_tiles(tiles, PAIRS, forbidden)
        judge, states = Judge(table, forbidden), range(len(table.states))
        assert len(states) == sum(tile.turns * (1 + tile.mirror) for tile in tiles)
        for side in range(4):
            expected = [sum(judge.may_touch(here, side, there) << there for there in states) for here in states]
            assert list(table.adjacency.allowed[side]) == expected


def test_every_shared_edge_agrees_under_pins_masks_borders_and_cell_weights():
    seen = set()
    for seed in range(300):
        chance = random.Random(seed)
        tiles, forbidden = random_set(chance)
        table = compile_tiles(tiles, PAIRS, forbidden)
        judge, width, height = Judge(table, forbidden), chance.randint(5, 11), chance.randint(5, 9)
        pin, pinned = 2 * width + 2, chance.randrange(len(table.states))
        cells = range(width * height)
        masked = frozenset(c for c in cells if abs(c // width - 2) + abs(c % width - 2) > 1 and chance.random() < 0.1)
        stubs_only = tuple(float(name.startswith("stub")) for name in judge.names)
        own = dict.fromkeys(chance.sample(cells, 6), Odds(stubs_only))
        weights, usual = FixedWeights(()), Odds(table.adjacency.weights)
        weights.odds = lambda cell, own=own, usual=usual: own.get(cell, usual)
        border = table.closed_border(0) if seed % 3 else None
        solution = solve(Problem(table.adjacency, width, height, border, masked, {pin: 1 << pinned}), seed, weights)

        assert sorted(solution.decided_at) == sorted(set(cells) - masked)
        assert solution.states[pin] == pinned
        assert {cell for cell in cells if solution.states[cell] == -1} == masked
        for cell in solution.decided_at:
            state, (row, column) = solution.states[cell], divmod(cell, width)
            seen.add((table.states[state].turn, table.states[state].mirrored))
            assert cell == pin or table.adjacency.weights[state] > 0
            for side, (x, y) in {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}.items():
                near = cell + x + y * width
                if 0 <= column + x < width and 0 <= row + y < height and near not in masked:
                    assert judge.may_touch(state, side, solution.states[near])
                elif border:
                    assert judge.rims[state][side][0] == [0, 0]
    assert len(seen) == 8


def test_the_limit_on_states():
    tiles = [Tile(f"t{number}", (0, 0, 0, 0)) for number in range(64)]
    assert len(compile_tiles(tiles).states) == 256
    with pytest.raises(TilingError, match=r"257 states.*256"):
        compile_tiles([*tiles, Tile("one more", (0, 0, 0, 0), turns=1)])


def test_malformed_sets_are_refused():
    with pytest.raises(TilingError, match="3 is paired with both 4 and 6"):
        compile_tiles([Tile("a", (0, 0, 0, 0))], [(3, 4), (6, 3)])
    for fault in ({"weight": -1}, {"weight": math.nan}, {"weight": math.inf}, {"turns": 0}, {"turns": 3}):
        with pytest.raises(TilingError, match="tile a needs"):
            Tile("a", (0, 0, 0, 0), **fault)
