"""What ridge and the lasso share: centring, standardising, and the way back to the data's units."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lsq_helpers.dependence import Basis, centre, column_norms, rounding_noise, smaller_gram
from lsq_helpers.fits import fit_linear
from lsq_helpers.inputs import Array, as_amount, as_lams, as_system, column_names
from lsq_helpers.results import Fit, Plane


@dataclass(frozen=True, eq=False)
class Path:
    """Fits along a list of λ, in the order given: row i of each array is at `lams[i]`."""

    lams: Array
    coefs: Array
    intercepts: Array


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise (1/m)‖Av − b‖² + λ·penalty(v): a penalised fit with the intercept dealt with."""

    A: Array
    b: Array
    norms: Array  # of A's columns
    means: Array | float = 0.0  # what centring took from A's columns, for the rank rule
    known_gram: Array | None = None

    @cached_property
    def gram(self) -> Array:
        return smaller_gram(self.A) if self.known_gram is None else self.known_gram


class Regression:
    """X and y as a Problem, and the way back to their own units.

    A free intercept is centred away. A penalised one becomes a first column of ones.
    """

    def __init__(self, X: Array, y: Array, penalize_intercept: bool, standardize: bool) -> None:
        m, n = X.shape
        self.first = int(bool(penalize_intercept))
        A, self.origin = centre(X)
        self.drift = X[0] - self.origin - A[0]  # what rounding the means lost
        gram = smaller_gram(A) if m >= n and not (standardize or penalize_intercept) else None
        norms = column_norms(A, None if gram is None else gram.diagonal())
        self.sizes = norms + np.abs(self.origin)
        constant = norms <= rounding_noise(norms, m**0.5 * self.origin, max(m, n))
        # An infinite scale turns a constant column, and its coefficient, into exact zeros.
        self.scale = np.where(constant, np.inf, norms / m**0.5 if standardize else 1.0)
        if penalize_intercept:
            self.scale, self.origin = self.scale if standardize else np.ones(n), np.zeros(n)
            A = np.hstack([np.ones((m, 1)), X / self.scale])
            self.problem = Problem(A, y, column_norms(A))
        else:
            if standardize or norms[constant].any():
                A, gram = np.divide(A, self.scale, out=A), None
            b, (self.level,) = centre(y[:, None])
            self.problem = Problem(A, b[:, 0], norms / self.scale, self.origin / self.scale, gram)

    def in_data_units(self, V: Array) -> tuple[Array, Array]:
        """The prediction at `origin` and the coefficients, for each row v of V."""
        coefs = V[:, self.first :] / self.scale + 0.0  # adding zero turns −0.0 into 0.0
        return V[:, 0] if self.first else self.level - coefs @ self.drift, coefs

    def rank(self) -> int:
        """The rank of the data with its column of ones."""
        return len(Basis.of(self.problem.A, self.problem.means).columns) + 1 - self.first


Solver = Callable[[Problem, Array], Array]  # gives a row v for each λ


def penalised_fit(
    solver: Solver, title: str, X: Any, y: Any, lam: float, penalize: bool, standardize: bool
) -> Fit:
    names, lam = column_names(X), as_amount(lam, "lam")
    X, y = as_system(X, y, "X y")
    if lam == 0:
        plain = fit_linear(X, y)
        # Where many fits tie, these options change which of them is the shortest.
        if plain.rank > X.shape[1] or not (penalize or standardize):
            return replace(plain, names=names)
    data = Regression(X, y, penalize, standardize)
    V = solver(data.problem, np.array([lam]))
    (level,), (w,) = data.in_data_units(V)
    return Fit(
        float(level - data.origin @ w),
        w,
        data.problem.b - data.problem.A @ V[0],
        None,
        names,
        _title=f"{title}, λ = {lam:.6g}",
        _model=Plane(level, data.origin, w.copy()),
        _rank=data.rank,
        _y=y.copy(),
        _sizes=data.sizes,
    )


def penalised_path(
    solver: Solver, X: Any, y: Any, lams: Any, penalize: bool, standardize: bool
) -> Path:
    data, lams = Regression(*as_system(X, y, "X y"), penalize, standardize), as_lams(lams)
    levels, coefs = data.in_data_units(solver(data.problem, lams))
    return Path(lams, coefs, levels - coefs @ data.origin)
