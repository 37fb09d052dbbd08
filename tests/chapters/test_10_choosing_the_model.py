import itertools

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lsq_helpers as lsq
from lsq_helpers.figures import choosing_the_model as figures
from tests.harness import artist, drawn, run_chapter, scene_of, scenes, sweep

EQUIVALENT = {"tie_line": ["best = errors[:, errors.sum(axis=0).argmin()]"]}


@pytest.fixture
def names():
    return run_chapter("10").names


def in_sight(scene, name):
    low, high = artist(scene, name).axes.get_ylim()
    heights = drawn(scene, name)[:, 1]
    return low <= heights.min() and heights.max() <= high


def test_bias_and_variance_match_polynomials_fitted_one_by_one(names):
    (scene,) = scenes("10", "bias_and_variance")
    x, f = names["x"], names["f"]
    for given in sweep(scene):
        d, sigma = given["degree"], given["sigma"]
        average, (grid, heights) = Polynomial.fit(x, f(x), d), drawn(scene, "average").T
        assert_allclose(heights, average(grid), atol=1e-9)
        first = Polynomial.fit(*drawn(scene, "sample").T, d)
        assert_allclose(drawn(scene, "fits")[: len(grid), 1], first(grid), atol=1e-9)
        bias2 = np.mean((average(x) - f(x)) ** 2)
        variance = sum(np.mean(Polynomial.fit(x, row, d)(x) ** 2) for row in sigma * np.eye(25))
        parts = [drawn(scene, name)[d, 1] for name in ("bias", "variance", "total")]
        assert_allclose(parts, [bias2, variance, bias2 + variance])
        assert_allclose(drawn(scene, "chosen"), [[d, bias2 + variance]])
        sums = drawn(scene, "total")
        assert_allclose(drawn(scene, "lowest"), [min(sums, key=lambda point: point[1])])


def test_bias_and_variance_favour_a_lower_degree_as_the_noise_grows():
    (scene,) = scenes("10", "bias_and_variance")
    for sigma, best in [(0.2, 6), (0.4, 3)]:
        readout = scene.frame([0, scene.selections["sigma"].values.index(sigma)])["readout"]
        assert readout.endswith(f"degree {best}.")


@pytest.mark.parametrize("truth", [np.sin, np.square, np.zeros_like])
def test_bias_and_variance_keep_a_vanishing_bias_in_sight(truth):
    scene = scene_of(figures.bias_and_variance, np.linspace(-1, 1, 25), truth, 0.2)
    for _ in sweep(scene):
        assert all(in_sight(scene, name) for name in ("bias", "variance", "total"))


def test_folds_show_every_error_and_say_when_the_fit_leaves_the_picture():
    (scene,) = scenes("10", "folds")
    seen = set()
    for fold, lam, seed in itertools.product(range(5), (0, 42), range(10)):
        readout = scene.frame([fold, lam, seed])["readout"]
        assert in_sight(scene, "every fold")
        assert ("cut off" not in readout) == in_sight(scene, "fit")
        seen.add(in_sight(scene, "fit"))
    assert seen == {True, False}


def test_folds_refuse_a_lambda_that_the_axis_cannot_show(names):
    with pytest.raises(ValueError, match="greater than zero"):
        figures.folds(names["x_one"], names["y_one"], 3, [0, 0.1, 1], 5)


def test_folds_score_the_squares_with_a_fit_to_the_rest(names):
    (scene,) = scenes("10", "folds")
    x, y = names["x_one"], names["y_one"]
    for given in sweep(scene):
        held = np.isin(x, drawn(scene, "held out")[:, 0])
        assert held.sum() == 8
        peer = make_pipeline(StandardScaler(), Ridge(32 * given["lam"]))
        peer.fit(np.vander(x[~held], 11)[:, :-1], y[~held])
        grid, heights = drawn(scene, "fit").T
        assert_allclose(heights, peer.predict(np.vander(grid, 11)[:, :-1]), atol=1e-6)
        miss = np.mean(np.diff(drawn(scene, "misses")[:, 1].reshape(-1, 2)) ** 2)
        assert np.interp(given["lam"], *drawn(scene, "this fold").T) == pytest.approx(miss)

        errors, mean = drawn(scene, "every fold")[:, 1].reshape(5, -1), drawn(scene, "mean")
        assert_allclose(mean[:, 1], errors.mean(axis=0))
        lowest = mean[:, 1].argmin()
        limit = mean[lowest, 1] + np.sqrt(errors[:, lowest].var() / 4)
        assert_allclose(drawn(scene, "best"), mean[[lowest]])
        assert_allclose(drawn(scene, "limit")[:, 1], limit)
        assert_allclose(drawn(scene, "simplest"), mean[mean[:, 1] <= limit][-1:])


def test_folds_reshuffled_move_the_best_lambda_more_than_tenfold():
    (scene,) = scenes("10", "folds")
    best = []
    for seed in range(10):
        scene.frame([0, 0, seed])
        best.append(drawn(scene, "best")[0, 0])
    assert max(best) > 10 * best[0]
    assert max(best) > 100 * min(best)


def test_double_descent_draws_the_medians_of_separate_fits(names):
    (scene,) = scenes("10", "double_descent")
    for given in sweep(scene):
        n, lam, rows = given["n"], given["lam"], []
        for X, y in zip(names["X_sets"][..., :n], names["y_sets"], strict=True):
            w = np.linalg.lstsq(X, y)[0]
            if lam:
                w = X.T @ np.linalg.solve(X @ X.T + 30 * lam * np.eye(30), y)
            misses = X @ w - y, names["X_test"][:, :n] @ w - names["y_test"]
            rows.append([*(np.mean(miss**2) for miss in misses), np.linalg.norm(w)])
        expected = np.median(rows, axis=0)
        curves = [np.interp(n, *drawn(scene, name).T) for name in ("training", "test", "length")]
        assert_allclose(curves, expected, atol=1e-9)
        dots = np.vstack([drawn(scene, "errors"), drawn(scene, "length at n")])
        assert_allclose(dots, np.c_[[n] * 3, expected], atol=1e-9)


def test_double_descent_peaks_where_columns_equal_rows_until_ridge_flattens_it():
    (scene,) = scenes("10", "double_descent")
    scene.frame([0, 0])
    n, error = drawn(scene, "test").T
    assert n[error.argmax()] == 30
    assert error[-1] < error[n < 30].min() < error[0] < error.max() / 5
    assert drawn(scene, "training")[n >= 30, 1].max() < 1e-20
    scene.frame([0, scene.selections["lam"].values.index(0.3)])
    assert drawn(scene, "test")[n == 30, 1] < error[n < 30].min()


def test_double_descent_survives_repeated_columns_and_keeps_its_own_copy():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(3, 6, 4)).repeat(2, axis=2), rng.normal(size=(3, 6))
    scene = scene_of(figures.double_descent, X, y, X[0], y[0])
    before = scene.frame()
    length = np.median([np.linalg.norm(lsq.lstsq(*pair)) for pair in zip(X, y, strict=True)])
    assert drawn(scene, "length")[-1, 1] == pytest.approx(length)
    X[:] = 0
    assert scene.frame() == before


def test_early_stopping_matches_a_real_descent_and_a_real_ridge_fit(names):
    (scene,) = scenes("10", "early_stopping")
    X, y, X_val, y_val = (names[name] for name in ("X_train", "y_train", "X_val", "y_val"))
    hessian, pull = 2 / 300 * X.T @ X, 2 / 300 * X.T @ y
    lr, route = 1 / np.linalg.eigvalsh(hessian)[-1], [np.zeros(64)]
    for _ in range(10_000):
        route.append(route[-1] - lr * (hessian @ route[-1] - pull))
    Vt, best = np.linalg.svd(X, full_matrices=False)[2], np.linalg.lstsq(X, y)[0]
    for given in sweep(scene):
        t = given["t"]
        for name, w in [("descent", route[t]), ("ridge", Ridge(150 / (lr * t)).fit(X, y).coef_)]:
            assert_allclose(drawn(scene, name), [[t, np.mean((X_val @ w - y_val) ** 2)]])
            assert_allclose(drawn(scene, f"{name} factors")[:, 1], Vt @ w / (Vt @ best), atol=1e-7)
    errors = np.mean((np.array(route) @ X_val.T - y_val) ** 2, axis=1)
    ridge = lsq.ridge_path(X, y, np.geomspace(0.01, 10, 61)).coefs
    assert errors[-1] < 0.7 * np.mean((X_val @ best - y_val) ** 2)
    assert errors.min() < 0.9 * min(errors[0], errors[-1])
    assert errors.min() < 1.02 * np.mean((ridge @ X_val.T - y_val) ** 2, axis=1).min()


def test_columns_of_pure_noise_descend_only_towards_predicting_zero(names):
    rng = np.random.default_rng(0)
    X, X_test = names["X_sets"][0, :, :10], names["X_test"][:, :10]
    X, X_test = (np.c_[A, rng.normal(size=(len(A), 3000))] for A in (X, X_test))
    errors = [
        np.mean(
            (X_test[:, :n] @ np.linalg.pinv(X[:, :n]) @ names["y_sets"][0] - names["y_test"]) ** 2
        )
        for n in (30, 3010)
    ]
    assert errors[1] < errors[0]
    assert errors[1] == pytest.approx(np.mean(names["y_test"] ** 2), rel=0.15)


def test_the_sum_over_singular_values_is_the_minimum_norm_fit(names):
    for n in (3, 30, 300):
        X, y = names["X_sets"][0, :, :n], names["y_sets"][0]
        U, s, Vt = np.linalg.svd(X, full_matrices=False)
        assert_allclose(Vt.T @ (U.T @ y / s), lsq.lstsq(X, y))


def test_the_answers_for_ridges_bias_and_variance_agree_with_scikit_learn():
    (exercise,) = (e for e in run_chapter("10").exercises if e.name == "ridge_trade")
    for (X, truth, sigma, lam), answer in exercise.cases:
        targets = np.c_[truth, sigma * np.eye(len(X))]  # the truth, and each row's noise alone
        fitted = Ridge(len(X) * lam).fit(X, targets).predict(X)
        expected = np.mean((fitted[:, 0] - truth) ** 2), np.sum(fitted[:, 1:] ** 2) / len(X)
        assert_allclose(answer, expected, rtol=1e-6)
