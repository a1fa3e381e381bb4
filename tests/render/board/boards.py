"""Boards for tests, and a reader of their tiles that shares nothing with the weights or the net follower."""

from functools import cache

from msgspec.structs import replace

from presets import load_preset
from presets.settings import with_settings
from render.board.fixed.brief import Brief
from render.board.grid import plan_grid
from render.board.layout import lay_out
from render.ink.model import Box

FRAME = Box(15, 15, 267, 267)
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def laid_out(style, seed=1, side=48, outline=None, **asked):
    style = replace(style, grid=(side, side))
    return lay_out(style, plan_grid(style, FRAME, 0.3, outline=outline), seed, Brief(**asked))


@cache
def board_of(name, seed, side=48):
    return laid_out(load_preset(name), seed, side)


def changed(name, settings):
    return with_settings(load_preset(name), settings)[0]


def tiles_of(board):
    """Each unmasked cell's state, by row and column."""
    states, columns = board.tiles.table.states, board.grid.columns
    return {divmod(cell, columns): states[n] for cell, n in enumerate(board.solution.states) if n >= 0}


def walk(tiles, place, side):
    """The cells after ``place`` towards that side, to the end of the trace. It goes straight through all but bends."""
    path = []
    while (ahead := (place[0] + STEPS[side][0], place[1] + STEPS[side][1])) in tiles:
        place, state, entry = ahead, tiles[ahead], side ^ 2
        if not state.edges[entry] or (state.tile.name == "terminal" and not path):
            break
        path.append(place)
        exits = [other for other in range(4) if state.edges[other] and other != entry]
        if not exits:
            break
        if state.tile.name == "diagonals":
            side = state.sources.index(state.sources[entry] ^ 1)
        elif side not in exits:
            side = exits[0]
    return path


def names_from(board, pin):
    """The tiles along a pin's trace."""
    tiles = tiles_of(board)
    return [tiles[place].tile.name for place in walk(tiles, pin.cell, pin.side)]
