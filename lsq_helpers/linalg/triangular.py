"""R with RᵀR = AᵀA: by QR, which is safe, or by Cholesky, which is quick where it is accurate."""

import numpy as np
from scipy.linalg import lapack, qr

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.blocks import row_blocks
from lsq_helpers.linalg.columns import in_range

GRAM_LIMIT = 1e8  # the largest κ(AᵀA) at which we work from AᵀA: half the digits survive


def qr_triangle(A: Array) -> Array:
    """R of A = QR, a block of rows at a time, so that a tall A is never copied whole."""
    R = A[:0]
    for rows in row_blocks(len(A), max(4096, 4 * A.shape[1])):
        R = qr(np.vstack([R, A[rows]]), mode="raw", check_finite=False)[1]
    return R


def smaller_gram(A: Array) -> Array:
    """AᵀA, or AAᵀ if that is smaller. Its users check for overflow."""
    with np.errstate(over="ignore", invalid="ignore"):
        return A @ A.T if A.shape[1] > len(A) else A.T @ A


def safe_cholesky(gram: Array, limit: float = GRAM_LIMIT) -> Array | None:
    """R with RᵀR = gram, or None if its condition number, units aside, is over the limit."""
    R, failed = lapack.dpotrf(gram)
    if failed or not in_range(sizes := np.sqrt(gram.diagonal())):
        return None
    reciprocal_condition, _ = lapack.dpocon(R / sizes, 1.0)
    return R if reciprocal_condition * limit > 1 else None


def solve_by_cholesky(A: Array, b: Array, gram: Array, shift: float) -> Array | None:
    """(AᵀA + shift·I)⁻¹Aᵀb, given the smaller Gram matrix, or None if that would be inaccurate.

    With more columns than rows, the same vector is cheaper as Aᵀ(AAᵀ + shift·I)⁻¹b.
    """
    wide, gram = A.shape[1] > len(A), gram + shift * np.eye(len(gram))
    # On large data a correction is dear, and a well-conditioned system does not need one.
    R = safe_cholesky(gram, limit=100) if A.size > 10**6 else None
    needs_correcting = R is None
    if R is None and (R := safe_cholesky(gram)) is None:
        return None
    u = lapack.dpotrs(R, b if wide else b @ A)[0]
    v = u @ A if wide else u
    if needs_correcting:
        residuals = b - A @ v
        step = lapack.dpotrs(R, (residuals if wide else residuals @ A) - shift * u)[0]
        v = v + (step @ A if wide else step)
    return v
