"""Our shorter SVG, against matplotlib's own, as the browser paints the two."""

import io

import numpy as np
import pytest
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.image import imread

from lsq_helpers import live
from lsq_helpers.live import style, svg

SIZE = (288, 144)
LOOKS = [
    {"marker": "o"},
    {"marker": ".", "markersize": 14},
    {"marker": "o", "markeredgewidth": 0},
    {"marker": "o", "alpha": 0.4},
    {"marker": "o", "markeredgecolor": "white"},
    {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 2},
    {"marker": "o", "fillstyle": "left"},
    {"marker": "^", "clip_on": False},
    {"marker": "+", "markeredgewidth": 2},
]


def painted(page, markup):
    page.set_content(f'<body style="margin: 0">{markup}')
    return imread(io.BytesIO(page.locator("svg").screenshot()))


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("count", [1, 200])
def test_markers_look_as_matplotlib_draws_them(browser, look, count):
    figure, axes = live.subplots(size=(4, 2))
    figure.set_dpi(72)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    points = np.random.default_rng(0).uniform(-0.1, 1.1, (count, 2))
    points[1:41] = np.linspace(0, 1, 40)[: count - 1, None]  # overlapping, and in line
    points[50:53] = [[np.nan, 0.5], [0.5, 1e12], [0.5, 0.5]][: count - 1] or np.zeros((0, 2))
    (dots,) = axes.plot(*points.T, linestyle="none", **look)
    style.finish()

    renderer = RendererSVG(*SIZE, stock := io.StringIO())
    dots.draw(renderer)
    renderer.finalize()
    ours = (
        f'<svg width="{SIZE[0]}pt" height="{SIZE[1]}pt" viewBox="0 0 {SIZE[0]} {SIZE[1]}" '
        f'stroke-linejoin="round">{svg.Renderer(*SIZE).frame([[dots]])}</svg>'
    )
    with browser.new_context(device_scale_factor=3) as context:
        page = context.new_page()
        expected = painted(page, "<svg" + stock.getvalue().partition("<svg")[2])
        found = painted(page, ours)
    inked = (expected < 0.9).any(axis=2).sum()
    assert (np.abs(found - expected) > 0.3).any(axis=2).sum() < 0.02 * inked
