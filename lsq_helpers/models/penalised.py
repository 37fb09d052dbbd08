"""Ridge and the lasso as a learner calls them: at one λ, or along a path."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsq_helpers.inputs import Array, as_amount, as_lams, as_system, column_names
from lsq_helpers.language import translator
from lsq_helpers.models.fit import Fit, Plane, Target
from lsq_helpers.models.lasso import solve_lasso
from lsq_helpers.models.linear import fit_linear, holds_a_constant
from lsq_helpers.models.problem import PreparedData, Solver
from lsq_helpers.models.ridge import solve_ridge

_ = translator(__file__)


@dataclass(frozen=True, eq=False)
class Path:
    """Fits along a list of λ, in the order given: row i of each array is at `lams[i]`."""

    lams: Array
    coefs: Array
    intercepts: Array


def fit_ridge(
    X: Any,
    y: Any,
    lam: float,
    *,
    intercept: bool = True,
    penalize_intercept: bool = False,
    standardize: bool = False,
) -> Fit:
    """Minimise (1/m)‖Xw + w₀ − y‖² + λ‖w‖₂². scikit-learn's `alpha` is mλ.

    `standardize` penalises each weight as if its column had standard deviation 1;
    the coefficients are still returned in the data's own units. `intercept=False` leaves w₀ out.
    """
    return _fit(solve_ridge, _("Ridge"), X, y, lam, intercept, penalize_intercept, standardize)


def ridge_path(
    X: Any,
    y: Any,
    lams: Any,
    *,
    intercept: bool = True,
    penalize_intercept: bool = False,
    standardize: bool = False,
) -> Path:
    """`fit_ridge` at each of `lams`, for about the price of one: .lams, .coefs, .intercepts."""
    return _path(solve_ridge, X, y, lams, intercept, penalize_intercept, standardize)


def fit_lasso(
    X: Any,
    y: Any,
    lam: float,
    *,
    intercept: bool = True,
    penalize_intercept: bool = False,
    standardize: bool = False,
) -> Fit:
    """Minimise (1/m)‖Xw + w₀ − y‖² + λ‖w‖₁, with exact zeros. scikit-learn's `alpha` is λ/2.

    The options are those of `fit_ridge`.
    """
    return _fit(solve_lasso, _("Lasso"), X, y, lam, intercept, penalize_intercept, standardize)


def lasso_path(
    X: Any,
    y: Any,
    lams: Any,
    *,
    intercept: bool = True,
    penalize_intercept: bool = False,
    standardize: bool = False,
) -> Path:
    """`fit_lasso` at each of `lams`, each starting from the last: .lams, .coefs, .intercepts."""
    return _path(solve_lasso, X, y, lams, intercept, penalize_intercept, standardize)


def lambda_max(
    X: Any,
    y: Any,
    *,
    intercept: bool = True,
    penalize_intercept: bool = False,
    standardize: bool = False,
) -> float:
    """The smallest λ at which the lasso sets every weight to zero: (2/m)·max|Xᵀy|, centred."""
    data = PreparedData(*as_system(X, y, "X y"), intercept, penalize_intercept, standardize)
    return data.problem.lambda_max()


def _fit(
    solver: Solver,
    title: str,
    X: Any,
    y: Any,
    lam: float,
    intercept: bool,
    penalize: bool,
    standardize: bool,
) -> Fit:
    names, lam = column_names(X), as_amount(lam, "lam")
    X, y = as_system(X, y, "X y")
    if lam == 0:
        plain = fit_linear(X, y, intercept=intercept)
        # Where many fits tie, these options change which of them is the shortest.
        if plain.rank == X.shape[1] + bool(intercept) or not (penalize or standardize):
            return replace(plain, names=names)
    data = PreparedData(X, y, intercept, penalize, standardize, copy=True)
    V = solver(data.problem, np.array([lam]))
    (level,), (w,) = data.in_data_units(V)
    labels = [
        title,
        *[_("standardised")] * bool(standardize),
        *[_("intercept penalised")] * data.first,
    ]
    title = ", ".join([*labels, f"λ = {lam:.6g}"])
    w0, residuals = float(level - data.origin @ w), data.problem.b - data.problem.A @ V[0]
    plane = Plane(level, data.origin, w.copy(), data.sizes, bool(intercept))
    target = Target(y.copy(), centred=intercept or holds_a_constant(X))
    return Fit(w0, w, residuals, names, title, plane, target, data.rank)


def _path(
    solver: Solver, X: Any, y: Any, lams: Any, intercept: bool, penalize: bool, standardize: bool
) -> Path:
    data = PreparedData(*as_system(X, y, "X y"), intercept, penalize, standardize)
    lams = as_lams(lams)
    levels, coefs = data.in_data_units(solver(data.problem, lams))
    return Path(lams, coefs, levels - coefs @ data.origin)
