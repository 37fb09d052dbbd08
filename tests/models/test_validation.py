import itertools
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import LeaveOneGroupOut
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


@pytest.mark.parametrize(("penalty", "fit"), [("l1", lsq.fit_lasso), ("l2", lsq.fit_ridge)])
@pytest.mark.parametrize("options", [{}, {"standardize": True}])
def test_the_best_lam_gives_the_same_fit_when_it_is_used_again(penalty, fit, options):
    result = lsq.cross_validate(X, y, penalty, **options)
    assert_array_equal(fit(X, y, result.best_lam, **options).coef, result.fit.coef)
    assert ("standardised" in repr(result.fit)) == bool(options)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@for_many_seeds(15)
def test_the_default_grid_reaches_the_least_error(penalty, rng):
    a, gap, noise = rng.normal(size=(3, 40))
    twins = np.c_[a, a + 10.0 ** -rng.integers(7) * gap] * 10.0 ** rng.integers(-3, 4, 2)
    target = a + gap + 10.0 ** -rng.integers(7) * noise
    options = {"standardize": rng.random() < 0.5}
    everywhere = lsq.cross_validate(
        twins, target, penalty, [0, *np.logspace(-30, 10, 81)], **options
    )
    result = lsq.cross_validate(twins, target, penalty, **options)
    assert result.errors.min() <= 1.05 * everywhere.errors.min()
    assert np.all(np.diff(result.lams) < 0) and not result.notice


@for_many_seeds(40)
def test_the_default_grid_copes_with_awkward_data(rng):
    X, y = awkward_data(rng, 12)
    result = lsq.cross_validate(X, y, rng.choice(["l1", "l2"]), folds=2)
    assert np.isfinite(result.errors).all() and (result.lams > 0).all() and len(result.lams) < 500


@pytest.mark.parametrize(
    ("target", "penalty", "lams", "end"),
    [
        (y, "l2", [1, 0.01, 0.1], "smallest"),
        (y, "l1", [0.5, 1], "smallest"),
        (np.cos(np.arange(24) * 2), "l2", [0.001, 0.01], "largest"),
        (y, "l2", [0, 10, 100], None),  # nothing is smaller
        (np.cos(np.arange(24) * 2), "l1", [0.001, 1e6], None),  # the weights are all zero already
        (y, "l2", [10], None),  # nothing was being chosen
    ],
)
def test_a_best_lam_at_the_end_of_a_given_grid_is_pointed_out(target, penalty, lams, end):
    result = lsq.cross_validate(X, target, penalty, lams)
    assert f"the {end} that was tried" in repr(result) if end else result.notice == ""


@for_many_seeds(30)
def test_folds_share_out_every_row_once_and_never_split_a_group(rng):
    groups = rng.choice(list("abcdefgh"), 40)
    folds, seed = rng.integers(2, len(set(groups)) + 1), rng.integers(99)
    for labels in (None, groups):
        dealt = lsq.deal_folds(40, folds, groups=labels, seed=seed)
        assert sorted(np.concatenate(dealt)) == list(range(40))
        counts = [len(rows if labels is None else set(groups[rows])) for rows in dealt]
        assert len(counts) == folds and np.ptp(counts) <= 1
    assert sum(counts) == len(set(groups))


@pytest.mark.parametrize("form", [list, pd.Series, pd.Categorical, pd.DataFrame])
def test_whole_groups_are_held_out_as_scikit_learn_does(form):
    groups = np.array(list("abcaabcccbdd") * 2)
    splits = LeaveOneGroupOut().split(X, groups=groups)
    expected = [[error_by_scikit_learn("l2", lam, *split) for lam in LAMS] for split in splits]
    result = lsq.cross_validate(X, y, "l2", LAMS, 4, standardize=True, groups=form(groups))
    assert_allclose(result.fold_errors, expected)


@pytest.mark.parametrize("groups", [None, np.arange(24) % 7])
def test_deal_folds_gives_the_folds_that_are_scored(groups):
    result = lsq.cross_validate(X, y, "l2", [0], 3, groups=groups, seed=8)
    for (error,), test in zip(
        result.fold_errors, lsq.deal_folds(24, 3, groups=groups, seed=8), strict=True
    ):
        fit = lsq.fit_linear(np.delete(X, test, axis=0), np.delete(y, test))
        assert error == pytest.approx(np.mean((fit.predict(X[test]) - y[test]) ** 2))


def test_only_long_work_shows_its_progress(capsys):
    for seconds_a_look, shown in [(0.001, False), (60, True)]:
        with mock.patch("time.monotonic", side_effect=itertools.count(0, seconds_a_look)):
            lsq.cross_validate(X, y, "l1", LAMS)
        printed = capsys.readouterr().out
        assert "Scored 2 of 5 folds" in printed if shown else printed == ""
