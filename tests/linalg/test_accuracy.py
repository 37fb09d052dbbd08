"""Thirteen digits in every coefficient, and seven in every standard error, on hard problems."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lsq_helpers as lsq
from tests.oracles import (
    conditioned,
    exact,
    for_many_seeds,
    numbers,
    regression,
    with_ones,
)


def assert_certified(fit, A, y, weights=None):
    coefficients, errors = regression(A, y, weights)
    assert_allclose(numbers(fit), coefficients, rtol=1e-13)
    assert_allclose(fit.stderr, errors, rtol=1e-7)


@for_many_seeds()
def test_lstsq_at_any_condition_and_residual_size(rng):
    A = conditioned(rng, 20, 6, 10 ** rng.uniform(0, 12))
    b = A @ 10 ** rng.uniform(-6, 0, 6) + 10 ** rng.uniform(-12, 3) * rng.normal(size=20)
    A *= 10.0 ** rng.integers(-30, 30, 6)
    assert_allclose(lsq.lstsq(A, b), regression(exact(A), b)[0], rtol=1e-13)


@for_many_seeds()
def test_linear_fits_with_offsets_units_and_weights(rng):
    digits = rng.uniform(0, 11)
    X = conditioned(rng, 20, 4, 10**digits) + 10 ** rng.uniform(-2, 12 - digits, 4)
    y = X @ rng.normal(size=4) + 10 ** rng.uniform(-2, 2) * rng.normal(size=20)
    X *= 10.0 ** rng.integers(-9, 9, 4)
    weights = 10 ** rng.uniform(-2, 2, 20) if rng.random() < 0.5 else None
    assert_certified(lsq.fit_linear(X, y, weights=weights), exact(with_ones(X)), y, weights)


@for_many_seeds(30)
def test_polynomials_far_from_the_origin(rng):
    degree = rng.integers(0, 11)
    x = (rng.choice([0, -5, 2000, 1e9]) + rng.uniform(size=20)) * 10.0 ** rng.integers(-5, 5)
    y = np.cos(np.argsort(np.argsort(x)) / 5) + rng.choice([1e-6, 1e3]) * rng.normal(size=20)
    fit = lsq.fit_polynomial(x, y, degree)
    assert_certified(fit, exact(x)[:, None] ** np.arange(degree + 1, dtype=object), y)
    assert_allclose(fit.predict(x) + fit.residuals, y, atol=1e-9 * np.abs(y).max())


@pytest.mark.parametrize("nearness", [1, 1e-9])
def test_many_blocks_of_rows(nearness):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(10, 3)), rng.normal(size=10)
    X[:, 2] = X[:, 1] + nearness * X[:, 2]
    fit = lsq.fit_linear(np.repeat(X, 1500, axis=0), np.repeat(y, 1500))
    assert_allclose(numbers(fit), regression(exact(with_ones(X)), y)[0], rtol=1e-13)


@for_many_seeds(30)
def test_units_only_rescale_and_shifts_only_move_the_intercept(rng):
    X, y = rng.integers(-99, 99, (12, 3)), rng.integers(-99, 99, 12)
    fit, units = lsq.fit_linear(X, y), 10.0 ** rng.integers(-250, 250, 3)
    assert_allclose(lsq.fit_linear(X * units, y).coef * units, fit.coef, rtol=1e-10)
    moved = lsq.fit_linear(X + 10 ** rng.integers(0, 16, 3), y + 10 ** rng.integers(0, 16))
    assert_allclose(moved.coef, fit.coef, rtol=1e-13)
    assert_allclose(moved.residuals, fit.residuals, atol=1e-12)
    assert_allclose(moved.stderr[1:], fit.stderr[1:], rtol=1e-7)
    assert moved.r_squared == pytest.approx(fit.r_squared, abs=1e-12)


def test_exact_data_give_exact_coefficients():
    x = np.arange(10.0)
    assert_array_equal(numbers(lsq.fit_linear(np.c_[x, x**2], 3 * x)), [0, 3, 0])
    assert_array_equal(numbers(lsq.fit_polynomial(x, 1 + x**2, 4)), [1, 0, 1, 0, 0])
    assert_array_equal(lsq.lstsq(np.diag([1, 4]), [1e-40, 1]), [1e-40, 0.25])


def test_a_high_degree_still_predicts_well():
    x = np.linspace(1900, 2000, 400)
    fit = lsq.fit_polynomial(x, np.sin(x / 3), 60)
    assert fit.rank == 61
    assert_allclose(fit.predict(x[1:] - 0.1), np.sin((x[1:] - 0.1) / 3), atol=1e-11)


@pytest.mark.parametrize("nearness", [1, 1e-9, 0])
def test_a_tall_fit_needs_only_a_few_copies_of_the_data(nearness):
    X = np.random.default_rng(0).normal(size=(100_000, 20))
    X[:, 1] = X[:, 0] + nearness * X[:, 1]
    tracemalloc.start()
    lsq.fit_linear(X, X[:, 2] + 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * X.nbytes
