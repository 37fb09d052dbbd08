"""Ridge against exact arithmetic, and the lasso against its optimality conditions."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, Ridge, lars_path

import lsq_helpers as lsq
from lsq_helpers import datasets
from tests.oracles import (
    EPS,
    awkward_data,
    centred,
    dependent_columns,
    exact,
    for_many_seeds,
    numbers,
    solve,
    with_ones,
)


def random_options(rng):
    return {"penalize_intercept": rng.random() < 0.3, "standardize": rng.random() < 0.3}


def assert_optimal(X, y, lam, intercept, coef, penalize_intercept, standardize):
    """To 1e-9 of λ_max, or to the rounding error of working out the gradient."""
    spread = (X - X[0]).std(axis=0)
    varies = spread > 2 * EPS * np.abs(X.mean(axis=0))
    scale = np.where(varies, spread, np.inf) if standardize else 1
    v = coef * np.where(varies, scale, 1)
    if penalize_intercept:
        A, b, v = with_ones(X / scale), y, np.r_[intercept, v]
    else:
        A, b = (X - X[0] - (X - X[0]).mean(axis=0)) / scale, y - y.mean()
        assert abs(np.mean(y - X @ coef) - intercept) <= 1e-13 * (1 + np.abs(X) @ abs(coef)).max()
    pull = 2 * A.T @ (b - A @ v) / len(y)
    violation = np.where(v == 0, np.abs(pull) - lam, np.abs(pull - lam * np.sign(v)))
    norms, stored = np.linalg.norm(A, axis=0), np.linalg.norm(X / scale, axis=0)
    floor = 400 * EPS * norms * (np.linalg.norm(y) + norms @ np.abs(v)) / len(y)
    floor[-len(coef) :] += 8 * EPS * stored * np.linalg.norm(b) / len(y)
    assert np.all(violation <= 1e-9 * np.abs(2 * A.T @ b / len(y)).max() + floor)
    assert not np.signbit(coef[coef == 0]).any()


@for_many_seeds(300)
def test_lasso_is_optimal_on_awkward_data(rng):
    (X, y), options = awkward_data(rng), random_options(rng)
    share = rng.choice([0, 1e-14, 1e-9, 1e-5, 1e-3, 0.01, 0.1, 0.25, 0.5, 1, 1e200])
    lam = share * lsq.lambda_max(X, y, **options)
    fit = lsq.fit_lasso(X, y, lam, **options)
    assert_optimal(X, y, lam, fit.intercept, fit.coef, **options)
    assert lam == 0 or share < 1 or not fit.coef.any()


@for_many_seeds(80)
def test_lasso_path_is_optimal_in_any_order(rng):
    (X, y), options = awkward_data(rng, rng.choice([8, 30, 80])), random_options(rng)
    shares = [*np.geomspace(1, 10.0 ** -rng.integers(1, 12), 20), 0.5, 0.5, 0.25, 0, 3]
    lams = rng.permutation(shares) * lsq.lambda_max(X, y, **options)
    path = lsq.lasso_path(X, y, lams, **options)
    assert_array_equal(path.lams, lams)
    for point in zip(lams, path.intercepts, path.coefs, strict=True):
        assert_optimal(X, y, *point, **options)


def test_a_coefficient_leaves_the_diabetes_path_and_returns():
    X, y = load_diabetes(return_X_y=True)
    knots, _, coefs = lars_path(X, y - y.mean(), method="lasso")
    path = lsq.lasso_path(X, y, knots[:-1] + knots[1:])  # twice the midpoints
    assert_allclose(path.coefs, (coefs[:, :-1] + coefs[:, 1:]).T / 2, atol=1e-7)
    assert np.sign(path.coefs[-3:, 6]).tolist() == [-1, 0, 1]


def test_lambda_max_is_where_the_last_weight_vanishes():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    top = lsq.lambda_max(X, y, standardize=True)
    path = lsq.lasso_path(X, y, [top, top * (1 - 1e-9)], standardize=True)
    assert np.count_nonzero(path.coefs, axis=1).tolist() == [0, 1]


@for_many_seeds(150)
def test_ridge_matches_exact_arithmetic(rng):
    X, y = dependent_columns(rng, spread=rng.choice([0, 4, 30]))
    lams, penalize = 10.0 ** rng.integers(-25, 25, 3), rng.random() < 0.3
    A, b = (exact(with_ones(X)), exact(y)) if penalize else (centred(X), centred(y))
    norms = np.linalg.norm(A.astype(float), axis=0)
    path = lsq.ridge_path(X, y, lams, penalize_intercept=penalize)
    for lam, *on_path in zip(lams, path.intercepts, path.coefs, strict=True):
        v = solve(A.T @ A + len(y) * exact(lam * np.eye(len(norms))), A.T @ b).astype(float)
        fit = lsq.fit_ridge(X, y, lam, penalize_intercept=penalize)
        # Each weight is measured against the largest that its column could be given.
        reach = np.linalg.norm(y) * norms / (norms**2 + len(y) * lam) + np.abs(v)
        for found in (numbers(fit), np.r_[*on_path]):
            assert np.all(np.abs(found[-len(v) :] - v) <= 1e-7 * reach)


@for_many_seeds(30)
def test_ridge_tends_to_the_pseudoinverse(rng):
    X, y = dependent_columns(rng, spread=0)
    path = lsq.ridge_path(X, y, [1e-14, 1e-300, 0], penalize_intercept=True)
    for found in np.c_[path.intercepts, path.coefs]:
        assert_allclose(found, np.linalg.pinv(with_ones(X), rtol=1e-10) @ y, atol=1e-6)


@for_many_seeds(20)
def test_agreement_with_scikit_learn(rng):
    m, n, lam = rng.integers(10, 30), rng.integers(1, 30), 10 ** rng.uniform(-1.5, 0)
    X, y = rng.normal(3, rng.uniform(0.5, 2, n), (m, n)), rng.normal(5, 1, m)
    peers = {
        lsq.fit_ridge: Ridge(m * lam),
        lsq.fit_lasso: Lasso(lam / 2, tol=1e-13, max_iter=10**6),
    }
    for ours, peer in peers.items():
        for standardize, scale in [(False, 1), (True, X.std(axis=0))]:
            fit = ours(X, y, lam, standardize=standardize)
            peer.fit(X / scale, y)
            assert_allclose(numbers(fit), np.r_[peer.intercept_, peer.coef_ / scale], atol=1e-7)
            assert_allclose(fit.residuals, y - peer.predict(X / scale), atol=1e-7)
            assert fit.r_squared == pytest.approx(peer.score(X / scale, y), abs=1e-7)
            assert (fit.stderr, fit.rank) == (None, min(m, n + 1))


@pytest.mark.parametrize("fit", [lsq.fit_ridge, lsq.fit_lasso])
def test_standardised_fits_ignore_units_offsets_and_constants(fit):
    rng = np.random.default_rng(0)
    X, y, units = rng.integers(0, 9, (15, 3)), rng.normal(size=15), np.array([1e-200, 1, 1e200])
    plain = fit(X, y, 0.01, standardize=True)
    changed = np.c_[X * units + [0, 1e14, 0], np.full(15, 0.1)]
    found = fit(changed, y, 0.01, standardize=True)
    assert_allclose(found.coef, [*plain.coef / units, 0], rtol=1e-12)
    assert_allclose(found.residuals, plain.residuals, atol=1e-12)
    assert_allclose(found.predict(changed), plain.predict(X), atol=1e-12)


def test_soft_threshold():
    assert_array_equal(lsq.soft_threshold([-3, -0.5, 0, 1, 2], 1), [-2, 0, 0, 0, 1])
    assert not np.signbit(lsq.soft_threshold(-0.5, 1))
    assert torch.equal(lsq.soft_threshold(torch.tensor([-3, 1]), 0.5), torch.tensor([-2.5, 0.5]))


@for_many_seeds(20)
def test_a_wide_ridge_path_ends_at_the_shortest_fit(rng):
    X, y = rng.normal(3, 1, (6, 40)), rng.normal(size=6)
    assert_allclose(
        lsq.ridge_path(X, y, [1, 1e-20]).coefs[1], lsq.fit_linear(X, y).coef, atol=1e-12
    )


@for_many_seeds(20)
def test_a_wide_ridge_path_with_nearly_equal_rows(rng):
    X, y, lam = rng.normal(size=(4, 6)), rng.normal(size=4), 10.0 ** -rng.integers(12)
    X[1] = X[0] + 10.0 ** -rng.integers(12) * X[1]
    A = centred(X)
    w = solve(A.T @ A + 4 * exact(lam * np.eye(6)), A.T @ centred(y)).astype(float)
    sensitivity = EPS * np.linalg.norm(X) * np.linalg.norm(y) / lam  # to rounding X itself
    found = lsq.ridge_path(X, y, [lam, 1]).coefs[0]
    assert_allclose(found, w, atol=1e-9 * np.abs(w).max() + sensitivity)


@pytest.mark.parametrize(
    ("offset", "x_unit", "y_unit", "last_column"),
    [
        (3, 1, 1, "own"),
        (3, 1, 1, "copy"),
        (0, 1, 1, "zero"),
        (1e7, 1, 1, "own"),
        (3, 1e-150, 1e150, "own"),
        (3, 1e100, 1e-200, "own"),
    ],
)
def test_paths_on_many_rows_agree_with_scikit_learn(offset, x_unit, y_unit, last_column):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(9_001, 4)) + offset
    X[:, -1] = {"own": X[:, -1], "copy": X[:, 0], "zero": 0}[last_column]
    y = X @ [1, -0.5, 0.02, 0] + rng.normal(size=len(X))
    lams = np.array([lsq.lambda_max(X, y), 0.5, 0.001])
    lasso = lsq.lasso_path(X * x_unit, y * y_unit, lams * x_unit * y_unit)
    ridge = lsq.ridge_path(X * x_unit, y * y_unit, lams * x_unit**2)
    assert not lasso.coefs[0].any() and not lsq.fit_lasso(X, y, lams[0]).coef.any()
    for path, peer in [
        (lasso, lambda lam: Lasso(lam / 2, tol=1e-12)),
        (ridge, lambda lam: Ridge(lam * len(y))),
    ]:
        for lam, intercept, coef in zip(lams, path.intercepts, path.coefs, strict=True):
            found = (intercept + X * x_unit @ coef) / y_unit
            assert_allclose(found, peer(lam).fit(X, y).predict(X), rtol=0, atol=1e-7)


@pytest.mark.parametrize("share", np.geomspace(0.3, 1e-4, 8))
def test_lasso_is_optimal_on_the_correlated_diabetes_columns(share):
    X, y, _ = datasets.diabetes(quadratic=True)
    fit = lsq.fit_lasso(X, y, lam := share * lsq.lambda_max(X, y))
    assert_optimal(X, y, lam, fit.intercept, fit.coef, False, False)


@for_many_seeds(15)
def test_fits_and_paths_without_an_intercept_agree_with_scikit_learn(rng):
    m, n, lam = rng.integers(10, 20), rng.integers(1, 25), 10 ** rng.uniform(-1, 0)
    X, y = rng.normal(1, rng.uniform(0.5, 2, n), (m, n)), rng.normal(5, 1, m)
    options = {"intercept": False, "standardize": rng.random() < 0.5}
    scale = X.std(axis=0) if options["standardize"] else 1
    lasso = Lasso(lam / 2, fit_intercept=False, tol=1e-13, max_iter=10**6)
    for ours, path, peer in [
        (lsq.fit_ridge, lsq.ridge_path, Ridge(m * lam, fit_intercept=False)),
        (lsq.fit_lasso, lsq.lasso_path, lasso),
    ]:
        fit, along = ours(X, y, lam, **options), path(X, y, [lam, 0], **options)
        expected = np.r_[0, peer.fit(X / scale, y).coef_ / scale]
        assert_allclose(numbers(fit), expected, atol=1e-7)
        assert_allclose(np.r_[along.intercepts[0], along.coefs[0]], expected, atol=1e-7)
        assert_allclose(fit.predict(X), peer.predict(X / scale), atol=1e-7)
        assert_allclose(fit.residuals, y - fit.predict(X), atol=1e-12)
        assert_allclose(ours(X, y, 0, **options).coef, np.linalg.lstsq(X / scale, y)[0] / scale)
        assert fit.rank == min(m, n) and "intercept" not in repr(fit)
        assert ("uncentred" in repr(fit)) == (n < m)
    assert lsq.lambda_max(X, y, **options) == pytest.approx(2 * abs(y @ X / scale).max() / m)


def test_a_column_of_ones_is_not_standardised_away():
    with pytest.raises(ValueError, match="constant column"):
        lsq.fit_ridge(with_ones([1, 2, 4]), [5, 6, 9], 0.1, intercept=False, standardize=True)
