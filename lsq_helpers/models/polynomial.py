"""Polynomial least squares, solved in the Chebyshev basis and reported in powers of x."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebval, chebvander

from lsq_helpers.inputs import Array, as_count, as_system, as_vector, column_names
from lsq_helpers.language import translator
from lsq_helpers.linalg.columns import EPS
from lsq_helpers.linalg.least_squares import least_squares
from lsq_helpers.linalg.precision import Pair, add, multiply, power_of_two_above, two_sum
from lsq_helpers.models.fit import Fit, Target, Uncertainty

_ = translator(__file__)

HIGHEST_DEGREE = 500
MOST_ENTRIES = 25_000_000  # rows times degree


def fit_polynomial(x: Any, y: Any, degree: int) -> Fit:
    """Fit y ≈ w₀ + w₁x + w₂x² + ... by least squares. `.coef` starts at w₁.

    It solves and predicts with Chebyshev polynomials on the range of x, so calendar years are
    safe. With too few distinct x it is their coefficients, bar the constant, that are shortest.
    """
    names, degree = column_names(x), as_count(degree, "degree", HIGHEST_DEGREE)
    as_vector(x, "x")
    X, y = as_system(x, y, "x y")
    x = X[:, 0]
    if len(x) * degree > MOST_ENTRIES:
        raise ValueError(
            f"degree {degree} on {len(x):,} rows is too much: rows times degree must be at most "
            f"{MOST_ENTRIES:,}."
        )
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
    root, residuals = solution.covariance_root, solution.residuals
    uncertainty = None if root is None else Uncertainty.of(root, to_powers @ root, residuals)
    series = np.r_[solution.coef[0] - solution.origin @ solution.coef[1:], solution.coef[1:]]
    with np.errstate(over="ignore"):
        sizes = np.minimum(max(-lowest, highest) ** np.arange(1.0, degree + 1), 1e300)
    curve = _Curve(middle, stretch, series, solution.origin, sizes)
    title, target = _(t"Polynomial of degree {degree}"), Target(y.copy())
    return Fit(
        float(coef[0]), coef[1:], residuals, names, title, curve, target, solution.rank, uncertainty
    )


@dataclass(frozen=True)
class _Curve:
    """A Chebyshev series in t = (x − middle) · stretch."""

    middle: float
    stretch: float
    series: Array
    origin: Array  # what the solver took from T₁, T₂, ...
    sizes: Array
    width = 1
    has_intercept = True

    def __call__(self, X: Array) -> Array:
        return np.asarray(chebval(self._t(X), self.series), float)

    def design(self, X: Array) -> Array:
        return chebvander(self._t(X), len(self.origin)) - np.append(0, self.origin)

    def terms(self, names: tuple[Any, ...] | None) -> list[str]:
        x = str(names[0]) if names else "x"
        return [x if power == 1 else f"{x}^{power}" for power in range(1, len(self.series))]

    def _t(self, X: Array) -> Array:
        return (X[:, 0] - self.middle) * self.stretch


def _chebyshev_columns(t: Pair, degree: int) -> Pair:
    """T₀(t), ..., T_degree(t) to 32 digits: rounding them to 16 would already spoil a hard fit."""
    high, low = np.zeros((2, degree + 2, len(t[0])))
    high[0], (high[1], low[1]) = 1, t
    k = 1
    while k < degree:  # T(k + j) = 2 T(k) T(j) − T(k − j) doubles the columns at each turn
        j = np.arange(1, min(k, degree - k) + 1)
        product = multiply((2 * high[k], 2 * low[k]), (high[j], low[j]))
        high[k + j], low[k + j] = add(product, (-high[k - j], -low[k - j]))
        k *= 2
    return high[:-1].T, low[:-1].T


def _chebyshev_to_powers(middle: Decimal, stretch: Decimal, degree: int) -> Any:
    """Column k holds the coefficients of T_k((x − middle) · stretch) in ascending powers of x."""
    C = np.zeros((degree + 1, degree + 1), dtype=object)
    C[0, 0] = 1
    for k in range(degree):  # T(k + 1) = 2t T(k) − T(k − 1), but T(1) = t T(0)
        scaled = C[: k + 1, k] * (2 * stretch if k else stretch)
        C[1 : k + 2, k + 1] = scaled
        C[: k + 1, k + 1] -= scaled * middle + (C[: k + 1, k - 1] if k else 0)
    return C
