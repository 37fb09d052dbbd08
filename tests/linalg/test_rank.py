"""Short rank: one rule, the shortest solution, and the identities of the pseudoinverse."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.oracles import (
    centred,
    dependent_columns,
    exact,
    for_many_seeds,
    numbers,
    shortest_solution,
)

SOLVERS = [lsq.lstsq, lsq.solve_svd, lambda A, b: lsq.pinv(A) @ b]


@for_many_seeds(100)
def test_the_shortest_solution_matches_exact_arithmetic(rng):
    A, b = dependent_columns(rng, spread=rng.choice([0, 5]))
    x, rank = shortest_solution(exact(A), exact(b))
    assert lsq.rank(A) == rank
    for solver in SOLVERS:
        assert_allclose(solver(A, b), x.astype(float), atol=1e-10 * float(np.abs(x).max()))


@for_many_seeds(100)
def test_rank_and_fitted_values_ignore_the_units(rng):
    A, b = dependent_columns(rng, spread=60)
    x, rank = shortest_solution(exact(A), exact(b))
    nearest = (exact(A) @ x).astype(float)
    assert lsq.rank(A) == lsq.fit_linear(A, b, intercept=False).rank == rank
    assert_allclose(lsq.project(A, b), nearest, atol=1e-13)
    for solver in SOLVERS:
        assert_allclose(A @ solver(A, b), nearest, atol=1e-9)
        assert np.linalg.norm(solver(A, b)) <= (1 + 1e-9) * np.linalg.norm(x.astype(float)) + 1e-300


@for_many_seeds(100)
def test_the_intercept_is_not_part_of_the_norm(rng):
    X, y = dependent_columns(rng, spread=3)
    w, rank = shortest_solution(centred(X), centred(y))
    X = X + rng.choice([0, 2**30], size=X.shape[1]) * rng.integers(2)
    fit = lsq.fit_linear(X, y)
    assert fit.rank == rank + 1
    assert ("Rank is short" in repr(fit)) == (rank < X.shape[1])
    assert_allclose(fit.coef, w.astype(float), atol=1e-10 * float(np.abs(w).max()))
    assert_allclose(fit.residuals, (centred(y) - centred(X) @ w).astype(float), atol=1e-12)
    assert_allclose(fit.predict(X) + fit.residuals, y, atol=1e-10)
    assert fit.intercept == pytest.approx(y.mean() - X.mean(axis=0) @ fit.coef, rel=1e-6, abs=1e-5)


@for_many_seeds()
def test_repeats_share_evenly_beside_columns_of_any_size(rng):
    Z, b = rng.normal(size=(8, 3)), rng.normal(size=8)
    units, copies = 10.0 ** rng.integers(-15, 15, 3), rng.permutation([0, 0, 1, 1, 1, 2])
    expected = (np.linalg.lstsq(Z, b)[0] / units / [2, 3, 1])[copies]
    for solver in SOLVERS:
        assert_allclose(solver((Z * units)[:, copies], b), expected, rtol=1e-8)


@for_many_seeds()
def test_penrose_conditions_and_orthogonality(rng):
    m, n, r = rng.integers(1, 30, size=3)
    A, b = rng.normal(size=(m, r)) @ rng.normal(size=(r, n)), rng.normal(size=m)
    assert lsq.rank(A) == min(m, n, r)
    P, nearest = lsq.pinv(A), lsq.project(A, b)
    for left, right in [(A @ P @ A, A), (P @ A @ P, P), (A @ P, (A @ P).T), (P @ A, (P @ A).T)]:
        assert_allclose(left, right, atol=1e-8 * np.abs(right).max())
    assert_allclose(A.T @ (b - nearest), 0, atol=1e-9)
    assert_allclose(lsq.lstsq(A, b), P @ b, atol=1e-8 * np.abs(P).max())


@pytest.mark.parametrize("m", [5, 20_000])
def test_dependence_that_rounding_has_blurred(m):
    rng = np.random.default_rng(m)
    celsius = rng.normal(20, 0.01, m)
    nearly_constant = np.where(rng.random(m) < 0.5, 0.3, 0.1 + 0.2)
    X = np.c_[celsius, celsius + 273.15, nearly_constant]
    for fit in (lsq.fit_linear(X, 2 * celsius), lsq.fit_ridge(X, 2 * celsius, 1e-30)):
        assert fit.rank == 2
        assert_allclose(numbers(fit), [-273.15, 1, 1, 0], rtol=1e-9)


def test_one_dummy_for_every_group():
    groups = np.arange(30_000) % 3
    fit = lsq.fit_linear(np.eye(3)[groups], np.array([1, 2, 6])[groups])
    assert (fit.rank, fit.stderr) == (3, None)
    assert_allclose(numbers(fit), [3, -2, -1, 3], rtol=1e-12)


def test_a_polynomial_with_too_few_points_has_the_shortest_chebyshev_series():
    x, y = np.array([-1, 0, 0, 1.0]), np.array([1, 2, 4, 0.0])
    T = np.polynomial.chebyshev.chebvander(x, 5)[:, 1:]
    series = shortest_solution(centred(T), centred(y))[0].astype(float)
    fit = lsq.fit_polynomial(x, y, 5)
    assert fit.rank == 3
    assert_allclose(fit.coef, np.polynomial.chebyshev.cheb2poly([0, *series])[1:])
    assert_allclose(fit.predict(x), [1, 3, 3, 0], atol=1e-14)
    assert_allclose(numbers(lsq.fit_polynomial([5, 5], [1, 2], 2)), [1.5, 0, 0])


@pytest.mark.parametrize("solver", [lsq.solve_normal, lsq.solve_qr])
@pytest.mark.parametrize("A", [[[1, 2], [2, 4]], [[0.1, 0.3], [0.7, 2.1]], [[1, 2, 3], [4, 5, 7]]])
def test_taught_solvers_refuse_dependent_columns(solver, A):
    with pytest.raises(ValueError, match=r"columns of A are dependent.*lstsq"):
        solver(A, [1, 2])
