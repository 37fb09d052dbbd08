"""The slides with a kernel behind them."""

import pytest
from playwright.sync_api import expect

from tests.browser import lab

SLIDE = '# %% slideshow={"slide_type": "slide"}'
TALK = f"""
# %% slideshow={{"slide_type": "skip"}}
import ipywidgets
from lsq_helpers import live

figure, axes = live.subplots()
(dots,) = axes.plot([0, 1], [0, 1], "o")
rings = live.Handle("point", axes, [(0.1, 0.1), (0.5, 0.5), (0.9, 0.9)])
runs = []

{SLIDE}
live.show(
    figure,
    lambda k, points: f"k is {{k}}",
    moving=[dots],
    description="Two dots.",
    k=live.Slider("k", range(1, 9), 4),
    points=rings,
)

{SLIDE}
runs.append(None)
print("runs:", len(runs))

{SLIDE}
ipywidgets.Dropdown(options=["apple", "banana", "cherry"])

# %% slideshow={{"slide_type": "skip"}}
pass
"""
FIGURE, COUNTER, LIST = 1, 2, 3  # cells


@pytest.fixture(scope="module")
def running(server, shared_page):
    server.write_script("talk", TALK)
    with lab.with_kernel(shared_page, "talk.ipynb") as notebook:
        deck = notebook.present()
        deck.element.get_by_title("Run all cells").click()
        deck.slide.locator(".lsq-picture").wait_for()
        deck.element.locator(".lsq-running").wait_for(state="hidden")
        yield notebook


@pytest.fixture
def present(running):
    def at(cell):
        running.page.locator(".lsq-deck").get_by_title("Leave").click()
        running.select(cell)
        return running.present()

    return at


def retype(deck, source):
    deck.slide.locator(".cm-content").click()
    deck.page.keyboard.press("ControlOrMeta+a")
    deck.page.keyboard.insert_text(source)


def test_one_tab_reaches_the_slider_which_keeps_only_the_arrows(present):
    deck = present(FIGURE)
    deck.slide.get_by_text("k is 4").first.wait_for()
    expect(deck.slide.locator(".cm-editor")).to_be_hidden()
    assert deck.overflow() == [0, 0]
    deck.press("Tab")
    assert deck.press("ArrowRight") == (1, 1)
    deck.slide.get_by_text("k is 5").wait_for()
    for forward in ["Space", "PageDown"]:
        deck.press("Tab")
        assert [deck.press(forward), deck.press("ArrowLeft")] == [(2, 1), (1, 1)]
    expect(deck.slide.get_by_text("k is 5")).to_be_visible()
    deck.slide.locator(".lsq-handle").first.focus()
    assert deck.press("ArrowRight") == (1, 1)


def test_a_list_keeps_the_arrows_on_a_slide_and_its_letters_in_the_notebook(running, present):
    deck = present(LIST)
    fruit = deck.slide.locator("select")
    fruit.focus()
    assert deck.press("ArrowDown") == deck.press("ArrowUp") == deck.press("ArrowDown") == (3, 1)
    expect(fruit).to_have_value("banana")
    assert deck.press("PageUp") == (2, 1)
    deck.page.keyboard.press("Escape")
    fruit = running.show(LIST).locator("select")
    fruit.focus()
    deck.page.keyboard.press("a")  # would add a cell
    expect(fruit).to_have_value("apple")
    assert len(running.outputs()) == 5
    running.present()


def test_shift_enter_runs_the_slides_code_and_stays_with_its_output(present):
    deck = present(COUNTER)
    deck.slide.get_by_text("runs: 1").wait_for()
    assert deck.press("Shift+Enter") == (2, 1)
    deck.slide.get_by_text("runs: 2").wait_for()
    retype(deck, "print(6 * 7)")
    assert deck.press("Shift+Enter") == (2, 1)
    expect(deck.slide.get_by_text("42")).to_be_in_viewport(timeout=lab.PATIENCE)
    assert deck.press("Space") == (3, 1)


def test_a_running_cell_shows_a_sign_on_every_slide_and_can_be_interrupted(present):
    deck = present(COUNTER)
    sign = deck.element.locator(".lsq-running")
    expect(sign).to_be_hidden()
    retype(deck, "import time; print('be' + 'gun', flush=True); time.sleep(600)")
    deck.press("Shift+Enter")
    deck.slide.get_by_text("begun").wait_for()
    deck.press("PageDown")
    sign.get_by_role("button", name="Interrupt").click()
    sign.wait_for(state="hidden")
    deck.press("PageUp")
    deck.slide.get_by_text("KeyboardInterrupt").first.wait_for()
