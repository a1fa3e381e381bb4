"""The pages that teach a kind: how to play it, with a worked example, and a lesson for each deduction."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import count, product
from typing import Any

from etchlink.design.recipe import damaged
from etchlink.errors import InputError
from etchlink.puzzles.entry import Entry
from etchlink.puzzles.kind import Kind
from etchlink.puzzles.kinds import lessons_of
from etchlink.puzzles.model import Outcome, Step
from etchlink.puzzles.packs import make_entry
from etchlink.puzzles.teaching import rule_title, teaching_of
from etchlink.sheets.book.art import under_band
from etchlink.sheets.book.grids import extent_of
from etchlink.sheets.book.page import BookPage
from etchlink.sheets.book.panels import Panel, Preface, draw_panels, fits, preface_of
from etchlink.sheets.book.pictures import Picture, legend, picture_after
from etchlink.sheets.book.text import Numbered, prose, statements
from etchlink.sheets.items.puzzle import answer_marks
from etchlink.sheets.plan import Plan

SMALL_SIDE, LARGE_SIDE = 5, 7
"""The sides of the example puzzles, in cells."""
LONGEST = 170
"""The most characters in a step that a beginner is asked to follow."""


def example(kind: Kind[Any], like: Entry | None, side: int, taken: Container[str] = ()) -> Entry:
    """An easy puzzle of about that side, in the same variant as ``like``.

    Its fingerprint is none of those ``taken`` by the book's own puzzles, so that it gives no answer away.
    """
    puzzle = like.puzzle if like else None
    # The side grows in the end, since a book may hold every puzzle of a small size.
    made = (make_entry(kind, kind.example_options(puzzle, side + seed // 20), seed) for seed in count())
    return next(entry for entry in made if kind.fingerprint(entry.puzzle) not in taken)


def how_to_title(page: BookPage) -> str:
    kind, puzzle = page.entries[0].kind, page.entries[0].puzzle
    return ", ".join(filter(None, (f"How to play {kind.title}", kind.variant(puzzle))))


def how_to_page(page: BookPage, numbered: Numbered, worked: Entry) -> BookPage:
    """The page that says how to play these puzzles. Raises ``InputError`` if the paper is too small for it."""
    kind, face = worked.kind, page.face(worked.kind)

    def rules_of(entry: Entry) -> tuple[str, ...]:
        instructions = map(face.reworded, kind.instructions(entry.puzzle))
        return *instructions, *face.remarks(entry.puzzle), kind.how_to_read(entry.puzzle)

    facts = statements(numbered, lambda one: (*kind.facts(one.puzzle), one.promise()))
    unstated = [fact for fact in kind.facts(worked.puzzle) if not any(stated.endswith(fact) for stated in facts)]
    facts += tuple(f"In the example: {fact}" for fact in unstated)
    page = page.with_folio([worked], part="how to play", rules=statements(numbered, rules_of), facts=facts)
    _how_to(page)  # This raises the error if it does not fit.
    return page


def draw_how_to(page: BookPage) -> Plan:
    return draw_panels(page, how_to_title(page), *_how_to(page))


def _how_to(page: BookPage) -> tuple[list[Panel], Preface]:
    """The example's panels and the rules above them. To fit, the text shrinks, then panels go, and last the rulers."""
    # Larger text is worth it only if the pictures' cells can grow too, to so many times their least.
    sizes = (1.2 * page.text, 1.4), (page.text, 1.2), (page.least, 1.0)
    for numbered, panel_count in product((page.folio.numbered, False), (6, 4, 3, 2)):
        panels = _worked_example(page.with_folio(numbered=numbered), panel_count)
        for size, growth in sizes:
            if fits(page, panels, preface := _rules(page, size), growth):
                return panels, preface
    raise InputError(f"How to play does not fit on {page.paper_name}. Choose a larger --paper, or add --no-how-to.")


def _rules(page: BookPage, size: float) -> Preface:
    """The headed sections above the worked example, in text of that size."""
    users_rules, variant = page.design.rules, page.entries[0].kind.variant(page.entries[0].puzzle)
    rules = page.folio.rules if users_rules is None else list(filter(None, users_rules.splitlines()))
    sections = {"The rules": rules} if rules else {}
    sections["What you can rely on"] = page.folio.facts
    sections[f"An example with {variant}" if variant else "A worked example"] = ()
    return [(name, prose(text, size, under_band(page).width, has_bullets=True)) for name, text in sections.items()]


def _worked_example(page: BookPage, panel_count: int) -> list[Panel]:
    """The puzzle, some of its steps and the answer. With only two panels, the bare puzzle is left out."""
    entry = page.entries[0]
    extent, steps = extent_of(page, entry), entry.kind.steps(entry.puzzle)
    shown = {
        index: picture_after(entry, extent, steps[: index + 1])
        for index in _steps_to_show(steps, max(panel_count - 2, 1))
    }
    signs = legend(shown.values())
    if not extent.ruler:
        signs = f"Rows count from the top and columns from the left. {signs}"
    panels = [
        Panel("The puzzle", "", (signs,), Picture(entry, extent, marks=())),
        *(Panel(f"Step {index + 1}", f"of {len(steps)}", (steps[index].explain(),), shown[index]) for index in shown),
        Panel("The answer", "", ("More steps like these finish it.",), Picture(entry, extent, answer_marks(entry))),
    ]
    return panels[-panel_count:]


def _steps_to_show(steps: Sequence[Step], wanted: int) -> list[int]:
    """The indexes of up to ``wanted`` steps: the first brief use of each rule, and then steps far from those."""
    before_last = range(len(steps) - 1)
    brief = [index for index in before_last if index == 0 or len(steps[index].explain()) <= LONGEST]
    usable = brief if len(brief) >= wanted else before_last
    first_uses: dict[str, int] = {}
    for index in usable:
        first_uses.setdefault(steps[index].rule, index)
    chosen = list(first_uses.values())[:wanted]
    while len(chosen) < min(wanted, len(usable)):
        chosen.append(max(usable, key=lambda index: min(abs(index - other) for other in (*chosen, len(steps)))))
    return sorted(chosen)


def lessons_title(page: BookPage) -> str:
    return f"How to solve {page.entries[0].kind.title}"


def lesson_panels(page: BookPage) -> list[Panel]:
    """Each deduction that the page names, on a small puzzle of its own."""
    kind, panels = page.entries[0].kind, []
    examples = {one.name: one for one in teaching_of(kind).examples}
    for name in page.folio.rules:
        if name not in examples:
            raise damaged(f"{kind.title} has no deduction named {name}")
        puzzle, steps = examples[name].worked(kind)
        entry = Entry(kind, puzzle, Outcome("undecided"))
        words = examples[name].reverse or lessons_of(kind)[name], f"Here: {steps[-1].explain()}"
        panels.append(Panel(rule_title(name), "", words, picture_after(entry, extent_of(page, entry), steps)))
    return panels


def draw_lessons(page: BookPage) -> Plan:
    # Only the pairs of the page's own puzzles have pens.
    page = page.with_design(pair_colours=False)
    return draw_panels(page, lessons_title(page), lesson_panels(page), preface_of(page, page.folio.facts))
