"""Ridge's squared error on each row when it is left out, without fitting the other rows afresh.

Both shortcuts give a row for each row of data and a column for each λ. They leave NaN in the rows
where they would lose digits, for the caller to refit.
"""

import numpy as np

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.blocks import CACHE_SIZE, row_blocks
from lsq_helpers.linalg.svd import compact_svd
from lsq_helpers.linalg.triangular import GRAM_LIMIT
from lsq_helpers.models.printing import with_progress
from lsq_helpers.models.problem import Problem
from lsq_helpers.models.ridge import gram_spectrum, least_shift


def by_leverage(problem: Problem, lams: Array) -> Array:
    """The miss is residual / (1 − leverage), from one fit to all the rows."""
    A, b, m = problem.A, problem.b, len(problem.b)
    shifts = (m - 1) * lams
    if (spectrum := gram_spectrum(problem, shifts)) is None:
        U, sigma, _ = compact_svd(A, problem.means)
        gains = 1 / (1 + shifts / sigma[:, None] / sigma[:, None])
    elif A.shape[1] > m:
        values, U = spectrum
        gains = values[:, None] / (values[:, None] + shifts)
    else:
        U, gains = A @ spectrum[1], 1 / (spectrum[0][:, None] + shifts)
    fitted, errors = gains * (b @ U)[:, None], np.empty((m, len(lams)))
    for rows in row_blocks(m, 1 + CACHE_SIZE // max(gains.shape)):
        spare = 1 - 1 / m - U[rows] ** 2 @ gains
        spare[spare <= 1e-6] = np.nan
        errors[rows] = ((b[rows, None] - U[rows] @ fitted) / spare) ** 2
    return errors


def by_downdating(problem: Problem, lams: Array) -> Array:
    """For standardised columns, whose scales depend on the row left out: take it out of AᵀA."""
    varying, m = problem.norms > 0, len(problem.b)
    errors, n = np.full((m, len(lams)), np.nan), int(varying.sum())
    if not 0 < n <= len(varying) < m:
        return errors
    gram, products = problem.gram[varying][:, varying], problem.correlations()[varying]
    stretch = m / (m - 1)  # a row is this much further from the others' mean than from the mean
    blocks = row_blocks(m, 1 + CACHE_SIZE // (n * max(n, len(lams))))
    for rows in with_progress(blocks, len(blocks), "Scored {done:,} of {total:,} blocks of rows"):
        a, b = problem.A[rows][:, varying], problem.b[rows, None]
        squares = gram.diagonal() - stretch * a**2
        # Taking away most of a column's length would cancel its digits.
        safe = (squares > gram.diagonal() / 2).all(axis=1)
        norms = np.sqrt(np.maximum(squares, gram.diagonal() / 2))
        grams = gram - stretch * a[:, :, None] * a[:, None, :]
        values, Q = np.linalg.eigh(grams / norms[:, :, None] / norms[:, None, :])
        floor = np.maximum(values[:, -1] / GRAM_LIMIT, least_shift(problem) / m)
        safe &= values[:, 0] + lams.min() > floor
        values[~safe] = np.nan
        left = (a / norms)[:, None] @ Q
        right = ((products - stretch * a * b) / norms)[:, None] @ Q
        predictions = (left * right) @ (1 / (values[:, :, None] + lams))
        errors[rows] = (stretch * (b - predictions[:, 0])) ** 2
    return errors
