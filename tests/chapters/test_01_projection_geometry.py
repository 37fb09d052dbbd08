from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from numpy.testing import assert_allclose

from lsq_helpers.figures import projection_geometry as figures
from tests.harness import artist, drawn, scene_of, scenes, sweep

A, B = np.array([[1, 1], [1, -1], [1, 1]]), np.array([2, 1, 3])


def assert_is_a_true_view(points, pictured):
    """Some rigid turn of space, seen straight on, shows `points` where `pictured` has them."""
    lost = points @ points.T - pictured @ pictured.T  # the products of depths, so of rank 1
    depths = np.linalg.eigvalsh(lost)
    assert_allclose(depths[:-1], 0, atol=1e-9)


def test_onto_a_line_drops_a_perpendicular():
    (scene,) = scenes("01", "onto_a_line")
    for given in sweep(scene):
        (a, b), x = given["tips"], given["x"]
        assert_allclose([drawn(scene, "b")[1], drawn(scene, "a")[1]], [b, a])
        assert_allclose(drawn(scene, "miss"), [x * a, b])
        distance = np.hypot(*(b - x * a))
        assert_allclose(np.hypot(*(drawn(scene, "circle") - b).T), distance, atol=1e-12)
        assert_allclose(drawn(scene, "distance"), [[x, distance]])
        assert np.interp(x, *drawn(scene, "distances").T) == pytest.approx(distance)
        if x != pytest.approx(1.5) and given["tips"].tolist() == [[2, 1], [2, 3.5]]:
            assert not drawn(scene, "drop").size  # the reader is still looking for it
            continue
        top, foot = drawn(scene, "drop")[:2]
        assert_allclose(top, b)
        assert_allclose([a @ (b - foot), np.linalg.det([a, foot])], 0, atol=1e-9)
        assert distance >= np.hypot(*(b - foot)) - 1e-12


def test_onto_a_line_keeps_the_answer_back_until_it_is_found():
    (scene,) = scenes("01", "onto_a_line")
    assert "1.50" not in scene.frame()["readout"]
    assert "at x = 1.50" in scene.frame(scene.selections["x"].special)["readout"]


@pytest.mark.parametrize(("a", "beyond"), [((0.25, 0.25), True), ((-1, -1), True), ((1, 1), False)])
def test_onto_a_line_names_only_an_x_that_is_within_its_slider(a, beyond):
    (scene,) = scenes("01", "onto_a_line")
    dragged = [tuple(scene.handles["tips"].positions(a)[0]), None]
    readout = scene.frame(None, dragged)["readout"]
    assert "(2.75, 2.75)" in readout
    assert ("beyond the slider" in readout, "at x =" in readout) == (beyond, not beyond)


def assert_names_are_whole_and_apart(scene):
    renderer = RendererAgg(1, 1, scene.figure.dpi)
    for axes in scene.figure.axes:
        shown = [text for text in axes.texts if text.get_visible()]
        boxes = [text.get_window_extent(renderer).padded(-1) for text in shown]
        assert all(axes.bbox.contains(*corner) for box in boxes for corner in box.corners())
        assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


@pytest.mark.parametrize("figure", ["onto_a_line", "onto_a_plane", "two_views"])
def test_names_are_whole_and_apart_at_every_extreme(figure):
    (scene,) = scenes("01", figure)
    for _ in sweep(scene):
        assert_names_are_whole_and_apart(scene)


def test_names_are_whole_and_apart_when_points_meet_at_the_origin_or_an_edge():
    (scene,) = scenes("01", "onto_a_line")
    stops, handle = scene.selections["x"].values, scene.handles["tips"]
    places = [tuple(p) for p in handle.positions([(0, 0), (7, 5), (-4, 0), (0, -2)])]
    for a, b, x in product(places, places, [0, 1]):
        scene.frame([stops.index(x)], [a, b])
        assert_names_are_whole_and_apart(scene)
        assert all(text.get_visible() for text in handle.axes.texts)
    (scene,) = scenes("01", "two_views")
    handle = scene.handles["rings"]
    for heights in product([0, 4], repeat=3):
        scene.frame(None, [tuple(p) for p in handle.positions(np.c_[A[:, 1], heights])])
        assert_names_are_whole_and_apart(scene)


def test_onto_a_line_copes_with_a_zero_vector():
    scene = scene_of(figures.onto_a_line, (0, 0), (3, 4))
    assert "every x gives the distance 5.00" in scene.frame()["readout"]


def test_onto_a_plane_is_a_true_view_of_the_columns_and_the_residual():
    (scene,) = scenes("01", "onto_a_plane")
    for given in sweep(scene):
        guess = A @ [given["x1"], given["x2"]]
        origin = drawn(scene, "b")[0]
        tips = [drawn(scene, name)[1] for name in ("a1", "a2", "b", "drop")]
        pictured = np.vstack([*tips, drawn(scene, "guess")])
        assert_is_a_true_view(np.vstack([*A.T, B, [2.5, 1, 2.5], guess]), pictured - origin)
        assert_allclose(drawn(scene, "miss"), pictured[[4, 2]])
        assert_allclose(drawn(scene, "products")[[1, 3], 1], A.T @ (B - guess), atol=1e-12)
        assert all(artist(scene, "b").axes.viewLim.padded(1e-9).contains(*p) for p in pictured)


def test_onto_a_plane_reaches_the_nearest_point_exactly():
    (scene,) = scenes("01", "onto_a_plane")
    x1, x2, turn = scene.selections.values()
    readout = scene.frame([*x1.special, *x2.special, turn.index])["readout"]
    assert "(2.50, 1.00, 2.50)" in readout
    assert "nearest" in readout
    assert "nearest" not in scene.frame()["readout"]


def test_onto_a_plane_lets_each_bar_be_brought_to_zero_in_turn():
    (scene,) = scenes("01", "onto_a_plane")
    setting = [control.index for control in scene.selections.values()]
    lengths = [len(control.values) for control in scene.selections.values()]

    def bars(slider, index):
        setting[slider] = index
        scene.frame(setting)
        return abs(drawn(scene, "products")[[1, 3], 1])

    seen = [bars(j, np.argmin([bars(j, k)[j] for k in range(lengths[j])])) for j in (0, 1, 0, 1)]
    assert_allclose([seen[0][0], seen[1][1], *seen[3]], 0, atol=1e-9)
    assert seen[1][0] > 0.5  # the second move spoils the first right angle, visibly


@pytest.mark.parametrize("matrix", [np.ones((3, 2)), np.eye(3)])
def test_onto_a_plane_needs_a_plane(matrix):
    with pytest.raises(ValueError, match="2 independent columns"):
        scene_of(figures.onto_a_plane, matrix, B)


def test_two_views_show_the_same_fit():
    (scene,) = scenes("01", "two_views")
    for given in sweep(scene):
        t, b = given["rings"].T
        b = np.clip(b + given["move"] * np.array([-1, 0, 1]), 0, 4)
        shadow = np.array([(b[0] + b[2]) / 2, b[1], (b[0] + b[2]) / 2])
        assert_allclose(np.interp(t, *drawn(scene, "line").T), shadow, atol=1e-12)
        assert_allclose(drawn(scene, "misses"), np.c_[t, b, t, shadow].reshape(-1, 2), atol=1e-12)
        origin, tip, foot = *drawn(scene, "b")[:2], drawn(scene, "shadow")[1]
        # Three perpendicular axes of length 2.4 show squared lengths that add up to 2 × 2.4².
        rods = drawn(scene, "axes")[1::2] - origin
        zoom = np.linalg.norm(rods) / (2.4 * np.sqrt(2))
        pictured = (np.vstack([tip - origin, foot - origin, rods])) / zoom
        assert_is_a_true_view(np.vstack([b, shadow, 2.4 * np.eye(3)]), pictured)
        assert_allclose(drawn(scene, "miss"), [foot, tip])
        assert tip[0] == pytest.approx(foot[0])  # the drop to the floor is drawn upright
        assert artist(scene, "b").axes.viewLim.padded(1e-9).contains(*tip)


def test_two_views_lead_from_each_ring_to_the_point_that_left_it():
    (scene,) = scenes("01", "two_views")
    for given in sweep(scene):
        arrows = drawn(scene, "moves")
        if not given["move"]:
            assert len(arrows) == 0
            continue
        rings, points = given["rings"][[0, 2]], drawn(scene, "points")[[0, 2]]
        first, third = arrows.reshape(2, -1, 2)
        assert_allclose([first[0, 1], third[0, 1]], rings[:, 1], atol=1e-12)
        assert_allclose([first[-2, 1], third[-2, 1]], points[:, 1], atol=1e-12)
        assert first[:, 0].max() < 1 < third[:, 0].min()  # clear of the misses, and of each other


def test_two_views_leave_the_shadow_where_it_is_as_the_points_part():
    (scene,) = scenes("01", "two_views")
    move, turn = scene.selections.values()
    for angle in range(len(turn.values)):
        shadows = []
        for index in range(len(move.values)):
            scene.frame([index, angle])
            shadows.append(drawn(scene, "shadow"))
        assert_allclose(np.ptp(shadows, axis=0), 0, atol=1e-9)
    assert "r = (0.00, 0.00, 0.00)" in scene.frame([move.values.index(-0.5), 0])["readout"]


def test_the_numbers_in_the_questions_and_solutions():
    columns = np.array([[1, 1, 1], [0, 1, 2]])
    assert (np.array([[1, 0, -1], [1, -2, 1]]) @ columns.T).tolist() == [[0, -2], [0, 0]]
    assert (A.T @ np.c_[A, B]).tolist() == [[3, 1, 6], [1, 3, 4]]
    assert np.linalg.lstsq(np.ones((3, 1)), [2, 3, 7])[0] == pytest.approx([4])
    assert np.linalg.norm(np.array([[1, 1], [0, 0]]) @ [1, 2] - [1, 2]) ** 2 == pytest.approx(8)
