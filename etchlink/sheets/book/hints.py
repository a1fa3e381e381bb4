"""Hints, which tell two steps of each puzzle with their reasons, and answers."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from etchlink.design.recipe import damaged
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.model import LEVELS, Step
from etchlink.puzzles.teaching import rule_title, teaching_of
from etchlink.sheets.book.grids import Extent, extent_of
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.panels import Panel, draw_panels, fits, paginate, preface_of
from etchlink.sheets.book.pictures import Picture, picture_after
from etchlink.sheets.book.text import level_of, puzzle_span
from etchlink.sheets.items.puzzle import answer_marks
from etchlink.sheets.plan import Plan

MOST_GIVEN = 1 / 3
"""A step that makes more than this share of the answer's marks is a hint only if no other will do."""
NEIGHBOURS = 8
"""How many of the hints before it a hint tries not to repeat. They are those of about four puzzles."""
WIDEST_IN_FULL = 8
"""A wider puzzle has its plain face in hints, if that can be read in smaller cells. That halves their pages.

One whose rules speak of something that only its usual face draws keeps that face.
"""
PREFACE = (
    "Each picture shows the puzzle as far as that step, so look only when you are stuck. "
    "The small figures number the rows and columns."
)
ROUNDS = ("Hints", "More hints")
"""A puzzle's second hint is on another page than its first, so that neither is seen by chance."""


@dataclass(frozen=True)
class Hinted:
    """What the hints of a book need of one puzzle."""

    panels: dict[int, Panel]
    """Its hints, by the index of their steps, in order."""
    rules: set[str]
    """The deductions that all its steps use."""


def choose_hints(page: BookPage, entries: Iterable[Entry]) -> Iterator[Hinted]:
    """The hints of each puzzle, chosen so that they do not repeat those of the puzzles before it."""
    recent: deque[Panel] = deque(maxlen=NEIGHBOURS)
    for number, entry in enumerate(entries, page.folio.first):
        steps = entry.kind.steps(entry.puzzle)
        yield Hinted(_best_hints(page, entry, number, steps, recent), {step.rule for step in steps})


def _best_hints(
    page: BookPage, entry: Entry, number: int, steps: Sequence[Step], recent: deque[Panel]
) -> dict[int, Panel]:
    """A puzzle's hints, by the index of their steps. Each is also added to ``recent``, the hints just before.

    One is the key step, where a solver is most likely to be stuck. The other is the best step that is not next to it.
    """
    panel = cache(partial(_hint_panel, entry, _hint_extent(page, entry), number, steps))

    def is_new(index: int) -> bool:
        """Whether no recent hint has the same words, and it fits on a page."""
        return all(panel(index).paragraphs != one.paragraphs for one in recent) and fits(page, [panel(index)])

    def is_fresh(index: int, among: int = NEIGHBOURS) -> bool:
        """Whether it is unlike each of the last so many hints, and does not give too much away."""
        is_modest = sum(mark.on for mark in steps[index].marks) <= MOST_GIVEN * len(answer_marks(entry))
        return is_modest and _gist(panel(index)) not in map(_gist, [*recent][-among:]) and is_new(index)

    def has_a_fresh_rule(index: int) -> bool:
        """Whether it is fresh, and none of the last four hints has its rule. In a harder puzzle no easy step counts."""
        is_worth_it = is_easy or steps[index].tier != "easy"
        is_recent = rule_title(steps[index].rule) in [rule for rule, _ in map(_gist, [*recent][-4:])]
        return is_worth_it and not is_recent and is_fresh(index)

    def best(indexes: Sequence[int], *tests: Callable[[int], bool]) -> int:
        """The first step that passes the first test; failing that the second, and so on; failing all, the first."""
        return next((index for test in tests for index in indexes if test(index)), indexes[0])

    tests = is_fresh, partial(is_fresh, among=3), is_new
    ranked = _ranked(entry, steps)
    if not ranked:
        return {0: panel(0)}
    # In a harder puzzle only one step gets the solver past the first real difficulty, so it may well be a familiar one.
    is_easy = steps[ranked[0]].tier == "easy"
    key = best(ranked, *tests) if is_easy else best(ranked, is_new)
    recent.append(panel(key))
    others = [index for index in ranked if abs(index - key) > 1 and index < 0.75 * len(steps)]
    if not others:
        return {key: panel(key)}
    # Harder steps come first, and then those before the key step, since the solver must get that far.
    others.sort(key=lambda index: (steps[index].tier == "easy", index > key))
    second = best(others, has_a_fresh_rule, *tests)
    recent.append(panel(second))
    return {index: panel(index) for index in sorted((key, second))}


def _ranked(entry: Entry, steps: Sequence[Step]) -> list[int]:
    """The indexes of the steps that are not obvious, the hardest tier first.

    Within a tier they keep their order, but among the easy ones the rarest rules of the first half go first.
    """
    uses = Counter(step.rule for step in steps)

    def rank(index: int) -> tuple[int, bool, int]:
        tier = LEVELS.index(steps[index].tier)
        return (-tier, False, 0) if tier else (0, index > len(steps) / 2, uses[steps[index].rule])

    teaching = teaching_of(entry.kind)
    return sorted((index for index, step in enumerate(steps) if not teaching.is_obvious(entry.puzzle, step)), key=rank)


def _gist(panel: Panel) -> tuple[str, int]:
    """The rule's name and the count of words, which stay the same when a move is made in another corner."""
    return panel.paragraphs[0].partition(":")[0], len(panel.paragraphs[0].split())


def _hint_extent(page: BookPage, entry: Entry) -> Extent:
    """The extent of a puzzle in its hints. A wide puzzle takes its plain face, if that allows smaller cells."""
    extents = [extent_of(page, entry)]
    if entry.puzzle.width > WIDEST_IN_FULL and not extents[0].face.remarks(entry.puzzle):
        extents.append(extent_of(page.with_folio(plain=True), entry))
    return min(extents, key=lambda extent: extent.least)


def _hint_panel(entry: Entry, extent: Extent, number: int, steps: Sequence[Step], index: int) -> Panel:
    """The step at ``index`` of the puzzle's ``steps``, with its reason."""
    if not steps:
        return Panel(f"No. {number}", "", ("No simple step starts this puzzle: it takes trial.",), picture=None)
    step, tiers = steps[index], [LEVELS.index(step.tier) for step in steps]
    is_key = max(tiers) > 0 and index == tiers.index(max(tiers))
    picture = picture_after(entry, extent, steps[: index + 1])
    note = "key step" if is_key else f"step {index + 1} of {len(steps)}"
    return Panel(f"No. {number}", note, (f"{rule_title(step.rule)}: {step.explain()}",), picture)


def draw_hints(page: BookPage) -> Plan:
    """The plan of a page of hints. They lose their pictures if they would not fit with them."""
    folio, preface = page.folio, preface_of(page, page.folio.facts)
    if folio.hints is None:
        # Release 0.1.0 named no steps, and had up to 100 hints on a page.
        panels = [replace(one.panels[max(one.panels)], picture=None) for one in choose_hints(page, page.entries)]
        panels = panels[paginate(page, panels, preface)[0]]
    else:
        panels = [_stored_hint(page, *hint) for hint in folio.hints]
    if not fits(page, panels, preface):
        panels = [replace(panel, picture=None) for panel in panels]
    return draw_panels(page, f"{folio.chapter or ROUNDS[0]} {puzzle_span(page)}", panels, preface)


def _stored_hint(page: BookPage, place: int, index: int) -> Panel:
    """The hint that a folio names by its puzzle's place on the page and the index of its step."""
    if place < len(page.entries):
        entry = page.entries[place]
        steps = entry.kind.steps(entry.puzzle)
        if index < max(len(steps), 1):
            return _hint_panel(entry, _hint_extent(page, entry), page.folio.first + place, steps, index)
    raise damaged("a hint is not a step of this page's puzzles")


def answer_panels(page: BookPage) -> list[Panel]:
    without_rulers = page.with_folio(numbered=False)
    return [
        Panel(f"No. {number}", level_of(entry), (), Picture(entry, extent_of(without_rulers, entry)))
        for number, entry in enumerate(page.entries, page.folio.first)
    ]


def draw_answers(page: BookPage) -> Plan:
    title = "Answers" if len(page.entries) > 1 else "Answer"
    return draw_panels(page, f"{title} {puzzle_span(page)}", answer_panels(page))
