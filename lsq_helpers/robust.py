"""Leverage, influence and Huber's loss. X is the whole design matrix, any ones included."""

from typing import Any

import numpy as np
from scipy.linalg import norm, solve_triangular  # this norm's squares cannot overflow or underflow

from lsq_helpers.inputs import Array, as_amount, as_matrix, as_system
from lsq_helpers.linalg.columns import EPS
from lsq_helpers.linalg.least_squares import least_squares
from lsq_helpers.linalg.rank import require_independent_columns

MAX_ROUNDS = 100_000


def leverage(X: Any) -> Array:
    """The diagonal of the projector P = QQᵀ: how far each ŷᵢ follows its own yᵢ."""
    Q, _ = checked_qr(as_matrix(X, "X"))
    return np.sum(Q**2, axis=1)


def cooks_distance(X: Any, y: Any) -> Array:
    """For each row, ‖ŷ − ŷ without that row‖² / (n σ̂²), with no refitting."""
    X, y = as_system(X, y, "X y")
    (m, n), h, r = X.shape, leverage(X), _residuals(X, y)
    if h.max() > 1 - 1e-12:
        raise ValueError(
            f"Row {h.argmax()} has leverage 1, to 12 digits: the other rows cannot predict it."
        )
    if not r.any():  # every row agrees with the fit, so none moves it
        return np.zeros(m)
    return h * (r / norm(r) / (1 - h)) ** 2 * (m - n) / n


def solve_huber(X: Any, y: Any, delta: float) -> Array:
    """A w with the least Huber loss: r² up to |r| = δ, and 2δ|r| − δ² beyond."""
    (X, y), delta = as_system(X, y, "X y"), as_threshold(delta)
    Q, R = checked_qr(X)  # Xw = Qz, and Q is well conditioned even if X is not
    z = np.zeros(len(R))  # not least squares, which a wild y carries off
    for _ in range(MAX_ROUNDS):
        r = y - Q @ z
        c = delta / np.maximum(abs(r), delta)  # 1 within δ of the fit, δ/|r| beyond
        try:
            step = np.linalg.solve((Q.T * c) @ Q, Q.T @ (c * r))  # the weighted fit to r
        except np.linalg.LinAlgError:  # rounding has swallowed the small row weights
            break
        z += step
        rounding = 8 * EPS * norm(z)
        if norm(step) <= 1e-10 * delta + rounding:
            if delta < 100 * rounding:  # a step of size δ would pass for none
                break
            return solve_triangular(R, z)
    raise np.linalg.LinAlgError("The fit did not settle: delta is too small for y.")


def checked_qr(X: Array) -> tuple[Array, Array]:
    message = "The columns of X are dependent (rank {rank} of {columns}); leave some out."
    require_independent_columns(X, message)
    return np.linalg.qr(X)


def _residuals(X: Array, y: Array) -> Array:
    """The least-squares residuals, or zeros if they are no more than rounding."""
    solution = least_squares(X, y, intercept=False)
    w, r = solution.coef, solution.residuals
    return r if norm(r) > 4 * EPS * norm(abs(X) @ abs(w)) else np.zeros(len(y))


def as_threshold(delta: Any) -> float:
    if (threshold := as_amount(delta, "delta")) == 0:
        raise ValueError("delta must be greater than zero.")
    return threshold
