"""A style's tiles, compiled: the solver's table, and what each state means on a board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from render.board.style import BLANK, SIDES, TRACE, WIRE, Style, TileStyle
from wfc import Contacts, State, Tile, TileTable, bits, compile_tiles, opposite

Spot = tuple[float, float]
"""A point as x and y, measured in cells."""
MIDPOINTS: tuple[Spot, ...] = ((0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5))
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""One cell towards each side, as x and y."""

TERMINAL, SPARE = "terminal", "spare_terminal"
RESERVED = {
    TERMINAL: TileStyle(edges=(TRACE, BLANK, BLANK, BLANK), weight=0, traces=(("N", (0.5, 0.4)),)),
    SPARE: TileStyle(edges=(BLANK, BLANK, BLANK, BLANK), weight=0, turns=1),
}
"""The cells of a part: a pin, and any other. They weigh nothing, so they appear only in a part."""

Wiring = int
"""Which sides of a cell are joined to which: one bit for each set of sides that a conductor could join.

So the wiring of two conductors in one cell is the ``|`` of theirs, and bare board has no bit.
"""
NO_TRACE: Wiring = 0


def joining(*sides: int) -> Wiring:
    return 1 << sum(1 << side for side in sides)


def straight(heading: int) -> Wiring:
    return joining(heading, opposite(heading))


class Piece(NamedTuple):
    """A stretch of centre line within one cell."""

    points: tuple[Spot, ...]
    sides: frozenset[int]
    """The sides that it ends on."""
    raised: bool
    """A wire, which lies over the traces."""


@dataclass(frozen=True)
class TileSet:
    """A preset's compiled tiles. Each tuple has an entry for each state."""

    table: TileTable
    styles: tuple[TileStyle, ...]
    pieces: tuple[tuple[Piece, ...], ...]
    bonds: tuple[tuple[int, ...], ...]
    """The sides on which a state continues into the same small part."""

    @cached_property
    def pins(self) -> tuple[int, ...]:
        """The state of a pin that faces each side."""
        return tuple(next(bits(self.table.named(TERMINAL) & self.table.showing(side, TRACE))) for side in range(4))

    @cached_property
    def body(self) -> int:
        """The state of a part's other cells."""
        return next(bits(self.table.named(SPARE)))

    @cached_property
    def exits(self) -> tuple[tuple[int, ...], ...]:
        """The sides on which something must carry on. A pin has none, since it may be left bare."""
        return tuple(
            tuple(side for side, code in enumerate(state.edges) if code != BLANK and state.tile.name != TERMINAL)
            for state in self.table.states
        )

    @cached_property
    def wirings(self) -> tuple[Wiring, ...]:
        """A cell of a small part counts as joining its sides, so a resistor has the wiring of a straight trace."""
        wirings = []
        for exits, pieces in zip(self.exits, self.pieces, strict=True):
            through = [piece.sides for piece in pieces if len(piece.sides) == 2]
            others = set(exits).difference(*through)
            wirings.append(sum({joining(*sides) for sides in (*through, others) if sides}))
        return tuple(wirings)

    @cached_property
    def bare(self) -> list[int]:
        """The states in which nothing is drawn."""
        return [
            state
            for state, style in enumerate(self.styles)
            if not (style.traces or style.shapes or self.bonds[state] or state == self.body)
        ]

    def flat(self, wiring: Wiring) -> int:
        """The states of that wiring which can stand in any trace: no wire, nor a cell of a part, group or run."""
        return self._flat.get(wiring, 0)

    @cached_property
    def _flat(self) -> dict[Wiring, int]:
        flat: dict[Wiring, int] = {}
        for number, (state, wiring) in enumerate(zip(self.table.states, self.wirings, strict=True)):
            if state.tile.weight > 0 and set(state.edges) <= {BLANK, TRACE} and self.styles[number].run == 1:
                flat[wiring] = flat.get(wiring, 0) | 1 << number
        return flat

    def heaviest(self, side: int, along: tuple[int, int], across: int = BLANK) -> int | None:
        """The heaviest state with the codes ``along`` opposite ``side`` and on it, and ``across`` on both flanks."""
        table = self.table
        states = table.showing(opposite(side), along[0]) & table.showing(side, along[1]) & self._flanked(side, across)
        return max(bits(states), key=table.adjacency.weights.__getitem__, default=None)

    def in_line(self, names: Sequence[str], heading: int) -> list[int]:
        """The states that put these tiles in a line from a pin with that heading; none if they make no such line."""
        table, line = self.table, [self.pins[heading]]
        entered = self._flanked(heading, BLANK) & ~table.showing(opposite(heading), BLANK)
        for name in names:
            fitting = entered & table.named(name) & table.adjacency.allowed[heading][line[-1]]
            if not fitting:
                return []
            line.append(next(bits(fitting)))
        return line[1:] if heading not in self.exits[line[-1]] else []

    def _flanked(self, heading: int, code: int) -> int:
        """The states with that code to the left of a heading and to the right."""
        return self.table.showing((heading + 1) % 4, code) & self.table.showing((heading + 3) % 4, code)


def compile_style(style: Style) -> TileSet:
    styles = {name: tile for name, tile in style.tiles.items() if tile.on and tile.weight > 0} | RESERVED
    tiles = [
        Tile(name, tile.edges, 0 if tile.grouped else tile.weight, tile.turns, tile.mirror)
        for name, tile in styles.items()
    ]
    bans = [(_contacts(ban.these), _contacts(ban.those)) for ban in style.forbid.values() if ban.on]
    table = _with_bare_pins(compile_tiles(tiles, style.pairs, bans))
    own = tuple(styles[state.tile.name] for state in table.states)
    return TileSet(
        table,
        own,
        tuple(map(_pieces, own, table.states)),
        tuple(tuple(s for s in range(4) if state.edges[s] not in (BLANK, TRACE, WIRE)) for state in table.states),
    )


def _with_bare_pins(table: TileTable) -> TileTable:
    """A pin need not have a trace, so it may also face whatever a part's other cells may, and any other pin."""
    allowed = [list(row) for row in table.adjacency.allowed]
    body, pins = next(bits(table.named(SPARE))), table.named(TERMINAL)
    for pin in bits(pins):
        side = table.states[pin].edges.index(TRACE)
        for facing in bits(table.adjacency.allowed[side][body] | pins):
            allowed[side][pin] |= 1 << facing
            allowed[opposite(side)][facing] |= 1 << pin
    return replace(table, adjacency=replace(table.adjacency, allowed=tuple(map(tuple, allowed))))


def _contacts(texts: Iterable[str]) -> Contacts:
    """The sides that a rule names: ``via`` is every side of that tile, and ``diagonal:NE`` two of them."""
    named = (text.partition(":") for text in texts)
    return {(name, side) for name, _, letters in named for side in range(4) if SIDES[side] in (letters or SIDES)}


def centre_lines(tile: TileStyle) -> list[list[Spot]]:
    """A tile's traces, with the middle of each side in place of its letter."""
    return [[MIDPOINTS[SIDES.index(at)] if isinstance(at, str) else at for at in trace] for trace in tile.traces]


def _pieces(style: TileStyle, state: State) -> tuple[Piece, ...]:
    pieces = []
    for points in centre_lines(style):
        if state.mirrored:
            points = [(1 - x, y) for x, y in points]
        for _ in range(state.turn):
            points = [(1 - y, x) for x, y in points]
        sides = frozenset(MIDPOINTS.index(end) for end in (points[0], points[-1]) if end in MIDPOINTS)
        pieces.append(Piece(tuple(points), sides, any(state.edges[side] == WIRE for side in sides)))
    return tuple(pieces)
