"""The slides of a notebook that has not been run."""

import pytest
from playwright.sync_api import expect

from tests.browser import lab
from tools import chapters

LINES = "".join(f"# Line {number}.\n#\n" for number in range(1, 41))
TALK = f"""
# %% [markdown] slideshow={{"slide_type": "slide"}}
# # A talk

# %% slideshow={{"slide_type": "skip"}}
import lsq_helpers

# %% [markdown] slideshow={{"slide_type": "slide"}}
# A wide formula: $${" + ".join(f"x_{{{k}}}" for k in range(60))}$$

# %%
print("first")

# %% [markdown] slideshow={{"slide_type": "fragment"}}
# An afterthought.

# %% [markdown] slideshow={{"slide_type": "notes"}}
# Not for the room.

# %% [markdown] slideshow={{"slide_type": "subslide"}}
# **Predict.** Which?
#
# <details class="option"><summary>This</summary>
#
# ✗ No.
#
# </details>
# <details class="option"><summary>That</summary>
#
# ✓ Yes.
#
# </details>

# %% [markdown] slideshow={{"slide_type": "slide"}}
{LINES}
# %% [markdown] slideshow={{"slide_type": "slide"}}
# The end.

# %% [markdown] slideshow={{"slide_type": "skip"}}
# Exercises.
"""
PLACES = [(1, 1), (2, 2), (2, 3), (3, 1), (4, 1), (5, 1)]
WIDE, QUESTION, TALL = 2, 6, 7  # cells


@pytest.fixture
def talk(server, lab_page):
    server.write_script("talk", TALK)
    with lab.without_kernel(lab_page, "talk.ipynb") as notebook:
        yield notebook


def in_view(locator):
    expect(locator).to_be_in_viewport(timeout=lab.PATIENCE)


def test_an_unrun_chapter_has_large_type_and_stills_in_place_of_figure_code(lab_page):
    (script,) = chapters.scripts(prefixes=["08"])
    with lab.without_kernel(lab_page, f"{script.stem}.ipynb") as notebook:
        deck = notebook.present()
        size = "(text) => parseFloat(getComputedStyle(text).fontSize)"
        assert deck.slide.locator("p").first.evaluate(size) == pytest.approx(21)
        figure = deck.slide.locator(".jp-CodeCell", has_text="figures.")
        assert any(figure.count() for _ in deck.steps())
        expect(figure.locator("img")).to_be_in_viewport(ratio=0.99)
        expect(figure.locator(".cm-editor")).to_be_hidden()


def test_slide_types_make_the_steps_and_each_pair_of_keys_turns_them(talk):
    deck = talk.present()
    assert deck.press("PageUp") == PLACES[0]
    for forward, back in [
        ("Space", "Shift+Space"),
        ("PageDown", "PageUp"),
        ("ArrowRight", "ArrowLeft"),
        ("ArrowDown", "ArrowUp"),
    ]:
        assert [deck.press(key) for key in (forward, forward, back, back)] == [
            PLACES[k] for k in (1, 2, 1, 0)
        ]
    deck.element.get_by_title("Forward").click()
    assert deck.place() == PLACES[1]
    deck.element.get_by_title("Back").click()
    assert list(deck.steps()) == PLACES
    assert "Not for the room" not in deck.element.text_content()
    assert [deck.press("Home"), deck.press("End")] == [PLACES[0], PLACES[-1]]


def test_it_starts_at_the_selected_cell_or_anew_from_past_the_last_slide(talk):
    for cell, step in [(1, 0), (3, 1), (4, 2), (5, 2), (QUESTION, 3), (9, 0)]:
        talk.select(cell)
        assert talk.present().place() == PLACES[step]
        talk.page.keyboard.press("Escape")


def test_escape_leaves_at_the_slide_with_the_notebook_and_the_layout_as_they_were(talk):
    page, content = talk.page, f"{lab.PANEL}.model.toJSON()"
    before, files = page.evaluate(content), page.locator("#filebrowser").bounding_box()
    deck = talk.present()
    for place in deck.steps():
        deck.cells.first.dblclick(position={"x": 5, "y": 5})
        for stray in ["b", ".", "a", "d", "d", "x", "m", "1", "Enter", "Delete", "Tab", "F5"]:
            deck.slide.focus()
            assert deck.press(stray) == place
    page.keyboard.press("Escape")
    expect(deck.element).to_have_count(0)
    in_view(page.locator("p", has_text="The end."))
    assert talk.selected() == 8
    assert page.evaluate(content) == before
    assert page.locator("#filebrowser").bounding_box() == files
    page.wait_for_function("document.activeElement.matches('.jp-Cell')")


def test_an_editor_keeps_its_keys_but_not_the_clickers(talk):
    talk.select(WIDE)
    deck = talk.present()
    editor = deck.slide.locator(".jp-CodeCell .cm-content")
    editor.click()
    for key in ["End", "ArrowLeft", "Space", "b"]:
        assert deck.press(key) == PLACES[1]
    expect(editor).to_have_text('print("first" b)')
    talk.page.keyboard.press("ControlOrMeta+z")
    expect(editor).not_to_contain_text("b")
    assert deck.press("Escape") == PLACES[1]
    assert deck.press("Space") == PLACES[2]
    editor.click()
    assert deck.press("PageDown") == PLACES[3]


def test_a_sideways_scroll_moves_only_what_is_too_wide(talk):
    talk.select(WIDE)
    deck = talk.present()
    deck.typeset()
    assert deck.overflow()[1] > 500
    text, formula = deck.cells.first, deck.slide.locator("mjx-container")
    left = text.bounding_box()["x"]
    formula.hover()
    talk.page.mouse.wheel(300, 0)
    talk.page.wait_for_function("document.querySelector('.lsq-current mjx-container').scrollLeft")
    formula.locator("mjx-msub").last.evaluate("(term) => term.scrollIntoView({ inline: 'start' })")
    assert {text.bounding_box()["x"] for _ in deck.steps()} == {left}


def test_the_keys_go_through_a_tall_slide_before_they_turn_it(talk):
    talk.select(TALL)
    deck = talk.present()
    deck.typeset()
    assert deck.overflow()[0] > 720
    whole = """(lines) => lines.filter((line) => {
        const { top, bottom } = line.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
    }).map((line) => line.textContent)"""
    read = set(deck.slide.locator("p").evaluate_all(whole))
    for _ in range(10):
        if deck.press("Space") != PLACES[4]:
            break
        read |= set(deck.slide.locator("p").evaluate_all(whole))
    assert deck.place() == PLACES[5]
    assert read == {f"Line {number}." for number in range(1, 41)}


def test_a_chosen_option_shows_its_verdict_and_space_still_turns_the_slide(talk):
    talk.select(QUESTION)
    deck = talk.present()
    wrong, right = (deck.slide.locator("details").nth(k) for k in range(2))
    expect(right.get_by_text("Yes")).to_be_hidden()
    for option, verdict in [(wrong, "lsq-wrong"), (right, "lsq-right")]:
        option.locator("summary").click()
        expect(option).to_have_class(f"option {verdict}", timeout=lab.PATIENCE)
        expect(option.locator("p")).to_be_visible()
    assert deck.press("Space") == PLACES[4]
    assert deck.press("PageUp") == PLACES[3]
    expect(right.get_by_text("Yes")).to_be_visible()


def test_a_notification_waits_until_the_slides_are_left(talk):
    talk.command("apputils:notify", message="Some news", options={"autoClose": False})
    news = talk.page.locator(".Toastify__toast", has_text="Some news")
    news.wait_for()
    deck = talk.present()
    expect(news).to_be_hidden()
    deck.element.get_by_title("Leave").click()
    news.get_by_title("Hide notification").click()
