"""Ridge regression: minimise (1/m)‖Xw + w₀ − y‖² + λ‖w‖₂²."""

import numpy as np

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.columns import EPS
from lsq_helpers.linalg.svd import solve_by_svd
from lsq_helpers.linalg.triangular import solve_by_cholesky
from lsq_helpers.models.problem import Problem

EIGEN_LIMIT = 1e6  # the largest κ(AᵀA + mλI) at which eigenvectors of AᵀA give ten digits


def solve_ridge(problem: Problem, lams: Array) -> Array:
    """For each λ, solve (AᵀA + mλI)v = Aᵀb by the quickest method that is accurate here."""
    b = problem.b
    with np.errstate(over="ignore"):
        shifts = len(b) * lams[:, None]
        if len(lams) == 1:
            usable = _gram_is_usable(problem, shifts)
            v = solve_by_cholesky(problem.A, b, problem.gram, shifts.item()) if usable else None
            if v is not None:
                return v[None]
        elif (spectrum := gram_spectrum(problem, shifts)) is not None:
            values, Q = spectrum
            if len(problem.norms) > len(b):
                return (b @ Q / (values + shifts)) @ Q.T @ problem.A
            return (problem.correlations() @ Q / (values + shifts)) @ Q.T * (problem.norms > 0)
        return solve_by_svd(problem.A, b, problem.means, shifts.ravel())


def least_shift(problem: Problem) -> float:
    """The smallest mλ that outweighs the data's rounding."""
    noise = 1e4 * EPS * len(problem.b) ** 0.5 * float(np.abs(problem.means).max())
    return max(noise * noise, 1e-140)


def _gram_is_usable(problem: Problem, shifts: Array) -> bool:
    """Whether the Gram matrix stays in range, and the penalty is large enough."""
    largest = max(shifts.max(), problem.norms.max())
    return bool(shifts.min() > least_shift(problem) and largest < 1e140)


def gram_spectrum(problem: Problem, shifts: Array) -> tuple[Array, Array] | None:
    """The eigenvalues and eigenvectors of the smaller of AᵀA and AAᵀ, if they are good enough."""
    norms = problem.norms[problem.norms > 0]
    if not _gram_is_usable(problem, shifts) or (norms * EIGEN_LIMIT < norms.max(initial=0)).any():
        return None
    values, Q = np.linalg.eigh(problem.gram)
    values[values < len(values) * EPS * values[-1]] = 0
    if 1 < len(values) < len(problem.norms) and values[0] == 0 and np.ptp(Q[:, 0]) < 1e-12:
        values, Q = values[1:], Q[:, 1:]  # the ones, which centring made a null vector of AAᵀ
    return (values, Q) if values[-1] < EIGEN_LIMIT * (values[0] + shifts.min()) else None
