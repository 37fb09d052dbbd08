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


def in_range(sizes: Array) -> bool:
    """Whether these can all be squared and summed, far from overflow and underflow."""
    return bool(sizes.min(initial=1) > 1e-140 and sizes.max(initial=1) < 1e140)


def column_norms(A: Array, squares: Array | None = None) -> Array:
    """The length of each column, at any scale. Pass the sums of `squares` if they are known."""
    norms = np.sqrt(np.einsum("ij,ij->j", A, A) if squares is None else squares)
    if not in_range(norms):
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
    if has_large_offset(centred, means):  # then the mean's rounding error is worth subtracting too
        error = share @ centred
        centred -= error
        means = means + error
    return centred, means


def has_large_offset(centred: Array, means: Array) -> bool:
    """Whether any column's mean dwarfs its spread, as judged by the first few rows."""
    return bool((np.abs(means) > 100 * np.abs(centred[:8]).max(axis=0)).any())


def triangle(A: Array) -> Array:
    """R of A = QR, a block of rows at a time, so that a tall A is never copied whole."""
    rows = max(4096, 4 * A.shape[1])
    R = A[:0]
    for start in range(0, len(A), rows):
        R = qr(np.vstack([R, A[start : start + rows]]), mode="raw", check_finite=False)[1]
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
        R, order = qr((triangle(A) if m > n else A) / noise, mode="r", pivoting=True)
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
