"""Least squares to the last digit: solve roughly, then correct with nearly exact residuals."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.blocks import CACHE_SIZE, row_blocks
from lsq_helpers.linalg.columns import EPS
from lsq_helpers.linalg.precision import Pair, SlicedMatrix, add, multiply, power_of_two_above
from lsq_helpers.linalg.triangular import GRAM_LIMIT, qr_triangle, safe_cholesky

QUICK, THOROUGH = 1, 3  # slices in a product: about 22 and 32 digits
MAX_CORRECTIONS = 60


@dataclass(frozen=True)
class Solution:
    """The model y ≈ level + (X − origin) w, which stays accurate where X is far from zero."""

    origin: Array
    coef: Array  # the level first, if there is an intercept, and then w
    residuals: Array
    rank: int
    sizes: Array  # roughly, the largest entry in each column of X
    coef_low: Array | float = 0.0  # 16 more digits of coef
    covariance_root: Array | None = None  # P with PPᵀ = (AᵀA)⁻¹ for the design A, at full rank


class ScaledSystem:
    """M = [1, X, y], shifted and scaled without any rounding so that its entries are in [−1, 1]."""

    def __init__(
        self, X: Array, y: Array, intercept: bool, weights: Array | None, X_low: Array | None
    ) -> None:
        self.first = first = int(intercept)
        self.M = M = np.empty((len(X), first + X.shape[1] + 1), order="F")
        M[:, :first], M[:, -1] = 1, y
        for rows in self._blocks():
            M[rows, first:-1] = X[rows]
        lowest, highest = M.min(axis=0), M.max(axis=0)
        # Subtracting numbers this close to each other is exact.
        far = highest - lowest < np.abs(lowest) * (first / 1024)
        far[:first] = False
        self.shift = lowest * far
        self.origin = self.shift[first:-1]
        self.scale = power_of_two_above(np.maximum(highest - self.shift, self.shift - lowest))
        if far.any():
            M -= self.shift
        M /= self.scale
        self.low = None
        if X_low is not None:
            self.low = np.zeros_like(M)
            self.low[:, first:-1] = X_low / self.scale[first:-1]
        self.weight_scale = 1.0 if weights is None else power_of_two_above(weights.max())
        self.weights = None if weights is None else weights / self.weight_scale
        self.weighted = M if self.weights is None else M * np.sqrt(self.weights)[:, None]
        self.gram = self.weighted.T @ self.weighted
        self.cholesky = safe_cholesky(self.gram[:-1, :-1])

    def _blocks(self) -> list[slice]:
        m, n = self.M.shape
        return row_blocks(m, min(4095, max(255, CACHE_SIZE // n)))  # fewer rows allow longer slices

    def solve(self) -> Solution:
        """The solution, for independent columns."""
        R = qr_triangle(self.weighted[:, :-1]) if self.cholesky is None else self.cholesky
        P = lapack.dtrtri(R)[0]
        condition = float(self.gram.diagonal()[:-1] @ np.einsum("ij,ij->i", P, P))  # about κ²
        x, residuals = self._refine(P, condition)
        if condition > GRAM_LIMIT**1.5:
            P = self._polish(P)
        units = self.scale[-1] / self.scale[:-1]
        coef, low = x[0] * units, x[1] * units
        if self.shift[-1]:
            coef[0], low[0] = add((coef[0], low[0]), (self.shift[-1], 0.0))
        root = P / (self.scale[:-1, None] * math.sqrt(self.weight_scale))
        sizes = np.abs(self.origin) + self.scale[self.first : -1]
        return Solution(self.origin, coef, residuals * self.scale[-1], len(P), sizes, low, root)

    def _refine(self, P: Array, condition: float) -> tuple[Pair, Array]:
        """Repeat x ← x + (AᵀA)⁻¹Aᵀ(y − Ax). A rough inverse, PPᵀ, only slows the convergence."""
        x = (P @ (self.gram[:-1, -1] @ P), np.zeros(len(P)))
        shrinkage = EPS * (math.sqrt(condition) if self.cholesky is None else condition)
        # A caller that moves the origin or changes the basis cancels digits, so it needs them all.
        plain = self.cholesky is not None and self.low is None and not self.shift.any()
        count, previous = QUICK if plain else THOROUGH, math.inf
        for _ in range(MAX_CORRECTIONS):
            residuals, gradient = self._residuals_and_gradient(x, count)
            whitened = gradient @ P
            step = P @ whitened
            x = add(x, (step, 0.0))
            sizes, progress = np.abs(x[0]), math.sqrt(whitened @ whitened)
            error, scale = shrinkage * np.abs(step).max(), sizes.max() + 1
            if count == QUICK:
                if error + EPS * 2.0**-20 * condition * scale < 1e-13 * sizes.min():
                    break
                count = THOROUGH
            elif error <= EPS**2 * scale or progress >= previous:
                break
            else:
                previous = progress
        # A coefficient no larger than its last correction is a zero seen through rounding.
        zero = (sizes <= 4 * np.abs(step)) & (sizes < EPS**1.5 * scale)
        x[0][zero] = x[1][zero] = 0
        return x, residuals - self.M[:, :-1] @ step

    def _sliced(self, rows: slice, count: int) -> SlicedMatrix:
        return SlicedMatrix(self.M[rows], None if self.low is None else self.low[rows], count)

    def _residuals_and_gradient(self, x: Pair, count: int) -> tuple[Array, Array]:
        """r = y − Ax and Aᵀr, each rounded only at the end."""
        mix = (np.concatenate([-x[0], [1.0]]), np.concatenate([-x[1], [0.0]]))
        residuals, gradient = np.empty(len(self.M)), None
        for rows in self._blocks():
            block = self._sliced(rows, count)
            r = block.times(mix)
            residuals[rows] = r[0]
            if self.weights is not None:
                r = multiply(r, (self.weights[rows], 0.0))
            part = block.times(r, transposed=True)
            gradient = part if gradient is None else add(gradient, part)
        assert gradient is not None
        return residuals, gradient[0][:-1]

    def _polish(self, P: Array) -> Array:
        """Mend P so that AP is orthonormal, for standard errors of nearly dependent columns."""
        mix = (np.vstack([P, np.zeros(len(P))]), 0.0)
        Q = np.vstack([self._sliced(rows, 2).times(mix)[0] for rows in self._blocks()])
        if self.weights is not None:
            Q *= np.sqrt(self.weights)[:, None]
        return P @ lapack.dtrtri(qr_triangle(Q))[0]
