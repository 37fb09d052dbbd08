"""Least-squares fits with no penalty: linear, weighted and polynomial."""

import math
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebval

from lsq_helpers.inputs import (
    Array,
    as_count,
    as_nonnegative,
    as_system,
    as_vector,
    column_names,
    require_same_rows,
)
from lsq_helpers.linalg.dependence import EPS, column_norms
from lsq_helpers.linalg.precision import Pair, add, multiply, power_of_two_above, two_sum
from lsq_helpers.linalg.refinement import least_squares
from lsq_helpers.models.results import Fit, Plane


def fit_linear(X: Any, y: Any, *, intercept: bool = True, weights: Any = None) -> Fit:
    """Fit y ≈ w₀ + Xw by least squares; the shortest w if there are many.

    `weights` multiply the squared residuals, one for each row. A weight of 0 leaves its row out.
    """
    names, given = column_names(X), X
    X, y = as_system(X, y, "X y")
    intercept = bool(intercept)
    if weights is None:
        used, kept_weights = slice(None), None
    else:
        weights, used = _as_weights(weights, given)
        kept_weights = weights[used]
    solution = least_squares(X[used], y[used], intercept, kept_weights)
    w = solution.coef[int(intercept) :]
    plane = Plane(solution.coef[0] if intercept else 0.0, solution.origin, w.copy())
    w0, root, residuals = plane.level, solution.covariance_root, solution.residuals
    if plane.origin.any():
        # The intercept is level − origin·w, a difference that can cancel many digits.
        parts = multiply((solution.coef, solution.coef_low), (np.append(1, -plane.origin), 0.0))
        w0 = math.fsum(np.concatenate(parts).tolist())
        if root is not None:
            root = np.vstack([root[0] - plane.origin @ root[1:], root[1:]])
    stderr = _standard_errors(root, residuals, kept_weights)
    if weights is not None:
        residuals = y - plane(X)
        residuals[used] = solution.residuals
    return Fit(
        float(w0),
        w,
        residuals,
        stderr,
        names,
        _title="Least squares" if weights is None else "Weighted least squares",
        _model=plane,
        _rank=solution.rank,
        _y=y.copy(),
        _sizes=solution.sizes,
        _weights=weights,
        _has_intercept=intercept,
    )


def fit_polynomial(x: Any, y: Any, degree: int) -> Fit:
    """Fit y ≈ w₀ + w₁x + w₂x² + ... by least squares. `.coef` starts at w₁.

    It solves and predicts with Chebyshev polynomials on the range of x, so calendar years are
    safe. With too few distinct x it is their coefficients, bar the constant, that are shortest.
    """
    names, degree = column_names(x), as_count(degree, "degree")
    as_vector(x, "x")
    X, y = as_system(x, y, "x y")
    x = X[:, 0]
    lowest, highest = float(x.min()), float(x.max())
    middle, stretch = lowest / 2 + highest / 2, 1 / ((highest / 2 - lowest / 2) or 1)
    unit = power_of_two_above(stretch)
    offset = two_sum(x, -middle)
    t = multiply((offset[0] * unit, offset[1] * unit), (stretch / unit, 0.0))
    T, T_low = _chebyshev_columns(t, degree)
    solution = least_squares(T[:, 1:], y, intercept=True, X_low=T_low[:, 1:])

    # Going back to powers of x cancels many digits, so it is done with many.
    with localcontext(Context(prec=60)):
        to_powers = _chebyshev_to_powers(Decimal(middle), Decimal(stretch), degree)
        to_powers[0, 1:] -= [Decimal(value) for value in solution.origin]
        pairs = np.broadcast(solution.coef, solution.coef_low)
        coef = (to_powers @ [Decimal(high) + Decimal(low) for high, low in pairs]).astype(float)
    to_powers = to_powers.astype(float)
    if not np.isfinite(to_powers).all():
        raise ValueError(f"x is on a scale where the coefficients of degree {degree} overflow.")
    unresolved = 64 * EPS**2 * np.abs(to_powers).sum(axis=1) * np.abs(solution.coef).max()
    coef[np.abs(coef) <= unresolved] = 0
    root = None if solution.covariance_root is None else to_powers @ solution.covariance_root
    series = np.r_[solution.coef[0] - solution.origin @ solution.coef[1:], solution.coef[1:]]
    with np.errstate(over="ignore"):
        sizes = np.minimum(max(-lowest, highest) ** np.arange(1.0, degree + 1), 1e300)
    return Fit(
        float(coef[0]),
        coef[1:],
        solution.residuals,
        _standard_errors(root, solution.residuals, None),
        names,
        _title=f"Polynomial of degree {degree}",
        _model=_Curve(middle, stretch, series),
        _rank=solution.rank,
        _y=y.copy(),
        _sizes=sizes,
        _powers=True,
    )


def _as_weights(weights: Any, X: Any) -> tuple[Array, Any]:
    """Our own copy of the weights, and which rows they keep."""
    vector = as_vector(as_nonnegative(weights, "weights"), "weights")
    require_same_rows(X, weights, "X", "weights")
    if not vector.any():
        raise ValueError("weights are all zero, which leaves no rows to fit.")
    vector = vector / power_of_two_above(vector.max())
    return vector, slice(None) if vector.all() else vector > 0


def _standard_errors(root: Array | None, residuals: Array, weights: Array | None) -> Array | None:
    """σ̂ times the root of the diagonal of (AᵀA)⁻¹ = root · rootᵀ."""
    if root is None or len(residuals) <= len(root):
        return None
    weighted = residuals if weights is None else residuals * np.sqrt(weights)
    sigma = column_norms(weighted[:, None]).item() / (len(residuals) - len(root)) ** 0.5
    return column_norms(root.T) * sigma


@dataclass(frozen=True)
class _Curve:
    """A Chebyshev series in t = (x − middle) · stretch."""

    middle: float
    stretch: float
    series: Array

    def __call__(self, X: Array) -> Array:
        return np.asarray(chebval((X[:, 0] - self.middle) * self.stretch, self.series), float)


def _chebyshev_columns(t: Pair, degree: int) -> Pair:
    """T₀(t), ..., T_degree(t) to 32 digits: rounding them to 16 would already spoil a hard fit."""
    T = np.zeros((2, degree + 2, len(t[0])))
    T[0, 0], T[:, 1] = 1, t
    k = 1
    while k < degree:  # T(k + j) = 2 T(k) T(j) − T(k − j) doubles the columns at each turn
        j = np.arange(1, min(k, degree - k) + 1)
        T[:, k + j] = add(multiply(tuple(2 * T[:, k]), tuple(T[:, j])), tuple(-T[:, k - j]))
        k *= 2
    return T[0, :-1].T, T[1, :-1].T


def _chebyshev_to_powers(middle: Decimal, stretch: Decimal, degree: int) -> Any:
    """Column k holds the coefficients of T_k((x − middle) · stretch) in ascending powers of x."""
    C = np.zeros((degree + 1, degree + 1), dtype=object)
    C[0, 0] = 1
    for k in range(degree):  # T(k + 1) = 2t T(k) − T(k − 1), but T(1) = t T(0)
        scaled = C[: k + 1, k] * (2 * stretch if k else stretch)
        C[1 : k + 2, k + 1] = scaled
        C[: k + 1, k + 1] -= scaled * middle + (C[: k + 1, k - 1] if k else 0)
    return C
