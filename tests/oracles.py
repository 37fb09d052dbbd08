"""Independent answers, in exact rational arithmetic, and awkward data to try them on."""

from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

EPS = np.finfo(float).eps
exact = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])


def for_many_seeds(examples=60):
    """Run a test with many random generators, the same ones every time."""
    quick = settings(derandomize=True, database=None, deadline=None, max_examples=examples)
    return lambda test: quick(given(rng=st.integers(0, 2**32).map(np.random.default_rng))(test))


def numbers(fit):
    return np.r_[fit.intercept, fit.coef]


def with_ones(X):
    return np.c_[np.ones(len(X)), X]


def reduce_rows(M):
    """The non-zero rows of the reduced echelon form, and their pivot columns."""
    M, pivots = M.copy(), []
    for column in range(M.shape[1]):
        top = len(pivots)
        below = np.flatnonzero(M[top:, column] != 0)
        if len(below):
            M[[top, top + below[0]]] = M[[top + below[0], top]]
            row = M[top] / M[top, column]
            M -= np.outer(M[:, column], row)
            M[top] = row
            pivots.append(column)
    return M[: len(pivots)], pivots


def solve(G, right):
    return reduce_rows(np.column_stack([G, right]))[0][:, len(G) :].reshape(right.shape)


def shortest_solution(A, b):
    """A⁺b and the rank, from the full-rank factorisation A = BC."""
    C, pivots = reduce_rows(A)
    if not pivots:
        return np.zeros(A.shape[1], dtype=object), 0
    B = A[:, pivots]
    return C.T @ solve(C @ C.T, solve(B.T @ B, B.T @ b)), len(pivots)


def regression(A, y, weights=None):
    """The coefficients and standard errors for an exact design matrix of full rank."""
    y, (m, n) = exact(y), A.shape
    weights = exact(np.ones(m) if weights is None else weights)
    inverse = solve(A.T * weights @ A, exact(np.eye(n)))
    w = inverse @ (A.T @ (weights * y))
    variance = weights @ (y - A @ w) ** 2 / (m - n)
    return w.astype(float), np.sqrt((variance * inverse.diagonal()).astype(float))


def centred(X):
    X = exact(X)
    return X - X.sum(axis=0) / len(X)


def conditioned(rng, m, n, condition):
    U, V = np.linalg.qr(rng.normal(size=(m, n)))[0], np.linalg.qr(rng.normal(size=(n, n)))[0]
    return U * np.geomspace(1, 1 / condition, n) @ V


def dependent_columns(rng, spread):
    """Small integers with exact dependencies, each column times 2^k for |k| ≤ spread."""
    m, n = rng.integers(1, 10), rng.integers(1, 9)
    X = rng.integers(*rng.choice([(0, 2), (-9, 10)]), size=(m, n)).astype(float)
    for j in rng.integers(n, size=rng.integers(n + 1)):
        a, b = X[:, rng.integers(n, size=2)].T
        X[:, j] = [a, a, a - 3 * b, 5 - a, 0 * a, 0 * a + 7][rng.integers(6)]
    return X * 2.0 ** rng.integers(-spread, spread + 1, size=n), rng.normal(size=m)


def awkward_data(rng, largest=30):
    """Ties, 0/1 features, repeats, near repeats, powers, mixed units, offsets and wide shapes."""
    m, n = rng.integers(2, largest, size=2)
    X = [
        rng.normal(size=(m, n)),
        rng.integers(0, 2, size=(m, n)),
        rng.integers(-1, 2, size=(m, n)),
        np.eye(n)[rng.integers(n, size=m)],
        rng.uniform(size=(m, 1)) ** np.arange(1, n + 1),
        rng.normal(size=(m, 2)) @ rng.normal(size=(2, n)),
        rng.normal(size=(m, 1)) + 10.0 ** -rng.integers(1, 14) * rng.normal(size=(m, n)),
    ][rng.integers(7)].astype(float)
    for j in rng.integers(n, size=rng.integers(4)):
        a, b = X[:, rng.integers(n, size=2)].T
        X[:, j] = [a, -a, (a + b) / 2, a + b, 0 * a + 0.1][rng.integers(5)]
    y = [rng.normal(size=m), rng.integers(0, 3, size=m), X[:, 0] - X[:, -1]][rng.integers(3)]
    if rng.random() < 0.2:
        X = X + rng.choice([0, 273.15, 1e6], size=n)
    if rng.random() < 0.3:
        X = X * 10.0 ** rng.integers(-8, 9, size=n)
    return X, y.astype(float)
