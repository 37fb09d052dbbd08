"""Choose λ by cross-validation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lsq_helpers.inputs import (
    Array,
    as_count,
    as_lams,
    as_system,
    as_vector,
    is_instance,
    require_same_rows,
    row_labels,
)
from lsq_helpers.models.lasso import fit_lasso, solve_lasso
from lsq_helpers.models.leave_one_out import by_downdating, by_leverage
from lsq_helpers.models.penalties import Problem, Regression, Solver
from lsq_helpers.models.results import Fit
from lsq_helpers.models.ridge import fit_ridge, solve_ridge

GRID_SIZE = 60


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """What `cross_validate` returns."""

    lams: Array
    errors: Array  # for each λ, the held-out mean squared error, averaged over the folds
    fold_errors: Array  # a row for each fold, a column for each λ
    best_lam: float  # has the least error; the largest such λ if several tie
    fit: Fit  # to all the rows, at best_lam

    def __repr__(self) -> str:
        return (
            f"{len(self.fold_errors)} folds, {len(self.lams)} values of λ: the least held-out "
            f"mean squared error is {self.errors.min():.6g}, at λ = {self.best_lam:.6g}"
        )


def cross_validate(
    X: Any,
    y: Any,
    penalty: str,
    lams: Any = None,
    folds: int = 5,
    *,
    standardize: bool = True,
    time: Any = None,
    seed: int = 0,
) -> CrossValidation:
    """Score each λ on rows that the fit has not seen. `penalty` is "l2" (ridge) or "l1" (lasso).

    Rows are shuffled into folds by `seed`; as many folds as rows is leave-one-out. Each fold
    centres and standardises with its own training rows. If `time` gives a time for each row,
    or X or y has a pandas index of dates, each fold trains on the past and is scored on the
    block that follows, and the last block ends the series.
    """
    if penalty not in ("l1", "l2"):
        raise ValueError(f'penalty must be "l2" (ridge) or "l1" (lasso), but got {penalty!r}.')
    solve, fit = (solve_ridge, fit_ridge) if penalty == "l2" else (solve_lasso, fit_lasso)
    table, target = as_system(X, y, "X y")
    folds, time = as_count(folds, "folds"), _time_of_rows(time, X, y)
    if not 2 <= folds <= len(target):
        raise ValueError(f"folds must be from 2 to the number of rows, {len(y)}, but got {folds}.")
    splits = _shuffled(len(target), folds, seed) if time is None else _forward(time, folds)
    if lams is None:
        lams = _default_lams(Regression(table, target, False, standardize).problem, penalty)
    lams = as_lams(lams)
    score = partial(_score, solve, table, target, lams, standardize)
    if penalty == "l2" and folds == len(target) and time is None:
        shortcut = by_downdating if standardize else by_leverage
        fold_errors = shortcut(
            Regression(table, target, False, standardize, copy=True).problem, lams
        )
        for row in np.flatnonzero(np.isnan(fold_errors).any(axis=1)):
            fold_errors[row] = score(np.arange(folds) != row, [row])
    else:
        fold_errors = np.array([score(*split) for split in splits])
    errors = fold_errors.mean(axis=0)
    best = float(lams[errors == errors.min()].max())
    return CrossValidation(
        lams, errors, fold_errors, best, fit(X, y, best, standardize=standardize)
    )


def _score(
    solve: Solver, X: Array, y: Array, lams: Array, standardize: bool, train: Any, test: Any
) -> Array:
    """The mean squared error on the test rows at each λ."""
    data = Regression(X[train], y[train], False, standardize)
    levels, coefs = data.in_data_units(solve(data.problem, lams))
    misses = (X[test] - data.origin) @ coefs.T
    misses += levels
    misses -= y[test, None]
    return np.einsum("ij,ij->j", misses, misses) / len(test)


def _shuffled(m: int, folds: int, seed: int) -> Iterator[tuple[Any, Any]]:
    rows = np.arange(m) if folds == m else np.random.default_rng(seed).permutation(m)
    for test in np.array_split(rows, folds):
        yield np.delete(np.arange(m), test), test


def _forward(time: Any, folds: int) -> Iterator[tuple[Any, Any]]:
    """Cut the distinct times into folds + 1 blocks, so that rows of one moment stay together."""
    moments, position = np.unique(time, return_inverse=True)
    if folds >= len(moments):
        raise ValueError(
            f"folds must be below the number of distinct times, {len(moments)}, but got {folds}."
        )
    for block in np.array_split(np.arange(len(moments)), folds + 1)[1:]:
        yield position < block[0], np.flatnonzero((block[0] <= position) & (position <= block[-1]))


def _time_of_rows(time: Any, X: Any, y: Any) -> Any:
    """Values that sort as the rows' times do, or None if the rows have no times."""
    if time is None:
        kinds = ("DatetimeIndex", "PeriodIndex", "TimedeltaIndex")
        dated = [index for index in map(row_labels, (X, y)) if is_instance(index, "pandas", *kinds)]
        if not dated:
            return None
        time = dated[0]
    values = np.asarray(time)
    dates = values.dtype.kind in "mM" or all(hasattr(value, "year") for value in values.flat)
    if not dates or values.ndim != 1:
        values = as_vector(time, "time")
    elif (values != values).any():
        raise ValueError("time contains NaT (a missing date).")
    require_same_rows(X, time, "X", "time")
    return values


def _default_lams(problem: Problem, penalty: str) -> Array:
    """From a λ that flattens the fit down to one that barely restrains the smallest column."""
    m, n = len(problem.b), len(problem.norms)
    norms = problem.norms[problem.norms > 0]
    top = problem.lambda_max()
    if top == 0:  # every λ gives the same, constant, fit
        return np.geomspace(1, 1e-4, GRID_SIZE)
    if penalty == "l2":
        return np.geomspace(1e3 * norms.max() ** 2 / m, 1e-6 * norms.min() ** 2 / m, GRID_SIZE)
    return np.geomspace(top, top * (1e-4 if m > n else 1e-2) * norms.min() / norms.max(), GRID_SIZE)
