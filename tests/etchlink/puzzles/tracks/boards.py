"""Small boards with all their answers, found by listing every path. Nothing here uses the code under test."""

import random
from collections import defaultdict
from functools import cache

from etchlink.puzzles.tracks.puzzle import End, Tracks

STEP = {1: (0, 1), 2: (-1, 0), 4: (0, -1), 8: (1, 0)}


def step(cell, side):
    return cell[0] + STEP[side][0], cell[1] + STEP[side][1]


def counts(path, width, height):
    rows, columns = zip(*path, strict=True)
    return tuple(map(rows.count, range(height))), tuple(map(columns.count, range(width)))


def pieces(path, ends):
    run = [step(*ends[0]), *path, step(*ends[1])]
    return {
        cell: sum(side for side in STEP if step(cell, side) in (run[index], run[index + 2]))
        for index, cell in enumerate(path)
    }


def is_answer(puzzle, path):
    laid = pieces(path, puzzle.ends)
    return (
        (path[0], path[-1]) == (puzzle.ends[0].cell, puzzle.ends[1].cell)
        and len(set(path)) == len(path)
        and all(piece.bit_count() == 2 for piece in laid.values())
        and counts(path, puzzle.width, puzzle.height) == (puzzle.row_counts, puzzle.column_counts)
        and all(laid.get(cell) == piece for cell, piece in puzzle.givens)
    )


@cache
def paths_by_counts(width, height, start, goal):
    found = defaultdict(list)

    def extend(path):
        if path[-1] == goal:
            found[counts(path, width, height)].append(path)
            return
        for side in STEP:
            row, column = cell = step(path[-1], side)
            if 0 <= row < height and 0 <= column < width and cell not in path:
                extend((*path, cell))

    extend((start,))
    return found


def all_answers(puzzle):
    paths = paths_by_counts(puzzle.width, puzzle.height, puzzle.ends[0].cell, puzzle.ends[1].cell)
    return [path for path in paths.get((puzzle.row_counts, puzzle.column_counts), []) if is_answer(puzzle, path)]


FRAMES = [
    (5, 5, (End((1, 0), 4), End((4, 3), 8))),
    (5, 5, (End((0, 0), 2), End((0, 4), 2))),
    (6, 4, (End((2, 0), 4), End((1, 5), 1))),
    (4, 6, (End((0, 1), 2), End((5, 3), 8))),
    (4, 4, (End((1, 3), 1), End((2, 3), 1))),
    (2, 5, (End((0, 0), 4), End((4, 1), 1))),
    (3, 1, (End((0, 0), 4), End((0, 2), 8))),
    (3, 3, (End((0, 0), 4), End((0, 0), 2))),
]


@cache
def _paths(frame):
    width, height, ends = frame
    return [path for group in paths_by_counts(width, height, ends[0].cell, ends[1].cell).values() for path in group]


def small_board(seed):
    """A board that may have one answer, several or none."""
    rng = random.Random(seed)
    width, height, ends = frame = FRAMES[seed % len(FRAMES)]
    path, other = rng.choices(_paths(frame), k=2)
    rows, columns = counts(path, width, height)
    laid = pieces(path, ends)
    givens = {cell: laid[cell] for cell in rng.choices(path, k=rng.randrange(3))}
    spoil = rng.random()
    if spoil < 0.15:
        cell = rng.choice(other)
        givens[cell] = pieces(other, ends)[cell]
    elif spoil < 0.3:
        rows = tuple(rng.sample(rows, height))
    return Tracks(rows, columns, ends, tuple(sorted(givens.items())))
