"""The layout for narrow windows, on the kinds of figure that matplotlib can make."""

import itertools

import numpy as np
import pytest
from matplotlib.transforms import Bbox

from lsq_helpers import live
from lsq_helpers.live import narrow, style
from tests.harness import scene_of


def crowded():
    figure, (first, second, third) = live.subplots(1, 3)
    first.set(aspect="equal", title="A title that is much too long for the screen of a phone")
    figure.colorbar(second.imshow(np.eye(3), aspect="auto"), label="shade")
    third.set_xticks(range(6), [f"category {k}" for k in range(6)])
    panels = [first, second, third, third.twinx(), first.inset_axes((0.6, 0.6, 0.3, 0.3))]
    lines = [axes.plot([0, 1], label=f"the line of panel {k}")[0] for k, axes in enumerate(panels)]
    third.set_xlim(0, 5)
    figure.legend(handles=lines, loc="outside upper center", ncols=5)
    return scene_of(live.show, figure, lambda: None, moving=lines, description=""), panels


def test_panels_are_stacked_with_their_twins_and_insets_and_the_wide_figure_is_untouched():
    scene, panels = crowded()
    before, layout = scene.describe(), scene.narrow()
    assert scene.describe() == before
    boxes = []
    for axes, (across, down, right, below) in zip(panels, layout["panels"], strict=True):
        corners = axes.bbox.get_points() * [1, -1] + [0, scene.figure.bbox.height]
        boxes.append(Bbox(corners * [across, down] + [right, below]))
    first, second, third, twin, inset = boxes
    assert first.ymax < second.ymin and second.ymax < third.ymin < third.ymax < layout["size"][1]
    assert all(0 < box.xmin < box.xmax < layout["size"][0] == narrow.WIDTH for box in boxes)
    assert twin.get_points() == pytest.approx(third.get_points())
    assert first.contains(*inset.min) and first.contains(*inset.max)
    assert layout["panels"][0][0] == pytest.approx(layout["panels"][0][1])  # equal scales stay so


def test_no_text_leaves_the_picture_or_covers_its_neighbour():
    scene, (_, _, third, *_) = crowded()
    figure = scene.figure
    with style.applied():
        narrow.stack(figure)
        figure.draw_without_rendering()
    (legend,) = figure.legends
    assert len(legend.get_texts()) == 5
    texts = [legend, *(axes.title for axes in figure.axes), *third.get_xticklabels()]
    boxes = [box for text in texts if (box := text.get_window_extent()).width]
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_a_panel_that_shared_its_y_axis_gets_its_own_labels():
    figure, (left, right) = live.subplots(1, 2, sharey=True)
    left.set_ylabel("height")
    scene_of(live.show, figure, lambda: None, moving=[], description="")
    narrow.stack(figure)
    assert right.get_ylabel() == "height" and right.get_yticklabels()
