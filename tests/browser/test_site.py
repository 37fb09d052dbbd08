"""The web edition, opened from a folder."""

import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.harness import run_chapter
from tools import chapters, site

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    site.build(folder)
    return folder


@pytest.fixture
def page(browser):
    """A phone's browser. The test fails if it asks another host, or loads more than 5 MB."""
    with browser.new_context(viewport=PHONE) as context:
        page, addresses, errors = context.new_page(), set(), []
        page.on("request", lambda request: addresses.add(urlparse(request.url)))
        page.on("pageerror", errors.append)
        page.route(re.compile("^https?:"), lambda route: route.abort())
        yield page
    assert not errors
    assert {address.scheme for address in addresses} <= {"file", "data"}
    files = {Path(url2pathname(address.path)) for address in addresses if address.scheme == "file"}
    assert sum(path.stat().st_size for path in files) <= 5e6


@pytest.mark.parametrize("script", chapters.scripts(), ids=lambda path: path.stem)
def test_a_chapter_has_its_formulas_and_working_sliders(built, page, script):
    page.goto((built / "notebooks" / f"{script.stem}.html").as_uri())
    page.evaluate("async () => { await MathJax.startup.promise }")
    assert page.locator("mjx-container").count() > 0
    assert page.locator("mjx-merror").count() == 0
    prose = page.locator("article :is(p, li, td):not(:has(code))").all_inner_texts()
    assert not [text for text in prose if "$" in text or "Run ▸ Run All Cells, so" in text]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    scenes = run_chapter(script.name[:2]).scenes
    assert page.locator("article input[type=range]").count() > 0
    for figure, scene in zip(page.locator(".lsq-figure").all(), scenes, strict=True):
        assert figure.get_by_text("Dragging needs a kernel").count() == bool(scene.handles)
        indices = [control.index for control in scene.selections.values()]
        for number, control in enumerate(scene.selections.values()):
            knob = figure.locator(".lsq-control :is(input, select)").nth(number)
            indices[number] = 0 if control.index else len(control.values) - 1
            knob.press("Home" if control.index else "End")
            expected = scene.frame(indices)
            expect(figure.locator(".lsq-readout")).to_have_text(expected["readout"], timeout=30_000)
            expect(figure.locator(".lsq-moving path")).to_have_count(expected["svg"].count("<path"))
    assert "not tried yet" not in "".join(page.locator(".cell_output").all_inner_texts())


def test_search_finds_a_chapter(built, page):
    page.goto(f"{(built / 'search.html').as_uri()}?q=thresholding")
    expect(page.locator("#search-results")).to_contain_text("Ridge against lasso", timeout=30_000)


def test_no_page_loads_from_another_host(built):
    for path in built.rglob("*.html"):
        loads = r'<(?:script|img|link|iframe)[^>]* (?:src|href)="(?:https?:)?//[^"]*'
        assert not re.findall(loads, path.read_text("utf-8")), path
