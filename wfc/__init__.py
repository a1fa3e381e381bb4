"""Wave function collapse. It knows nothing of circuits, and is internal to Etchlink.

tile        a kind of square, with an edge code on each side
state       a tile in one turn and mirroring
domain      the states that a cell may still take, as the bits of an integer
large tile  a block of cells that are decided together
option      a state in a cell's domain, or a large tile that the cell is offered
odds        what each of a cell's options weighs
entropy     how uncertain a cell is, in bits: 0 if one option is sure, and 3 if eight are equally likely
collapse    to draw one of a cell's options by weight
propagate   to take from other cells the states that no longer match

``solver.py`` is the loop. Start there.
"""

from wfc.odds import FixedWeights, LargeTile, Odds, Offer, Weights
from wfc.problem import EAST, NORTH, SOUTH, WEST, Adjacency, Problem, Solution, TilingError, bits, domain_of, opposite
from wfc.solver import solve
from wfc.tiles import Contacts, State, Tile, TileTable, compile_tiles, partners, states_of

__all__ = [
    "EAST",
    "NORTH",
    "SOUTH",
    "WEST",
    "Adjacency",
    "Contacts",
    "FixedWeights",
    "LargeTile",
    "Odds",
    "Offer",
    "Problem",
    "Solution",
    "State",
    "Tile",
    "TileTable",
    "TilingError",
    "Weights",
    "bits",
    "compile_tiles",
    "domain_of",
    "opposite",
    "partners",
    "solve",
    "states_of",
]
