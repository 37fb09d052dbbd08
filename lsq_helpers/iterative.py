"""Iterative solvers as the course teaches them: a few lines each, with no checks on the input.

They minimise (1/m)‖Xw − y‖², plus λ‖w‖₁ if they take `lam`. There is no intercept: centre the
data, or give X a column of ones. Each returns its path, whose row k is w after k steps.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lsq_helpers.inputs import Array, as_values_and_threshold


def gradient(X: Array, y: Array, w: Array) -> Array:
    """The gradient of the MSE at w."""
    return 2 / len(y) * (X.T @ (X @ w - y))


def curvatures(X: Array) -> tuple[Array, Array]:
    """The eigenvalues of the MSE's Hessian, from μ up to L, and its eigenvectors as columns."""
    values, vectors = np.linalg.eigh(2 / len(X) * (X.T @ X))
    return values, vectors


def descent(X: Array, y: Array, w: Array, steps: int, lr: float, l2: float = 0) -> Array:
    """Plain gradient descent, with a ridge penalty of strength `l2`."""
    path = [w]
    for _ in range(steps):
        w = w - lr * (gradient(X, y, w) + 2 * l2 * w)
        path.append(w)
    return np.array(path)


def momentum(X: Array, y: Array, w: Array, steps: int, lr: float, beta: float) -> Array:
    """A move is a gradient step plus `beta` times the last move."""
    path, move = [w], np.zeros(len(w))
    for _ in range(steps):
        move = beta * move - lr * gradient(X, y, w)
        w = w + move
        path.append(w)
    return np.array(path)


def conjugate_gradients(X: Array, y: Array, w: Array, steps: int) -> Array:
    """Go to the lowest point along each p, undoing no earlier move."""
    path, g = [w], gradient(X, y, w)
    p = -g
    rounding = 1e-14 * abs(X).T @ (abs(X) @ abs(w) + abs(y)) / len(y)
    for _ in range(steps):
        if np.any(abs(g) > rounding):  # once there, stay: the next step would be 0/0
            Hp = 2 / len(y) * (X.T @ (X @ p))
            lr = (g @ g) / (p @ Hp)
            w, g, old = w + lr * p, g + lr * Hp, g
            p = -g + (g @ g) / (old @ old) * p
        path.append(w)
    return np.array(path)


def stochastic_descent(X: Array, y: Array, w: Array, batches: Iterable[Any], lr: float) -> Array:
    """One step for each batch of row numbers, on the gradient of those rows alone."""
    path = [w]
    for rows in batches:
        w = w - lr * gradient(X[rows], y[rows], w)
        path.append(w)
    return np.array(path)


def subgradient_descent(X: Array, y: Array, w: Array, steps: int, lr: float, lam: float) -> Array:
    """Take the slope of |w| to be sign(w), as autograd does."""
    path = [w]
    for _ in range(steps):
        w = w - lr * (gradient(X, y, w) + lam * np.sign(w))
        path.append(w)
    return np.array(path)


def soft_threshold(z: Any, t: Any) -> Any:
    """Move z towards zero by t, stopping at zero: sign(z)·max(|z| − t, 0)."""
    z, t = as_values_and_threshold(z, t)
    return z - z.clip(-t, t)


def ista(X: Array, y: Array, w: Array, steps: int, lr: float, lam: float) -> Array:
    """A gradient step on the MSE, and then a soft threshold for the penalty."""
    path = [w]
    for _ in range(steps):
        w = soft_threshold(w - lr * gradient(X, y, w), lr * lam)
        path.append(w)
    return np.array(path)


def fista(X: Array, y: Array, w: Array, steps: int, lr: float, lam: float) -> Array:
    """ISTA's step, taken from a point further along the last move."""
    path, ahead = [w], w
    for k in range(steps):
        w, old = soft_threshold(ahead - lr * gradient(X, y, ahead), lr * lam), w
        ahead = w + k / (k + 3) * (w - old)
        path.append(w)
    return np.array(path)


def coordinate_descent(X: Array, y: Array, w: Array, steps: int, lam: float) -> Array:
    """In one step, each weight in turn gets its best value."""
    path, r, a = [w], y - X @ w, np.mean(X**2, axis=0)
    for _ in range(steps):
        w = w.astype(float)  # a copy, so that the path keeps the old one
        for j, x in enumerate(X.T):
            c = x @ r / len(y) + a[j] * w[j]
            if w[j] != 0 or abs(c) > lam / 2:  # otherwise it stays at zero
                best = soft_threshold(c, lam / 2) / (a[j] or 1)  # a column of zeros gets 0
                r, w[j] = r - (best - w[j]) * x, best
        path.append(w)
    return np.array(path)
