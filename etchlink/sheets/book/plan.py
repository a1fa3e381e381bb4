"""Which pages a book has, in which order, and what each holds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from etchlink.design.book import Contents
from etchlink.design.model import Design
from etchlink.errors import InputError, counted, listed
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.model import LEVELS
from etchlink.puzzles.teaching import teaching_of
from etchlink.sheets.book import hints
from etchlink.sheets.book.binding import Book, section_of
from etchlink.sheets.book.cover import blurb, draw_cover, spine_lettering, subtitle
from etchlink.sheets.book.fit import check_fit
from etchlink.sheets.book.front import draw_title
from etchlink.sheets.book.grids import extent_of, planned_extent
from etchlink.sheets.book.page import MOST_HINTED, BookPage, Folio, Part
from etchlink.sheets.book.panels import paginate, preface_of
from etchlink.sheets.book.pictures import legend
from etchlink.sheets.book.press import BLEED, gutter_for, press_notes, spine_width
from etchlink.sheets.book.teaching import LARGE_SIDE, SMALL_SIDE, example, how_to_page, lesson_panels
from etchlink.sheets.book.text import Numbered, level_of, span, statements
from etchlink.sheets.page import SMALLEST_CELL
from render.ink.model import Box

USUAL_PANELS = 4
"""Hints or answers to a page, for judging a book's thickness before its puzzles are made."""


def check_book(
    design: Design, contents: Contents, puzzles: Sequence[tuple[Kind[Any], tuple[int, int]]], must_teach: bool = True
) -> Contents:
    """Refuse, from the puzzles' kinds and sizes alone, a book whose puzzles, title or rules would not fit.

    Returns the contents, less how to play if that has no room and the book need not teach.
    """
    if design.unrouted and (contents.plain or contents.worksheet):
        flag = "--plain" if contents.plain else "--worksheet"
        raise InputError(f"An unrouted puzzle lies in a board, and {flag} draws none. Leave out one of them.")
    for kind, _ in puzzles:
        if design.unrouted and not kind.can_be_unrouted:
            raise InputError(f"A puzzle of {kind.title} cannot be unrouted. Leave out --unrouted.")
    examples = {kind: example(kind, like=None, side=SMALL_SIDE) for kind in dict(puzzles)}
    parts_at_the_back = [contents.hints, contents.answers == "back"].count(True)
    back_pages = parts_at_the_back * len(puzzles) / USUAL_PANELS
    page = _blank_page(design, contents, [*examples], math.ceil(len(puzzles) / contents.per_page + back_pages) + 2)
    page.check_room()
    extents = [planned_extent(page, page.face(kind), size, SMALLEST_CELL) for kind, size in puzzles]
    check_fit(page.with_folio(examples[kind] for kind, _ in puzzles), extents, contents.per_page)
    try:
        if contents.how_to:
            for worked in examples.values():
                how_to_page(page, [(1, worked)], worked)
    except InputError:
        if must_teach:
            raise
        contents = replace(contents, how_to=False)
    # Drawing these raises an error if the title does not fit.
    if contents.cover:
        draw_cover(page)
    if contents.print_on_demand:
        draw_title(page)
    return contents


def plan_book(design: Design, contents: Contents, entries: Sequence[Entry], seed: int) -> Book:
    """The book of these puzzles, which are unique."""
    design, kinds = replace(design, seed=seed), [entry.kind for entry in entries]
    page = _blank_page(design, contents, kinds, math.ceil(len(entries) / contents.per_page))
    chapters = _chapters(entries) if contents.print_on_demand else [entries]
    hinted = list(hints.choose_hints(page, chain(*chapters))) if contents.hints else []
    # A wider gutter makes narrower pages, and so may make more of them.
    while True:
        book = _Planner(page, contents, chapters, hinted).book()
        thicker = _blank_page(design, contents, kinds, len(book.pages))
        if thicker.folio.gutter <= page.folio.gutter:
            return book
        page = thicker


def hardness(entry: Entry) -> tuple[int, int, int]:
    """A key that sorts puzzles by level, size and score. One that the deductions do not finish comes last."""
    grade, cells = entry.outcome.grade, entry.puzzle.width * entry.puzzle.height
    return (LEVELS.index(grade.level), cells, grade.score) if grade else (len(LEVELS), cells, 0)


def _blank_page(design: Design, contents: Contents, kinds: Sequence[Kind[Any]], thickness: int) -> BookPage:
    """A page with only what all the pages share, in a book of ``thickness`` pages."""
    usual = f"{kinds[0].title if len({kind.name for kind in kinds}) == 1 else 'Circuit'} Puzzles"
    folio = Folio(
        part="blank",
        number=1,
        title=usual if design.title is None else design.title,
        gutter=gutter_for(thickness) if contents.gutter is None else contents.gutter,
        plain=contents.plain,
        worksheet=contents.worksheet,
        unrouted=design.unrouted,
        numbered=True,
        author=contents.author or "",
    )
    return BookPage(design, folio)


def _grouped(numbered: Iterable[tuple[int, Entry]], key: Callable[[Entry], str]) -> list[Numbered]:
    """The puzzles that share a key, in the order in which each key first appears."""
    groups: dict[str, list[tuple[int, Entry]]] = {}
    for number, entry in numbered:
        groups.setdefault(key(entry), []).append((number, entry))
    return list(groups.values())


def _chapters(entries: Sequence[Entry]) -> list[Sequence[Entry]]:
    """A chapter for each level. In it each kind keeps its order, and is spread evenly from first page to last."""
    chapters: list[Sequence[Entry]] = []
    for level in dict.fromkeys(map(level_of, sorted(entries, key=hardness))):
        kinds = _grouped(enumerate(one for one in entries if level_of(one) == level), lambda entry: entry.kind.name)
        # Each puzzle is paired with the share of the way through its kind at which it stands, and sorted by that.
        spread = [((place + 0.5) / len(kind), entry) for kind in kinds for place, (_, entry) in enumerate(kind)]
        chapters.append([entry for _, entry in sorted(spread, key=lambda pair: pair[0])])
    return chapters


class _Planner:
    """Adds one part after another to ``pages``, so that each page knows its number."""

    def __init__(
        self, blank: BookPage, contents: Contents, chapters: Sequence[Sequence[Entry]], hinted: Sequence[hints.Hinted]
    ) -> None:
        self.blank, self.contents, self.chapters, self.hinted = blank, contents, chapters, hinted
        self.entries = list(chain(*chapters))
        self.kinds = _grouped(enumerate(self.entries, 1), lambda entry: entry.kind.name)
        self.taken = {entry.kind.fingerprint(entry.puzzle) for entry in self.entries}
        self.pages: list[BookPage] = []

    def book(self) -> Book:
        """Plan all the pages, from the cover to the answers."""
        contents = self.contents
        if contents.print_on_demand:
            self._add("title", remark=subtitle(self.entries))
            self._add("copyright")
            self._add("contents")
        elif contents.cover:
            self._add("cover", self._cover_examples(), remark=subtitle(self.entries))
        if contents.how_to:
            for numbered in self.kinds:
                self._add_teaching(numbered)
        self._add_puzzles()
        if contents.hints:
            self._add_hints()
        if contents.answers == "back":
            self.pages += self._answers(len(self.pages) + 1)
        if contents.print_on_demand:
            self._end_on_the_left()
            # The table of contents is the third page, and can only now be filled in.
            self.pages[2] = self.pages[2].with_folio(contents=_listing(self.pages))
        apart = self._answers(first_page=1) if contents.answers == "separate" else []
        book = Book(contents, list(_with_references(self.pages)), apart)
        return self._for_press(book) if contents.print_on_demand else book

    def _add(self, part: Part, entries: Sequence[Entry] = (), **folio: Any) -> None:
        self.pages.append(self.blank.with_folio(entries, part=part, number=len(self.pages) + 1, **folio))

    def _end_on_the_left(self) -> None:
        """Add a blank page if need be, so that whatever comes next starts on a right-hand page."""
        if len(self.pages) % 2:
            self._add("blank")

    def _cover_examples(self) -> list[Entry]:
        """An example of each kind in the book, like the first puzzle of that kind."""
        side = SMALL_SIDE if len(self.kinds) > 1 else LARGE_SIDE
        return [example(first.kind, first, side, self.taken) for first in map(_first, self.kinds)]

    def _add_teaching(self, numbered: Numbered) -> None:
        """How to play one kind, with a page for each variant that needs its own example; and then its lessons."""
        kind = _first(numbered).kind
        for alike in _grouped(numbered, lambda entry: str(kind.example_options(entry.puzzle, SMALL_SIDE))):
            worked = example(kind, _first(alike), SMALL_SIDE, self.taken)
            self.pages.append(how_to_page(self.blank.with_folio(number=len(self.pages) + 1), alike, worked))
        used = {rule for number, _ in numbered if self.hinted for rule in self.hinted[number - 1].rules}
        if names := tuple(one.name for one in teaching_of(kind).examples if one.rule in used):
            panels = lesson_panels(self.blank.with_folio([worked], rules=names))
            signs = legend(panel.picture for panel in panels)
            facts: tuple[str, ...] = f"The hints go by these names. {signs}", _glossary(numbered)
            for on_page in paginate(self.blank, panels, preface_of(self.blank, facts)):
                self._add("lessons", [worked], rules=names[on_page], facts=facts)
                facts = ()

    def _add_puzzles(self) -> None:
        """Add the pages of puzzles, and in a printer's book a page to open each chapter."""
        first, per_page = 1, self.contents.per_page
        for number, entries in enumerate(self.chapters, 1):
            whole = self.blank.with_folio(entries, first=first, numbered=False)
            check_fit(whole, [extent_of(whole, entry, SMALLEST_CELL) for entry in entries], per_page)
            if self.contents.print_on_demand:
                self._end_on_the_left()
                kinds = listed(list(dict.fromkeys(entry.kind.title for entry in entries)))
                facts = f"Chapter {number}", f"No. {span(first, first + len(entries) - 1)}", kinds
                self._add("chapter", chapter=level_of(entries[0]).capitalize(), facts=facts)
            for start in range(0, len(entries), per_page):
                self._add("puzzles", entries[start : start + per_page], first=first + start)
            first += len(entries)

    def _add_hints(self) -> None:
        """Add each puzzle's first hint, and then each one's second. The first page also has a preface."""
        facts = [hints.PREFACE, legend(panel.picture for one in self.hinted for panel in one.panels.values())]
        for numbered in self.kinds:
            kind_facts = statements(numbered, lambda entry: entry.kind.facts(entry.puzzle))
            if not self.contents.how_to:
                kind_facts += (_glossary(numbered),)
            facts += [f"{_first(numbered).kind.title}: {fact}" for fact in kind_facts]
        for turn, name in enumerate(hints.ROUNDS):
            # Each hint of this round, as the place of its puzzle in the book and the index of its step.
            shown = [(place, [*one.panels][turn]) for place, one in enumerate(self.hinted) if turn < len(one.panels)]
            panels = [self.hinted[place].panels[index] for place, index in shown]
            for on_page in paginate(self.blank, panels, preface_of(self.blank, facts)):
                self._add_hint_page(name, shown[on_page], tuple(facts))
                facts = []

    def _add_hint_page(self, name: str, shown: Sequence[tuple[int, int]], facts: tuple[str, ...]) -> None:
        """Add a page of those hints, each given as the place of its puzzle in the book and the index of its step.

        A page holds every puzzle from its first to its last, so hints that lie too far apart go on to another.
        """
        start = min((place for place, _ in shown), default=0)
        near = tuple((place - start, index) for place, index in shown if place - start < MOST_HINTED)
        if near or facts:
            last = start + max((place for place, _ in near), default=0)
            self._add("hints", self.entries[start : last + 1], first=start + 1, hints=near, facts=facts, chapter=name)
        if len(near) < len(shown):
            self._add_hint_page(name, shown[len(near) :], facts=())

    def _answers(self, first_page: int) -> list[BookPage]:
        """The pages of answers, numbered from ``first_page``."""
        pages = paginate(self.blank, hints.answer_panels(self.blank.with_folio(self.entries)))
        return [
            self.blank.with_folio(self.entries[on_page], part="answers", number=number, first=on_page.start + 1)
            for number, on_page in enumerate(pages, first_page)
        ]

    def _for_press(self, book: Book) -> Book:
        """The book with its wrap, and with notes on what a printer may refuse."""
        contents, design, count = self.contents, self.blank.design, len(book.pages)
        notes = press_notes(design, count, contents.stock)
        if not contents.author:
            notes.append("The copyright page names no holder. Add --author")
        if not contents.cover:
            return replace(book, notes=notes)

        width, height = design.paper

        def has_lettered_spine(pages: int) -> bool:
            room = Box(0, 0, spine_width(pages, contents.stock), height)
            return spine_lettering(self.blank.with_folio(number=pages), room) is not None

        if not has_lettered_spine(count):
            if enough := next(filter(has_lettered_spine, range(count, 400, 2)), None):
                thin = f"With {counted(count, 'page')} the book is too thin for text on its spine"
                notes.append(f"{thin}. That takes {enough}")
            elif self.blank.folio.title.strip():
                notes.append("The title is too long for the spine, which is left without text")
        spine, facts = spine_width(count, contents.stock), blurb(self.blank.with_folio(self.entries), contents)
        # The number of a wrap is that of the pages inside it.
        wrap = self.blank.with_folio(
            self._cover_examples(), part="wrap", number=count, spine=spine, remark=subtitle(self.entries), facts=facts
        )
        wrap = wrap.with_design(paper=(2 * (width + BLEED) + spine, height + 2 * BLEED), margin=2 * BLEED)
        return replace(book, wrap=[wrap], notes=notes)


def _first(numbered: Numbered) -> Entry:
    _, entry = numbered[0]
    return entry


def _glossary(numbered: Numbered) -> str:
    """What the terms in the hints mean, for these puzzles of one kind."""
    return teaching_of(_first(numbered).kind).glossary([entry.puzzle for _, entry in numbered])


def _listing(pages: Sequence[BookPage]) -> tuple[tuple[str, int], ...]:
    """Each section's name and its first page."""
    firsts: dict[str, int] = {}
    for page in pages:
        if page.folio.part == "chapter":
            _, numbers, _ = page.folio.facts
            firsts[f"{page.folio.chapter}: {numbers}"] = page.folio.number
        elif page.folio.part in ("how to play", "lessons", "hints", "answers"):
            firsts.setdefault(section_of(page), page.folio.number)
    return tuple(firsts.items())


def _with_references(pages: Sequence[BookPage]) -> Iterator[BookPage]:
    """The pages, with a remark on each page of puzzles that says where their hints and answers are."""
    # For each section at the back, the page that each puzzle's number is on.
    sections: dict[str, dict[int, int]] = {}
    for page in pages:
        if page.folio.part in ("hints", "answers"):
            places = range(len(page.entries)) if page.folio.hints is None else dict(page.folio.hints)
            for place in places:
                sections.setdefault(section_of(page), {})[page.folio.first + place] = page.folio.number
    for page in pages:
        if page.folio.part == "puzzles":
            numbers = range(page.folio.first, page.folio.first + len(page.entries))
            found = {name: [held[number] for number in numbers if number in held] for name, held in sections.items()}
            page = page.with_folio(
                remark=" · ".join(f"{name} p. {span(where[0], where[-1])}" for name, where in found.items() if where)
            )
        yield page
