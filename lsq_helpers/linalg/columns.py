"""The lengths and the means of a matrix's columns, at any scale and any offset."""

import numpy as np

from lsq_helpers.inputs import Array

EPS = 2.0**-52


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
