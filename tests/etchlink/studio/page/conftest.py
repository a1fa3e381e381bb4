import pytest
import tomlkit

from tests.etchlink.studio.page.driving import rested
from tests.etchlink.studio.running import SMALL, running

# The small pictures would cost more than all the rest.
NO_PICTURES = "window.IntersectionObserver = class { observe() {} };"


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    (file := tmp_path_factory.mktemp("studio") / "small.toml").write_text(tomlkit.dumps(SMALL))
    with running(str(file)) as own:
        yield own


@pytest.fixture
def start(open_page, studio):
    """``start()`` gives the studio's page with a small poster. ``before`` is given the page before it loads."""

    def started(before=None, pictures=False, **settings):
        page = open_page(f"{studio.address}icon.svg", **settings)
        if not pictures:
            page.add_init_script(NO_PICTURES)
        if before:
            before(page)
        page.goto(studio.address)
        return rested(page)

    return started
