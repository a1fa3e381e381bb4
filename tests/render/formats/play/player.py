"""Bare sheets of puzzles, and a player who works their page with fingers and eyes alone."""

import re
import time
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from math import ceil, floor

from etchlink.base.chance import Chance
from etchlink.design.items import Puzzle
from etchlink.design.model import Design
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.numberlink.kind import KIND as NUMBERLINK
from etchlink.puzzles.queens.kind import KIND as QUEENS
from etchlink.puzzles.tracks.kind import KIND as TRACKS
from etchlink.sheets.faces import face_of
from etchlink.sheets.faces.face import PlayingField
from etchlink.sheets.game import game_data
from etchlink.sheets.items.setter import Placed
from render.formats.html import to_html
from render.ink.model import Box, Ink, Layer, Pen, Widths
from render.ink.strokes import ink_strokes

KINDS = {kind.name: kind for kind in (NUMBERLINK, QUEENS, TRACKS)}
CELL = 10
SMALL_PHONE = {"width": 375, "height": 553}
PRESS = """label => {
    [...document.querySelectorAll("button")].find(button => button.textContent === label).click();
    return said.textContent;
}"""
TRACES = """[...pencil.querySelectorAll(".trace")].map(path => path.getAttribute("d")).join("")"""
CELLS_UNDER = """shapes => shapes.map(shape => shape.getBBox())
    .map(box => [Math.round(box.y + box.height / 2) + 0, Math.round(box.x + box.width / 2) + 0])"""
COUNT_IN_SIGHT = """shapes => {
    const edge = stage.getBoundingClientRect();
    return shapes.map(shape => shape.getBoundingClientRect())
        .map(box => [box.x + box.width / 2, box.y + box.height / 2])
        .filter(([x, y]) => edge.left < x && x < edge.right && edge.top < y && y < edge.bottom).length;
}"""


@cache
def made(name, side, **options):
    kind = KINDS[name]
    return Entry(kind, *kind.generate({"size": (side, side), "difficulty": "medium", **options}, Chance("play", 1)))


def typed(name, text, **reading):
    (puzzle,) = KINDS[name].read(text, reading)
    return Entry(KINDS[name], puzzle, KINDS[name].solve(puzzle))


def box_of(entry, number=0):
    return Box(20, 20 + 140 * number, CELL * entry.puzzle.width, CELL * entry.puzzle.height)


def placed_on_sheet(entry, number=0):
    item, box = Puzzle(kind=entry.kind.name, entry=entry), box_of(entry, number)
    return item, Placed(item, box, box.inset(-CELL))


def sheet_of(*entries, title=""):
    clues, answers = [], []
    for number, entry in enumerate(entries):
        puzzle, face = entry.puzzle, face_of(entry.kind)
        field = PlayingField(*box_of(entry, number)[:2], CELL, puzzle.width, puzzle.height, 0.5)
        clues += face.clues(puzzle, field)
        answers += face.marks(puzzle, field, entry.kind.marks(puzzle, entry.outcome.answers[0]))

    def inked(shapes):
        strokes = ink_strokes(shapes, lambda job: 1, Widths.all(0.5), "raw")[1]
        side = max(140, box_of(entries[0]).right + 20)
        return Ink(side, side * len(entries), "#050a0c", (Layer(Pen("all", "#22ccdd", 0.5), strokes, 1),), title)

    placed = [placed_on_sheet(entry, number) for number, entry in enumerate(entries)]
    return replace(inked(clues), game=partial(game_data, placed, Design(), inked(answers)))


def page_file(folder, *entries, title="", name="play.html"):
    (folder / name).write_bytes(to_html(sheet_of(*entries, title=title)))
    return (folder / name).as_uri()


def links_along(*cells):
    """The links of a path that runs straight from each of these cells to the next."""
    links = set()
    for (row, column), last in pairwise(cells):
        while (row, column) != last:
            down, right = (last[0] > row) - (last[0] < row), (last[1] > column) - (last[1] < column)
            links.add(frozenset({(row, column), (row + down, column + right)}))
            row, column = row + down, column + right
    return links


def links_in(path_data):
    """The links that SVG paths in cells show: one wherever a path passes through the middle of a cell's side."""
    points = {(float(y), float(x)) for x, y in re.findall(r"[ML]([-\d.]+) ([-\d.]+)", path_data)}
    sides = [point for point in points if {point[0] % 1, point[1] % 1} == {0, 0.5}]
    return {frozenset({(floor(row), floor(column)), (ceil(row), ceil(column))}) for row, column in sides}


class Player:
    """It has fingers on a phone in Chromium, and otherwise a mouse."""

    def __init__(self, page, box, columns):
        self.page, self.box, self.cell = page, box, box[2] / columns
        has_fingers = page.context.browser.browser_type.name == "chromium" and page.evaluate("navigator.maxTouchPoints")
        self._screen = page.context.new_cdp_session(page) if has_fingers else None

    def pixels(self, cells):
        """Where the browser shows each cell of the printed poster. Halves are the sides between cells."""
        scale, left, top = self.page.evaluate("(m => [m.a, m.e, m.f])(poster.getScreenCTM())")
        points = [(self.box[0] + (x + 0.5) * self.cell, self.box[1] + (y + 0.5) * self.cell) for y, x in cells]
        return [{"x": left + scale * x, "y": top + scale * y} for x, y in points]

    def hold(self, *moments):
        """Press and move, without letting go. Each moment has a point for every finger."""
        for number, points in enumerate(moments):
            if self._screen:
                event = "touchMove" if number else "touchStart"
                self._screen.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})
            else:
                self.page.mouse.move(round(points[0]["x"]), round(points[0]["y"]))
                if not number:
                    self.page.mouse.down()

    def let_go(self):
        if self._screen:
            self._screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.up()

    def touch(self, *moments):
        self.hold(*moments)
        self.let_go()

    def drag(self, *cells):
        self.touch(*([point] for point in self.pixels(cells)))

    def flick(self, *cells):
        """A drag whose moments are stamped 10 ms apart, so that it is quick however slow the machine is."""
        points, start = self.pixels(cells), time.time()
        events = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        for number, event in enumerate(events):
            touch = {"type": event, "touchPoints": points[number : number + 1], "timestamp": start + number / 100}
            self._screen.send("Input.dispatchTouchEvent", touch)

    def tap(self, cell, times=1):
        point = self.pixels([cell])
        for _ in range(times):
            self.touch(point)

    def enter(self, answer):
        """Paths are dragged from turn to turn, as a quick finger would; stars are tapped."""
        for part in answer:
            if isinstance(part[0], int):
                self.tap(part, 2)
            else:
                steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(part)]
                turns = [cell for cell, (a, b) in zip(part[1:], pairwise(steps), strict=False) if a != b]
                self.drag(part[0], *turns, part[-1])

    def ask(self, button):
        return self.page.evaluate(PRESS, button)

    def reads(self):
        return self.page.evaluate("said.textContent")

    def has_won(self):
        return self.page.evaluate("heading.textContent === 'Solved' && document.body.matches('.lit')")

    def lines(self):
        """The links that are shown, each as its two cells."""
        return links_in(self.page.evaluate(f"() => {TRACES}"))

    def cells_in(self, selector):
        """The cells over which such shapes lie."""
        return {tuple(cell) for cell in self.page.eval_on_selector_all(selector, CELLS_UNDER)}

    def sees(self, selector):
        """How many such shapes have their middles on the stage."""
        return self.page.eval_on_selector_all(selector, COUNT_IN_SIGHT)
