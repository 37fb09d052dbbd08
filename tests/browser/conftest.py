import os

import pytest

from tests.browser import lab


@pytest.fixture(scope="module")
def browser():
    if lab.CHROMIUM is None:
        reason = "no chromium on PATH, so nothing can be tried in a browser"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with lab.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(browser):
    with lab.jupyterlab() as running:
        yield running
