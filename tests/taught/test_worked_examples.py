"""The course's running examples, and ordinary inputs on which popular tools go wrong."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lsq_helpers as lsq
from tests.oracles import numbers, with_ones

A, b = np.array([[1, 1], [1, -1], [1, 1]]), np.array([2, 1, 3])
x, y = np.array([-1, 0, 1, 2]), np.array([1, 0, 0, -2])
POWERS = np.c_[x, x**2]


def assert_close(found, expected):
    assert_allclose(found, expected, rtol=1e-13, atol=1e-15)


@pytest.mark.parametrize("solve", [lsq.solve_normal, lsq.solve_qr, lsq.solve_svd, lsq.lstsq])
def test_three_equations_in_two_unknowns(solve):
    assert_close(solve(A, b), [7 / 4, 3 / 4])


def test_projection_pseudoinverse_and_ridge_of_the_same_system():
    assert_close(b - lsq.project(A, b), [-1 / 2, 0, 1 / 2])
    assert_close(lsq.pinv(A), [[1 / 4, 1 / 2, 1 / 4], [1 / 4, -1 / 2, 1 / 4]])
    path = lsq.ridge_path(A[:, 1], b, [2 / 3, 1 / 3], penalize_intercept=True)
    assert_close(np.c_[path.intercepts, path.coefs], [[13 / 12, 7 / 12], [4 / 3, 2 / 3]])


@pytest.mark.parametrize(
    ("degree", "coefficients", "rss", "condition", "limit"),
    [
        (1, [1 / 5, -9 / 10], 7 / 10, 2.6180339887, 0.5528),
        (2, [9 / 20, -13 / 20, -1 / 4], 9 / 20, 20.6082782597, 0.1669),
    ],
)
def test_four_points(degree, coefficients, rss, condition, limit):
    X = POWERS[:, :degree]
    for fit in (lsq.fit_linear(X, y), lsq.fit_polynomial(x, y, degree), lsq.fit_lasso(X, y, 0)):
        assert_array_equal(numbers(fit), coefficients)
        assert_close([fit.residuals @ fit.residuals, fit.r_squared], [rss, 1 - rss / 4.75])
    assert np.linalg.cond(lsq.pinv(with_ones(X))) ** 2 == pytest.approx(condition, abs=1e-10)
    assert lsq.gradient_descent(X, y, 0).lr_limit == pytest.approx(limit, abs=5e-5)


@pytest.mark.parametrize(
    ("fit", "penalize", "line", "parabola"),
    [
        (lsq.fit_ridge, True, [45 / 302, -125 / 151], [105 / 278, -575 / 973, -240 / 973]),
        (lsq.fit_ridge, False, [1 / 6, -5 / 6], [21 / 46, -185 / 322, -45 / 161]),
        (lsq.fit_lasso, True, [3 / 25, -21 / 25], [8 / 25, -16 / 25, -1 / 5]),
        (lsq.fit_lasso, False, [9 / 50, -43 / 50], [43 / 100, -61 / 100, -1 / 4]),
    ],
)
def test_four_points_with_a_penalty(fit, penalize, line, parabola):
    assert_close(numbers(fit(x, y, 0.1, penalize_intercept=penalize)), line)
    assert_close(numbers(fit(POWERS, y, 0.1, penalize_intercept=penalize)), parabola)


def test_four_points_by_descent():
    plain = lsq.gradient_descent(x, y[:, None], 200, lr=0.1)
    ridge = lsq.gradient_descent(x, y, 200, lr=0.1, penalty="l2", lam=0.1, penalize_intercept=True)
    assert_allclose([numbers(plain), numbers(ridge)], [[0.2, -0.9], [0.14900662, -0.82781457]])
    assert plain.converged and ridge.converged


def test_columns_in_very_different_units():
    fit = lsq.fit_linear([[1e7, 0], [2e7, 1], [3e7, 1], [4e7, 0]], [1, 7, 8, 4])
    assert_array_equal(numbers(fit), [0, 1e-7, 5])


def test_a_large_offset():
    times, heights = 1.7e9 + np.arange(4), [1, 3, 5, 7]
    fit = lsq.fit_linear(times, heights)
    assert_array_equal(numbers(fit), [-3399999999, 2])
    assert_array_equal(fit.predict(times), heights)
    assert_array_equal(lsq.lstsq(with_ones(times), heights), [-3399999999, 2])


def test_years_in_a_polynomial():
    years = np.arange(2000, 2021)
    for degree in (6, 3):
        fit = lsq.fit_polynomial(years, (years - 2010) ** degree, degree)
        assert_allclose(fit.predict(years), (years - 2010) ** degree, atol=1e-15 * 10**degree)
    assert_array_equal(numbers(fit), [-8120601000, 12120300, -6030, 1])


def test_y_as_a_column_and_y_shifted():
    assert_array_equal(numbers(lsq.fit_linear(x, y[:, None])), [0.2, -0.9])
    assert_close(numbers(lsq.fit_ridge(x, y + 100, 0.1)), [100 + 1 / 6, -5 / 6])


def test_sparsity_by_descent():
    run = lsq.gradient_descent(x, y, 200, penalty="l1", lam=0.5, penalize_intercept=True)
    for found in (run, lsq.fit_lasso(x, y, 0.5, penalize_intercept=True)):
        assert found.intercept == 0
        assert_close(found.coef, [-2 / 3])


def test_large_features_in_descent():
    run = lsq.gradient_descent(100 * x, y, 200)
    assert np.all(np.diff(run.history.objective) < 0)
    assert abs(run.intercept - 0.2) > 0.1 and not run.converged
    with pytest.warns(RuntimeWarning, match="below 6.67e-05"):
        run = lsq.gradient_descent(100 * x, y, 200, lr=0.1)
    assert np.isfinite(run.history.iterates).all() and not run.converged
    assert len(run.history) > 1 and np.all(np.diff(run.history.objective) > 0)


def test_dependent_columns():
    dependent = np.c_[np.ones(4), [0.1, 0.1, 0, 0], [0, 0, 0.7, 0.7]]
    assert_close(lsq.lstsq(dependent, [1, 2, 3, 4]), np.array([700, -115, 1295]) / 459)


@pytest.mark.parametrize("m", [2, 3, 50])
def test_dependent_columns_beside_a_tiny_one(m):
    a, z = np.random.default_rng(m).normal(size=(2, m))
    assert_allclose(lsq.lstsq(np.c_[a, a, 1e-9 * z], 2 * a + 3 * z), [1, 1, 3e9], rtol=1e-12)


def test_the_gram_matrix_rounds_to_singular():
    system = [[1, 1], [1e-8, 0], [0, 1e-8]], [2, 1e-8, 1e-8]
    assert_array_equal(lsq.lstsq(*system), [1, 1])
    assert_allclose(lsq.solve_qr(*system), [1, 1])
    with pytest.raises(ValueError, match="singular to rounding: it squares the condition number"):
        lsq.solve_normal(*system)
