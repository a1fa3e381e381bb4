import re

import pytest

from etchlink.errors import InputError
from etchlink.puzzles.kinds import KIND_NAMES, kind_named, lessons_of
from etchlink.puzzles.teaching import teaching_of
from etchlink.sheets.book.hints import choose_hints
from etchlink.sheets.book.panels import fits
from etchlink.sheets.book.plan import Contents, check_book, plan_book
from etchlink.sheets.book.press import press_notes
from etchlink.sheets.book.teaching import SMALL_SIDE, example, lesson_panels
from tests.etchlink.sheets.book.shelf import A4, A5, BARE, LETTER, TRADE, blank, made, mixed, on, typed


def parts(pages):
    return list(dict.fromkeys(page.folio.part for page in pages))


@pytest.mark.parametrize("per_page", [1, 4])
def test_every_puzzle_stands_once_in_each_part_and_in_order(per_page):
    entries = mixed() * 3
    book = plan_book(on(A4), Contents(per_page=per_page), entries, 1)
    assert parts(book.pages) == ["cover", "how to play", "lessons", "puzzles", "hints", "answers"]
    assert [page.folio.number for page in book.pages] == list(range(1, len(book.pages) + 1))
    for name in ("puzzles", "hints", "answers"):
        pages = [page for page in book.pages if page.folio.part == name]
        numbered = [pair for page in pages for pair in enumerate(page.entries, page.folio.first)]
        # A puzzle's hints are on two pages.
        assert (list(dict(numbered).items()) if name == "hints" else numbered) == list(enumerate(entries, 1))
        assert name == "puzzles" or len(pages[0].entries) >= 4


def test_parts_can_be_left_out_and_answers_set_apart():
    book = plan_book(on(A4), Contents(**BARE, answers="separate"), mixed(), 1)
    assert (parts(book.pages), parts(book.answers)) == (["puzzles"], ["answers"])
    assert book.answers[0].folio.number == 1
    assert not any(page.folio.remark for page in book.pages)
    assert not plan_book(on(A4), Contents(**BARE, answers="none"), mixed(), 1).answers


@pytest.mark.parametrize(("pages", "inches"), [(150, 0.375), (151, 0.5), (301, 0.625)])
def test_the_gutter_grows_with_the_page_count(pages, inches):
    book = plan_book(on(A5), Contents(**BARE, answers="none"), [made("numberlink", 5)] * pages, 1)
    assert {page.folio.gutter for page in book.pages} == {round(inches * 25.4, 3)}


def test_pages_of_answers_count_towards_the_gutter():
    book = plan_book(on(A5), Contents(**BARE), [made("numberlink", 5)] * 149, 1)
    assert book.pages[0].folio.gutter == 12.7


@pytest.mark.parametrize("paper", [A4, A5, LETTER, TRADE])
@pytest.mark.parametrize(
    ("kind", "side", "per_page"), [("numberlink", 14, 4), ("tracks", 12, 6), ("numberlink", 30, 1)]
)
def test_a_refusal_says_exactly_what_would_fit(paper, kind, side, per_page):
    def check(side, per_page):
        check_book(on(paper), Contents(per_page=per_page, **BARE), [(kind_named(kind), (side, side))] * 6)

    with pytest.raises(InputError, match=f"Puzzle 1 is {side}×{side} and needs cells of 7 mm") as refusal:
        check(side, per_page)
    fewer, smaller = (re.search(way, str(refusal.value)) for way in (r"--per-page (\d)", r"up to (\d+)×"))
    assert fewer or smaller or "Choose a larger --paper" in str(refusal.value)
    assert not smaller or int(smaller[1]) >= 5, "no smaller puzzle can be made"
    if fewer:
        check(side, int(fewer[1]))
    if smaller:
        check(int(smaller[1]), per_page)
        with pytest.raises(InputError):
            check(int(smaller[1]) + 1, per_page)


def test_a_refusal_names_the_one_puzzle_that_is_too_big():
    sizes = [(kind_named("numberlink"), (side, side)) for side in (6, 6, 6, 20, 6)]
    with pytest.raises(InputError, match="Puzzle 4 is 20×20"):
        check_book(on(A4), Contents(per_page=2), sizes)


@pytest.mark.parametrize(
    ("paper", "title", "contents", "cause"),
    [
        (A4, "x" * 201, Contents(), "201 characters"),
        (A4, "数", Contents(), "U\\+6570"),
        (A5, None, Contents(gutter=90), "--gutter"),
        ((120, 105), None, Contents(), "--no-how-to"),
    ],
)
def test_what_cannot_be_drawn_is_refused_before_any_puzzle_is_made(paper, title, contents, cause):
    with pytest.raises(InputError, match=cause):
        check_book(on(paper, title=title), contents, [(kind_named("numberlink"), (5, 5))])


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_an_example_is_never_a_puzzle_of_the_book(kind):
    named = kind_named(kind)
    usual = example(named, None, SMALL_SIDE)
    lesson = plan_book(on(A4), Contents(cover=False), [usual], 1).pages[0].entries[0]
    assert named.fingerprint(lesson.puzzle) != named.fingerprint(usual.puzzle)


def test_a_rule_that_holds_for_only_some_puzzles_says_which():
    entries = [made("numberlink", 5), typed("numberlink", "1 1\n2 2", rule="free"), made("numberlink", 6)]
    rules = plan_book(on(A4), Contents(cover=False), entries, 1).pages[0].folio.rules
    assert "In No. 1 and 3: Use every cell." in rules
    assert "In No. 2: Cells may stay empty." in rules


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_every_deduction_has_a_lesson_and_an_example_that_fit_a_small_page(kind):
    examples = teaching_of(kind_named(kind)).examples
    page = blank(A5).with_folio([made(kind, 6)], rules=[one.name for one in examples])
    panels = lesson_panels(page)
    assert all(re.fullmatch(r"[A-Z][^.]+\.", panel.paragraphs[0]) for panel in panels)
    assert list(dict.fromkeys(one.rule for one in examples)) == list(lessons_of(kind_named(kind)))
    assert all(fits(page, [panel]) for panel in panels)


def test_a_count_of_regions_against_lines_is_taught_both_ways_round():
    queens = kind_named("queens")
    told = {one.name: one.worked(queens)[1][-1].explain() for one in teaching_of(queens).examples}
    for rule in ("one-in-one", "two-in-two", "many-in-many"):
        assert re.match(r"The regions? .* only in (row|column)", told[rule])
        assert re.match(r"(Row|Column).* only in the region", told[f"{rule}, reversed"])
    pages = plan_book(on(A4), Contents(), [made("queens", 7, level="medium")], 1).pages
    assert "two-in-two, reversed" in [name for page in pages for name in page.folio.rules]


def test_no_page_has_two_hints_for_one_puzzle_and_none_is_lost():
    entries = mixed() * 3
    pages = [page.folio for page in plan_book(on(A4), Contents(), entries, 1).pages if page.folio.part == "hints"]
    assert all(len(dict(folio.hints)) == len(folio.hints) for folio in pages)
    shown = sorted((folio.first + place, at) for folio in pages for place, at in folio.hints)
    assert shown == [
        (number, at) for number, one in enumerate(choose_hints(blank(A4), entries), 1) for at in one.panels
    ]
    assert len(shown) > len(entries)


def test_a_legend_speaks_only_of_what_the_book_shows():
    def legend(entry):
        pages = plan_book(on(A4), Contents(cover=False), [entry], 1).pages
        return {word for word in ("cross", "blocked", "Dotted") if word in " ".join(pages[1].folio.facts)}

    assert legend(made("numberlink", 5)) == {"Dotted"}
    assert legend(typed("numberlink", "A . .\n# # .\nA . .")) == {"blocked"}
    assert legend(made("numberlink", 7, level="hard")) == {"cross", "Dotted"}


def test_a_printers_chapters_go_by_level_open_on_the_right_and_mix_the_kinds():
    easy = [made("numberlink", 5)] * 6 + [made("queens", 6)] * 3
    entries = [made("tracks", 6, level="medium"), *easy]
    book = plan_book(on(TRADE), Contents(print_on_demand=True, hints=False), entries, 1)
    assert parts(book.pages)[:3] == ["title", "copyright", "contents"]
    assert len(book.pages) % 2 == 0
    chapters = [page.folio for page in book.pages if page.folio.part == "chapter"]
    assert [(folio.chapter, folio.number % 2) for folio in chapters] == [("Easy", 1), ("Medium", 1)]
    kinds = "".join(page.entries[0].kind.name[0] for page in book.pages if page.folio.part == "puzzles")
    assert kinds == "nqn" * 3 + "t"
    listed = dict(book.pages[2].folio.contents)
    assert [listed["Easy: No. 1–9"], listed["Medium: No. 10"]] == [folio.number for folio in chapters]
    assert book.pages[listed["Answers"] - 1].folio.part == "answers"


@pytest.mark.parametrize(("count", "told"), [(2, ["thin for a printer", "spine"]), (72, ["spine"]), (90, [])])
def test_a_book_too_thin_is_told_so(count, told):
    contents = Contents(print_on_demand=True, author="A", how_to=False, hints=False, answers="none")
    notes = plan_book(on(TRADE), contents, [made("numberlink", 5)] * count, 1).notes
    assert all(words in note for words, note in zip(told, notes, strict=True))


@pytest.mark.parametrize(
    ("design", "pages", "told"),
    [(on(TRADE), 830, "828"), (on((297, 420)), 24, "6x9in"), (on(A5, margin=6), 24, "6.35")],
)
def test_what_else_a_printer_may_refuse_is_told(design, pages, told):
    [note] = press_notes(design, pages, "white")
    assert told in note


@pytest.mark.parametrize(
    ("paper", "white", "cream"),
    [(TRADE, 828, 776), ((203.2, 254), 828, 776), ((209.55, 209.55), 800, 750), (A4, 780, 730), (LETTER, 590, 550)],
)
def test_the_most_pages_that_a_printer_binds_go_by_trim_and_stock(paper, white, cream):
    for stock, most in (("white", white), ("cream", cream)):
        assert not press_notes(on(paper), most, stock)
        [note] = press_notes(on(paper), most + 2, stock)
        assert f"at most {most}" in note
