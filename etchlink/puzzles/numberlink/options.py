"""What may be asked of the generator, and the defaults.

chip    a rectangle of blocked cells inside the grid
wired   with most clues on the rim or beside a chip, where a board's traces can reach them
ground  the cells that a puzzle is made on, before its chips
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from math import ceil, prod, sqrt
from typing import get_args

from etchlink.base.option import Option, choice, switch, whole
from etchlink.errors import InputError, UnmetError
from etchlink.puzzles.model import Level, Options, levels_up_to, rung
from etchlink.puzzles.numberlink import shapes
from etchlink.puzzles.numberlink.chips import SMALLEST_CHIP
from etchlink.puzzles.numberlink.ground import Ground, ground_of
from etchlink.puzzles.numberlink.puzzle import CoverRule
from etchlink.puzzles.numberlink.weave import SHORTEST

MAKING = (
    whole("pairs", "number of pairs", 0, "Numberlink: exactly this many pairs."),
    whole("chips", "number of chips", 0, "Numberlink: blocked chips inside the puzzle."),
    Option(
        "shape",
        shapes.parse_shape,
        "NAME|FILE",
        f"Numberlink: {', '.join(shapes.NAMES)}, a picture, or a file with . for each cell and # outside.",
        choices=shapes.NAMES,
        reads_file=True,
    ),
    switch("wired", "Numberlink: put most clues on the rim or beside a chip, as --unrouted does by itself."),
)
READING = (
    choice(
        "rule",
        get_args(CoverRule),
        "rule",
        "Numberlink: paths use every cell; may leave some empty; or use every cell and never touch themselves.",
    ),
)

DEFAULT_SIZE, SHAPED_SIZE = (10, 10), (14, 14)
RAMP_START_SIDE, SHAPED_RAMP_START_SIDE, RAMP_SIZE = 6, 10, (14, 14)
MIN_SIDE, MAX_SIDE = 5, 40
FEWEST_PAIRS = 2
CELLS_AN_UNROUTED_CHIP = 50
LARGE_CELLS, CELLS_A_CHIP = 18 * 18, 90
"""Unless --chips is given, large boards get chips, which keep their proofs short."""
LARGE_WIRED_CELLS, CELLS_A_WIRED_CHIP = 11 * 11, 49
"""Wired boards get more chips, from a smaller size, since their clues need somewhere to stand."""
EDGE_CELLS_A_WIRED_PAIR, EDGE_CELLS_A_CHIP = 3, 10
"""With fewer cells on the rim or beside a chip than this, too few clues can be put there."""
HUGE_CELLS = 30 * 30
"""Cells past these need more pairs, since proofs grow much faster than boards."""


@dataclass(frozen=True)
class Room:
    """The open space that a level needs. With less, its boards are too rare to promise one for every seed."""

    side: int
    cells: int
    cells_a_chip: int
    """The least of each that any board needs."""
    shaped_cells: int
    breadth: int
    """What a shape needs besides: so many cells, and room for a square of this side."""


ROOM: dict[Level, Room] = {
    "easy": Room(side=MIN_SIDE, cells=0, cells_a_chip=0, shaped_cells=0, breadth=0),
    "medium": Room(side=MIN_SIDE, cells=0, cells_a_chip=0, shaped_cells=64, breadth=3),
    "hard": Room(side=MIN_SIDE, cells=35, cells_a_chip=49, shaped_cells=100, breadth=6),
    "expert": Room(side=6, cells=64, cells_a_chip=CELLS_A_CHIP, shaped_cells=170, breadth=8),
}
PAIR_RATES = {
    "easy": (0.8, 1.5, 0.068),
    "medium": (0.7, 2, 0.05),
    "hard": (0.72, 1, 0.05),
    "expert": (0.72, 1, 0.05),
}
"""Pairs for each cell of a side; then a base count, and pairs for each cell. The larger of the two results is taken."""
FORCED_BY_CORNERS = 130
"""Cells that do not count in a jagged shape, whose boards are nearly all easy."""


def usual_pairs(cells: int, level: Level) -> int:
    """How many pairs a board of so many cells gets: about as few as a human setter uses.

    Easy boards need more, or the easy rules would stall.
    """
    a_side, base, a_cell = PAIR_RATES[level]
    return round(max(a_side * sqrt(cells), base + a_cell * cells) + 0.05 * max(cells - HUGE_CELLS, 0))


def ground_for(options: Options) -> Ground:
    """The rectangle or shape that ``options`` ask for. They must have a size that is in range."""
    if options.get("shape") is None:
        return Ground(*options["size"])
    return ground_of(shapes.fitted(options["shape"], options["size"], MIN_SIDE))


def settle(options: Options) -> Options:
    """Fill in the defaults and check the options.

    Where no size is given, it is the usual one, or else the least above that which has room for the level.
    """
    try:
        return _settle(options)
    except UnmetError:
        if not options.get("size") and not isinstance(options.get("shape"), tuple):
            for side in range(max(_size(options)) + 1, MAX_SIDE + 1):
                with suppress(InputError, UnmetError):
                    return _settle(options | {"size": (side, side)})
        raise


def _settle(options: Options) -> Options:
    """Fill in the defaults and check the options, at the given or the usual size.

    An option that is not in use gets no key, so that packs made before there was such an option still resume.
    """
    shape, pairs = options.get("shape"), options.get("pairs")
    size = _size(options)
    ground = ground_for(options | {"size": size})
    chips = _chips(ground, options)
    most = (ground.cells - SMALLEST_CHIP * chips) // SHORTEST
    if pairs is not None and not FEWEST_PAIRS <= pairs <= most:
        raise InputError(
            f"{_called(ground)}{' with chips' if chips else ''} cannot have a pair count of {pairs}; "
            f"give --pairs from {FEWEST_PAIRS} to {most}."
        )
    if isinstance(shape, tuple | dict):  # The user's own shape is kept as the mask that it gives at this size.
        shape = shapes.fitted(shape, size, MIN_SIDE)
    settled = {
        "size": (ground.width, ground.height),
        "pairs": pairs,
        "chips": chips,
        "shape": shape,
        "wired": True if options.get("wired") else None,
        "difficulty": _level(ground, chips, options),
    }
    return {name: value for name, value in settled.items() if value is not None}


def unrouted(options: Options, needs_address: bool) -> Options:
    """Put the clues where the art can reach them, and give even a small board a chip or two if its level allows.

    A puzzle with chips has no address, so one that needs an address does without them if it can.
    """
    options = options | {"wired": True}
    usual = settle(options)
    if options.keys() & {"chips", "pairs", "shape"}:
        return options
    most = 0 if usual["chips"] else prod(usual["size"]) // CELLS_AN_UNROUTED_CHIP
    counts_to_try = [0] if needs_address else range(most, 0, -1)
    for chips in counts_to_try:
        with suppress(InputError, UnmetError):
            if _settle(options | {"chips": chips})["difficulty"] == usual["difficulty"]:
                return options | {"chips": chips}
    return options


def ramp(options: Options, count: int) -> list[Options]:
    """Settle the options for ``count`` puzzles that rise to the given size and level, or to the hardest that fits."""
    shape = options.get("shape")
    keeps_size = isinstance(shape, tuple) and not options.get("size")  # A mask with no size keeps its own all along.
    last = settle(options if keeps_size else options | {"size": options.get("size") or RAMP_SIZE})
    # A pair count that was asked for limits the level too, so it keeps the level that it settles to.
    if options.get("difficulty") is None and options.get("pairs") is None:
        last |= {"difficulty": _levels(ground_for(last), last["chips"])[-1]}
    start = SHAPED_RAMP_START_SIDE if shape else RAMP_START_SIDE
    if keeps_size:
        start = MAX_SIDE
    return [*(_eased(options, last, start, index, count) for index in range(count - 1)), last]


def _eased(asked: Options, last: Options, start: int, index: int, count: int) -> Options:
    """Settle the puzzle at ``index`` of ``count`` on a ramp from sides of ``start`` up to the options ``last``.

    Chips that were ``asked`` for shrink with the board, and a pair count applies only at the full size.
    """
    size = tuple(min(start, end) + rung(index, count, max(end - start, 0) + 1) for end in last["size"])
    eased = asked | (last if size == last["size"] else {"size": size, "pairs": None})
    ground = ground_for(eased)
    if (chips := asked.get("chips")) is not None:
        chips = min(chips * ground.cells // ground_for(last).cells, ground.most_chips)
        chips = max(chips, _fewest_chips(ground, asked))
    # Take the level for this place on the ramp, or the hardest below it that the ground has room for.
    rank = len(levels_up_to(last["difficulty"])) * index // count
    level = _levels(ground, chips or 0)[: rank + 1][-1]
    return settle(eased | {"chips": chips, "difficulty": level})


def _size(options: Options) -> tuple[int, int]:
    """The width and height that were asked for, or else the usual ones, if they are in range."""
    shape = options.get("shape")
    usual = SHAPED_SIZE if shape else DEFAULT_SIZE
    if isinstance(shape, tuple):
        usual = shapes.size_of(shape)
    width, height = options.get("size") or usual
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InputError(
            f"A Numberlink of {width}×{height} cannot be made; give a --size with sides from {MIN_SIDE} to {MAX_SIDE}."
        )
    return width, height


def _chips(ground: Ground, options: Options) -> int:
    """How many chips to place: the count that was asked for, if it is in range, or else the usual one."""
    chips: int | None = options.get("chips")
    # Chips wall paths in, which leaves fewer places for a long what-if.
    sparseness = 2 if options.get("difficulty") == "expert" else 1
    # A shape has edge enough for wired clues, and more chips would leave it only easy boards.
    lacks_edge = options.get("wired") and not ground.outside
    large, cells_a_chip = (LARGE_WIRED_CELLS, CELLS_A_WIRED_CHIP) if lacks_edge else (LARGE_CELLS, CELLS_A_CHIP)
    fewest = _fewest_chips(ground, options)
    if chips is None:
        usual = ground.cells // (sparseness * cells_a_chip) if ground.cells >= large else 0
        return min(max(usual, fewest), ground.most_chips)
    if not 0 <= chips <= ground.most_chips:
        raise InputError(
            f"{chips} chips do not fit {_called(ground, 'a')}; give --chips from 0 to {ground.most_chips}."
        )
    if chips < fewest:
        raise UnmetError(f"{_called(ground)} has too little rim to wire its clues to. Give --chips {fewest} or more.")
    return chips


def _fewest_chips(ground: Ground, options: Options) -> int:
    """How many chips a wired board needs, so that enough cells lie on an edge for its clues. Others need none."""
    if not options.get("wired"):
        return 0
    lacking = EDGE_CELLS_A_WIRED_PAIR * usual_pairs(ground.cells, "medium") - (ground.cells - ground.inland)
    return min(max(ceil(lacking / EDGE_CELLS_A_CHIP), 0), ground.most_chips)


def _level(ground: Ground, chips: int, options: Options) -> Level:
    """The level that was asked for, or else medium or easy. Raises ``UnmetError`` if there is no room for it."""
    levels = _levels(ground, chips)
    is_easy = "medium" not in levels or (options.get("pairs") or 0) > _crowded_count(ground.cells)
    level: Level = options.get("difficulty") or ("easy" if is_easy else "medium")
    if level in levels:
        return level
    room = ROOM[level]
    if level in _levels(ground, 0):
        raise UnmetError(
            f"{_called(ground)} has too little room between its chips to be {level}. "
            f"Give --chips {ground.cells // room.cells_a_chip} or fewer, or --difficulty {levels[-1]}."
        )
    needs = "a roomier shape" if ground.outside else f"{room.cells} cells and sides of {room.side} or more"
    raise UnmetError(
        f"{_called(ground)} is too small to be {level}, which takes {needs}. "
        f"Give a larger --size, or --difficulty {levels[-1]}."
    )


def _crowded_count(cells: int) -> float:
    """The pair count above which nearly every board is easy. Stored packs rest on it, so it must not change."""
    return 1.5 * round(0.65 * sqrt(cells) + 0.04 * (cells + max(cells - HUGE_CELLS, 0)))


def _levels(ground: Ground, chips: int) -> list[Level]:
    """List the levels that the ground has room for with so many chips, easiest first."""
    free = max(ground.cells - FORCED_BY_CORNERS, 0) if ground.outside and ground.is_jagged else ground.cells
    return [
        level
        for level, room in ROOM.items()
        if min(ground.width, ground.height) >= room.side
        and ground.cells >= max(room.cells, room.cells_a_chip * chips)
        and (not ground.outside or (free >= room.shaped_cells and ground.breadth >= room.breadth))
    ]


def _called(ground: Ground, article: str = "A") -> str:
    """Name the board for a message, as in "A shaped Numberlink of 14×14"."""
    return f"{article} {'shaped ' if ground.outside else ''}Numberlink of {ground.width}×{ground.height}"
