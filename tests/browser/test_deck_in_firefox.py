"""In Firefox: an unrun chapter as a notebook and as slides, and a live figure."""

import pytest

from tests.browser import lab
from tests.browser.deck import SHOWING
from tests.browser.test_mechanism import FIGURE
from tools import chapters


@pytest.fixture(scope="module")
def chapter(firefox, server):
    server.enter(firefox)
    (script,) = chapters.scripts(prefixes=["08"])
    with lab.without_kernel(firefox, f"{script.stem}.ipynb") as notebook:
        yield notebook


def slide(firefox):
    return int(firefox.evaluate("document.querySelector('.lsq-place').textContent").split("/")[0])


def present(firefox, chapter, containing):
    """Start the slides at the first cell that holds this text, and return that slide's number."""
    sources = firefox.evaluate(f"{lab.PANEL}.model.toJSON().cells.map((cell) => cell.source)")
    chapter.select(next(k for k, source in enumerate(sources) if containing in source))
    firefox.click("[data-command='lsq-helpers:present']")
    firefox.box(f"{SHOWING} p")
    return slide(firefox)


def test_a_double_click_leaves_a_heading_rendered(firefox, chapter):
    firefox.click(".jp-Notebook h1", times=2)
    assert firefox.evaluate(f"{lab.PANEL}.content.widgets[0].rendered")


def test_the_keys_turn_large_slides_with_stills_and_escape_returns_to_the_still(firefox, chapter):
    here = present(firefox, chapter, "**Explore.**")
    still = firefox.box(f"{SHOWING} img")
    assert still["height"] > 250 and still["bottom"] <= 720
    size = firefox.evaluate(f"getComputedStyle(document.querySelector('{SHOWING} p')).fontSize")
    assert float(size.removesuffix("px")) == pytest.approx(21, abs=0.1)
    for keys in ["Space Shift+Space", "PageDown PageUp", "ArrowRight ArrowLeft"]:
        for key, expected in zip([*keys.split(), "b"], [here + 1, here, here], strict=True):
            firefox.press(key)
            assert slide(firefox) == expected
    firefox.press("Escape")
    assert firefox.evaluate("!document.querySelector('.lsq-deck')")
    firefox.wait_for_function(
        """() => {
            const next = document.querySelector(".jp-Cell.jp-mod-active ~ .jp-CodeCell img");
            const { top, height } = next?.getBoundingClientRect() ?? {};
            return height > 100 && 0 < top && top < innerHeight;
        }"""
    )


def test_space_on_a_fold_turns_the_slide_and_leaves_the_fold_open(firefox, chapter):
    here = present(firefox, chapter, "<details")
    firefox.click(f"{SHOWING} summary")
    for key, expected in [("Space", here + 1), ("PageUp", here)]:
        firefox.press(key)
        assert slide(firefox) == expected
    assert firefox.evaluate(f"document.querySelector('{SHOWING} details').open")
    firefox.press("Escape")


def test_a_live_figure_follows_its_slider_its_keys_and_its_point(firefox, server, chapter):
    server.write("dot", FIGURE)
    with lab.with_kernel(firefox, "dot.ipynb") as notebook:
        notebook.run_all()
        reads = "(text) => document.querySelector('.lsq-readout').textContent === text"
        firefox.box(".lsq-track")
        firefox.evaluate(
            "document.querySelector('.lsq-figure').scrollIntoView({ block: 'center' })"
        )
        track = firefox.box(".lsq-track")
        firefox.drag(".lsq-track", track["x"], track["y"])
        firefox.wait_for_function(reads, "k=0 x=5 y=5")
        firefox.wait_for_function("document.activeElement.type === 'range'")
        for _ in range(2):
            firefox.press("ArrowRight")
        picture = firefox.box(".lsq-picture")
        firefox.drag(".lsq-handle", picture["right"], picture["top"])
        firefox.wait_for_function(reads, "k=2 x=10 y=10")
