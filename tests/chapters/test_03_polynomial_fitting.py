from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial import Chebyshev
from numpy.polynomial.polynomial import polyval
from numpy.testing import assert_allclose

from lsq_helpers.figures import polynomial_fitting as figures
from tests.harness import artist, drawn, run_chapter, scene_of, scenes, sweep


def exact_fit(x, y, degree):
    """The least-squares polynomial, from the normal equations in fractions."""
    V = np.array([[Fraction(value) ** k for k in range(degree + 1)] for value in x])
    M = V.T @ np.c_[V, [Fraction(value) for value in y]]
    for k in range(degree + 1):
        M[k] /= M[k, k]
        M -= np.outer(M[:, k] * (np.arange(degree + 1) != k), M[k])
    return lambda at: polyval(np.array([Fraction(t) for t in at]), M[:, -1]).astype(float)


def assert_shows(scene, fit, degree, training, validation):
    """The curve is `fit`, and the error curves hold its errors wherever they are in sight."""
    left, right = scene.figure.axes
    (low, high), sight = left.get_ylim(), right.get_ylim()
    grid, heights = drawn(scene, "curve")[::10].T
    assert_allclose(np.clip(heights, low, high), np.clip(fit(grid), low, high), atol=1e-6)
    assert_allclose(drawn(scene, "points"), np.transpose(training))
    for name, (x, y) in [("training", training), ("validation", validation)]:
        error, plotted = np.mean((fit(x) - y) ** 2), drawn(scene, f"{name} errors")[degree]
        assert_allclose(np.clip(plotted[1], *sight), np.clip(error, *sight), rtol=1e-6)
        ((place, height),) = drawn(scene, name)
        assert place == plotted[0] == degree
        if (marker := artist(scene, name).get_marker()) in "^v":
            assert (error > height) == (marker == "^")
        else:
            assert height == pytest.approx(error)


def test_degrees_draws_the_exact_fit_wherever_the_points_are_dragged():
    names, (scene,) = run_chapter("03").names, scenes("03", "degrees")
    for state in sweep(scene):
        x, y = state["points"].T
        fit = exact_fit(x, y, min(state["degree"], len(set(x)) - 1))
        assert_shows(scene, fit, state["degree"], (x, y), (names["x_val"], names["y_val"]))


def test_degrees_opens_the_chapter_and_says_what_the_picture_cannot_show():
    scene = run_chapter("03").scenes[0]
    readouts = [scene.frame([degree])["readout"] for degree in range(12)]
    assert all(text.startswith(f"degree {d}:") for d, text in enumerate(readouts))
    assert "training MSE 0," in readouts[11]
    assert "cut off" in readouts[11]
    assert "cut off" not in readouts[3]
    assert (
        "too few distinct x" in scene.frame([11], [(200, 50), (200, 90), *[None] * 10])["readout"]
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=8)
@given(st.lists(st.tuples(st.integers(2000, 2020), st.integers(-9, 9)), min_size=1, max_size=8))
def test_degrees_fits_calendar_years_with_repeats(points):
    x, y = np.array(points, float).T
    scene = scene_of(figures.degrees, x, y, x, y + 1)
    scene.frame([3])
    assert_shows(scene, exact_fit(x, y, min(3, len(set(x)) - 1)), 3, (x, y), (x, y + 1))


def test_a_nudge_in_the_middle_throws_the_ends_about_only_at_high_degree():
    x, grid = run_chapter("03").names["x"], np.linspace(-1, 1, 101)
    cubic, wild = (abs(exact_fit(x, np.eye(12)[5], degree)(grid)) for degree in (3, 11))
    assert cubic.max() < 0.25
    assert wild.max() > 5
    assert abs(grid[wild.argmax()]) > 0.9


def test_sample_size_fits_the_first_m_points():
    names, (scene,) = run_chapter("03").names, scenes("03", "sample_size")
    for state in sweep(scene):
        x, y = names["x_many"][: state["m"]], names["y_many"][: state["m"]]
        fit = Chebyshev.fit(x, y, state["degree"])
        assert_shows(scene, fit, state["degree"], (x, y), (names["x_new"], names["y_new"]))


def test_sample_size_opens_on_points_that_leave_the_right_end_bare():
    names = run_chapter("03").names
    assert names["x_many"][:12].max() < 0.7 < names["x_new"].max()


def test_basis_terms_add_up_to_the_curve():
    (scene,) = scenes("03", "basis")
    x, y = np.array([-1, 0, 1, 2]), np.array([1, 0, 0, -2])
    for state in sweep(scene):
        w, (grid, total) = list(state.values()), drawn(scene, "sum").T
        for power, weight in enumerate(w):
            assert_allclose(drawn(scene, f"term {power}")[:, 1], weight * grid**power)
        assert_allclose(total, polyval(grid, w), atol=1e-12)
        assert_allclose(drawn(scene, "residuals").reshape(4, 4), np.c_[x, y, x, polyval(x, w)])


def test_basis_reaches_the_parabola_only_with_all_three_sliders():
    (scene,) = scenes("03", "basis")
    w0, w1, w2 = sliders = scene.selections.values()
    best = scene.frame([slider.special[0] for slider in sliders])["readout"]
    assert best.startswith("w = (0.45, −0.65, −0.25)")
    assert best.endswith("0.450   (the least possible)")
    alone = [scene.frame([w0.index, w1.index, i])["readout"] for i in range(len(w2.values))]
    assert min(float(text.split("residuals ")[1].split()[0]) for text in alone) == 0.645


def test_basis_has_few_stops_and_reaches_the_parabola_of_other_data():
    x, y = np.array([0, 1, 2.5, 3, 4]), np.array([31, -4, 12.5, 7, 60])
    scene = scene_of(figures.basis, x, y)
    sliders = scene.selections.values()
    assert np.prod([len(slider.values) for slider in sliders]) <= 15**3
    scene.frame([slider.special[0] for slider in sliders])
    grid, heights = drawn(scene, "sum").T
    assert_allclose(heights, exact_fit(x, y, 2)(grid))


def test_stretch_has_a_stop_close_to_the_smallest_stretch():
    (scene,) = scenes("03", "stretch")
    scene.frame([scene.selections["angle"].values.index(170), 20])
    assert drawn(scene, "stretch")[0, 1] < 1.02 * drawn(scene, "bounds")[:, 1].min()


def test_stretch_is_the_length_of_the_heights_and_lies_between_its_bounds():
    (scene,) = scenes("03", "stretch")
    for state in sweep(scene):
        x, angle = np.arange(-1, 3) + state["shift"], np.radians(state["angle"])
        heights = np.cos(angle) + np.sin(angle) * x
        assert_allclose(drawn(scene, "entries"), np.c_[x, heights], atol=1e-12)
        assert_allclose(np.interp(x, *drawn(scene, "line").T), heights, atol=1e-12)
        point = [state["angle"], np.linalg.norm(heights)]
        assert_allclose(drawn(scene, "stretch"), [point])
        assert_allclose(drawn(scene, "stretches")[round(state["angle"])], point)
        # XᵀX has trace 4 + Σx² and, whatever the shift, determinant 20.
        squares = np.sort(np.roots([1, -4 - x @ x, 20]))
        assert_allclose(drawn(scene, "bounds")[::2, 1] ** 2, squares)
    assert "2.69 / 1.66" in scene.frame([0, 0])["readout"]
    assert "11.39 / 0.39" in scene.frame([0, 20])["readout"]


def test_stretch_shows_enough_digits_to_divide_for_calendar_years():
    readout = scene_of(figures.stretch, np.arange(2000, 2021)).frame()["readout"]
    largest, smallest, kappa = map(float, readout.split()[-5::2])
    assert largest / smallest == pytest.approx(kappa, rel=0.05)


@pytest.mark.parametrize(
    ("figure", "arguments", "cause"),
    [
        (figures.degrees, ([1, 2], [1, 2, 3], [1], [1]), "rows"),
        (figures.basis, (np.eye(3), [1, 2, 3]), "single column"),
        (figures.sample_size, ([1, 2], [1, 2], [1], [1]), "12 distinct"),
        (figures.stretch, ([2, 2],), "two distinct"),
    ],
)
def test_bad_data_are_refused(figure, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        figure(*arguments)


def test_the_answers_to_the_exercises_by_hand():
    cubic = exact_fit([-1, 0, 1, 2], [1, 0, 0, -2], 3)
    assert_allclose(cubic([3, 0.5]), [-9, 0.5**3 - 0.5**4])
    kappas = [np.linalg.cond(np.vander([-h, 0, h], 2)) for h in (1.5**0.5, 1000, 1)]
    assert_allclose(kappas, [1, 816, 1.22], rtol=5e-3)


def test_the_tides_answers_minimise_the_nonlinear_error():
    (exercise,) = (e for e in run_chapter("03").exercises if e.name == "fit_wave")
    for (t, y), (c, a, phase) in exercise.cases:
        r = y - c - a * np.sin(t + phase)
        assert_allclose([r.sum(), r @ np.sin(t + phase), r @ np.cos(t + phase)], 0, atol=1e-5)
        assert r.std() > 0.05  # so that passing through three of the points is not enough
