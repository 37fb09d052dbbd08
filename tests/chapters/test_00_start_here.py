import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import BarycentricInterpolator

from lsq_helpers.figures import start_here as figures
from tests.harness import drawn, run_chapter, scene_of, scenes, sweep


def area(scene, name):
    x, y = drawn(scene, name).T
    assert np.ptp(x) == pytest.approx(np.ptp(y))
    return np.ptp(x) * np.ptp(y)


def test_beat_the_computer_draws_a_square_on_each_miss_and_their_total():
    (scene,) = scenes("00", "beat_the_computer")
    names = run_chapter("00").names
    for given in sweep(scene):
        graph = np.polynomial.Polynomial([given["intercept"], given["slope"]])
        ends, heights = drawn(scene, "line").T
        assert_allclose(heights, graph(ends))
        for i, (x, y) in enumerate(zip(names["x"], names["y"], strict=True)):
            assert_allclose(
                drawn(scene, f"square {i}")[[0, 3]], [[x, y], [x, graph(x)]], atol=1e-12
            )
        total = area(scene, "total")
        assert total == pytest.approx(sum(area(scene, f"square {i}") for i in range(5)))
        assert area(scene, "least") == pytest.approx(3.5)
        assert total >= 3.5 - 1e-12


def test_beat_the_computer_can_be_tied_and_only_at_the_best_line():
    (scene,) = scenes("00", "beat_the_computer")
    (intercept,), (slope,) = (slider.special for slider in scene.selections.values())
    assert "A tie" in scene.frame([intercept, slope])["readout"]
    assert "A tie" not in scene.frame([intercept + 1, slope])["readout"]
    assert "overflow" in scene.frame([0, 0])["readout"]


def test_line_and_curve_follow_the_points():
    (scene,) = scenes("00", "line_and_curve")
    for given in sweep(scene):
        x, y = given["rings"].T
        y = y + np.array([0, 0, given["luck"], 0, 0])
        assert_allclose(drawn(scene, "points"), np.c_[x, y])
        for name, peer in [
            ("line", np.poly1d(np.polyfit(x, y, 1))),
            ("curve", BarycentricInterpolator(x, y)),
        ]:
            grid, heights = drawn(scene, name).T
            assert_allclose(heights, peer(grid), atol=1e-9)
            guess = [[given["at"], peer(given["at"])]]
            assert_allclose(drawn(scene, f"{name}'s guess"), guess, atol=1e-9)


def test_between_the_points_the_curve_still_moves_further():
    x, extra = run_chapter("00").names["x"], [0, 0, 1, 0, 0]
    line, curve = np.poly1d(np.polyfit(x, extra, 1)), BarycentricInterpolator(x, extra)
    assert [curve(6), line(6)] == pytest.approx([0.7, 0.2], abs=0.005)


def test_line_and_curve_refuse_points_that_no_curve_passes_through():
    with pytest.raises(ValueError, match="same x"):
        scene_of(figures.line_and_curve, [1, 1, 2], [1, 2, 3])


def test_the_best_line_passes_through_no_point_and_below_the_middle_one():
    names = run_chapter("00").names
    x, y = names["x"], names["y"]
    assert_allclose(y - np.polyval(np.polyfit(x, y, 1), x), [0.5, -1, 1, -1, 0.5])
