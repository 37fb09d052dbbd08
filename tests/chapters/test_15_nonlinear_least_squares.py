import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import curve_fit, minimize
from scipy.spatial.distance import cdist
from scipy.stats import linregress

from tests.harness import drawn, run_chapter, scenes, sweep

BEACONS, DISTANCES = np.array([[-4, 0], [0, 1], [4, 0]]), np.array([6.5, 3.1, 5.1])
ERRORS = DISTANCES - cdist([(1, 4)], BEACONS)[0]


def mse(points, beacons=BEACONS, distances=DISTANCES):
    return np.mean((cdist(np.atleast_2d(points), beacons) - distances) ** 2, axis=1)


def linear_problem(w, beacons, distances):
    """The Jacobian, by steps along the imaginary axis, and the residuals."""
    nudged = [np.sqrt(np.sum((w + 1e-20j * e - beacons) ** 2, axis=1)) for e in np.eye(2)]
    return np.imag(nudged).T / 1e-20, distances - cdist([w], beacons)[0]


def test_positioning_steps_to_the_best_point_for_the_tangent_lines():
    (scene,) = scenes("15", "positioning")
    for given in sweep(scene):
        beacons, route = given["beacons"], drawn(scene, "route")
        distances = cdist([(1, 4)], beacons)[0] + ERRORS
        assert_allclose(drawn(scene, "left beacons"), beacons)
        assert_allclose(drawn(scene, "right beacons"), beacons)
        assert len(route) == given["steps"] + 1
        assert_allclose([route[0], route[-1]], [given["start"], *drawn(scene, "guess")])
        for ring, beacon, distance in zip(
            np.split(drawn(scene, "circles"), 3), beacons, distances, strict=True
        ):
            assert_allclose(cdist(ring, [beacon]), distance)
        heights = np.sqrt(mse(drawn(scene, "contours"), beacons, distances))
        assert np.median(abs(heights - np.round(2 * heights) / 2)) < 0.02
        if not cdist(route, beacons).all():  # on a beacon there is no derivative
            continue
        for w, following in zip(route, [*route[1:], drawn(scene, "step")[1]], strict=True):
            J, r = linear_problem(w, beacons, distances)
            assert_allclose(J.T @ (J @ (following - w) - r), 0, atol=1e-6)
        for ends, slopes, miss in zip(np.split(drawn(scene, "lines"), 3), J, r, strict=True):
            assert_allclose((ends - route[-1]) @ slopes, miss, atol=1e-6)


def test_damping_takes_ridge_steps():
    (scene,) = scenes("15", "damping")
    for given in sweep(scene):
        route = drawn(scene, "route")
        assert_allclose(route[0], [7, given["north"]])
        assert_allclose(drawn(scene, "history"), np.c_[range(13), mse(route)])
        for w, step in zip(route[:-1], np.diff(route, axis=0), strict=True):
            J, r = linear_problem(w, BEACONS, DISTANCES)
            assert_allclose(J.T @ (J @ step - r) / 3 + given["lam"] * step, 0, atol=1e-9)
        tail, tip = drawn(scene, "downhill")[:2]
        fall = mse(tail - 1e-6 * np.eye(2)) - mse(tail + 1e-6 * np.eye(2))
        assert_allclose(tip - tail, 2.5 * fall / np.hypot(*fall), atol=1e-6)


def test_damping_shows_what_the_text_says():
    (scene,) = scenes("15", "damping")
    lam, north = scene.selections.values()

    def route(damping, start):
        scene.frame([lam.values.index(damping), north.values.index(start)])
        return drawn(scene, "route")

    assert list(mse(route(0, 0.5)[:2]).round()) == [13, 444]
    assert list(route(0.1, -1)[-1].round(2)) == [0.80, -2.98]
    start, first = route(10, 0.5)[:2]
    J, r = linear_problem(start, BEACONS, DISTANCES)
    assert_allclose(first - start, (2 / 3 * J.T @ r) / (2 * 10), atol=0.02)
    assert mse(route(10, 0.5))[-1] > 100 * mse(route(0.1, 0.5))[-1]


def test_decay_draws_the_minimum_of_each_sum():
    (scene,) = scenes("15", "decay")
    for given in sweep(scene):
        t, y = drawn(scene, "left readings").T
        clean = 10 * np.exp(-0.5 * t)
        errors = y - clean if given["kind"] == "added" else np.log(y / clean)
        assert errors.std() == pytest.approx(given["noise"], rel=0.5, abs=1e-12)
        assert_allclose(drawn(scene, "right readings"), np.c_[t, y][y > 0])
        (a, k), _ = curve_fit(lambda t, a, k: a * np.exp(-k * t), t, y + 1e-12 * t, (8, 0.4))
        logs = linregress(t[y > 0], np.log(y[y > 0]))
        for side in ("left", "right"):
            grid, heights = drawn(scene, f"{side} direct").T
            assert_allclose(heights, a * np.exp(-k * grid), atol=5e-3)
            grid, heights = drawn(scene, f"{side} logs").T
            assert_allclose(np.log(heights), logs.intercept + logs.slope * grid, atol=1e-9)


def test_the_methods_reach_the_two_minima():
    names = run_chapter("15").names
    problem = names["ranges"], names["directions"], DISTANCES
    best, false = (minimize(lambda w: mse(w)[0], start).x for start in [(1, 4), (1, -3)])
    assert_allclose(names["gauss_newton"](*problem, [-4, 3], 4), best, atol=0.005)
    assert_allclose(names["levenberg_marquardt"](*problem, np.array([7, 0.5])), best, atol=1e-4)
    assert_allclose(names["levenberg_marquardt"](*problem, np.array([7, -1])), false, atol=1e-4)
    assert_allclose(names["found"].x, false, atol=1e-3)
    assert round(mse(false)[0], 1) == 0.7
    assert_allclose(abs(ERRORS), 0.1, atol=0.04)
    assert names["wild"][1] < 0
    assert_allclose(names["tame"], [10, 0.5])


def test_each_fit_is_the_better_one_for_its_own_noise():
    names = run_chapter("15").names
    clean, noise = names["clean"], names["noise"][:60]
    assert clean[-1] < 0.3 == pytest.approx(0.03 * clean[0])
    added, proportional = (
        np.mean((np.array([names["both_rates"](y) for y in samples]) - 0.5) ** 2, axis=0)
        for samples in (clean + noise, clean * np.exp(noise))
    )
    assert added[0] < added[1] / 4
    assert proportional[1] < proportional[0] / 4


def test_the_further_examples_agree_with_general_optimisers():
    names = run_chapter("15").names
    assert np.linalg.norm(names["fix"] - names["receiver"]) < 0.02
    assert np.linalg.norm(names["receiver"][:3]) == pytest.approx(6371, rel=0.002)
    for name, rule in [
        ("summing to 1", {"constraints": {"type": "eq", "fun": lambda w: w.sum() - 1}}),
        ("non-negative", {"bounds": [(0, None)] * 3}),
    ]:
        found = minimize(
            lambda w: np.sum((names["spectra"] @ w - names["mixture"]) ** 2),
            np.ones(3),
            tol=1e-12,
            **rule,
        )
        assert_allclose(names["shares"][name], found.x, atol=1e-5)
    X, y = names["X"], names["outcomes"]
    likeliest = minimize(lambda w: np.sum(np.logaddexp(0, X @ w) - y * (X @ w)), np.zeros(3))
    assert_allclose(names["w_logistic"], likeliest.x, atol=1e-4)
