"""Ridge regression: minimise (1/m)‖Xw + w₀ − y‖² + λ‖w‖₂²."""

from typing import Any

import numpy as np
from scipy.linalg import lapack

from lsq_helpers.dependence import compact_svd, safe_cholesky
from lsq_helpers.inputs import Array
from lsq_helpers.penalties import Path, Problem, penalised_fit, penalised_path
from lsq_helpers.results import Fit

EIGEN_LIMIT = 1e6  # the largest κ(AᵀA + mλI) at which eigenvectors of AᵀA give ten digits


def fit_ridge(
    X: Any, y: Any, lam: float, *, penalize_intercept: bool = False, standardize: bool = False
) -> Fit:
    """Minimise (1/m)‖Xw + w₀ − y‖² + λ‖w‖₂². scikit-learn's `alpha` is mλ.

    `standardize` penalises each weight as if its column had standard deviation 1;
    the coefficients are still returned in the data's own units.
    """
    return penalised_fit(solve_ridge, "Ridge", X, y, lam, penalize_intercept, standardize)


def ridge_path(
    X: Any, y: Any, lams: Any, *, penalize_intercept: bool = False, standardize: bool = False
) -> Path:
    """`fit_ridge` at each of `lams`, for about the price of one: .lams, .coefs, .intercepts."""
    return penalised_path(solve_ridge, X, y, lams, penalize_intercept, standardize)


def solve_ridge(problem: Problem, lams: Array) -> Array:
    """For each λ, solve (AᵀA + mλI)v = Aᵀb by the quickest method that is accurate here."""
    A, b = problem.A, problem.b
    with np.errstate(over="ignore"):
        shifts = len(A) * lams
    if shifts.min() > 1e-140 and max(shifts.max(), problem.norms.max()) < 1e140:
        V = _by_cholesky(A, b, shifts[0]) if len(lams) == 1 else _by_eigenvectors(A, b, shifts)
        if V is not None:
            return V
    U, sigma, Vt = compact_svd(A, problem.means)
    with np.errstate(over="ignore"):
        return (b @ U / (sigma + shifts[:, None] / sigma)) @ Vt


def _by_cholesky(A: Array, b: Array, shift: float) -> Array | None:
    """Solve, then correct once. With more columns than rows, v = Aᵀ(AAᵀ + mλI)⁻¹b is cheaper."""
    wide = A.shape[1] > len(A)
    gram = A @ A.T if wide else A.T @ A
    gram.flat[:: len(gram) + 1] += shift
    if (R := safe_cholesky(gram)) is None:
        return None
    u = lapack.dpotrs(R, b if wide else b @ A)[0]
    error = b - A @ (u @ A) if wide else (b - A @ u) @ A
    u += lapack.dpotrs(R, error - shift * u)[0]
    return (u @ A if wide else u)[None]


def _by_eigenvectors(A: Array, b: Array, shifts: Array) -> Array | None:
    wide = A.shape[1] > len(A)
    values, Q = np.linalg.eigh(A @ A.T if wide else A.T @ A)
    if values[-1] > EIGEN_LIMIT * (values[0] + shifts.min()):
        return None
    U = ((b if wide else b @ A) @ Q / (values + shifts[:, None])) @ Q.T
    return U @ A if wide else U
