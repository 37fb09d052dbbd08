"""Solvers for Ax ≈ b: three as the textbook has them, and `lstsq`, the one to rely on."""

from typing import Any

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from lsq_helpers.inputs import Array, as_matrix, as_system
from lsq_helpers.linalg.columns import EPS, column_norms, in_range
from lsq_helpers.linalg.least_squares import least_squares
from lsq_helpers.linalg.rank import require_independent_columns
from lsq_helpers.linalg.svd import compact_svd


def solve_normal(A: Any, b: Any) -> Array:
    """Solve the normal equations AᵀAx = Aᵀb. Loses digits in proportion to κ(A)²."""
    A, b = as_system(A, b)
    require_invertible_gram(A)
    R = cholesky(A.T @ A)  # AᵀA = RᵀR, with R upper triangular
    z = solve_triangular(R.T, A.T @ b, lower=True)
    return solve_triangular(R, z)


def solve_qr(A: Any, b: Any) -> Array:
    """Factor A = QR and solve Rx = Qᵀb. Never forms AᵀA; needs independent columns."""
    A, b = as_system(A, b)
    require_independent_columns(A)
    Q, R = np.linalg.qr(A)
    return solve_triangular(R, Q.T @ b)


def solve_svd(A: Any, b: Any) -> Array:
    """Factor A = UΣVᵀ and return VΣ⁻¹Uᵀb, the shortest least-squares solution, for any A."""
    A, b = as_system(A, b)
    U, sigma, Vt = compact_svd(A)  # only the rank(A) singular values that are not zero
    return Vt.T @ (U.T @ b / sigma)


def pinv(A: Any) -> Array:
    """The pseudoinverse A⁺ = VΣ⁻¹Uᵀ, for any A."""
    A = as_matrix(A, "A")
    U, sigma, Vt = compact_svd(A)  # only the rank(A) singular values that are not zero
    return (Vt.T / sigma) @ U.T


def lstsq(A: Any, b: Any) -> Array:
    """The x that minimises ‖Ax − b‖, to full precision; the shortest one if there are many."""
    return least_squares(*as_system(A, b), intercept=False).coef


def project(A: Any, b: Any) -> Array:
    """The point nearest to b in the column space of A."""
    A, b = as_system(A, b)
    return b - least_squares(A, b, intercept=False).residuals


def require_invertible_gram(A: Array) -> None:
    require_independent_columns(A)
    norms = column_norms(A)
    if not in_range(norms):
        raise np.linalg.LinAlgError("AᵀA overflows or underflows in float64; use lstsq.")
    if (kappa := np.linalg.cond(A / norms)) ** 2 * EPS > 0.1:
        raise np.linalg.LinAlgError(
            f"AᵀA is singular to rounding: it squares the condition number, {kappa:.0e} with "
            "columns of length 1, and float64 has only 16 digits; use solve_qr or lstsq."
        )
