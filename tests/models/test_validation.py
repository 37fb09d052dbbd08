import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lsq_helpers as lsq
from tests.oracles import awkward_data, for_many_seeds

rng = np.random.default_rng(0)
X = rng.normal(size=(24, 3)) * [1, 30, 0.1] + 5
y = X @ [1, 0, 9] + rng.normal(size=24)
LAMS = [0.1, 3, 0.001]


def error_by_scikit_learn(penalty, lam, train, test):
    model = Ridge(lam * len(y[train])) if penalty == "l2" else Lasso(lam / 2, tol=1e-14)
    pipeline = make_pipeline(StandardScaler(), model).fit(X[train], y[train])
    return np.mean((pipeline.predict(X[test]) - y[test]) ** 2)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_each_fold_standardises_with_its_own_rows(penalty):
    result = lsq.cross_validate(X, y, penalty, LAMS, folds=5, standardize=True, seed=3)
    tests = np.array_split(np.random.default_rng(3).permutation(24), 5)
    splits = [(np.delete(np.arange(24), test), test) for test in tests]
    expected = [[error_by_scikit_learn(penalty, lam, *split) for lam in LAMS] for split in splits]
    assert_allclose(result.fold_errors, expected)
    assert_allclose(result.errors, np.mean(expected, axis=0))
    assert result.best_lam == LAMS[result.errors.argmin()]
    refit = lsq.fit_ridge if penalty == "l2" else lsq.fit_lasso
    assert_array_equal(result.fit.coef, refit(X, y, result.best_lam, standardize=True).coef)


@pytest.mark.parametrize("standardize", [True, False])
@for_many_seeds(30)
def test_leave_one_out_equals_refitting_without_each_row(standardize, rng):
    X, y = awkward_data(rng, 12)
    lams, rows = 10.0 ** rng.integers(-6, 3, 2), np.arange(len(y))
    result = lsq.cross_validate(X, y, "l2", lams, len(y), standardize=standardize)
    for i, j in np.ndindex(len(y), 2):
        fit = lsq.fit_ridge(X[rows != i], y[rows != i], lams[j], standardize=standardize)
        miss = fit.predict(X[[i]])[0] - y[i]
        assert result.fold_errors[i, j] ** 0.5 == pytest.approx(
            abs(miss), 1e-5, 1e-5 * np.ptp(y) + 1e-9
        )


def test_leave_one_out_standardises_without_the_row():
    rows = np.arange(24)
    expected = [[error_by_scikit_learn("l2", lam, rows != i, [i]) for lam in LAMS] for i in rows]
    result = lsq.cross_validate(X, y, "l2", LAMS, folds=24, standardize=True)
    assert_allclose(result.fold_errors, expected, 1e-10)


@pytest.mark.parametrize("standardize", [True, False])
def test_leave_one_out_refits_only_a_row_that_stands_alone(standardize):
    rng, rows = np.random.default_rng(2), np.arange(20_000)
    groups = np.eye(3)[rows % 3]  # these add up to the intercept's column
    X = np.c_[rng.normal(size=(len(rows), 2)), groups, np.full(len(rows), 7), rows == 5]
    y = X[:, 0] + rows % 3 + rng.normal(size=len(rows))
    # Refitting each row would be refused, as too many fits.
    result = lsq.cross_validate(X, y, "l2", folds=len(y), standardize=standardize)
    for i, j in itertools.product([0, 5, 12_345, 19_999], [0, 30, 59]):
        fit = lsq.fit_ridge(X[rows != i], y[rows != i], result.lams[j], standardize=standardize)
        assert result.fold_errors[i, j] == pytest.approx((fit.predict(X[[i]])[0] - y[i]) ** 2)


def test_dated_rows_are_scored_on_the_future_in_whatever_order_they_come():
    splits = [(slice(0, end), slice(end, end + 6)) for end in (6, 12, 18)]
    expected = [[error_by_scikit_learn("l2", lam, *split) for lam in LAMS] for split in splits]
    order = np.random.default_rng(1).permutation(24)
    days = pd.date_range("2020", periods=12).repeat(2)[order]  # two rows share each day
    for table, target, time in [
        (X[order], y[order], order),
        (X[order], y[order], list(days.date)),
        (pd.DataFrame(X[order], days.tz_localize("UTC")), y[order], None),
        (X[order], pd.Series(y[order], days.to_period("D")), None),
    ]:
        result = lsq.cross_validate(table, target, "l2", LAMS, 3, standardize=True, time=time)
        assert_allclose(result.fold_errors, expected)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_default_grid_runs_from_a_flat_fit_to_least_squares(penalty, standardize):
    lams = lsq.cross_validate(X, y, penalty, standardize=standardize).lams
    path = lsq.ridge_path if penalty == "l2" else lsq.lasso_path
    coefs, plain = path(X, y, lams, standardize=standardize).coefs, lsq.fit_linear(X, y).coef
    assert_allclose(coefs[[0, -1]], [0 * plain, plain], atol=0.02)


def test_ties_go_to_the_simplest_model():
    assert lsq.cross_validate(X, np.ones(24), "l1", LAMS).best_lam == 3
