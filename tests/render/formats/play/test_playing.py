"""The page in a real browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import etchlink
from etchlink.puzzles.kinds import lessons_of
from etchlink.puzzles.teaching import rule_title
from tests.browser import in_both_browsers
from tests.render.formats.play.player import NUMBERLINK, SMALL_PHONE, Player, box_of, links_along, made, typed

ENTRIES = {
    "numberlink": lambda: made("numberlink", 6, chips=1),
    "queens": lambda: made("queens", 6),
    "star battle": lambda: made("queens", 9, stars=2, difficulty="easy"),
    "tracks": lambda: made("tracks", 6),
}
TWO_ROWS = "1 . 1\n2 . 2"

# Pressing real keys for so many steps would be slow, and the other tests press them.
FOLLOW_HINTS = """() => {
    const seen = [];
    while (!document.body.classList.contains("lit") && seen.length < 300) {
        document.getElementById("hint").click();
        const hint = { heading: heading.textContent, words: "", isCut: false };
        hint.marks = pointers.querySelectorAll(".hint").length;
        hint.sketch = pointers.querySelectorAll(".sketch").length;
        for (let isLast = false; !isLast; more.click()) {
            hint.words += words.textContent;
            hint.isCut ||= said.scrollHeight > said.clientHeight;
            isLast = more.hidden || more.textContent === "Again";
        }
        seen.push(hint);
        action.click();
    }
    return seen;
}"""


@in_both_browsers
@pytest.mark.parametrize("name", ENTRIES)
def test_each_kind_is_played_to_the_end_on_a_phone_by_finger_and_again_by_hints(play, name):
    entry = ENTRIES[name]()
    player, answer = play(entry), entry.outcome.answers[0]
    first, last = player.pixels([(0, 0), (0, entry.puzzle.width - 1)])
    assert (last["x"] - first["x"]) / (entry.puzzle.width - 1) > 38 and 0 < first["x"] < last["x"] < 390
    player.enter(answer[:-1])
    assert not player.has_won() and "No mistakes" in player.ask("Check")
    player.enter(answer[-1:])
    assert player.has_won() and player.page.locator("#pencil .answer path").count()

    player.ask("Clear")
    hints = player.page.evaluate(FOLLOW_HINTS)
    assert player.has_won()
    assert_hints_give_their_reasons(hints, entry)


def assert_hints_give_their_reasons(hints, entry):
    steps = iter(entry.kind.steps(entry.puzzle))
    for hint in hints:
        step = next(step for step in steps if step.explain() in hint["words"])
        assert hint["heading"] == f"Hint: {rule_title(step.rule)}"
        assert all(
            rule in hint["words"] for rule in (lessons_of(entry.kind)[step.rule], *entry.kind.facts(entry.puzzle))
        )
        assert hint["marks"] and hint["sketch"] == len(step.sketch())


def test_the_rules_and_an_expert_puzzles_hints_can_be_read_on_a_small_phone(play):
    entry = made("numberlink", 10, difficulty="expert")
    player = play(entry, viewport=SMALL_PHONE)
    assert " ".join(entry.printed_rules()) in player.reads()
    assert player.page.evaluate("said.scrollHeight <= said.clientHeight")
    player.page.get_by_role("button", name="How to play").tap()
    expect(player.page.get_by_role("dialog")).to_contain_text("Tap a clue to clear its path")
    player.page.get_by_role("button", name="Play", exact=True).tap()
    hints = player.page.evaluate(FOLLOW_HINTS)
    assert player.has_won() and not any(hint["isCut"] for hint in hints)
    assert any(hint["sketch"] for hint in hints) and max(len(hint["words"]) for hint in hints) > 800
    assert_hints_give_their_reasons(hints, entry)


def test_a_hint_tags_each_cell_that_its_words_name(play):
    player = play(made("numberlink", 7), phone=False)
    for _ in range(12):
        named = re.findall(r"[Rr]ow (\d+), column (\d+)", player.ask("Hint"))
        cells = {(int(row) - 1, int(column) - 1) for row, column in named}
        assert cells and cells == player.cells_in("#pointers .tag circle") <= player.cells_in("#pointers .named")
        player.ask("Mark it")


def test_a_wrong_mark_comes_before_any_hint_and_hints_start_from_the_players_position(play):
    entry = made("queens", 6)
    player, stars = play(entry), entry.outcome.answers[0]
    row, column = stars[0][0], (stars[0][1] + 1) % 6
    player.tap((row, column), 2)
    assert f"at row {row + 1}, column {column + 1} is wrong" in player.ask("Hint")
    shown, (wanted,) = player.page.locator("#pointers .halo.wrong").bounding_box(), player.pixels([(row, column)])
    assert shown["x"] < wanted["x"] < shown["x"] + shown["width"]
    assert shown["y"] < wanted["y"] < shown["y"] + shown["height"]
    player.tap(stars[1])
    assert "2 marks are wrong" in player.ask("Check")
    player.ask("Remove them")
    player.enter(stars[1:])
    player.page.get_by_role("button", name="Hint").tap()
    player.page.get_by_role("button", name="Mark it").tap()
    assert player.has_won()


@in_both_browsers
def test_undo_redo_and_progress_outlive_a_reload(play):
    player = play(typed("numberlink", TWO_ROWS))
    player.drag((0, 0), (0, 2), (1, 2))
    player.drag((1, 0), (1, 2), (1, 1))
    assert "No mistakes. You have 3 of" in player.ask("Check"), "overshooting and going back draw nothing"
    player.page.reload()
    assert "3 of" in player.ask("Check")
    player.ask("Undo")
    assert "2 of" in player.ask("Check")
    player.ask("Redo")
    player.drag((0, 0), (0, 1))
    assert "2 of" in player.ask("Check"), "a drag from a number starts its path afresh"
    player.tap((0, 1.5))
    assert "cross between row 1, column 2 and row 1, column 3 is wrong" in player.ask("Hint")


@in_both_browsers
def test_the_mouse_and_the_keyboard_play_too(play):
    player = play(typed("numberlink", TWO_ROWS), phone=False)
    start, end = player.pixels([(0, 0), (0, 2)])
    player.page.mouse.move(**start)
    player.page.mouse.down()
    player.page.mouse.move(**end)
    player.page.mouse.up()
    for key in ("ArrowDown", "Shift+ArrowRight", "Shift+ArrowUp", "Control+z", "ArrowDown", "Shift+ArrowRight"):
        assert not player.has_won()
        player.page.keyboard.press(key)
    assert player.has_won()


def test_space_plays_on_after_a_button_is_clicked(play):
    player = play(made("queens", 6), phone=False)
    for column in (1, 2, 3):
        player.tap((3, column))
    player.page.get_by_role("button", name="Undo").click()
    player.page.keyboard.press("Space")
    assert player.cells_in("#pencil .cross") == {(3, 1), (3, 2), (0, 0)}


def test_undo_can_be_tapped_straight_after_a_swipe(play):
    player = play(made("queens", 6))
    undo = player.page.get_by_role("button", name="Undo").bounding_box()
    player.flick(*((2, column / 2) for column in range(11)))
    player.touch([{"x": undo["x"] + 20, "y": undo["y"] + 20}])
    expect(player.page.get_by_role("button", name="Redo")).to_be_enabled(timeout=30_000)
    player.ask("Redo")
    assert len(player.cells_in("#pencil .cross")) == 6


def test_a_drag_from_a_cross_crosses_out_more_and_a_queen_is_not_a_star(play):
    player = play(made("queens", 6))
    player.tap((1, 0))
    player.tap((1, 2), 2)
    player.drag((1, 0), (1, 3))
    assert player.cells_in("#pencil .cross") == {(1, 0), (1, 1), (1, 3)}
    stars = play(ENTRIES["star battle"]())
    stars.tap((1, 2), 2)
    assert len({one.page.locator("#pencil .token path").get_attribute("d") for one in (player, stars)}) == 2


def test_a_large_puzzle_zooms_scrolls_under_a_drag_and_keeps_its_rulers_and_its_zoom(play):
    rows = (" ".join([str(row), *"." * 18, str(row)]) for row in range(1, 21))
    player = play(typed("numberlink", "\n".join(rows)), viewport=SMALL_PHONE)

    def cell_pixels():
        first, second = player.pixels([(0, 0), (0, 1)])
        return second["x"] - first["x"]

    assert "Pinch or scroll to zoom" in player.reads()
    player.ask("Zoom")
    assert cell_pixels() == pytest.approx(40)
    (start,) = player.pixels([(2, 0)])
    player.hold([start], [start | {"x": 374}])
    player.page.wait_for_function("""() => [...pencil.querySelectorAll(".trace")].some(
        path => path.getAttribute("d").includes("M18.5 2L18.6"))""")
    player.let_go()
    assert player.lines() == links_along((2, 0), (2, 19))
    assert 0 < player.pixels([(2, 18.5)])[0]["x"] < 375, "the finger drew nothing out of sight"

    player.tap((2, 15.5))
    player.tap((2, 15.5))
    player.ask("Check")
    assert player.pixels([(0, 0)])[0]["x"] < 0 and player.sees("#pointers .ruler") >= 14
    player.page.set_viewport_size({"width": 375, "height": 620})
    player.page.wait_for_function("() => Math.abs(poster.viewBox.baseVal.height * 4 - stage.clientHeight) < 1")
    assert cell_pixels() == pytest.approx(40)


def test_two_fingers_zoom_and_leave_no_mark(play):
    player = play(made("queens", 6))
    before = player.pixels([(2, 2), (2, 3)])
    player.touch(before[:1], before, player.pixels([(2, 1.5), (2, 3.5)]))
    assert "0 of" in player.ask("Check") and not player.page.locator("#pencil .cross").count()
    after = player.pixels([(2, 2), (2, 3)])
    assert after[1]["x"] - after[0]["x"] == pytest.approx(2 * (before[1]["x"] - before[0]["x"]), rel=0.05)


SNAKE = [(0, 0), (2, 0), (2, 1), (0, 1), (0, 2), (2, 2)]
ROUND_THE_EDGE = [(0, 0), (0, 2), (2, 2)]


@pytest.mark.parametrize(
    ("rule", "path", "wins"), [("cover", SNAKE, True), ("cover", ROUND_THE_EDGE, False), ("free", ROUND_THE_EDGE, True)]
)
def test_any_answer_counts_that_meets_the_puzzles_own_rule(play, rule, path, wins):
    player = play(typed("numberlink", "1 . .\n. . .\n. . 1", rule=rule))
    assert ("may have several answers" if rule == "free" else "a path uses both") in player.ask("Hint")
    player.drag(*path)
    assert player.has_won() == wins


def test_paths_that_touch_themselves_or_leave_cells_out_are_no_answer_and_the_page_says_why(play):
    player = play(typed("numberlink", TWO_ROWS, rule="no-touch"))
    player.enter([[(0, 0), (0, 2)], [(1, 0), (1, 2)]])
    assert player.has_won()
    touching = typed("numberlink", "1 . .\n. . .\n. . 1")
    player = play(replace(touching, puzzle=replace(touching.puzzle, rule="no-touch")))
    player.drag(*SNAKE)
    assert "Joined, but not solved" in player.reads() and "runs alongside itself" in player.reads()
    player = play(typed("numberlink", "1 1\n. .\n. ."))
    player.drag((0, 0), (0, 1))
    assert "No path runs through" in player.reads()
    assert player.cells_in("#pointers .halo.wrong") == {(1, 0), (1, 1), (2, 0), (2, 1)}
    player.drag((1, 0), (1, 1), (2, 1), (2, 0))
    assert "Joined, but not solved" in player.reads() and "not part of any path" in player.reads()


def test_a_message_shows_as_text_once_its_puzzle_of_several_is_solved(play):
    message, title = "Hi <b> & you", "</title><script>alert(1)</script>"
    first, second = made("queens", 6), NUMBERLINK.with_message(made("numberlink", 6), message)
    player = play(first, second, title=title)
    assert player.page.title() == player.page.locator("h1").text_content() == title
    player.enter(first.outcome.answers[0])
    assert second.message() not in player.ask("Next puzzle") and not player.has_won()
    player = Player(player.page, box_of(second, 1), 6)
    player.enter(second.outcome.answers[0])
    assert player.has_won() and player.page.locator("#message").text_content().lower() == message.lower()


def test_every_message_shows_once_all_are_solved(play):
    first, second = (NUMBERLINK.with_message(made("numberlink", side), text) for side, text in ((5, "One"), (6, "Two")))
    player = play(first, second)
    player.enter(first.outcome.answers[0])
    player.ask("Next puzzle")
    Player(player.page, box_of(second, 1), 6).enter(second.outcome.answers[0])
    assert player.page.locator("#message").text_content().split() == [first.message(), second.message()]


@in_both_browsers
def test_a_real_posters_page_is_in_register_with_its_grid(open_page, tmp_path):
    poster = etchlink.poster(size=5, seed=1, paper="a6")
    poster.save(tmp_path / "poster.html")
    (record,) = poster.puzzles
    player = Player(open_page((tmp_path / "poster.html").as_uri(), phone=True), record["grid_mm"], 5)
    player.enter(record["answer"])
    assert player.has_won() and player.page.locator("#pencil .answer path").count()
