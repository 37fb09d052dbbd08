import os

import pytest

from tests.browser import lab
from tests.browser.firefox import FIREFOX, Firefox


def require(program, name):
    if program is None:
        reason = f"no {name} on PATH, so nothing can be tried in it"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


@pytest.fixture(scope="module")
def firefox():
    require(FIREFOX, "firefox")
    with Firefox.launch() as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    require(lab.LIGHT_CHROMIUM, "chromium")
    with lab.chromium(lab.LIGHT_CHROMIUM) as running:
        yield running


@pytest.fixture(scope="package")
def server():
    with lab.jupyterlab() as running:
        yield running


@pytest.fixture(scope="package")
def shared_page(server, browser):
    with server.visit(browser) as page:
        yield page


@pytest.fixture
def lab_page(shared_page):
    """JupyterLab with nothing open. Loading it takes longer than most tests, so they share it."""
    yield shared_page
    shared_page.set_viewport_size(lab.WINDOW)
    shared_page.evaluate("jupyterapp.shell.expandLeft()")
    lab.Notebook(shared_page).command("filebrowser:go-to-path", path="/", dontShowBrowser=True)
