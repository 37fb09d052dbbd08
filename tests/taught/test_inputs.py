"""What every function accepts, and what it says about the rest."""

import subprocess
import sys
from fractions import Fraction
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal

import lsq_helpers as lsq

x, y = [1, 0, 1, 1, 0, 0], [1, 0, 0, 1, 1, 0]
MANY = np.arange(70_000.0)
CALLS = [  # each with the names of its first two arguments
    *[(f, "Ab") for f in (lsq.solve_normal, lsq.solve_qr, lsq.solve_svd, lsq.lstsq, lsq.project)],
    (lsq.lambda_max, "Xy"),
    (lambda x, y: lsq.fit_polynomial(x, y, 1).coef, "xy"),
    (lambda X, y: lsq.fit_linear(X, y).coef, "Xy"),
    (lambda X, y: lsq.fit_ridge(X, y, 0.1, standardize=True).coef, "Xy"),
    (lambda X, y: lsq.fit_lasso(X, y, 0.01, penalize_intercept=True).coef, "Xy"),
    (lambda X, y: lsq.ridge_path(X, y, [0, 1]).coefs, "Xy"),
    (lambda X, y: lsq.lasso_path(X, y, [0.01, 1]).coefs, "Xy"),
    (lambda X, y: lsq.cross_validate(X, y, "l2").errors, "Xy"),
    (lambda X, y: lsq.gradient_descent(X, y, 3, intercept=False).coef, "Xy"),
]


def read_only(values):
    array = np.array(values, float)
    array.flags.writeable = False
    return array


FORMS = [
    tuple,
    read_only,
    lambda values: read_only(values[::-1])[::-1, None],
    lambda values: [Fraction(value) for value in values],
    *[partial(np.array, dtype=dtype) for dtype in (bool, np.uint8, np.float32, object)],
    *[partial(pd.Series, dtype=dtype) for dtype in ("Int64", "boolean")],
    pd.DataFrame,
    torch.tensor,
    partial(torch.tensor, dtype=torch.bfloat16, requires_grad=True),
]


@pytest.mark.parametrize(("call", "names"), CALLS)
def test_every_form_of_the_data_gives_the_same_float64_answer(call, names):
    for form in FORMS:
        found = np.asarray(call(form(x), form(y)))
        assert found.dtype == np.float64
        assert_allclose(found, call(x, y), rtol=1e-14)


@pytest.mark.parametrize(("call", "names"), CALLS)
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ([np.nan, *x[1:]], "NaN"),
        ([*x[1:], -np.inf], r"infinity, first at position \[5"),
        ([None, *x[1:]], "missing"),
        (pd.array([None, *x[1:]], dtype="boolean"), "missing"),
        (np.ma.masked_equal(x, 1), "missing"),
        (list(np.ma.masked_equal(np.c_[x], 1)), "masked"),
        ([[value] for value in np.ma.masked_equal(x, 1)], "masked"),
        (["1", *x[1:]], "text"),
        (pd.Series(list("abcdef")), "text"),
        (np.array(x) + 0j, "complex"),
        (torch.tensor(x) * 1j, "complex"),
        (pd.date_range("2020", periods=6), "dates"),
        ([], "empty"),
        (x[1:], "(rows|length)"),
        ([[1], [1, 2]], "different lengths"),
        (np.ones((6, 1, 1)), "shape"),
        (3, "shape"),
    ],
)
def test_bad_data_is_named_with_its_cause(call, names, bad, cause):
    for name, arguments in zip(names, [(bad, y), (x, bad)], strict=True):
        with pytest.raises(ValueError, match=rf"\b{name} .*{cause}"):
            call(*arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lsq.fit_ridge(x, y, -1), "lam must not be negative"),
        (lambda: lsq.fit_lasso(x, y, np.nan), "lam contains NaN"),
        (lambda: lsq.fit_lasso(x, y, [1, 2]), "lam must be one number"),
        (lambda: lsq.lasso_path(x, y, [1, -1]), "lams must not be negative"),
        (lambda: lsq.fit_linear(x, y, weights=[-1, *x[1:]]), "weights must not be negative"),
        (lambda: lsq.fit_linear(x, y, weights=[0] * 6), "weights are all zero"),
        (lambda: lsq.fit_linear(x, y, weights=[1]), "weights has length 1"),
        (lambda: lsq.fit_linear(x, np.c_[y, y]), "y must be one column"),
        (lambda: lsq.fit_linear(pd.Series(x), pd.Series(y)[::-1]), "different order"),
        (lambda: lsq.fit_polynomial(x, y, 1.5), "degree must be a whole number"),
        (lambda: lsq.fit_polynomial(x, y, -1), "degree must not be negative"),
        (lambda: lsq.fit_polynomial(np.c_[x, x], y, 1), "x must be one column"),
        (lambda: lsq.soft_threshold(x, -1), "t must not be negative"),
        (lambda: lsq.cross_validate(x, y, "ridge"), "penalty must be"),
        (lambda: lsq.cross_validate(x, y, "l1", folds=7), "folds must be from 2"),
        (lambda: lsq.cross_validate(x, y, "l1", time=x), "distinct times, 2"),
        (lambda: lsq.cross_validate(x, y, "l1", time=list("abcdef")), "time .* text"),
        (lambda: lsq.cross_validate(x, y, "l1", time=pd.to_datetime([None] * 6)), "time .* NaT"),
        (lambda: lsq.cross_validate(x, y, "l1", groups=x), "number of groups, 2"),
        (lambda: lsq.cross_validate(x, y, "l1", groups=x[1:]), "groups has length 5"),
        (lambda: lsq.cross_validate(x, y, "l1", groups=[*"abcde", None]), "groups has a missing"),
        (lambda: lsq.cross_validate(x, y, "l1", groups="town"), "label for each row"),
        (lambda: lsq.cross_validate(x, y, "l1", groups=x, time=x), "only one of them"),
        (lambda: lsq.cross_validate(MANY, MANY, "l1", folds=len(MANY)), "limit is 2,000"),
        (lambda: lsq.cross_validate(MANY, MANY, "l2", folds=9999, time=MANY), "limit is 2,000"),
        (lambda: lsq.cross_validate(x, np.multiply(y, 1e200), "l2"), "y is too large"),
        (lambda: lsq.fit_polynomial(x, y, 4000), "degree must be at most 500"),
        (lambda: lsq.fit_polynomial(MANY, MANY, 400), "rows times degree must be at most"),
        (lambda: lsq.gradient_descent(x, y, 10**10), "steps must be at most 1,000,000"),
        (lambda: lsq.gradient_descent([MANY], [1], 1000), "steps times weights"),
        (lambda: lsq.gradient_descent(x, y, 5, lam=1), "penalty is None"),
        (lambda: lsq.gradient_descent(x, y, 5, penalty="l0"), "penalty must be"),
        (lambda: lsq.gradient_descent([1e200] * 6, y, 5), "X or y is too large"),
        (lambda: lsq.gradient_descent(x, y, 5, lr=0), "lr must be greater than zero"),
        (lambda: lsq.gradient_descent(x, y, 5, start=[0]), "start must have length 2"),
    ],
)
def test_bad_options(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        (lsq.fit_linear, "weights"),
        (partial(lsq.cross_validate, penalty="l2", folds=2), "time"),
        (partial(lsq.cross_validate, penalty="l2", folds=2), "groups"),
    ],
)
def test_any_two_arguments_with_different_row_labels_are_refused(call, extra):
    column = pd.Series([3, 1, 4, 1, 5, 9, 2])
    plain = dict.fromkeys(["X", "y", extra], column[1:].to_numpy())
    for left, right in combinations(plain, 2):
        labelled = plain | {left: column.drop(0)}
        with pytest.raises(ValueError, match=rf"{left} and {right} .* {right}.to_numpy\(\)"):
            call(**labelled | {right: column.drop(4)})
        assert repr(call(**labelled | {right: column.drop(0)})) == repr(call(**plain))


@pytest.mark.parametrize("fit", [lsq.fit_linear, partial(lsq.fit_ridge, lam=1)])
def test_a_fit_keeps_no_view_of_the_data(fit):
    X, target = np.array(x, float), np.array(y, float)
    result, expected = fit(X, target), fit(x, y)
    X[:], target[:] = 0, 0
    assert repr(result) == repr(expected)
    assert_array_equal(result.predict(x), expected.predict(x))


def test_importing_the_package_loads_no_heavy_library():
    heavy = {"torch", "pandas", "sklearn", "statsmodels", "matplotlib"}
    script = f"import sys, lsq_helpers; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
