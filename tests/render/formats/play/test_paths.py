"""Paths are drawn as in Flow games."""

import random
from collections import Counter

import pytest

from etchlink.puzzles.tracks.puzzle import beside
from tests.browser import in_both_browsers
from tests.render.formats.play.player import SMALL_PHONE, TRACES, links_along, links_in, made, typed

OPEN = "1 . . . 1\n. . . . .\n2 . . . 2\n. . . . .\n3 . . . 3"

# Each case has some drags, as the cells where they turn, and the paths that are left. A drag of one cell is a tap.
CASES = {
    "from a number, afresh": ([[(0, 0), (0, 2)], [(0, 0), (0, 4)]], [[(0, 0), (0, 4)]]),
    "from a tip": ([[(0, 0), (0, 2)], [(0, 2), (1, 2)]], [[(0, 0), (0, 2), (1, 2)]]),
    "from one short of a tip": ([[(0, 0), (0, 2)], [(0, 1), (0, 3)]], [[(0, 0), (0, 3)]]),
    "back, and off": ([[(0, 0), (0, 3)], [(0, 3), (0, 1), (1, 1)]], [[(0, 0), (0, 1), (1, 1)]]),
    "back along a joined pair": ([[(0, 4), (0, 0)], [(0, 1), (0, 3), (1, 3)]], [[(0, 4), (0, 3), (1, 3)]]),
    "another route": ([[(0, 0), (0, 4)], [(0, 4), (1, 4), (1, 0), (0, 0)]], [[(0, 0), (1, 0), (1, 4), (0, 4)]]),
    "round into itself": ([[(0, 0), (0, 2), (1, 2), (1, 1), (0, 1)]], [[(0, 0), (0, 1)]]),
    "across a path": (
        [[(2, 0), (2, 3)], [(0, 0), (0, 2), (3, 2)]],
        [[(2, 0), (2, 1)], [(0, 0), (0, 2), (3, 2)]],
    ),
    "across a path, and back": (
        [[(2, 0), (2, 4)], [(0, 0), (0, 2), (3, 2), (1, 2)]],
        [[(2, 0), (2, 4)], [(0, 0), (0, 2), (1, 2)]],
    ),
    "onto another's tip": ([[(2, 0), (2, 2)], [(0, 0), (0, 2), (2, 2)]], [[(2, 0), (2, 1)], [(0, 0), (0, 2), (2, 2)]]),
    "into a wrong number": ([[(0, 0), (3, 0)]], [[(0, 0), (1, 0)]]),
    "from both ends": ([[(0, 4), (0, 3), (1, 3)], [(0, 0), (0, 3)]], [[(0, 0), (0, 4)]]),
    "a tap on a number": ([[(0, 0), (0, 4)], [(2, 0), (2, 1)], [(0, 4)]], [[(2, 0), (2, 1)]]),
    "a loose stretch": ([[(1, 1), (1, 3)], [(3, 1), (3, 3)], [(3, 3), (3, 2)]], [[(1, 1), (1, 3)], [(3, 1), (3, 2)]]),
    "into a loose stretch": ([[(1, 1), (1, 3)], [(0, 0), (0, 1), (1, 1)]], [[(0, 0), (0, 1), (1, 1), (1, 3)]]),
}

# Real input would take minutes for so many moves. It gives the lines that are shown after each.
DRAG = f"""drags => drags.flatMap(points => {{
    stage.setPointerCapture = () => {{}};
    const send = (name, {{ x, y }}) => {{
        stage.dispatchEvent(new PointerEvent(name, {{ clientX: x, clientY: y }}));
        return {TRACES};
    }};
    const shown = points.map((point, number) => send(number ? "pointermove" : "pointerdown", point));
    return [...shown, send("pointerup", points.at(-1))];
}})"""


@in_both_browsers
def test_drags_and_taps_do_what_players_of_flow_games_expect(play):
    player = play(typed("numberlink", OPEN, rule="free"))
    for name, (drags, paths) in CASES.items():
        for cells in drags:
            player.drag(*cells)
        assert player.lines() == set().union(*(links_along(*path) for path in paths)), name
        player.ask("Clear")


def test_track_is_laid_from_a_connector_and_lifted_by_a_tap(play):
    entry = made("tracks", 6)
    player, (route,) = play(entry), entry.outcome.answers[0]
    end = next(end for end in entry.puzzle.ends if end.cell == route[0])
    printed = player.lines()
    player.drag(beside(*end), *route[:-2])
    assert player.lines() == printed | links_along(*route[:-2])
    cell = next(cell for cell in route[1:] if not any(cell in link for link in printed))
    player.tap(cell)
    assert player.lines() == {link for link in printed | links_along(*route[:-2]) if cell not in link}
    assert not player.cells_in("#pencil .cross")


def random_drag(chance, side, ends):
    """It may start on an end, wander off the grid, or skip cells as a quick finger does."""
    row, column = chance.choice(ends) if chance.random() < 0.4 else (chance.randrange(side), chance.randrange(side))
    cells = [(row, column)]
    for _ in range(chance.randrange(16)):
        down, right = chance.choice([(0, 1), (1, 0), (0, -1), (-1, 0)] * 4 + [(2, 1), (-1, 3), (-2, -2)])
        row, column = min(max(row + down, -1), side), min(max(column + right, -1), side)
        cells.append((row, column))
    return cells


def far_end(links, cell):
    """Of the path that starts at ``cell``."""
    rest = set(links)
    while link := next((link for link in rest if cell in link), None):
        rest.remove(link)
        (cell,) = link - {cell}
    return cell


@pytest.mark.parametrize(("name", "options"), [("numberlink", {}), ("numberlink", {"chips": 1}), ("tracks", {})])
def test_random_drags_never_fork_and_the_right_paths_then_win(play, name, options):
    entry, chance = made(name, 6, **options), random.Random(25)
    player, answer = play(entry, phone=False, viewport=SMALL_PHONE), entry.outcome.answers[0]
    mates = {path[one]: path[other] for path in answer for one, other in ((0, -1), (-1, 0))}
    grid = [(row, column) for row in range(-1, 7) for column in range(-1, 7)]
    pixels, seen = dict(zip(grid, player.pixels(grid), strict=True)), set()

    def drag(drags):
        return player.page.evaluate(DRAG, [[pixels[cell] for cell in cells] for cells in drags])

    for _ in range(12):
        for shown in set(drag(random_drag(chance, 6, list(mates)) for _ in range(20))):
            links = {link for link in links_in(shown) if all(0 <= index < 6 for cell in link for index in cell)}
            lines = Counter(cell for link in links for cell in link)
            assert all(count <= (1 if cell in mates else 2) for cell, count in lines.items())
            assert all(far_end(links, end) not in mates.keys() - {end, mate} for end, mate in mates.items())
            seen.add(frozenset(links))
        drag(path[:: chance.choice((1, -1))] for path in chance.sample(answer, len(answer)))
        if name == "tracks" and not player.has_won():
            # Loose track may lie where the answer does not go.
            assert player.lines() >= links_along(*answer[0])
            player.ask("Check")
            player.page.keyboard.press("m")
        assert player.has_won()
        player.ask("Clear")
    assert len(seen) > 300
