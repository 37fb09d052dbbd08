"""The real data that several chapters share, read from the package that ships it."""

from itertools import combinations

import numpy as np

from lsq_helpers.inputs import Array


def diabetes(*, quadratic: bool = False) -> tuple[Array, Array, list[str]]:
    """X, y and the column names for 442 patients (Efron, Hastie, Johnstone and Tibshirani, 2004).

    X holds ten measurements in their own units, and y the progress of the disease a year later.
    With `quadratic`, X has 64 columns: the ten, their 45 products in pairs and nine squares (sex
    takes two values, so its square adds nothing). The ten are standardised before they are
    multiplied, and all 64 afterwards.
    """
    from sklearn.datasets import load_diabetes

    data = load_diabetes(scaled=False)
    X, y, names = data.data, data.target, list(data.feature_names)
    if not quadratic:
        return X, y, names
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    pairs = [*combinations(range(10), 2), *((j, j) for j in range(10) if names[j] != "sex")]
    X = np.column_stack([Z, *(Z[:, i] * Z[:, j] for i, j in pairs)])
    names += [f"{names[i]}²" if i == j else f"{names[i]}×{names[j]}" for i, j in pairs]
    return (X - X.mean(axis=0)) / X.std(axis=0), y, names
