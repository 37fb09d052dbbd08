"""The chapters in JupyterLab: the right picture arrives, and every deck fits the screen."""

import re

import pytest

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
        overflow = {index: notebook.overflow() for index in notebook.slides()}
    assert list(overflow) == [
        k for k, cell in enumerate(cells) if chapters.slide_type(cell) != "skip"
    ]
    assert not {cells[index].source[:50]: pixels for index, pixels in overflow.items() if pixels}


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

        here, (indices, _) = notebook.selected(), figure.settled()
        notebook.page.keyboard.press("ArrowLeft")
        assert figure.settled()[0] == [indices[0] - 1, indices[1]]
        for forward, back in [("Space", "Shift+Space"), ("PageDown", "PageUp")]:
            notebook.turn(forward)
            assert notebook.selected() > here
            notebook.turn(back)
            assert notebook.selected() <= here
            here = notebook.selected()
