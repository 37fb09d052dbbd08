"""One small web edition for all the tests that read it, and a reader's browser."""

import contextlib
import functools
import re
import tempfile
import threading
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import expect

from lsq_helpers.language import LANGUAGES
from tests.browser import lab
from tools import chapters
from tools.site import npm
from tools.site.build import build

(SCRIPT,) = chapters.scripts(prefixes=["07"])
CHAPTER = f"notebooks/{SCRIPT.stem}.html"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@dataclass
class Site:
    scratch: tempfile.TemporaryDirectory
    folder: Path
    warnings: str

    def file(self, path):
        return f"{self.folder.as_uri()}/{path}"

    def served(self):
        return served(self.folder)


@contextlib.contextmanager
def served(folder):
    """Yield the folder's address, which ends with a slash."""
    handler = functools.partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@functools.cache
def site():
    """One chapter and the manual, with the two pieces of each figure nearest to its opening."""
    scratch = tempfile.TemporaryDirectory()
    folder = Path(scratch.name)
    return Site(scratch, folder, build(folder, [SCRIPT], LANGUAGES, pieces=2))


def visit(page, address):
    """Open a page, and wait for its formulas and figures."""
    page.goto(address)
    page.locator("article[data-ready]").wait_for()
    return page


@contextlib.contextmanager
def reader(browser, **device):
    """A new page. The test fails if a script fails, or if the page asks another host."""
    with browser.new_context(**LAPTOP | device) as context:
        context.set_default_timeout(lab.PATIENCE)
        expect.set_options(timeout=30_000)  # a busy machine is slow, not wrong
        hosts, errors = set(), []
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        context.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
        context.on("weberror", lambda failure: errors.append(failure.error))
        yield context.new_page()
    assert not errors
    assert hosts <= {None, "127.0.0.1"}


@functools.cache
def axe():
    with tempfile.TemporaryDirectory() as folder:
        npm.fetch("axe-core@4", r"axe\.min\.js", Path(folder))
        return Path(folder, "axe.min.js").read_text("utf-8")


def violations(page, within="html"):
    """What the accessibility checker axe finds wrong with a part of the page."""
    page.add_script_tag(content=axe())
    found = page.evaluate(
        "async (part) => (await axe.run(part, { resultTypes: ['violations'] })).violations", within
    )
    return [(rule["id"], [node["html"][:200] for node in rule["nodes"][:3]]) for rule in found]
