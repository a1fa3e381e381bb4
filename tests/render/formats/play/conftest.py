import pytest

from tests.render.formats.play.player import Player, box_of, page_file


@pytest.fixture
def play(open_page, tmp_path):
    """``play(entry)`` gives a player with a page of that puzzle."""

    def started(entry, *others, phone=True, title="", name="play.html", **settings):
        page = open_page(page_file(tmp_path, entry, *others, title=title, name=name), phone, **settings)
        return Player(page, box_of(entry), entry.puzzle.width)

    return started
