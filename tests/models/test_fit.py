"""The Fit object: statistics, predictions and its table."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.oracles import for_many_seeds, numbers, with_ones

NAMES = ["<b>", "$ per m²", "it's", "价格"]
TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 4)), columns=NAMES)
y = TABLE @ [1, 2, 0, 4]


@for_many_seeds(20)
def test_statistics_agree_with_statsmodels(rng):
    X, y, intercept = rng.normal(2, 1, (15, 3)), rng.normal(1, 1, 15), rng.random() < 0.5
    weights = rng.uniform(0.1, 9, 15) * (np.arange(15) >= rng.integers(3))
    fit = lsq.fit_linear(X, y, intercept=intercept, weights=weights)
    A, used = with_ones(X) if intercept else X, weights > 0
    peer = sm.WLS(y[used], A[used], weights[used]).fit()
    assert_allclose(numbers(fit)[not intercept :], peer.params)
    assert_allclose(fit.stderr, peer.bse)
    assert_allclose(fit.residuals, y - peer.predict(A))
    assert (fit.r_squared, fit.rank) == (pytest.approx(peer.rsquared), A.shape[1])


def test_whole_weights_act_as_repeated_rows_at_short_rank():
    X, weights = TABLE.to_numpy()[:, [0, 1, 1]] + 5, np.arange(9)
    repeated = lsq.fit_linear(np.repeat(X, weights, axis=0), np.repeat(y, weights))
    assert_allclose(numbers(lsq.fit_linear(X, y, weights=weights)), numbers(repeated))


@pytest.mark.parametrize("fit", [lsq.fit_linear(TABLE, y), lsq.fit_lasso(TABLE, y, 1e-13)])
def test_prediction_is_by_column_name(fit):
    fit = pickle.loads(pickle.dumps(fit))
    assert_allclose(fit.predict(TABLE[NAMES[::-1]].assign(note="text")), y)
    assert_allclose(fit.predict(TABLE.iloc[0][::-1]), y[:1])
    assert_allclose(fit.predict(TABLE.to_numpy()), y)
    with pytest.raises(ValueError, match=r"X lacks .*价格"):
        fit.predict(TABLE[NAMES[:3]])
    with pytest.raises(ValueError, match="X must have 4 column"):
        fit.predict(np.ones((4, 3)))


def test_one_number_in_gives_one_number_out():
    line, parabola = lsq.fit_linear([0, 1], [1, 3]), lsq.fit_polynomial([-1, 0, 1], [1, 0, 1], 2)
    assert (line.predict(2), parabola.predict(3)) == (5, 9)
    assert line.stderr is None


def test_the_table_shows_names_as_text_and_rounding_noise_as_zero():
    fit = lsq.fit_linear(TABLE, y)
    assert not hasattr(fit, "_repr_html_")
    assert repr(fit).splitlines() == [
        "Least squares: 9 rows, R² = 1",
        "coef  std err  term",
        "   0        0  intercept",
        "   1        0  <b>",
        "   2        0  $ per m²",
        "   0        0  it's",
        "   4        0  价格",
    ]


def test_the_table_keeps_a_small_coefficient_that_matters():
    assert "1e-20" in repr(lsq.fit_linear([0, 1e20, 2e20], [0, 1, 2]))
    assert "-3399999999" in repr(lsq.fit_linear(1.7e9 + np.arange(4), [1, 3, 5, 7]))
    assert "1e-30" in repr(lsq.fit_ridge([-1, 1], [-1, 1], 1e30))


def test_a_long_table_is_cut_short():
    lines = repr(lsq.fit_linear(np.eye(3, 500), [1, 2, 3])).splitlines()
    assert len(lines) < 30 and "481 more" in lines[-2] and "3 of 501" in lines[-1]


@pytest.mark.parametrize("m", [1, 2, 7])
def test_a_constant_y_is_fitted_perfectly(m):
    X, y = TABLE[:m], np.full(m, 0.1)
    for fit in (lsq.fit_linear(X, y), lsq.fit_ridge(X, y, 1), lsq.fit_lasso(X, y, 1)):
        assert_allclose([*numbers(fit), fit.r_squared], [0.1, 0, 0, 0, 0, 1], atol=1e-17)
