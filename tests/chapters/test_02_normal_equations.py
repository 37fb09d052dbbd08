import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chi2, norm, zscore

from lsq_helpers.figures import normal_equations as figures
from tests.harness import artist, drawn, run_chapter, scene_of, scenes, sweep

X, Y, BEST = np.array([-1, 0, 1, 2]), np.array([1, 0, 0, -2]), np.array([0.2, -0.9])


def mse(weights, x=X, y=Y):
    """The error of each line, given as (intercept, slope) in rows."""
    intercepts, slopes = np.atleast_2d(weights).T
    return np.mean((intercepts[:, None] + np.outer(slopes, x) - y) ** 2, axis=1)


def weights_of(points):
    return np.polyfit(*points.T, 1)[::-1]


def test_bowl_draws_the_contour_the_line_and_the_way_down():
    (scene,) = scenes("02", "bowl")
    for given in sweep(scene):
        (w,) = drawn(scene, "w")
        share, start = given["share"], given["start"]
        assert mse(w) - mse(BEST) == pytest.approx((1 - share) ** 2 * (mse(start) - mse(BEST)))
        if given["angle"] in (0, 360):
            assert_allclose(w - BEST, (1 - share) * (start - BEST), atol=1e-12)
        assert_allclose(mse(drawn(scene, "contour")), mse(w)[0])
        assert_allclose(weights_of(drawn(scene, "line")), w, atol=1e-12)
        gaps = np.c_[X, Y, X, w[0] + w[1] * X].reshape(-1, 2)
        assert_allclose(drawn(scene, "residuals"), gaps, atol=1e-12)
        slopes = (mse(w + np.eye(2)) - mse(w - np.eye(2))) / 2  # exact for a quadratic
        tail, tip = drawn(scene, "downhill")[:2]
        assert_allclose([tail, tip], [w, w - 0.16 * slopes], atol=1e-12)


def test_bowl_goes_all_round_a_contour_within_the_picture():
    (scene,) = scenes("02", "bowl")
    angles = []
    for index in range(len(scene.selections["angle"].values)):
        scene.frame([index, 0])
        (w,) = drawn(scene, "w")
        assert artist(scene, "w").axes.viewLim.contains(*w)
        angles.append(np.arctan2(*(w - BEST)[::-1]))
    assert np.ptp(np.unwrap(angles)) == pytest.approx(2 * np.pi)


def test_bowl_follows_the_ring_even_at_the_bottom():
    (scene,) = scenes("02", "bowl")
    bottom = scene.selections["share"].values.index(1)
    for ring in [(1, 0), (-1.5, -2)]:
        scene.frame([0, bottom], [tuple(scene.handles["start"].positions(ring)[0])])
        assert_allclose(drawn(scene, "w"), [BEST])
        assert_allclose(weights_of(drawn(scene, "ring's line")), ring, atol=1e-12)
        assert_allclose(mse(drawn(scene, "ring's contour")), mse(ring)[0])


def test_bowl_needs_two_different_inputs():
    with pytest.raises(ValueError, match="two different values"):
        scene_of(figures.bowl, [1, 1, 1], [1, 2, 3], (0, 0))


def test_bowl_shape_steps_along_the_gentlest_and_the_steepest_way():
    (scene,) = scenes("02", "bowl_shape")
    for given in sweep(scene):
        x, y = drawn(scene, "points").T
        assert_allclose([x.mean(), x.std()], [given["mean"], given["spread"]], atol=1e-12)
        assert mse(BEST, x, y) == pytest.approx(0.175)
        gram = np.c_[np.ones(4), x].T @ np.c_[np.ones(4), x] / 4
        for name, eigenvalue in zip(["gentle", "steep"], np.linalg.eigvalsh(gram), strict=True):
            tip = drawn(scene, name)[1]
            assert np.hypot(*(tip - BEST)) == pytest.approx(1)
            assert mse(tip, x, y) - 0.175 == pytest.approx(eigenvalue)
            assert_allclose(weights_of(drawn(scene, f"{name} line")), tip, atol=1e-12)
        for level, ring in zip(
            [0.16, 0.64, 1.44], np.split(drawn(scene, "contours"), 3), strict=True
        ):
            near = ring[np.hypot(*(ring - BEST).T) < 100]
            assert_allclose(mse(near, x, y) - 0.175, level, atol=1e-5)


def test_bowl_shape_reaches_circles_and_the_gutter():
    (scene,) = scenes("02", "bowl_shape")
    mean, spread = scene.selections.values()
    assert "circles" in scene.frame([*mean.special, *spread.special])["readout"]
    assert "no single best line" in scene.frame([mean.index, 0])["readout"]


def test_training_and_test_errors_are_those_of_scikit_learn():
    from sklearn.linear_model import LinearRegression

    (scene,) = scenes("02", "training_and_test")
    names = run_chapter("02").names
    errors = {}
    for given in sweep(scene):
        m = given["m"]
        training = names["X_train"][:m, 1:], names["y_train"][:m]
        peer = LinearRegression().fit(*training)
        test = names["X_test"][:, 1:], names["y_test"]
        for name, (rows, y) in [("training", training), ("test", test)]:
            errors[name, m] = np.mean((peer.predict(rows) - y) ** 2)
            assert_allclose(drawn(scene, name), [[m, errors[name, m]]], atol=1e-6)
            assert_allclose(drawn(scene, f"{name} rows"), np.c_[y, peer.predict(rows)][:40])
    assert errors["training", 11] < 1e-9 < errors["training", 300] < errors["test", 300]
    assert errors["test", 11] > 10 * errors["test", 300]


def test_training_and_test_counts_the_rows_that_leave_the_picture():
    (scene,) = scenes("02", "training_and_test")
    readout = scene.frame([0])["readout"]
    panel = artist(scene, "test rows").axes.viewLim
    lost = sum(not panel.contains(*row) for row in drawn(scene, "test rows"))
    assert readout.endswith(f"cut off: {lost}")
    assert "cut off" not in scene.frame()["readout"]


def test_likelihood_peaks_where_the_mse_is_least():
    (scene,) = scenes("02", "likelihood")
    for given in sweep(scene):
        slope, sigma = given["slope"], given["sigma"]

        def densities(slope, sigma=sigma):
            return norm.pdf(Y, 0.2 + slope * X, sigma)

        slopes, heights = drawn(scene, "likelihoods").T
        assert_allclose(heights, densities(slopes[:, None]).prod(axis=1) / densities(-0.9).prod())
        assert slopes[heights.argmax()] == pytest.approx(-0.9)
        assert_allclose(drawn(scene, "likelihood"), [[slope, np.interp(slope, slopes, heights)]])
        assert_allclose(drawn(scene, "mse"), [[slope, *mse([0.2, slope]) / mse([0.2, 0.1])]])
        bars = drawn(scene, "densities")
        assert_allclose(bars[1::2, 0] - bars[::2, 0], 0.42 * densities(slope), atol=1e-12)


def test_repeated_samples_scatter_as_the_theory_says():
    (scene,) = scenes("02", "repeated_samples")
    for given in sweep(scene):
        sample, cloud, sigma = drawn(scene, "sample"), drawn(scene, "cloud"), given["sigma"]
        assert len(sample) == given["m"]
        assert_allclose(weights_of(sample), cloud[0])
        assert_allclose(
            [weights_of(ends) for ends in np.split(drawn(scene, "fits"), 25)], cloud[:25]
        )
        x = sample[:, 0]
        region, scatter = (
            len(x) * mse(points, x, 0.2 - 0.9 * x) for points in (drawn(scene, "region"), cloud)
        )
        assert_allclose(region, chi2.ppf(0.95, 2) * sigma**2, atol=1e-12)
        assert np.mean(scatter <= region[0] + 1e-12) >= 0.88
        assert scatter.mean() == pytest.approx(2 * sigma**2, rel=0.3)


def test_the_patients_valley_is_not_the_pair_s1_and_s2():
    names = run_chapter("02").names
    features = names["X_train"][:, 1:]
    _, stretches, directions = np.linalg.svd(zscore(features) / np.sqrt(300), full_matrices=False)
    involved = np.array(names["names"])[abs(directions[-1]) > 0.1]
    assert involved.tolist() == ["s1", "s2", "s3", "s5"]
    correlation = np.corrcoef(features[:, 4], features[:, 5])[0, 1]
    assert correlation == pytest.approx(0.91, abs=0.005)
    assert 1 - correlation > 10 * stretches[-1] ** 2
    assert (names["fewer"].stderr[5:7] < names["fit"].stderr[5:7] / 2).all()


def test_the_model_removes_two_fifths_of_the_baseline_s_error():
    names = run_chapter("02").names
    X_test, y_test, y_train = names["X_test"], names["y_test"], names["y_train"]
    misses = X_test @ np.linalg.lstsq(names["X_train"], y_train)[0] - y_test
    assert 1 - np.mean(misses**2) / np.mean((y_test - y_train.mean()) ** 2) == pytest.approx(
        0.4, abs=0.04
    )


def test_the_numbers_in_the_solutions():
    years = np.arange(2000, 2021)
    assert np.linalg.cond(np.vander(years, 2)) == pytest.approx(670_000, rel=0.01)
    assert np.linalg.cond(np.vander(years - 2010, 2)) == pytest.approx(6, rel=0.01)
    assert_allclose(np.polyfit([0, 1, 2], [1, 1, 4], 1), [1.5, 0.5])
    assert_allclose([np.polyfit(X[h], Y[h], 1)[0] for h in ([0, 1], [2, 3])], [-1, -2])


def test_four_times_the_points_halve_the_scatter_of_the_slope():
    (scene,) = scenes("02", "repeated_samples")
    m, sigma = scene.selections.values()
    for count, theory in [(10, "0.367"), (40, "0.183")]:
        assert f"{theory} in theory" in scene.frame([m.values.index(count), sigma.index])["readout"]
        assert drawn(scene, "cloud")[:, 1].std() == pytest.approx(float(theory), rel=0.2)
