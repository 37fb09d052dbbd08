"""The singular value decomposition, cut to the rank that the rank rule finds."""

import numpy as np
from scipy.linalg import lapack

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.rank import Basis


def compact_svd(A: Array, means: Array | float = 0.0) -> tuple[Array, Array, Array]:
    """U, σ and Vᵀ with one singular value for each unit of rank.

    Jacobi's method keeps even the small ones accurate when columns differ widely in size.
    """
    basis = Basis.of(A, means)
    if len(basis.columns) == 0:
        return A[:, :0], np.zeros(0), np.zeros((0, A.shape[1]))
    Z = basis.row_space()
    sigma, U, V, scale, _, failed = lapack.dgejsv(A @ Z, joba=0, jobr=0, jobp=0)
    if failed:
        raise np.linalg.LinAlgError("The singular value decomposition did not converge.")
    return U, sigma * (scale[0] / scale[1]), (Z @ V).T


def singular_values(A: Array, means: Array | float = 0.0) -> Array:
    """The σ of `compact_svd`, without the cost of a tall U."""
    basis = Basis.of(A, means)
    R = basis.R * basis.noise[np.append(basis.columns, basis.others)]
    return compact_svd(R)[1] if len(R) else np.zeros(0)


def solve_by_svd(A: Array, b: Array, means: Array | float, shifts: Array) -> Array:
    """A row (AᵀA + shift·I)⁻¹Aᵀb for each shift. For a shift of 0 it is the shortest solution."""
    U, sigma, Vt = compact_svd(A, means)
    with np.errstate(over="ignore"):
        gains = 1 / (sigma + shifts[:, None] / sigma)
    V = (b @ U * gains) @ Vt
    if not shifts.all():  # with no shift to damp it, rounding error is worth one correction
        V[shifts == 0] += ((b - A @ V[shifts.argmin()]) @ U / sigma) @ Vt
    return V
