import json
import re

import pytest
from click.testing import CliRunner
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTChar
from pypdf import PdfReader

import etchlink
from etchlink.cli import main
from etchlink.puzzles import packs

SMALL = ["--size", "5", "--difficulty", "easy", "--paper", "a5"]
BARE = ["--no-cover", "--no-how-to", "--no-hints"]
AMBIGUOUS = "1 . . .\n. . . .\n. . . .\n1 2 . 2\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["book", "--jobs", "1", *map(str, arguments)])
    assert result.exit_code == status, result.output
    return result


def titles(outline):
    return [titles(item) if isinstance(item, list) else item.title for item in outline]


def characters(item):
    return [item] if isinstance(item, LTChar) else [c for part in getattr(item, "_objs", ()) for c in characters(part)]


def test_a_pdf_is_ready_for_a_press_and_the_same_for_any_jobs(tmp_path):
    command = [*SMALL, "--count", 3, "--per-page", 2, "--seed", 4, "--title", "(Élan) & <co>", "--pen-width", 0.2]
    result = json.loads(run(*command, "-o", "one.pdf", "--json").stdout)
    run(*command, "--jobs", 2, "-o", "two.pdf")
    assert (tmp_path / "one.pdf").read_bytes() == (tmp_path / "two.pdf").read_bytes()

    pdf = PdfReader("one.pdf")
    assert (result["files"], result["seed"], result["pages"]) == (["one.pdf"], 4, len(pdf.pages))
    assert result["plot"]["minutes"] > 0
    assert [(one["number"], one["page"]) for one in result["puzzles"]] == [(1, 4), (2, 4), (3, 5)]
    made = etchlink.generate(size=5, difficulty="easy", count=3, seed=4, jobs=1)
    assert [one["text"] for one in result["puzzles"]] == [one["text"] for one in made]
    assert pdf.metadata.title == "(Élan) & <co>"
    assert titles(pdf.outline) == [
        *("Cover", "How to play Numberlink", "How to solve Numberlink"),
        *("Puzzles", ["No. 1–2", "No. 3"], "Hints", ["No. 1–3"], "More hints", ["No. 1–3"]),
        *("Answers", ["No. 1–3"]),
    ]
    assert pdf.get_destination_page_number(pdf.outline[4][1]) == 4
    for page in pdf.pages:
        assert not page.images
        assert all(
            "/FontFile2" in font.get_object()["/FontDescriptor"] for font in page["/Resources"]["/Font"].values()
        )
    drawn = list(extract_pages("one.pdf", page_numbers=[6]))[0]  # noqa: RUF015
    assert min(character.size for character in characters(drawn)) >= 6.98
    assert min(line.linewidth for line in drawn if hasattr(line, "linewidth")) >= 0.75
    assert "0.265" in result["notes"][0]


def test_a_teacher_gets_different_sheets_and_their_answers_apart(coarse_art):
    result = etchlink.book(
        "class.pdf", size=5, count=3, paper="a5", cover=False, how_to=False, hints=False, answers="separate", jobs=1
    )
    assert result["files"] == ["class.pdf", "class-answers.pdf"]
    assert len({puzzle["text"] for puzzle in result["puzzles"]}) == len(PdfReader("class.pdf").pages) == 3
    [answers] = PdfReader("class-answers.pdf").pages
    assert re.findall(r"No\. (\d)", answers.extract_text()) == ["1", "2", "3"]
    again = run("--from", "class.jsonl", "--index", 2, "--paper", "a5", *BARE, "--answers", "none", "-o", "class.pdf")
    assert "class-answers.pdf is from an earlier run" in again.stderr


def test_an_interrupted_run_keeps_its_puzzles_and_its_seed(tmp_path, monkeypatch, coarse_art):
    command = [*SMALL, *BARE, "--count", 4, "--per-page", 2, "--answers", "none"]
    draw, drawn = packs._draw, []

    def failing_once(kind, seed, place, *rest):
        # The book's examples come from other seeds.
        if seed == 7:
            drawn.append(place[0])
        if seed == 7 and drawn == [0, 1, 2]:
            raise KeyboardInterrupt
        return draw(kind, seed, place, *rest)

    monkeypatch.setattr(packs, "_draw", failing_once)
    monkeypatch.setattr(packs, "fresh_seed", iter([7, 8]).__next__)
    run(*command, "-o", "book.pdf", status=130)
    assert [path.name for path in tmp_path.iterdir()] == ["book.jsonl"]
    run(*command, "-o", "book.pdf")
    assert drawn == [0, 1, 2, 2, 3]
    run(*command, "--seed", 7, "-o", "whole.pdf")
    assert (tmp_path / "book.pdf").read_bytes() == (tmp_path / "whole.pdf").read_bytes()


def test_svg_pages_are_redrawn_from_recipes_that_hold_no_answer(tmp_path, coarse_art):
    run("--puzzle", "tracks", *SMALL, "--count", 1, "--seed", 1, "--dark-cover", "--answers", "separate", "-o", "pages")
    names = sorted(path.name for path in (tmp_path / "pages").iterdir())
    assert names == [
        "answers-0001.svg",
        "book.jsonl",
        *(f"page-000{number}.svg" for number in range(1, len(names) - 1)),
    ]
    for path in sorted((tmp_path / "pages").glob("*.svg")):
        etchlink.redraw(path).save("again.svg")
        assert (tmp_path / "again.svg").read_bytes() == path.read_bytes()
        assert '"answer"' not in path.read_text()
        assert ("background-color:#ffffff" in path.read_text()) == (path.name != "page-0001.svg")

    text = (tmp_path / "pages" / names[-1]).read_text()
    for good, bad in (
        ('"gutter":9.525', '"gutter":-1'),
        ('"part":"hints"', '"part":"index"'),
        ('"hints":[[0,', '"hints":[[7,'),
        ('"puzzle":[', '"p":['),
    ):
        (tmp_path / "edited.svg").write_text(text.replace(good, bad))
        with pytest.raises(etchlink.InputError, match="recipe is damaged"):
            etchlink.redraw("edited.svg").save("again.svg")


def test_pages_of_an_earlier_book_are_removed_only_on_request(tmp_path):
    (tmp_path / "pages").mkdir()
    old, other = tmp_path / "pages/page-0009.svg", tmp_path / "pages/notes.svg"
    old.write_text("old")
    other.write_text("mine")
    command = [*SMALL, *BARE, "--count", 1, "--seed", 1, "--answers", "none", "--strokes", "raw", "-o", "pages"]
    assert "--replace" in run(*command, status=2).stderr
    assert old.exists()
    run(*command, "--replace")
    assert (old.exists(), other.exists()) == (False, True)


def write_pack(path, *requests):
    records = [
        etchlink.generate(kind, size=size, difficulty=level, seed=1, jobs=1)[0] for kind, size, level in requests
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_a_mixed_pack_is_sorted_from_easy_to_hard(tmp_path, coarse_art):
    write_pack(tmp_path / "mine.jsonl", ("tracks", 6, "medium"), ("queens", 6, "easy"), ("numberlink", 5, "easy"))
    command = ["--from", "mine.jsonl", "--ramp", "--per-page", 4, *BARE, "--answers", "none", "--json"]
    result = json.loads(run(*command, "-o", "book.pdf").stdout)
    assert [puzzle["kind"] for puzzle in result["puzzles"]] == ["numberlink", "queens", "tracks"]
    assert not (tmp_path / "book.jsonl").exists()


def test_a_bad_record_is_named_by_its_line_and_a_loose_puzzle_by_its_index(tmp_path):
    pack = tmp_path / "mine.jsonl"
    write_pack(pack, ("numberlink", 5, "easy"))
    good = pack.read_text()
    pack.write_text(f"{good}\n{{oops\n{good}")
    assert "Line 3" in run("--from", pack, "-o", "book.pdf", status=2).stderr
    pack.write_text(good + json.dumps({"format": 1, "kind": "numberlink", "text": AMBIGUOUS, "rule": "free"}))
    assert "Puzzle 2 has more than one answer" in run("--from", pack, "-o", "book.pdf", status=1).stderr
    assert list(tmp_path.iterdir()) == [pack]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", 14, "--per-page", 6], "What would fit: --per-page 2, or puzzles of up to 10×10"),
        (["--size", 14, "--per-page", 6, "-o", "new/pages"], "7 mm"),
        (["--size", 5, "--paper", "a6", "--how-to"], "--no-how-to"),
        (["--size", 10, "--paper", "a6"], "puzzles of up to 7×7"),
        (["--difficulty", "expert", "--paper", "a6"], "larger --paper"),
        (["--unrouted", "--plain"], "--plain draws none"),
        (["--unrouted", "--puzzle", "queens"], "Queens cannot be unrouted"),
        (["--per-page", 3], "1, 2, 4 or 6"),
        (["--answers", "seperate"], "Did you mean separate?"),
        (["--gutter", "wide"], "gutter"),
        (["--count", 5001], "at most 5,000"),
        (["--no-cover", "--dark-cover"], "disagree"),
        (["--worksheet", "--print-on-demand"], "disagree"),
        (["--print-on-demand", "-o", "pages"], "ending in .pdf"),
        (["--print-on-demand", "--dark"], "--dark-cover"),
        (["--stock", "creme"], "Did you mean cream?"),
        (["--author", "数"], "U+6570"),
        (["--size", 22, "--rules", "Words.\\n" * 30], "shorter --rules"),
        (["--machine", "loom"], "loom"),
        (["-o", "book.png"], "cannot be a .png file"),
        (["-o", "-"], "Give -o a name"),
        (["-o", "missing/book.pdf"], "folder does not exist"),
        (["--from", "missing.txt"], "missing.txt"),
    ],
)
def test_bad_input_is_refused_before_any_puzzle_is_made(tmp_path, arguments, cause):
    result = run("-o", "book.pdf", *arguments, status=2)
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) <= 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "side", "teaches"),
    [
        (["--paper", "a6", "--count", 1], 7, False),
        (["--paper", "a6", "--count", 1, "--unrouted", "--no-hints"], 7, False),
        (["--paper", "a6", "--count", 1, "--puzzle", "tracks"], 5, False),
        (["--paper", "a5", "--count", 4, "--per-page", 4, "--ramp", "--no-hints"], 6, True),
    ],
)
def test_what_the_user_did_not_choose_gives_way_to_small_paper(arguments, side, teaches):
    result = json.loads(run(*arguments, "--seed", 1, "-o", "book.pdf", "--json").stdout)
    notes = " ".join(result["notes"])
    assert result["puzzles"][-1]["options"]["size"] == [side, side] and f"{side}×{side}" in notes
    assert ("How to play" in notes) != teaches


def test_the_advice_for_a_tiny_page_can_be_followed():
    command = ["--size", 5, "--paper", "a6", "--margin", 5, "--count", 6, "--seed", 1, "-o", "book.pdf"]
    advice = run(*command, "--per-page", 6, status=2).stderr
    run(*command, *" ".join(re.findall(r"--per-page \d|--no-[a-z-]+", advice)).split())


def test_svg_pages_stop_for_refills_and_are_timed_for_the_machine(tmp_path):
    result = run(*SMALL, "--worksheet", "--count", 1, "--refill", "2m", "--machine", "grbl", "--json", "-o", "pages")
    assert json.loads(result.stdout)["plot"]["machine"] == "grbl"
    assert (tmp_path / "pages/page-0001.svg").read_text().count('inkscape:groupmode="layer"') > 2


def test_a_book_never_overwrites_its_preset(tmp_path):
    (tmp_path / "mine.pdf").write_text("seed = 3")
    assert "would be overwritten" in run("mine.pdf", "-o", "mine.pdf", status=2).stderr


def test_a_title_survives_an_ascii_locale():
    undecoded = "Zoë".encode().decode("ascii", "surrogateescape")
    bare = ["--no-cover", "--no-how-to", "--no-hints", "--answers", "none"]
    run(*SMALL, *bare, "--count", 1, "--title", undecoded, "-o", "book.pdf")
    assert PdfReader("book.pdf").metadata.title == "Zoë"


def test_pair_colours_suit_lessons_that_have_more_pairs_than_the_books_puzzles(coarse_art):
    run("--seed", 1, "--count", 2, "--size", 7, "--paper", "a5", "--no-cover", "--pair-colours", "-o", "b.pdf")
    assert any("howtosolve" in "".join(page.extract_text().lower().split()) for page in PdfReader("b.pdf").pages)


def test_an_unrouted_book_has_the_posters_puzzle_and_its_pages_are_redrawn(tmp_path, coarse_art):
    command = ["--unrouted", "--size", 7, "--seed", 3, "--count", 2, "--per-page", 2, "--answers", "none", *BARE]
    result = json.loads(run(*command, "--strokes", "raw", "--json", "-o", "pages").stdout)
    assert result["puzzles"][0]["text"] == etchlink.poster(unrouted=True, size=7, seed=3).puzzles[0]["text"]
    etchlink.redraw("pages/page-0001.svg").save("again.svg")
    assert (tmp_path / "again.svg").read_bytes() == (tmp_path / "pages/page-0001.svg").read_bytes()
