import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers import live
from lsq_helpers.live import lifetime, widget
from tests.harness import scene_of


def dot_scene(**handle):
    figure, axes = live.subplots()
    axes.set(xlim=(0, 10), ylim=(-5, 5))
    (dot,) = axes.plot([], [], "o", color="#123456")
    label = axes.text(1, 1, "", parse_math=False)

    def update(k, point):
        dot.set_data([point[0]], [point[1] / k])
        label.set_text("</script><b>$价格$")
        return f"k={k}"

    controls = {
        "k": live.Slider("k", range(100), 1, special=[41]),
        "point": live.Handle("dot", axes, (np.pi, 1), **handle),
    }
    return scene_of(live.show, figure, update, moving=[dot, [label]], description="<i>", **controls)


@pytest.fixture(scope="module")
def scene():
    return dot_scene()


def test_a_slider_holds_its_special_values_exactly_and_no_two_stops_read_the_same():
    slider = live.Slider("η", live.steps(0, 1, 0.01), 0.1, special=[0.5528], format="{:.2f}")
    assert slider.start == 0.1
    assert [slider.values[index] for index in slider.special] == [0.5528]
    assert len(set(slider.names)) == len(slider.names) == 101


@pytest.mark.parametrize(
    ("values", "start", "names"),
    [
        (range(1990, 2021), 2000, [str(year) for year in range(1990, 2021)]),
        ([1.001, 1.002, 2 / 3, 5], 1.0015, ["0.667", "1.001", "1.0015", "1.002", "5"]),
        ([0.1 + 0.2, -1e-7, np.inf], 0.3, ["−1e−07", "0.3", "∞"]),
        ([10**9, 10**9 + 1], None, ["1000000000", "1000000001"]),
    ],
)
def test_a_slider_keeps_every_value_and_names_each_differently(values, start, names):
    assert live.Slider("", values, start).names == names


def test_a_coarse_format_costs_a_slider_no_value():
    assert live.Slider("", range(1990, 2021), 2000, format="{:.3g}").values == [*range(1990, 2021)]


@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(st.floats(0, 10), st.floats(-5, 5))
def test_a_point_lands_where_it_is_dragged(scene, x, y):
    (position,) = scene.handles["point"].positions([x, y])
    assert scene.settings([1], [position])["point"] == pytest.approx([x, y], abs=1e-9)
    marker = re.search(r'<path d="M (\S+) (\S+)', scene.frame([1], [position])["svg"])
    assert list(map(float, marker.groups())) == pytest.approx(np.round(position, 2), abs=1e-4)


def test_a_point_keeps_to_its_axes_its_direction_and_its_grid():
    scene = dot_scene(along="y", snap=0.5)
    handle = scene.handles["point"]
    assert handle.points(handle.positions([9, 2.4]).tolist()).tolist() == [np.pi, 2.5]
    assert handle.points([(-100, -100)]).tolist() == [np.pi, 5]


def test_each_artist_is_in_one_layer_and_text_stays_text(scene):
    described = scene.describe()
    assert "#123456" not in described["background"]
    svg = described["opening"]["svg"]
    assert "#123456" in svg and "<style" not in svg
    layer = ET.fromstring(f'<svg xmlns:xlink="x">{svg}</svg>')
    assert [text.text for text in layer.iter("text")] == ["</script><b>$价格$"]


def test_drawing_the_still_does_not_move_the_axes_from_under_the_background():
    scene = dot_scene()
    before = scene.describe()
    scene.figure.axes[0].set_title("A title\nthat would need\nroom")
    scene.still()
    assert scene.frame() == before["opening"]


def test_a_moving_title_stays_in_the_picture():
    figure, axes = live.subplots()
    title = axes.set_title("")
    k = live.Slider("k", [1, 2])
    scene = scene_of(
        live.show, figure, lambda k: title.set_text(k), moving=[title], description="", k=k
    )
    height = re.search(r'<text .* y="(.*?)"', scene.describe()["opening"]["svg"])[1]
    assert 0 < float(height) < figure.bbox.height / 4


def test_the_kernel_reports_an_error_and_declines_to_work_ahead_during_a_cell(scene, monkeypatch):
    view, replies = widget.View(scene), []
    monkeypatch.setattr(view.link, "send", replies.append)
    monkeypatch.setattr(lifetime.cell, "running", True)
    wanted = [{"indices": [index], "dragged": [None]} for index in (100, 2)]

    def ask(ahead):
        request = {"figure": view.name, "id": 1, "settings": wanted, "ahead": ahead}
        view.link.comm.handle_msg(
            {"content": {"data": {"method": "custom", "content": request}}, "buffers": []}
        )

    ask(ahead=False)
    ask(ahead=True)
    lifetime.close_all(view)
    ask(ahead=False)
    (failed, drawn), declined = (reply["frames"] for reply in replies)
    assert failed["error"].startswith("IndexError") and drawn["readout"] == "k=2"
    assert declined == []


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: live.Slider("λ", []), "at least one value"),
        (lambda: live.Choice("model", ["a"], "b"), "`start` among them"),
        (lambda: live.Handle("b", None, [1, 2, 3]), "shape"),
        (lambda: live.show(None, print, moving=[], description="", k=(0, 1)), "`k` must be"),
    ],
)
def test_a_bad_control_is_named(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()
