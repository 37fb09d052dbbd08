"""The rank rule: a column counts unless the others explain it to within its own rounding noise."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import qr, solve_triangular

from lsq_helpers.inputs import Array, as_matrix
from lsq_helpers.linalg.columns import EPS, column_norms
from lsq_helpers.linalg.triangular import qr_triangle

MANY_SOLUTIONS = (
    "The columns of A are dependent (rank {rank} of {columns}), so AᵀA is singular and "
    "many x fit equally well; lstsq gives the shortest."
)


def rank(A: Any) -> int:
    """The number of independent columns of A, whatever their units.

    Each column is divided by its rounding noise, ε(2 + 10√max(m, n)) times its norm.
    The rank is the number of pivots above 1 in a QR factorisation with column pivoting.
    """
    return len(Basis.of(as_matrix(A, "A")).columns)


def require_independent_columns(A: Array, message: str = MANY_SOLUTIONS) -> None:
    if (found := rank(A)) < A.shape[1]:
        raise np.linalg.LinAlgError(message.format(rank=found, columns=A.shape[1]))


def rounding_noise(norms: Array, offsets: Array | float, size: int) -> Array:
    """What storing a column, offset included, and then factorising it can change it by."""
    return 2 * EPS * np.hypot(norms, offsets) + 10 * EPS * size**0.5 * norms


@dataclass(frozen=True)
class Basis:
    """A largest set of independent columns of a matrix, and how the others depend on them."""

    columns: NDArray[np.intp]
    others: NDArray[np.intp]
    R: Array  # of the noise-scaled matrix, with `columns` first and then `others`
    noise: Array

    @classmethod
    def of(cls, A: Array, means: Array | float = 0.0) -> Basis:
        """Apply the rank rule. If A was centred, `means` is what was taken from each column."""
        m, n = A.shape
        noise = rounding_noise(column_norms(A), m**0.5 * means, max(m, n))
        noise[noise == 0] = 1
        R, order = qr((qr_triangle(A) if m > n else A) / noise, mode="r", pivoting=True)
        r = np.count_nonzero(np.abs(R.diagonal()) > 1)
        return cls(order[:r], order[r:], R[:r], noise)

    def row_space(self) -> Array:
        """An orthonormal basis of the row space, accurate even in the rows of tiny columns."""
        r, n = self.R.shape
        T = np.zeros((r, n))  # A = A[:, columns] T
        T[np.arange(r), self.columns] = 1
        T[:, self.others] = (
            self._recipes() * self.noise[self.others] / self.noise[self.columns, None]
        )
        # Swap larger columns into the basis until T has no large entry, and so is well conditioned.
        while r and (sizes := np.abs(T)).max() > 2:
            i, j = divmod(sizes.argmax(), n)
            row = T[i] / T[i, j]
            T -= np.outer(T[:, j], row)
            T[np.abs(T) <= 1e-12 * sizes] = 0  # what cancels must cancel exactly
            T[i] = row
        T = T[np.argsort(-(np.abs(T) * self.noise).max(axis=1))]
        return solve_triangular(np.linalg.cholesky(T @ T.T), T, lower=True).T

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
