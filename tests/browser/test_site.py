"""The web edition as a reader meets it: opened from a folder, unless a test serves it."""

import re
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser import web
from tests.browser.figure import Figure
from tools import chapters

PAGES = ["index.html", web.CHAPTER, "docs/glossary.html", "run.html", "search.html?q=ridge"]


@pytest.fixture(scope="module")
def site(browser):
    return web.site()


@pytest.fixture
def page(browser):
    with web.reader(browser) as page:
        yield page


@pytest.fixture(scope="module")
def phone(browser, site):
    with site.served() as top, web.reader(browser, **web.PHONE) as page:
        yield web.visit(page, top + web.CHAPTER)


def brightness(element, colour):
    """From 0 for black to 1 for white."""
    written = element.evaluate("(element, name) => getComputedStyle(element)[name]", colour)
    return sum(map(int, re.findall(r"\d+", written)[:3])) / (3 * 255)


def left_out(page, target):
    """Whether a link leads to a part that the tests' small site does not have."""
    return page.name == "run.html" and target.endswith(".ipynb")


def test_sphinx_has_no_warning(site):
    assert site.warnings == ""


def test_every_link_leads_somewhere_and_no_page_loads_from_another_host(site):
    pages = {
        path: BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in site.folder.rglob("*.html")
    }
    ids = {path: {"", *(tag["id"] for tag in page(id=True))} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in [*page(href=True), *page(src=True)]:
            address = urlparse(tag.get("href", tag.get("src")))
            if address.scheme or address.netloc:
                assert tag.name == "a", (path, tag)
            elif not left_out(path, address.path):
                target = (path.parent / unquote(address.path)).resolve() if address.path else path
                assert target.is_file(), (path, tag)
                assert unquote(address.fragment) in ids.get(target, {""}), (path, tag)


def test_a_chapter_is_light_and_whole(site, page):
    requests = []
    page.on("request", lambda request: requests.append(urlparse(request.url)))
    web.visit(page, site.file(web.CHAPTER))
    files = {Path(url2pathname(url.path)) for url in requests if url.scheme == "file"}
    assert sum(path.stat().st_size for path in files) < 2e6
    assert not [path for path in files if "piece" in path.name or "zh" in path.parts[-3:]]

    assert page.locator(".math").count() == page.locator(".math > mjx-container").count() > 100
    assert page.locator("summary mjx-container").count() > 0
    assert page.locator("mjx-merror").count() == 0
    assert "Run All" not in page.locator("article").text_content()
    stored = chapters.read(web.SCRIPT.with_suffix(".ipynb"))
    outputs = [output for cell in stored.cells for output in cell.get("outputs", [])]
    described = [
        o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {})
    ]
    assert [image.get_attribute("alt") for image in page.locator("article img").all()] == described


def test_a_sentence_that_needs_a_kernel_links_to_how_to_get_one(site, phone):
    sentences = phone.locator(".needs-kernel")
    assert sentences.count() == sentences.locator("a.lsq-kernel").count() > 0
    with phone.expect_download() as started:
        phone.get_by_role("link", name="Download the notebook").tap()
    assert started.value.path().read_bytes() == web.SCRIPT.with_suffix(".ipynb").read_bytes()


def test_the_whole_course_can_be_downloaded_without_the_homework(site, page):
    web.visit(page, site.file("run.html"))
    name = page.locator("a[download][href$='.whl']").text_content()
    expect(page.locator("article pre")).to_contain_text(f"pip install {name}\nlsq-course")
    with zipfile.ZipFile(site.folder / "downloads" / name) as wheel:
        inside = wheel.namelist()
    assert {f"lsq_helpers/notebooks/{s.stem}.ipynb" for s in chapters.scripts()} <= set(inside)
    files = [*inside, *(p.relative_to(site.folder).as_posix() for p in site.folder.rglob("*"))]
    sets = [path.stem for path in chapters.NOTEBOOKS.glob("homework/*.py")]
    assert not [file for file in files for stem in sets if stem in file]


def test_the_front_page_has_a_figure_and_the_routes(site, page):
    web.visit(page, site.file("index.html"))
    figure = Figure(page.locator(".lsq-figure"))
    before = figure.readout()
    figure.sliders.first.press("ArrowRight")
    assert figure.readout() != before
    core, *others = page.locator(".lsq-routes > div").all()
    assert [title[0] for title in core.get_by_role("link").all_inner_texts()] == list("1235678")
    start = web.SCRIPT.with_name("00_start_here.py").read_text("utf-8").replace(" and ", ", ")
    for route in others:
        numbers = [title.split(".")[0] for title in route.get_by_role("link").all_inner_texts()]
        assert f"take {', '.join(numbers)}." in start


def test_dark_colours_leave_a_figure_on_its_axes_and_do_not_reach_paper(site, page):
    page.emulate_media(color_scheme="dark")
    web.visit(page, site.file(web.CHAPTER))
    body, figure = page.locator("body"), page.locator(".lsq-figure").first
    assert brightness(body, "backgroundColor") < 0.2 < 0.8 < brightness(body, "color")
    fixed = figure.locator(".lsq-fixed")
    assert fixed.bounding_box() == figure.locator(".lsq-moving").bounding_box()
    assert fixed.evaluate("(image) => getComputedStyle(image).padding") == "0px"

    solutions = page.locator("details:has(> summary:text-is('Solution'))")
    solutions.first.locator("summary").click()
    assert page.pdf(page_ranges="1").startswith(b"%PDF")  # fires the events of printing
    page.emulate_media(media="print")
    assert brightness(body, "color") < 0.2 < 0.99 < brightness(body, "backgroundColor")
    folds = solutions.evaluate_all("(folds) => folds.map((fold) => fold.open)")
    assert folds == [True] + [False] * (len(folds) - 1)
    expect(figure).to_be_visible()
    expect(page.locator(".lsq-bar")).to_be_hidden()


def test_a_choice_of_colours_lasts(site, page):
    with site.served() as top:
        web.visit(page, f"{top}run.html").get_by_role("button", name="Dark colours").click()
        web.visit(page, f"{top}CHANGELOG.html")
    assert brightness(page.locator("body"), "backgroundColor") < 0.2
    page.emulate_media(media="print")
    assert brightness(page.locator("body"), "backgroundColor") == 1


def test_the_keyboard_reaches_the_text_the_options_and_the_sliders(site, page):
    web.visit(page, site.file(web.CHAPTER))
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("article :focus")).to_have_count(1)
    for _ in range(20):
        if not page.locator("summary:focus").count():
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    chosen = page.locator("details.option[open]")
    mark = "✓" if "lsq-right" in chosen.get_attribute("class") else "✗"
    expect(chosen.locator("summary + p")).to_contain_text(mark)
    for _ in range(20):
        if not page.locator("input:focus").count():
            page.keyboard.press("Tab")
    figure = Figure(page.locator(".lsq-figure").first)
    (first, *others), _ = figure.settled()
    page.keyboard.press("ArrowLeft")
    assert figure.settled()[0] == [first - 1, *others]


def test_nothing_is_cut_off_on_a_phone(phone):
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    expect(phone.locator(".lsq-figure:not(.lsq-narrow)")).to_have_count(0)
    boxes = phone.locator("article :is(div.math, pre):visible").evaluate_all(
        """(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth)
          .map((box) => [box.tabIndex, getComputedStyle(box).backgroundImage !== "none"])"""
    )
    assert boxes and all(box == [0, True] for box in boxes)  # each can scroll, and shows it

    phone.get_by_role("button", name="Contents").tap()
    contents = phone.get_by_role("navigation", name="Contents")
    contents.get_by_role("link", name="Summary").tap()
    expect(contents).to_be_hidden()
    expect(phone.get_by_role("heading", name="Summary")).to_be_in_viewport()


def test_a_finger_on_a_slider_scrolls_the_page_or_slides_but_not_both(phone):
    figure, session = (
        Figure(phone.locator(".lsq-figure").first),
        phone.context.new_cdp_session(phone),
    )

    def stroke(across, down):
        figure.tracks.first.evaluate("(track) => track.scrollIntoView({ block: 'center' })")
        (x, y), top = figure.on_track(0), phone.evaluate("scrollY")
        value = figure.sliders.first.input_value()
        points = [[{"x": x + across * k / 5, "y": y + down * k / 5}] for k in range(6)]
        for kind, touches in zip(["Start", *["Move"] * 5, "End"], [*points, []], strict=True):
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
        return figure.sliders.first.input_value() != value, phone.evaluate("scrollY") != top

    assert stroke(-25, 3) == (True, False)
    assert stroke(12, -150) == (False, True)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("regularization", "regularisation"),
        ("standardizing", "standardising"),
        ("centered", "centred"),
        ("cross validation", "validation"),
        ("thresholds", "thresholding"),
    ],
)
def test_search_finds_other_spellings_and_endings(site, page, query, marked):
    page.goto(site.file("search.html"))
    page.get_by_role("searchbox").fill(query)
    found = page.locator(".lsq-results section", has=page.locator(f"a[href*='{web.CHAPTER}']"))
    if found.locator("summary").count():
        found.locator("summary").click()
    expect(found.locator("mark", has_text=marked).first).to_be_visible()


def test_search_lands_on_a_glossary_row_whose_numbers_are_links(site, page):
    web.visit(page, site.file("search.html?q=soft+thresholding"))
    page.locator(".lsq-results a[href*='glossary']").first.click()
    page.locator("article[data-ready] tr:target").wait_for()
    expect(page.locator("tr:target")).to_be_in_viewport(ratio=1)
    expect(page.locator("tr:target td").first).to_contain_text("soft threshold")
    link = page.locator("tr:target").get_by_role("link", name="7")
    assert link.evaluate("(link) => link.href") == site.file(web.CHAPTER)


def test_a_query_stays_text(site, page):
    page.goto(site.file("search.html"))
    for query in ["<img src=x>", "a[ (", "\\", "- *"]:
        page.get_by_role("searchbox").fill(query)
        expect(page.get_by_role("status")).not_to_be_empty()
        assert page.locator("article img").count() == 0


@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing(site, page, name):
    web.visit(page, site.file(name))
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert web.violations(page) == []


def test_axe_finds_nothing_on_a_dark_phone(phone):
    phone.emulate_media(color_scheme="dark")
    phone.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert web.violations(phone) == []


class TestChinese:
    def test_the_switch_keeps_the_place(self, site, page):
        web.visit(page, site.file(web.CHAPTER))
        heading = page.locator("article h3").nth(4)
        heading.evaluate("(heading) => heading.scrollIntoView()")
        for name, tag in [("中文", "zh-Hans"), ("English", "en-GB")]:
            page.get_by_role("link", name=name, exact=True).click()
            page.locator(f"html[lang={tag}] article[data-ready]").wait_for()
            assert 0 < heading.bounding_box()["y"] < 150

    def test_the_manual_leads_to_the_chinese_front_page(self, site, page):
        web.visit(page, site.file("CHANGELOG.html")).locator(".lsq-twin").click()
        page.wait_for_url(site.file("zh/index.html"))
        page.locator(".lsq-contents").get_by_role("link", name="运行笔记本").click()
        page.wait_for_url(site.file("zh/run.html"))

    def test_the_page_speaks_chinese_and_says_who_translated_it(self, site, page):
        web.visit(page, site.file(f"zh/{web.CHAPTER}"))
        expect(page.get_by_role("link", name="搜索")).to_be_visible()
        expect(page.locator(".lsq-translated")).to_contain_text("model-translated")
        expect(page.locator(".lsq-reset").first).to_have_text("重置")
        assert "运行所有单元格" not in page.locator("article").text_content()
        download = page.get_by_role("link", name="下载笔记本").get_attribute("href")
        assert download.endswith(f"{web.SCRIPT.stem}_zh.ipynb")
        assert not list(site.folder.glob("zh/docs/*.html"))

    def test_search_finds_a_word_inside_a_sentence(self, site, page):
        web.visit(page, site.file("zh/search.html?q=正则化"))
        for found in (f"zh/{web.CHAPTER}", "docs/glossary.html"):
            expect(page.locator(f"a[href*='{found}#'] mark").first).to_have_text("正则化")
        assert web.violations(page) == []
