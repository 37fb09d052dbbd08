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


@pytest.fixture(scope="module")
def browser():
    require(lab.CHROMIUM, "chromium")
    with lab.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server():
    with lab.jupyterlab() as running:
        yield running


@pytest.fixture(scope="module")
def lab_page(server, browser):
    """JupyterLab with nothing open, for the tests of a module to share."""
    with server.visit(browser) as page:
        yield page
