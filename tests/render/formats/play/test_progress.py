"""What the browser keeps of a game."""

import json

from playwright.sync_api import expect

from tests.browser import in_both_browsers
from tests.render.formats.play.player import Player, links_along, typed

THREE_ROWS = "1 . 1\n2 . 2\n3 . 3"

KEY_OF_0_2_0 = "etchlink 7611c0052eeb50c6"
"""Of the puzzle ``1 . 1``, ``2 . 2``."""
PROGRESS_OF_0_2_0 = {"marks": [[1, True], [3, True], [8, True]], "past": [[[1, None], [3, None]], [[8, None]]]}
"""The first pair is joined, and then forked downwards, as those pages allowed."""


def waits_for(player, button, words):
    """News from another tab takes a moment to come."""
    player.page.wait_for_function(
        "([button, words]) => (document.getElementById(button).click(), said.textContent.includes(words))",
        arg=[button, words],
        polling=50,
    )


@in_both_browsers
def test_two_tabs_follow_each_other_and_share_their_undo(play, open_page):
    first = play(typed("numberlink", THREE_ROWS))
    first.drag((0, 0), (0, 1))
    second = Player(open_page(first.page.url, beside=first.page), first.box, 3)
    waits_for(second, "check", "1 of")
    second.drag((1, 0), (1, 2))
    first.page.bring_to_front()
    expect(first.page.locator("#pencil .trace[d*='1.5 1']")).to_have_count(1)
    first.tap((1.5, 1))
    assert first.lines() == links_along((0, 0), (0, 1)) | links_along((1, 0), (1, 2))

    first.ask("Clear")
    second.page.bring_to_front()
    waits_for(second, "check", "0 of")
    second.ask("Undo")
    assert "3 of" in second.ask("Check") and second.page.locator("#pencil .cross").count() == 1
    second.page.reload()
    second.ask("Undo")
    second.ask("Undo")
    assert second.lines() == links_along((0, 0), (0, 1))


def test_a_tab_that_missed_the_news_does_not_write_over_it(play):
    player = play(typed("numberlink", THREE_ROWS))
    player.drag((0, 0), (0, 2))
    newer = player.page.evaluate("({ ...localStorage })")
    player.ask("Clear")
    # A tab is not told of what is written in its own name.
    player.page.evaluate("newer => Object.assign(localStorage, newer)", newer)
    player.drag((1, 0), (1, 2))
    assert player.lines() == links_along((0, 0), (0, 2)) | links_along((1, 0), (1, 2))


def test_progress_belongs_to_one_poster_whatever_its_file_is_called(play):
    entry = typed("numberlink", THREE_ROWS)
    hers = play(entry, title="For her")
    hers.drag((0, 0), (0, 2))
    his = play(entry, title="For him", beside=hers.page, name="his.html")
    assert not his.lines()
    his.drag((2, 0), (2, 1))
    his.ask("Clear")
    assert play(entry, title="For her", beside=hers.page, name="copy.html").lines() == links_along((0, 0), (0, 2))


def test_progress_that_0_2_0_kept_opens_and_is_left_as_it_is(play):
    player, kept = play(typed("numberlink", "1 . 1\n2 . 2")), json.dumps(PROGRESS_OF_0_2_0)
    player.page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [KEY_OF_0_2_0, kept])
    player.page.reload()
    assert player.lines() == links_along((0, 0), (0, 2)) | links_along((0, 1), (1, 1))
    player.ask("Undo")
    assert player.lines() == links_along((0, 0), (0, 2))
    player.ask("Redo")
    player.drag((1, 0), (1, 2))
    player.drag((0, 0), (0, 2))
    assert player.has_won()
    assert player.page.evaluate("key => localStorage.getItem(key)", KEY_OF_0_2_0) == kept


def test_damaged_progress_starts_afresh(play):
    player = play(typed("numberlink", THREE_ROWS))
    player.drag((0, 0), (0, 2))
    for damaged in ("{", "null", '{"marks": 3}', '{"marks": [[1, true]], "past": [7]}'):
        player.page.evaluate("damaged => localStorage.setItem(localStorage.key(0), damaged)", damaged)
        player.page.reload()
        assert not player.lines()
        player.drag((1, 0), (1, 2))
        assert player.lines() == links_along((1, 0), (1, 2))
