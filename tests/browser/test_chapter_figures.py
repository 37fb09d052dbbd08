"""The chapters in JupyterLab: the right picture arrives."""

import re

import pytest

from tests.browser import lab
from tests.harness import run_chapter
from tools import chapters


def coordinates(svg):
    return [float(x) for d in re.findall(r' d="([^"]*)"', svg) for x in re.findall(r"[-\d.]+", d)]


def assert_shows_its_setting(figure, scene):
    """The browser shows what the same figure, drawn here, gives for the knobs as they stand."""
    indices, dragged = figure.settled()
    kinds = [control.describe()["kind"] for control in scene.selections.values()]
    knobs = [index for kind, index in zip(kinds, indices, strict=True) if kind == "slider"]
    assert [int(slider.input_value()) for slider in figure.sliders.all()] == knobs
    expected = scene.frame(indices, dragged)
    assert figure.readout() == expected["readout"]
    shown = figure.picture.locator("svg").inner_html()
    assert coordinates(shown) == pytest.approx(coordinates(expected["svg"]), abs=1e-3)


@pytest.mark.parametrize("number", ["03", "06", "07"])
def test_moving_lambda_degree_and_points_brings_the_right_picture(lab_page, number):
    scene = run_chapter(number).scenes[0]
    (script,) = chapters.scripts(prefixes=[number])
    with lab.with_kernel(lab_page, f"{script.stem}.ipynb") as notebook:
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
