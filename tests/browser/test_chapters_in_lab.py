"""The chapters in JupyterLab: the right picture arrives, and every deck fits the screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness import run_chapter
from tools import chapters


def coordinates(svg):
    return [float(x) for d in re.findall(r' d="([^"]*)"', svg) for x in re.findall(r"[-\d.]+", d)]


def assert_shows_its_setting(figure, scene):
    """The browser shows what the same figure, drawn here, gives for the knobs as they stand."""
    indices, dragged = figure.settled()
    knobs = figure.element.locator(".noUi-handle").all()
    assert [float(knob.get_attribute("aria-valuenow")) for knob in knobs] == indices[: len(knobs)]
    expected = scene.frame(indices, dragged)
    assert figure.readout() == expected["readout"]
    shown = figure.picture.locator("svg").inner_html()
    assert coordinates(shown) == pytest.approx(coordinates(expected["svg"]), abs=1e-3)


@pytest.mark.parametrize("number", ["03", "06", "07"])
def test_moving_lambda_degree_and_points_brings_the_right_picture(server, browser, number):
    scene = run_chapter(number).scenes[0]
    with server.open(browser, number) as notebook:
        notebook.run_all()
        figure = next(notebook.figures())
        opening = before = figure.settled()
        moves = [(figure.slide, k, to) for k in range(figure.sliders.count()) for to in (1, 0.2)]
        if scene.handles:
            moves += [(figure.drag, 0, 0.8, 0.7), (figure.slide, 0, 0.6)]
        for move, *where in moves:
            move(*where)
            assert figure.settled() != before
            assert_shows_its_setting(figure, scene)
            before = figure.settled()
        figure.reset()
        assert figure.settled() == opening
        assert_shows_its_setting(figure, scene)


@pytest.mark.parametrize("script", chapters.scripts(), ids=lambda path: path.stem)
def test_run_all_is_clean_and_every_slide_fits(server, browser, script):
    cells = chapters.read(script).cells
    with server.open(browser, script.stem) as notebook:
        notebook.run_all()
        slides = [(shown, notebook.overflow()) for shown in notebook.slides()]
    expected = []
    for index, cell in enumerate(cells):
        if (kind := chapters.slide_type(cell)) == "slide":
            expected.append([index])
        elif kind == "fragment":
            expected.append([*expected[-1], index])
        elif kind != "skip":
            expected[-1].append(index)
    assert [shown for shown, _ in slides] == expected
    assert not {cells[shown[0]].source[:50]: pixels for shown, pixels in slides if pixels}


def test_a_figure_is_live_on_its_slide_and_the_keys_still_turn_slides(server, browser):
    with server.open(browser, "07") as notebook:
        notebook.run_all()
        figure = next(notebook.figures())
        for _ in notebook.slides():
            if figure.picture.is_visible():
                break
        figure.slide(0, 1)
        assert "both are zero" in figure.readout()
        assert_shows_its_setting(figure, run_chapter("07").scenes[0])

        page, here, (indices, _) = notebook.page, notebook.showing(), figure.settled()
        assert notebook.turn("ArrowLeft") == here
        assert figure.settled()[0] == [indices[0] - 1, indices[1]]
        cells = len(notebook.outputs())
        assert notebook.turn("b") == here and len(notebook.outputs()) == cells
        for forward, back in [("Space", "Shift+Space"), ("ArrowRight", "ArrowLeft")]:
            assert notebook.turn(forward) > here
            assert notebook.turn(back) == here
        page.locator(".jp-deck-mod-direction-forward").click()
        assert notebook.turn("Shift") > here
        assert notebook.turn("PageUp") == here
        page.get_by_title("Exit Deck").click()
        expect(figure.picture).to_be_in_viewport(timeout=30_000)


def test_the_forms_lists_keep_the_arrow_keys_but_not_the_clicker(server, browser):
    with server.open(browser, "12") as notebook:
        notebook.run_all()
        model = notebook.page.locator(".lsq-form").get_by_label("Model", exact=True)
        here = next(shown for shown in notebook.slides() if model.is_visible())
        model.focus()
        assert notebook.turn("ArrowUp") == here
        expect(model).to_have_value("linear")
        assert notebook.turn("PageDown") > here
        expect(model).to_have_value("linear")
