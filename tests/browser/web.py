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

from tools import chapters, translation
from tools.site.build import build

(SCRIPT,) = chapters.scripts(prefixes=["07"])
CHAPTER = f"notebooks/{SCRIPT.stem}.html"
CHINESE = [translation.stored(SCRIPT), chapters.ROOT / "README.zh.md"]
LANGUAGES = ["en", "zh"] if all(path.exists() for path in CHINESE) else ["en"]
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@dataclass
class Site:
    scratch: tempfile.TemporaryDirectory
    folder: Path
    warnings: str

    def file(self, path):
        return f"{self.folder.as_uri()}/{path}"

    @contextlib.contextmanager
    def served(self):
        """Yield the address of the site's top, which ends with a slash."""
        handler = functools.partial(QuietHandler, directory=self.folder)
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
        hosts, errors = set(), []
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        context.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
        context.on("weberror", lambda failure: errors.append(failure.error))
        yield context.new_page()
    assert not errors
    assert hosts <= {None, "127.0.0.1"}
