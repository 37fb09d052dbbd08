"""The Fit object: statistics, predictions and its table."""

import pickle
from functools import partial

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


def test_the_table_has_t_values_and_intervals():
    # The slope is −0.9 ± √0.07, and Student's t for two spare rows is 4.303.
    assert repr(lsq.fit_linear([-1, 0, 1, 2], [1, 0, 0, -2])).splitlines() == [
        "Least squares: 4 rows, R² = 0.852632",
        "coef  std err      t  95% interval  term",
        " 0.2    0.324   0.62   -1.2 to 1.6  intercept",
        "-0.9    0.265  -3.40   -2.0 to 0.2  x",
    ]


@for_many_seeds(40)
def test_printed_intervals_keep_their_width_at_any_scale(rng):
    x = np.arange(12.0)
    fit = lsq.fit_linear(
        x * 10.0 ** rng.integers(-15, 15), x + rng.normal(0, 0.1 ** rng.integers(8), 12)
    )
    *_, low, _, high, _ = repr(fit).split()
    (interval,) = fit.coef_interval
    assert_allclose([float(low), float(high)], interval, rtol=0, atol=0.03 * np.ptp(interval))


@for_many_seeds(20)
def test_t_values_and_intervals_agree_with_statsmodels(rng):
    n, intercept, level = rng.integers(1, 4), rng.random() < 0.7, rng.uniform(0.5, 0.999)
    X, new = rng.normal(2, 1, (12, n)), rng.normal(2, 3, (5, n))
    y, weights = rng.normal(1, 1, 12), rng.uniform(0.1, 9, 12)
    design = with_ones if intercept else np.asarray
    offset = rng.choice([0, 1e6]) * intercept  # moves only the intercept
    for given, kinds in [(None, ["confidence", "prediction"]), (weights, ["confidence"])]:
        fit = lsq.fit_linear(X + offset, y, intercept=intercept, weights=given)
        peer = sm.WLS(y, design(X), 1 if given is None else given).fit()
        assert_allclose(fit.coef_stderr, peer.bse[-n:], strict=True)
        assert_allclose(fit.coef_t, peer.tvalues[-n:], atol=1e-8, strict=True)
        assert_allclose(fit.coef_interval, peer.conf_int()[-n:], atol=1e-8, strict=True)
        for kind in kinds:
            expected = peer.get_prediction(design(new)).conf_int(kind == "prediction", 1 - level)
            assert_allclose(fit.interval(new + offset, kind, level), expected, atol=1e-7)


@pytest.mark.parametrize("degree", [0, 1, 4])
@pytest.mark.parametrize("kind", ["confidence", "prediction"])
def test_a_polynomials_intervals_hold_for_calendar_years(degree, kind):
    t, new, y = (
        np.arange(-8.0, 9),
        np.array([-3.5, 0, 12]),
        np.random.default_rng(0).normal(size=17),
    )
    peer = sm.OLS(y, np.vander(t, degree + 1)).fit().get_prediction(np.vander(new, degree + 1))
    fit = lsq.fit_polynomial(2010 + t, y, degree)
    assert_allclose(fit.interval(2010 + new, kind), peer.conf_int(kind == "prediction"))
    assert_allclose(fit.interval(2022, kind), peer.conf_int(kind == "prediction")[2], strict=True)


@pytest.mark.parametrize(
    ("fit", "arguments", "cause"),
    [
        (lsq.fit_ridge(TABLE, y, 1), ["confidence"], "no penalty"),
        (lsq.fit_linear(TABLE.assign(**{"<b>": 1}), y), ["confidence"], "independent columns"),
        (lsq.fit_linear(TABLE[:5], y[:5]), ["confidence"], "more rows than"),
        (lsq.fit_linear(TABLE, y, weights=range(9)), ["prediction"], "weighted fit"),
        (lsq.fit_linear(TABLE, y), ["mean"], "kind must be"),
        (lsq.fit_linear(TABLE, y), ["confidence", 95], "level must be between 0 and 1"),
    ],
)
def test_an_interval_that_would_mean_nothing_is_refused(fit, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit.interval(TABLE, *arguments)


@pytest.mark.parametrize("weights", [None, np.arange(1.0, 13)])
def test_r_squared_is_centred_whenever_the_columns_hold_a_constant(weights):
    x, y = np.random.default_rng(0).normal(5, 1, (2, 12))
    dummies = np.eye(3)[np.arange(12) % 3]
    for X, centred in [
        (with_ones(x), True),
        (np.c_[x, np.full(12, 0.1)], True),
        (np.c_[dummies, x], True),
        (np.c_[dummies[:, 1:], x], False),
    ]:
        fit = lsq.fit_linear(X, y, intercept=False, weights=weights)
        peer = sm.WLS(y, X, 1 if weights is None else weights).fit()
        assert fit.r_squared == pytest.approx(peer.rsquared)
        assert ("uncentred R²" in repr(fit)) != centred


@pytest.mark.parametrize("fit", [lsq.fit_linear, partial(lsq.fit_polynomial, degree=1)])
def test_a_series_is_the_fitted_column_or_one_row_and_nothing_else(fit):
    flats = pd.DataFrame({"floor": [4, 1, 2], "size": [30, 50, 80], "street": list("abc")})
    rent = fit(flats[["size"]], 10 * flats["size"])
    assert_allclose(rent.predict(flats["size"]), [300, 500, 800])
    assert_allclose(rent.predict(pd.Series([10, 20])), [100, 200])
    assert_allclose(rent.predict(flats.iloc[1]), [500])
    assert len(rent.predict(flats.iloc[1])) == 1
    for wrong in (flats["floor"], flats.drop(columns="size").iloc[1]):
        with pytest.raises(ValueError, match=r"Series named .* columns \['size'\]"):
            rent.predict(wrong)


def test_columns_named_by_number_are_not_taken_for_row_numbers():
    table = pd.DataFrame([[1, 3], [2, 5], [4, 9]])
    fit = lsq.fit_linear(table[0], table[1])
    assert_allclose(fit.predict(table[0]), [3, 5, 9])
    with pytest.raises(ValueError, match="Series named 1"):
        fit.predict(table[1])
