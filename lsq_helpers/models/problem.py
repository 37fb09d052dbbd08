"""What ridge and the lasso share: centring, standardising, and the way back to the data's units."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.blocks import row_blocks
from lsq_helpers.linalg.columns import centre, column_norms, has_large_offset, in_range
from lsq_helpers.linalg.rank import Basis, rounding_noise
from lsq_helpers.linalg.triangular import smaller_gram

BLOCK = 1024  # rows that stay in the processor's cache while they are centred and multiplied


class Problem:
    """Minimise (1/m)‖Av − b‖² + λ·penalty(v): a penalised fit with the intercept dealt with."""

    def __init__(
        self, A: Array, b: Array, norms: Array, means: Any = 0.0, gram: Array | None = None
    ) -> None:
        self._A, self.b = A, b
        self.norms = norms  # of A's columns
        self.means = means  # what centring took from A's columns, for the rank rule
        if gram is not None:
            self.gram = gram

    @property
    def A(self) -> Array:
        return self._A

    @cached_property
    def gram(self) -> Array:
        return smaller_gram(self.A)

    def correlations(self, unit: float = 1.0) -> Array:
        """Aᵀb / unit."""
        return (self.b / unit) @ self.A

    def lambda_max(self) -> float:
        return float(2 * np.abs(self.correlations()).max() / len(self.b))


class _TallProblem(Problem):
    """Sums AᵀA and Aᵀb over blocks of rows, so that the centred copy A is made only on demand."""

    def __init__(self, X: Array, means: Array, b: Array) -> None:
        self.X, self.means, self.b = X, means, b
        self.gram, self.products = np.zeros((len(means), len(means))), np.zeros(len(means))
        for rows in row_blocks(len(X), max(BLOCK, 16 * len(means))):
            block = X[rows] - means
            self.gram += block.T @ block
            self.products += b[rows] @ block
        self.norms = np.sqrt(self.gram.diagonal())

    @classmethod
    def of(cls, X: Array, b: Array) -> Problem | None:
        """None where the data's offsets or sizes need more care."""
        means = np.full(len(X), 1 / len(X)) @ X
        if has_large_offset(X[:8] - means, means) or not in_range(column_norms(b[:, None])):
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            problem = cls(X, means, b)
        return problem if in_range(problem.norms) else None

    @cached_property
    def A(self) -> Array:
        return self.X - self.means

    def correlations(self, unit: float = 1.0) -> Array:
        return self.products / unit


class PreparedData:
    """X and y as a Problem, and the way back to their own units.

    A free intercept is centred away. A penalised one becomes a first column of ones.
    Without `copy`, the problem may go on reading X itself.
    """

    def __init__(
        self,
        X: Array,
        y: Array,
        intercept: bool = True,
        penalize_intercept: bool = False,
        standardize: bool = False,
        copy: bool = False,
    ) -> None:
        m, n = X.shape
        self.first = int(bool(intercept and penalize_intercept))
        self.centred = bool(intercept and not penalize_intercept)
        as_given = m >= n and self.centred and not standardize
        b, (self.level,) = centre(y[:, None])
        if as_given and not copy and m > 8 * BLOCK and (tall := _TallProblem.of(X, b[:, 0])):
            self.problem, self.origin, self.drift = tall, tall.means, np.zeros(n)
            self.scale, self.sizes = np.ones(n), tall.norms + np.abs(tall.means)
            return
        A, self.origin = centre(X)
        self.drift = X[0] - self.origin - A[0]  # what rounding the means lost
        gram = smaller_gram(A) if as_given else None
        norms = column_norms(A, None if gram is None else gram.diagonal())
        self.sizes = norms + np.abs(self.origin)
        constant = norms <= rounding_noise(norms, m**0.5 * self.origin, max(m, n))
        # An infinite scale turns a constant column, and its coefficient, into exact zeros.
        self.scale = np.where(constant, np.inf, norms / m**0.5 if standardize else 1.0)
        if standardize and not intercept and self.origin[constant].any():
            raise ValueError(
                "X has a constant column, which cannot be standardised. Leave it out, and let "
                "the fit have an intercept."
            )
        if not self.centred:
            self.scale = self.scale if standardize else np.ones(n)
            self.level, self.origin, self.drift = np.float64(0), np.zeros(n), np.zeros(n)
            A = np.hstack([np.ones((m, self.first)), X / self.scale])
            self.problem = Problem(A, y, column_norms(A))
        else:
            if standardize or norms[constant].any():
                A, gram = np.divide(A, self.scale, out=A), None
            self.problem = Problem(A, b[:, 0], norms / self.scale, self.origin / self.scale, gram)

    def in_data_units(self, V: Array) -> tuple[Array, Array]:
        """The prediction at `origin` and the coefficients, for each row v of V."""
        coefs = V[:, self.first :] / self.scale + 0.0  # adding zero turns −0.0 into 0.0
        return V[:, 0] if self.first else self.level - coefs @ self.drift, coefs

    def rank(self) -> int:
        """The rank of the data with its column of ones."""
        return len(Basis.of(self.problem.A, self.problem.means).columns) + self.centred


Solver = Callable[[Problem, Array], Array]  # gives a row v for each λ
