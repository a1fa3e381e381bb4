"""Laying out a board: fix what the sheet asks for, solve the rest, and tidy."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from etchlink.base.chance import Chance
from etchlink.errors import UnmetError
from render.board.fixed.brief import Brief
from render.board.fixed.furnishing import Fixed, fix
from render.board.fixed.seams import floor_within, states_at_cuts
from render.board.fixed.words import print_words
from render.board.floor import Floor, Part, Pin
from render.board.grid import Grid
from render.board.masks import Mask
from render.board.style import BLANK, Style, TileStyle
from render.board.tidying.nets import Net, small_parts
from render.board.tidying.tidy import tidy
from render.board.tileset import TileSet, compile_style
from render.board.weights.kit import Kit
from render.board.weights.scout import Scout
from render.board.weights.shelf import Shelf
from render.board.weights.terrain import Terrain
from render.board.weights.weigher import Weigher
from wfc import Problem, Solution, TilingError, domain_of, solve

NO_BRIEF = Brief()


@dataclass(frozen=True)
class Board:
    style: Style
    grid: Grid
    seed: int | str
    brief: Brief
    tiles: TileSet
    fixed: Fixed
    floor: Floor
    solution: Solution
    parts: list[Part]
    nets: list[Net]
    """The parts and the nets that are drawn."""
    pairs: list[list[Pin]]
    """The two pins that each coupled pair leaves from."""
    abreast: frozenset[Pin]
    """The pins from which buses of several lanes leave."""
    notes: list[str]
    """What the brief asked for and did not get."""

    @cached_property
    def bare(self) -> Mask:
        """The whole cells in which nothing is drawn."""
        states = np.reshape(self.solution.states, self.floor.whole.shape)
        return self.floor.whole & np.isin(states, self.tiles.bare)

    @cached_property
    def small_parts(self) -> dict[int, set[int]]:
        """For each cell of a part that is made of several tiles, all the cells of that part."""
        return small_parts(self.tiles, self.solution.states, self.floor.steps)

    def tile_at(self, cell: int) -> TileStyle:
        return self.tiles.styles[self.solution.states[cell]]


def lay_out(style: Style, grid: Grid, seed: int | str, brief: Brief = NO_BRIEF) -> Board:
    tiles, floor = compile_style(style), floor_within(grid, brief)
    terrain, kit = Terrain(floor, style, seed), Kit(tiles, style)
    fixed = fix(floor, style, grid, brief, seed)
    floor.rest = terrain.planes()
    floor.barred |= terrain.verge()
    shelf = Shelf(style, floor, terrain, grid.coarseness)
    # With no parts there is nothing to grow, and without bare board and straight traces there are no buses.
    grows = bool(shelf.sizes) and kit.can_run
    is_planned = brief.parts_first or not grows
    if is_planned:
        _place_parts(floor, shelf, brief.subject, seed)

    scout, placed = Scout(floor, style, kit, shelf, seed), len(floor.parts)
    weights = None
    if grows:
        scout.begin(fixed, has_subject=brief.subject and not is_planned)
        weights = Weigher(floor, style, kit, shelf, scout)
    try:
        solution = solve(_problem(floor, tiles, grid, brief), f"art/{seed}", weights)
    except TilingError as error:
        raise UnmetError(
            f"The board cannot be tiled: {error}.\n"
            "In the preset, switch on more tiles, such as clear and via, or switch off a forbid rule."
        ) from None

    parts, nets = tidy(floor, tiles, style, solution.states, placed, needs_pins=bool(shelf.sizes))
    parts, notes = print_words(parts, brief.labels, fixed.least_text)
    if not nets:
        notes.append(f"the board has no traces, because {_why_empty(style, tiles, shelf)}")
    return Board(
        style=style,
        grid=grid,
        seed=seed,
        brief=brief,
        tiles=tiles,
        fixed=fixed,
        floor=floor,
        solution=solution,
        parts=parts,
        nets=nets,
        pairs=[bus.pins for bus in scout.buses if bus.is_pair],
        abreast=frozenset(pin for bus in scout.buses if len(bus.pins) > 1 for pin in bus.pins),
        notes=notes,
    )


def _place_parts(floor: Floor, shelf: Shelf, has_subject: bool, seed: int | str) -> None:
    """Planned routing: the preset's major parts are on the floor before the solve."""
    for part in shelf.subjects()[:1] if has_subject else ():
        floor.mount(part)
    for site in shelf.sites(6, seed):
        for part in islice(shelf.starts(site, shelf.roomy, Chance("art", seed, "planned", *site)), 1):
            floor.mount(part)
            shelf.mounted[part.package] += 1
    shelf.majors = []


def _problem(floor: Floor, tiles: TileSet, grid: Grid, brief: Brief) -> Problem:
    anything = domain_of(weight > 0 for weight in tiles.table.adjacency.weights)
    masked = ~floor.undecided & (floor.owner < 0)
    domains = {cell: anything & states for cell, states in states_at_cuts(floor, grid, brief, tiles).items()}
    if not tiles.flat(0):
        # Parts can wall in a cell that only bare board fits. If the preset has no such tile, a part's cell stands in.
        for cell in np.flatnonzero(floor.undecided).tolist():
            domains[cell] = domains.get(cell, anything) | 1 << tiles.body
    domains |= {floor.number(pin.cell): 1 << tiles.pins[pin.side] for pin in floor.pins}
    border = [tiles.table.showing(side, BLANK) | 1 << tiles.pins[side] for side in range(4)]
    masked_cells = frozenset(np.flatnonzero(masked).tolist())
    return Problem(tiles.table.adjacency, floor.columns, floor.rows, border, masked_cells, domains)


def _why_empty(style: Style, tiles: TileSet, shelf: Shelf) -> str:
    if not any(tiles.pieces[state] for state, weight in enumerate(tiles.table.adjacency.weights) if weight):
        return "every tile that has one is switched off"
    if shelf.sizes:
        return "no part found room; choose a finer --grid, or smaller parts"
    if style.traces.tidy:
        return "tidying left them all off; set traces.tidy=false to keep them"
    return "its tiles seldom start one; give clear a lower weight"
