"""Linear least squares, plain or weighted."""

import math
from typing import Any

import numpy as np

from lsq_helpers.inputs import (
    Array,
    as_nonnegative,
    as_system,
    as_vector,
    column_names,
    require_same_rows,
)
from lsq_helpers.language import translator
from lsq_helpers.linalg.least_squares import least_squares
from lsq_helpers.linalg.precision import multiply, power_of_two_above
from lsq_helpers.linalg.rank import rank
from lsq_helpers.models.fit import Fit, Plane, Target, Uncertainty

_ = translator(__file__)


def fit_linear(X: Any, y: Any, *, intercept: bool = True, weights: Any = None) -> Fit:
    """Fit y ≈ w₀ + Xw by least squares; the shortest w if there are many.

    `weights` multiply the squared residuals, one for each row. A weight of 0 leaves its row out.
    """
    names, given, intercept = column_names(X), {"X": X, "y": y}, bool(intercept)
    X, y = as_system(X, y, "X y")
    used: Any = slice(None)
    if weights is not None:
        weights = _as_weights(weights, given)
        used = used if weights.all() else weights > 0
    kept_weights = None if weights is None else weights[used]
    solution = least_squares(X[used], y[used], intercept, kept_weights)
    w, origin, root = solution.coef[int(intercept) :], solution.origin, solution.covariance_root
    level = solution.coef[0] if intercept else 0.0
    plane = Plane(level, origin, w.copy(), solution.sizes, intercept)
    w0, residuals, scaled = level, solution.residuals, solution.residuals
    if origin.any():
        # The intercept is level − origin·w, a difference that can cancel many digits.
        parts = multiply((solution.coef, solution.coef_low), (np.append(1, -origin), 0.0))
        w0 = math.fsum(np.concatenate(parts).tolist())
    if weights is not None:
        residuals, scaled = y - plane(X), scaled * np.sqrt(weights[used])
        residuals[used] = solution.residuals
    uncertainty = None
    if root is not None:
        moved = np.vstack([root[0] - origin @ root[1:], root[1:]]) if origin.any() else root
        uncertainty = Uncertainty.of(root, moved, scaled)
    title = _("Least squares") if weights is None else _("Weighted least squares")
    target = Target(y.copy(), weights, centred=intercept or holds_a_constant(X[used]))
    return Fit(float(w0), w, residuals, names, title, plane, target, solution.rank, uncertainty)


def _as_weights(weights: Any, data: dict[str, Any]) -> Array:
    """Our own copy of the weights, scaled so that none is above 1."""
    vector = as_vector(as_nonnegative(weights, "weights"), "weights")
    require_same_rows(**data, weights=weights)
    if not vector.any():
        raise ValueError("weights are all zero, which leaves no rows to fit.")
    return vector / power_of_two_above(vector.max())


def holds_a_constant(X: Array) -> bool:
    """Whether some mix of the columns is all ones, as with a dummy column for every group."""
    return rank(np.c_[np.ones(len(X)), X]) == rank(X)
