"""Choose λ by cross-validation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsq_helpers.inputs import Array, as_count, as_lams, as_system, require_same_rows
from lsq_helpers.language import translator
from lsq_helpers.linalg.columns import in_range
from lsq_helpers.linalg.svd import singular_values
from lsq_helpers.models.fit import Fit
from lsq_helpers.models.folds import (
    Split,
    as_times,
    date_index,
    deal_folds,
    each_against_the_rest,
    past_against_future,
)
from lsq_helpers.models.lasso import solve_lasso
from lsq_helpers.models.leave_one_out import by_downdating, by_leverage
from lsq_helpers.models.penalised import fit_lasso, fit_ridge
from lsq_helpers.models.printing import with_progress
from lsq_helpers.models.problem import PreparedData, Problem, Solver
from lsq_helpers.models.ridge import solve_ridge

_ = translator(__file__)

MOST_REFITS = 2_000
GRID_SIZE, LAMS_PER_DECADE = 60, 4  # the default grid has at least so many
LEVELLED = 1e-3  # an error that falls by less than this share from one λ to the next has levelled


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """What `cross_validate` returns."""

    lams: Array
    errors: Array  # for each λ, the held-out mean squared error, averaged over the folds
    fold_errors: Array  # a row for each fold, a column for each λ
    best_lam: float  # has the least error; the largest such λ if several tie
    fit: Fit  # to all the rows, at best_lam
    notice: str  # says so if a better λ may lie beyond the given ones; otherwise empty

    def __repr__(self) -> str:
        return _(
            t"{len(self.fold_errors)} folds, {len(self.lams)} values of λ: the least held-out "
            t"mean squared error is {self.errors.min():.6g}, at λ = {self.best_lam:.6g}\n"
            t"{self.notice}"
        ).rstrip()


def cross_validate(
    X: Any,
    y: Any,
    penalty: str,
    lams: Any = None,
    folds: int = 5,
    *,
    standardize: bool = False,
    groups: Any = None,
    time: Any = None,
    seed: int = 0,
) -> CrossValidation:
    """Score each λ on rows that the fit has not seen. `penalty` is "l2" (ridge) or "l1" (lasso).

    Rows are shuffled into folds by `seed`; as many folds as rows is leave-one-out. Each fold
    centres, and standardises if asked, with its own training rows. If `groups` gives a label for
    each row, whole groups are held out. If `time` gives a time for each row, or X or y has a
    pandas index of dates, each fold trains on the past and is scored on the block that follows.
    """
    if penalty not in ("l1", "l2"):
        raise ValueError(f'penalty must be "l2" (ridge) or "l1" (lasso), but got {penalty!r}.')
    if groups is not None and time is not None:
        raise ValueError("groups and time are two ways to make folds; give only one of them.")
    solve, fit = (solve_ridge, fit_ridge) if penalty == "l2" else (solve_lasso, fit_lasso)
    scorer = _Scorer(*as_system(X, y, "X y"), solve, standardize)
    m, folds = len(scorer.y), as_count(folds, "folds")
    if (spread := np.ptp(scorer.y, keepdims=True)).any() and not in_range(spread):
        raise ValueError("y is too large or too small for its errors to be squared; rescale it.")
    if groups is None and time is None:
        time = date_index(X, y)
    times = None if time is None else as_times(time)
    held_out = deal_folds(m, folds, groups=groups, seed=seed) if time is None else None
    require_same_rows(X=X, y=y, groups=groups, time=time)

    def score(lams: Array) -> Array:
        if held_out is None:
            return scorer.refit(past_against_future(times, folds), folds, lams)
        if penalty == "l2" and folds == m:
            return scorer.leave_one_out(lams)
        return scorer.refit(each_against_the_rest(held_out, m), folds, lams)

    if lams is None:
        grid, fold_errors = _search(score, _default_lams(scorer.whole_problem(), penalty))
    else:
        fold_errors = score(grid := as_lams(lams))
    errors = fold_errors.mean(axis=0)
    best = float(grid[errors == errors.min()].max())
    final = fit(X, y, best, standardize=standardize)
    notice = "" if lams is None else _notice(grid, best, final)
    return CrossValidation(grid, errors, fold_errors, best, final, notice)


@dataclass(frozen=True)
class _Scorer:
    """Held-out mean squared errors, with a row for each fold and a column for each λ."""

    X: Array
    y: Array
    solve: Solver
    standardize: bool

    def whole_problem(self) -> Problem:
        return PreparedData(self.X, self.y, standardize=self.standardize, copy=True).problem

    def refit(self, splits: Iterable[Split], count: int, lams: Array) -> Array:
        if count > MOST_REFITS:
            raise ValueError(
                f"These folds need {count:,} separate fits, and the limit is {MOST_REFITS:,}. "
                "Use fewer folds, such as 10."
            )
        errors = np.empty((count, len(lams)))
        splits = with_progress(splits, count, "Scored {done:,} of {total:,} folds")
        for fold, (train, test) in enumerate(splits):
            data = PreparedData(self.X[train], self.y[train], standardize=self.standardize)
            levels, coefs = data.in_data_units(self.solve(data.problem, lams))
            misses = (self.X[test] - data.origin) @ coefs.T
            misses += levels
            misses -= self.y[test, None]
            errors[fold] = np.einsum("ij,ij->j", misses, misses) / len(test)
        return errors

    def leave_one_out(self, lams: Array) -> Array:
        """For ridge: a shortcut, and a refit for each row where that would lose digits."""
        errors = (by_downdating if self.standardize else by_leverage)(self.whole_problem(), lams)
        left = np.flatnonzero(np.isnan(errors).any(axis=1))
        splits = each_against_the_rest(left[:, None], len(errors))
        errors[left] = self.refit(splits, len(left), lams)
        return errors


def _default_lams(problem: Problem, penalty: str) -> Array:
    """From a λ that flattens the fit down to one that barely restrains its weakest direction."""
    (m, n), top = problem.A.shape, problem.lambda_max()
    sigma = singular_values(problem.A, problem.means)
    if top == 0 or len(sigma) == 0:  # every λ gives the same, constant, fit
        return np.geomspace(1, 1e-4, GRID_SIZE)
    largest, smallest = np.log10([sigma.max(), sigma.min()])
    if penalty == "l2":
        ends = np.array([2 * largest + 3, 2 * smallest - 3]) - np.log10(m)
    else:
        ends = np.log10(top) - np.array([0, largest - smallest + (4 if m > n else 2)])
    high, low = ends.clip(-300, 300)
    lams = np.logspace(high, low, max(GRID_SIZE, int(LAMS_PER_DECADE * (high - low))))
    if penalty == "l1":
        lams[0] = top  # exactly, so that every weight is zero there
    return lams


def _search(score: Callable[[Array], Array], lams: Array) -> tuple[Array, Array]:
    """Score these falling λ, and go on to smaller ones for as long as the error is falling too."""
    fold_errors, further = score(lams), (lams[2] / lams[1]) ** np.arange(1, GRID_SIZE // 3)
    while (errors := fold_errors.mean(axis=0))[-1] < (1 - LEVELLED) * errors[:-1].min():
        more = lams[-1] * further
        lams, fold_errors = np.append(lams, more), np.hstack([fold_errors, score(more)])
    return lams, fold_errors


def _notice(lams: Array, best: float, fit: Fit) -> str:
    """No λ lies below 0, and none changes a fit whose weights are all zero."""
    if 0 < best == lams.min() < lams.max():
        return _("The best λ is the smallest that was tried, so a smaller one may be better.")
    if lams.min() < lams.max() == best and fit.coef.any():
        return _("The best λ is the largest that was tried, so a larger one may be better.")
    return ""
