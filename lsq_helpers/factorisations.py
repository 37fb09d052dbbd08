"""A = QR three ways, as chapter 4 teaches them. The solvers use LAPACK's Householder instead."""

from typing import Any

import numpy as np
from scipy.linalg import norm

from lsq_helpers.inputs import Array, as_matrix
from lsq_helpers.linalg.rank import require_independent_columns


def reflector(a: Array) -> Array:
    """The unit v for which I − 2vvᵀ takes a onto the first axis; zero if a is."""
    v = np.divide(a, np.abs(a).max() or 1)  # the same mirror, at a safe size
    v[0] += np.copysign(norm(v), v[0])  # equal signs, so that nothing cancels
    return v / norm(v) if v.any() else v


def householder(A: Any) -> tuple[Array, Array]:
    """Q and R. Each reflection clears one column below the diagonal."""
    R = as_matrix(A, "A").copy()
    mirrors = []
    for k in range(min(R.shape)):
        v = reflector(R[k:, k])
        R[k:, k:] -= 2 * np.outer(v, v @ R[k:, k:])
        mirrors.append(v)
    Q = np.eye(len(R), len(mirrors))
    for k, v in reversed(list(enumerate(mirrors))):
        Q[k:, k:] -= 2 * np.outer(v, v @ Q[k:, k:])  # zeros lie to its left
    return Q, np.triu(R[: len(mirrors)])


def gram_schmidt(A: Any) -> tuple[Array, Array]:
    """Q and R. Each column loses all its projections at once."""
    Q, R = _workspace(A)  # a copy of A, and n×n zeros
    for k in range(len(R)):
        R[:k, k] = Q[:, :k].T @ Q[:, k]
        Q[:, k] -= Q[:, :k] @ R[:k, k]
        R[k, k] = norm(Q[:, k])
        Q[:, k] /= R[k, k]
    return Q, R


def modified_gram_schmidt(A: Any) -> tuple[Array, Array]:
    """Q and R. Each finished column is taken out of all the later ones."""
    Q, R = _workspace(A)
    for k in range(len(R)):
        R[k, k] = norm(Q[:, k])
        Q[:, k] /= R[k, k]
        R[k, k + 1 :] = Q[:, k] @ Q[:, k + 1 :]
        Q[:, k + 1 :] -= np.outer(Q[:, k], R[k, k + 1 :])
    return Q, R


def _workspace(A: Any) -> tuple[Array, Array]:
    """Gram–Schmidt divides by what is left of each column, so something must be left."""
    A = as_matrix(A, "A")
    require_independent_columns(A)
    return A.copy(), np.zeros((A.shape[1], A.shape[1]))
