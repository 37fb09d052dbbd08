"""The rank rule: a column counts unless the others explain it to within its own rounding noise."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack, qr, solve_triangular

from lsq_helpers.inputs import Array, as_matrix

EPS = 2.0**-52
GRAM_LIMIT = 1e8  # the largest κ(AᵀA) at which we work from AᵀA: half the digits survive


def rank(A: Any) -> int:
    """The number of independent columns of A, whatever their units.

    Each column is divided by its rounding noise, ε(2 + 10√max(m, n)) times its norm.
    The rank is the number of pivots above 1 in a QR factorisation with column pivoting.
    """
    return len(Basis.of(as_matrix(A, "A")).columns)


def column_norms(A: Array) -> Array:
    """The length of each column, even where its square would overflow or underflow."""
    norms = np.sqrt(np.einsum("ij,ij->j", A, A))
    if not 1e-140 < norms.min(initial=1) <= norms.max(initial=1) < 1e140:
        extreme = (norms <= 1e-140) | (norms >= 1e140)
        norms[extreme] = np.hypot.reduce(A[:, extreme], axis=0, initial=0)
    return norms


def rounding_noise(norms: Array, offsets: Array | float, size: int) -> Array:
    """What storing a column, offset included, and then factorising it can change it by."""
    return 2 * EPS * np.hypot(norms, offsets) + 10 * EPS * size**0.5 * norms


def centre(X: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """X less its column means, and those means."""
    share = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    means = share @ X
    centred = X - means
    # Beside a large offset, the rounding error of the mean is itself worth subtracting.
    if (np.abs(means) > 100 * np.abs(centred[:8]).max(axis=0)).any():
        error = share @ centred
        centred -= error
        means = means + error
    return centred, means


def triangle(A: Array) -> Array:
    """R of A = QR, a block of rows at a time, so that a tall A is never copied whole."""
    rows = max(4096, 4 * A.shape[1])
    R = A[:0]
    for start in range(0, len(A), rows):
        R = np.linalg.qr(np.vstack([R, A[start : start + rows]]), mode="r")
    return R


def safe_cholesky(gram: Array) -> Array | None:
    """R with RᵀR = gram, or None where that would lose too many digits."""
    R, failed = lapack.dpotrf(gram)
    sizes = np.sqrt(gram.diagonal())
    if failed or not 1e-140 < sizes.min() <= sizes.max() < 1e140:
        return None
    reciprocal_condition, _ = lapack.dpocon(R / sizes, 1.0)
    return R if reciprocal_condition * GRAM_LIMIT > 1 else None


@dataclass(frozen=True)
class Basis:
    """A largest set of independent columns of a matrix, and how the others depend on them."""

    columns: NDArray[np.intp]
    others: NDArray[np.intp]
    R: Array  # of the noise-scaled matrix, with `columns` first and then `others`
    noise: Array

    @classmethod
    def of(cls, A: Array, means: Array | float = 0.0) -> "Basis":
        """Apply the rank rule. If A was centred, `means` is what was taken from each column."""
        m, n = A.shape
        noise = rounding_noise(column_norms(A), m**0.5 * means, max(m, n))
        noise[noise == 0] = 1
        R, order = qr((triangle(A) if m > n else A) / noise, mode="r", pivoting=True)
        r = np.count_nonzero(np.abs(R.diagonal()) > 1)
        return cls(order[:r], order[r:], R[:r], noise)

    def row_space(self) -> tuple[Array, Array]:
        """Z with orthonormal columns, and lower triangular L, such that A = A[:, columns] L Zᵀ."""
        r, n = self.R.shape
        order = np.concatenate([self.columns, self.others])
        recipes = np.hstack([np.eye(r), self._recipes()]) * self.noise[order]
        Z, L = np.zeros((n, r)), np.eye(r)
        Z[self.columns, np.arange(r)] = 1
        # Group by group, so that the rounding errors of large columns never reach tiny ones.
        for rows, members in _linked_groups(recipes != 0):
            members = members[np.argsort(-np.abs(recipes[:, members]).max(axis=0))]
            Q, S, pivots = qr(recipes[np.ix_(rows, members)].T, mode="economic", pivoting=True)
            Z[np.ix_(order[members], rows)] = Q
            L[np.ix_(rows[pivots], rows)] = S.T / self.noise[self.columns[rows[pivots]], None]
        return Z, L

    def _recipes(self) -> Array:
        """Each other column as a mix of the basis, with the shares that are only noise set to 0."""
        r = len(self.columns)
        basis, others = self.R[:, :r], self.R[:, r:]
        shares = solve_triangular(basis, others)
        doubt = column_norms(solve_triangular(basis, np.eye(r)).T)
        needed = np.abs(shares) > doubt[:, None]
        for j in np.flatnonzero((shares * ~needed).any(axis=0)):
            Q, S = np.linalg.qr(basis[:, needed[:, j]])
            along = Q.T @ others[:, j]
            if np.linalg.norm(others[:, j] - Q @ along) <= 1:
                shares[:, j] = 0
                shares[needed[:, j], j] = solve_triangular(S, along)
        return shares


def _linked_groups(uses: NDArray[np.bool_]) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The rows and columns of each connected block of `uses` that has more than one column."""
    groups = []
    waiting = uses.sum(axis=1) > 1
    while waiting.any():
        rows = np.arange(len(uses)) == waiting.argmax()
        while (grown := uses[:, uses[rows].any(axis=0)].any(axis=1)).sum() > rows.sum():
            rows = grown
        groups.append((np.flatnonzero(rows), np.flatnonzero(uses[rows].any(axis=0))))
        waiting &= ~rows
    return groups


def compact_svd(A: Array, means: Array | float = 0.0) -> tuple[Array, Array, Array]:
    """U, σ and Vᵀ with one singular value for each unit of rank.

    Jacobi's method keeps even the small ones accurate when columns differ widely in size.
    """
    basis = Basis.of(A, means)
    if len(basis.columns) == 0:
        return A[:, :0], np.zeros(0), np.zeros((0, A.shape[1]))
    Z, L = basis.row_space()
    sigma, U, V, scale, _, failed = lapack.dgejsv(A[:, basis.columns] @ L, joba=0, jobr=0, jobp=0)
    if failed:
        raise np.linalg.LinAlgError("The singular value decomposition did not converge.")
    return U, sigma * (scale[0] / scale[1]), (Z @ V).T
