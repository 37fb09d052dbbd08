"""Least squares at any rank: the accurate solution, and the shortest if there are many."""

import numpy as np

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.columns import centre, column_norms
from lsq_helpers.linalg.rank import Basis, rounding_noise
from lsq_helpers.linalg.refinement import ScaledSystem, Solution
from lsq_helpers.linalg.triangular import smaller_gram, solve_by_cholesky


def least_squares(
    X: Array, y: Array, intercept: bool, weights: Array | None = None, X_low: Array | None = None
) -> Solution:
    """The least-squares fit with the shortest w. Weights are positive; X_low extends X's digits."""
    m, n = X.shape
    if m >= n + intercept:
        system = ScaledSystem(X, y, intercept, weights, X_low)
        if system.cholesky is not None and not system.origin.any():
            return system.solve()
    elif (solution := _interpolate(X, y, intercept)) is not None:
        return solution
    centred, means = centre(X, weights) if intercept else (X, np.zeros(n))
    drift = X[0] - means - centred[0]  # what rounding the means lost
    if weights is not None:
        centred = centred * np.sqrt(weights / weights.mean())[:, None]
    basis = Basis.of(centred, means)
    del centred
    if len(basis.others) == 0:
        return system.solve()
    if len(basis.columns) + intercept == 0:
        return Solution(means, np.zeros(n), y.copy(), 0, np.zeros(n))

    # Fit with the basis alone. Projecting that w on the row space keeps the fit and shortens w.
    kept, Z = basis.columns, basis.row_space()
    low = None if X_low is None else X_low[:, kept]
    basic = ScaledSystem(X[:, kept], y, intercept, weights, low).solve()
    v = basic.coef[int(intercept) :]
    coef = Z @ (v @ Z[kept])
    if intercept:
        level = basic.coef[0] + (means[kept] - basic.origin + drift[kept]) @ v - drift @ coef
        coef = np.concatenate([[level], coef])
    return Solution(means, coef, basic.residuals, basic.rank, column_norms(X))


def _interpolate(X: Array, y: Array, intercept: bool) -> Solution | None:
    """The shortest w that fits wide data exactly, if the rows are clearly independent."""
    (m, n), A, b = X.shape, X, y
    means = np.zeros(n)
    if intercept:  # centred rows sum to zero, so the first says nothing new
        centred, means = centre(X)
        A, b = centred[1:], centre(y[:, None])[0][1:, 0]
    norms = column_norms(A)
    noise = rounding_noise(norms, m**0.5 * means, n)
    if m == 1 or noise.max() * 1e6 > column_norms(A.T).min():
        return None
    if (w := solve_by_cholesky(A, b, smaller_gram(A), 0.0)) is None:
        return None
    coef = np.concatenate([[np.mean(y - (X - means) @ w)], w]) if intercept else w
    return Solution(means, coef, np.zeros(m), m, norms + np.abs(means))
