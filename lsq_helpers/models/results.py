"""A fitted model: its numbers, its predictions and the table that it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lsq_helpers.inputs import Array, as_array, is_instance
from lsq_helpers.linalg.dependence import EPS, centre, column_norms

MAX_TABLE_ROWS = 70


@dataclass(frozen=True)
class Plane:
    """level + (X − origin) w. Unlike w₀ + Xw, it loses no digits when X is far from zero."""

    level: float
    origin: Array
    w: Array

    def __call__(self, X: Array) -> Array:
        return self.level + (X - self.origin) @ self.w


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """What the `fit_*` functions return.

    intercept  w₀, or 0.0 for a fit without one
    coef       w, in the data's own units; for a polynomial, those of x, x², ...
    residuals  y − predict(X)
    stderr     standard errors, intercept first; None with a penalty, short rank or no spare rows
    names      the column names that X had, or None
    r_squared, rank, predict(X)
    """

    intercept: float
    coef: Array
    residuals: Array
    stderr: Array | None
    names: tuple[Any, ...] | None
    _title: str
    _model: Callable[[Array], Array]
    _rank: int | Callable[[], int]  # a penalised fit does not need it, so finds it only if asked
    _y: Array
    _sizes: Array  # how large each term can be, for a coefficient of 1
    _weights: Array | None = None
    _has_intercept: bool = True
    _powers: bool = False

    @cached_property
    def rank(self) -> int:
        """The rank of the design matrix, its column of ones included."""
        return self._rank() if callable(self._rank) else self._rank

    @cached_property
    def r_squared(self) -> float:
        """The share of y's variation that the fit explains: about its mean, or else about zero."""
        y = self._y[:, None]
        both = np.c_[self.residuals, centre(y, self._weights)[0] if self._has_intercept else y]
        if self._weights is not None:
            both *= np.sqrt(self._weights)[:, None]
        unexplained, total = column_norms(both)
        noise = len(y) * EPS**2 * np.abs(y).max()
        return float(1 - (unexplained / total) ** 2 if total > noise else unexplained <= noise)

    def predict(self, X: Any) -> Any:
        """One prediction for each row of X, or a number for a number.

        A fit to named columns picks them from a DataFrame by name.
        """
        n = 1 if self._powers else len(self.coef)
        table = as_array(self._select_columns(X), "X")
        if table.ndim < 2 and (n == 1 or table.size == n):
            predictions = self._model(table.reshape(-1, n))
            return predictions if table.ndim else float(predictions[0])
        if table.shape[1:] != (n,):
            raise ValueError(
                f"X must have {n} column(s) like the fit, but has shape {table.shape}."
            )
        return self._model(table)

    def _select_columns(self, X: Any) -> Any:
        if self.names is None or not is_instance(X, "pandas", "DataFrame", "Series"):
            return X
        if X.ndim == 1 and len(self.names) == 1:
            return X
        labels = X.axes[-1]  # a Series stands for one row
        if missing := [name for name in self.names if name not in labels]:
            raise ValueError(f"X lacks columns that the fit was made with: {missing}.")
        return X if tuple(labels) == self.names else X[list(self.names)]

    def __repr__(self) -> str:
        # Plain text only: a notebook would read "$...$" in an HTML table as mathematics.
        skip = int(not self._has_intercept)
        terms = ["intercept", *self._terms()][skip:]
        values, sizes = np.r_[self.intercept, self.coef][skip:], np.r_[1, self._sizes][skip:]
        noise = EPS * (np.abs(self._y).max() + 100 * np.ptp(self._y))
        effects = np.abs(values) * sizes
        negligible = (effects <= noise) & (effects <= 1e-10 * effects.max())
        columns = {"coefficient": np.where(negligible, 0, values)}
        if self.stderr is not None:
            exact = np.abs(self.residuals).max() <= noise
            columns["std. error"] = self.stderr * (not exact)
        cells = [[head, *map(_rounded, column)] for head, column in columns.items()]
        rows = [
            "".join(f"{cell:>14}" for cell in row) + f"  {term}"
            for *row, term in zip(*cells, ["term", *terms], strict=True)
        ]
        if len(terms) > MAX_TABLE_ROWS:
            rows[21:] = [f"  ... and {len(terms) - 20} more in .coef"]
        if self.rank < len(terms):
            rows.append(f"Rank is short, {self.rank} of {len(terms)}: the columns are dependent.")
        r_squared = round(self.r_squared, 6) + 0.0
        return "\n".join([f"{self._title}: {len(self._y)} rows, R² = {r_squared:g}", *rows])

    def _terms(self) -> list[str]:
        numbers = range(1, len(self.coef) + 1)
        if self._powers:
            x = str(self.names[0]) if self.names else "x"
            return [x if power == 1 else f"{x}^{power}" for power in numbers]
        if self.names:
            return [str(name) for name in self.names]
        return ["x"] if len(numbers) == 1 else [f"x{number}" for number in numbers]


def _rounded(value: float) -> str:
    """Six digits, or a large number in full."""
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e11 else f"{value:.6g}"
